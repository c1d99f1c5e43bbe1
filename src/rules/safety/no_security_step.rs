use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-security-step",
    title: "Sensitive work has a security step",
    severity: Severity::Major,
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

static SENSITIVE: Phrases = Phrases(&[
    "password",
    "passwords",
    "login",
    "sign-in",
    "sign in",
    "signup",
    "sign-up",
    "authentication",
    "oauth",
    "jwt",
    "payment",
    "payments",
    "credit card",
    "file upload",
    "file uploads",
    "personal data",
    "pii",
    "access token",
    "session token",
]);
static PROTECTION: Phrases = Phrases(&[
    "secur*",
    "hash*",
    "encrypt*",
    "bcrypt",
    "argon*",
    "csrf",
    "xss",
    "sanitiz*",
    "sanitis*",
    "rate limit*",
    "rate-limit*",
    "authoriz*",
    "authoris*",
    "unauthori*",
    "unauthenticated",
    "permission*",
    "injection",
    "httponly",
    "owasp",
    "threat*",
    "401",
    "403",
    "rls",
    "access control",
    "pkce",
    "keychain",
    "signature",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if !cx.mentions(&PROTECTION) {
        let advice = "Say how secrets are stored, who may do what, and how abuse is limited and tested.";
        faults.extend(cx.neglect(&SENSITIVE, "sensitive work", "no step that protects it", advice));
    }
}
