use crate::rules::prelude::*;
use crate::source::Secret;

pub(crate) static RULE: Rule = Rule {
    id: "secret",
    title: "The plan holds no secret",
    severity: Severity::Critical,
    section: "quality",
    lens: Lens::Security,
    what: "An API key, token, webhook, private key or password. Values that are plainly made up are left alone, and \
        one that a person chose, or that a test uses, is a note. Either is masked in every output, even with this \
        rule off, and the mask is itself reported.",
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
        let is_certain = secret.is_certain && !is_the_password_of_a_test(cx, secret);
        let message = if is_certain { "The plan holds a secret." } else { "The plan may hold a secret." };
        faults.push(Fault::new(secret.span, message, advice).known_by(Identity::Task).advisory_if(!is_certain));
    }
}

/// A service's own token is as real in a test as anywhere.
fn is_the_password_of_a_test(cx: &Context<'_>, secret: &Secret) -> bool {
    let listings = cx.listings();
    let listing = listings.get(listings.partition_point(|listing| listing.code.span().end() <= secret.span.start()));
    let is_in_a_test =
        listing.is_some_and(|listing| listing.purpose == Purpose::Test && listing.code.span().contains(secret.span));
    is_in_a_test && secret.kind == "a password"
}
