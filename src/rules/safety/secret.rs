use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "secret",
    title: "The plan holds no secret",
    severity: Severity::Critical,
    section: "quality",
    lens: Lens::Security,
    what: "An API key, token, private key or password. Values that are plainly made up are left alone. A secret is \
        masked in every output, even with this rule off, and the mask is itself reported.",
    why: "Plans are pasted into chats, committed and mailed. A secret in one has to be treated as leaked.",
    failing: "- [ ] T001 Connect with DB_PASSWORD=q7Lm2Zr9Xw4p",
    passing: "- [ ] T001 Connect with the password in $DB_PASSWORD",
    remedy: "Remove and replace the secrets",
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for secret in cx.secrets.iter().take(MAX_ISSUES + 1) {
        let advice = format!(
            "This looks like {}. Name an environment variable instead, and change the secret if the plan was shared.",
            secret.kind
        );
        // The words that it points at are a mask, whose length differs in a masked copy of the plan.
        faults.push(Fault::new(secret.span, "The plan holds a secret.", advice).known_by(Identity::Task));
    }
}
