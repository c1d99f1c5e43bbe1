use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-security-step",
    title: "Sensitive work has a security step",
    severity: Severity::Note,
    section: "quality",
    lens: Lens::Security,
    what: "Two or more tasks deal with passwords, sign-in, payments, uploads or personal data, and the plan never \
        speaks of protecting them.",
    why: "An agent builds what is asked for. Hashing, rate limits and access checks have to be asked for.",
    failing: "# Export plan

## Tasks

- [ ] Store the password of each customer
- [ ] Add the login route",
    passing: "# Export plan

## Tasks

- [ ] Store the password of each customer
- [ ] Add the login route
- [ ] Hash with Argon2, and allow 5 attempts a minute",
    remedy: "Add a security step",
    finds_absence: true,
    phrases: &[&SENSITIVE, &PROTECTION],
    applies: |cx| cx.is_about(&SENSITIVE, 2),
    check,
    ..Rule::BASE
};

static SENSITIVE: Phrases = Phrases::new(&[
    "signup", "sign-up", "payment", "payments", "credit card", "file upload", "file uploads", "personal data", "pii",
])
.and(ideas::SIGN_IN);

static PROTECTION: Phrases = Phrases::new(&[
    "secur*", "hash*", "bcrypt", "argon*", "sanitiz*", "sanitis*", "rate limit*", "httponly", "owasp", "threat*",
    "access control", "pkce", "keychain", "signature",
])
.and(ideas::ACCESS_CONTROL);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if !cx.mentions(&PROTECTION) {
        let advice = "Say how secrets are stored, who may do what, and how abuse is limited and tested.";
        faults.extend(cx.never_addressed(&SENSITIVE, "sensitive work", "no step that protects it", advice));
    }
}
