//! Scores, kinds and levels from a scenario's words, where its source states none. Each estimate gives its cue.

use super::scenario::{Basis, Kind, Level, Origin, Outcome, Scenario, Score};
use crate::text::{Words, ideas};

/// Who is acting in a scenario, and with what right. A task that says these is not thereby work on security.
const ACTING_AS: &[&str] = &[
    "authenticat*", "auth", "credential*", "log in", "logs in", "logged in", "logged out", "signs in", "signed in",
    "signed out", "oauth2", "access tokens", "refresh token*", "valid token", "invalid token", "expired token",
    "api key*", "decrypt*", "rbac", "revoke*", "path traversal", "another user*", "other users*", "different user",
];

pub(super) fn is_about_security(words: &Words) -> bool {
    words.has(ideas::SIGN_IN) || words.has(ideas::ACCESS_CONTROL) || words.has(ACTING_AS)
}

pub(super) const PERFORMANCE: &[&str] = &[
    "ms", "milliseconds", "latency", "throughput", "p95", "p99", "fps", "per second", "load test*", "performance",
    "benchmark*", "concurrent users", "mb of memory", "in under", "loads in", "load time*", "response time*",
];

/// Where an end-to-end test leaves a gap.
pub(super) const SEAMS: &[&str] = &[
    "rollback", "rolls back", "rolled back", "transaction*", "concurren*", "simultaneous*", "race", "at the same time",
    "third party", "external", "webhook*", "timeout*", "times out", "timed out", "unavailable", "unreachable",
    "network", "offline", "disconnect*", "cancelled", "interrupted", "400", "401", "403", "404", "409", "429",
];

/// Something that is true of the code once it is written, and that no input can make false.
const FACTS: &[&str] = &[
    "exists", "exist", "applied", "installed", "implemented", "defined", "is added", "added to", "are added",
    "exported from", "created with", "file created", "is created in", "created in", "created at", "configured",
    "removed from", "renamed", "seeded with", "set up", "deployed", "^create", "^add", "^implement", "^define",
    "^export", "^install", "^update", "^write",
];

/// A score, what it means, and its cues. The first row that matches wins.
type Scale = [(u32, &'static str, &'static [&'static str])];

const IMPACT: &Scale = &[
    (5, "security", ideas::SIGN_IN),
    (5, "security", ideas::ACCESS_CONTROL),
    (5, "security", ACTING_AS),
    (
        5,
        "money",
        &[
            "payment*", "pay", "pays", "refund*", "invoice*", "billing", "charged", "checkout", "price*", "tax",
            "discount*", "payout*", "currency", "wallet*",
        ],
    ),
    (
        5,
        "lost or corrupt data",
        &[
            "data loss", "corrupt*", "overwrit*", "lose", "loses", "data integrity", "irreversibl*", "truncat*",
            "permanently",
        ],
    ),
    (5, "legal exposure", &["gdpr", "hipaa", "pii", "personal data", "privacy", "consent"]),
    (
        4,
        "a core flow",
        &[
            "crash*", "sign up", "signs up", "signup", "registration", "purchase*", "save*", "submit*", "upload*",
            "download*", "export*", "import", "imports", "imported", "sync*", "persist*", "delet*", "migrat*", "send",
            "sends", "exhaust*", "breaks",
        ],
    ),
    (
        1,
        "looks only",
        &[
            "colour*", "color*", "font*", "icon*", "spacing", "styling", "styled", "css", "typo*", "alignment",
            "padding",
        ],
    ),
    (
        2,
        "a small flaw in use",
        &[
            "tooltip*", "spinner*", "hover*", "animation*", "toast*", "placeholder*", "label", "labels", "badge*",
            "layout", "logging", "logs",
        ],
    ),
];

const PROBABILITY: &Scale = &[
    (
        5,
        "outside or intricate code",
        &[
            "third party", "external", "webhook*", "oauth*", "algorithm*", "llm", "time zone*", "timezone*", "regex*",
            "race", "recurs*", "circular",
        ],
    ),
    (
        4,
        "state or timing",
        &[
            "concurren*", "simultaneous*", "parallel", "retry", "retries", "timeout*", "cache*", "transaction*",
            "queue*", "expir*", "websocket*", "real time", "stream*", "rollback", "reconnect*", "offline", "state",
            "sync*", "migrat*", "restart*", "reload*",
        ],
    ),
    (
        2,
        "simple logic",
        &["display*", "visible", "render*", "shows", "shown", "appears", "contains", "includes", "listed"],
    ),
];

const REJECTIONS: &[&str] = &[
    "invalid", "reject*", "denied", "denies", "deny", "unauthor*", "unauthentic*", "forbid*", "refus*", "fail",
    "fails", "failure*", "failed", "error", "errors", "wrong", "incorrect", "missing", "expired", "malformed",
    "cannot", "cant", "must not", "shall not", "prevent*", "blocked", "signed out", "already taken", "already exists",
    "already used", "out of stock", "too large", "too long", "too many", "not allowed", "not found", "nonexistent",
    "non existent", "unknown", "throws", "raises", "400", "401", "403", "404", "409", "422", "429", "503",
];
const EDGES: &[&str] = &[
    "edge case*", "empty", "boundary", "boundaries", "maximum", "minimum", "very long", "very large", "unicode",
    "special character*", "duplicate*", "concurren*", "simultaneous*", "exceed*", "null",
];

pub(super) fn kind(origin: Origin, words: &Words) -> Kind {
    match origin {
        Origin::ErrorCase => Kind::Negative,
        Origin::Integration if !words.affirms(REJECTIONS) => Kind::Positive,
        _ if words.affirms(REJECTIONS) => Kind::Negative,
        Origin::EdgeCase | Origin::Risk => Kind::Edge,
        _ if words.affirms(EDGES) => Kind::Edge,
        _ => Kind::Positive,
    }
}

pub(super) fn level(origin: Origin, words: &Words) -> Level {
    match origin {
        Origin::ErrorCase | Origin::Integration | Origin::Risk => Level::Integration,
        Origin::EdgeCase if words.has(SEAMS) => Level::Integration,
        Origin::EdgeCase => Level::Unit,
        _ if words.has(&["unit test*", "^unit"]) => Level::Unit,
        _ if words.has(&["integration test*", "^integration"]) => Level::Integration,
        _ => Level::E2e,
    }
}

fn by_cues(scale: &Scale, words: &Words) -> Option<Score> {
    let score = |&(value, meaning, cues): &(u32, &str, &[&str])| {
        Some(Score::new(value, Basis::Estimate, format!("“{}” suggests {meaning}", words.find(cues)?)))
    };
    scale.iter().find_map(score)
}

pub(super) fn impact(scenario: &Scenario, words: &Words) -> Score {
    // What its task is about counts for one point less than what it says itself.
    let inherited = || {
        let score = by_cues(IMPACT, &Words::new(&scenario.context)).filter(|score| score.value == 5)?;
        Some(Score { value: 4, reason: format!("in the title above it, {}", score.reason), ..score })
    };
    let is_first_story = Words::new(&scenario.context).has(&["priority p1"]);
    by_cues(IMPACT, words)
        .filter(|score| score.value >= 4 || !is_first_story)
        .or_else(|| is_first_story.then(|| Score::new(4, Basis::Estimate, "its story has priority P1")))
        .or_else(inherited)
        .unwrap_or_else(|| Score::new(3, Basis::Estimate, "no cue, so a feature would partly work"))
}

pub(super) fn probability(scenario: &Scenario, words: &Words) -> Score {
    let estimate = |value, reason| Score::new(value, Basis::Estimate, reason);
    let by_words = by_cues(PROBABILITY, words);
    let is_a_fact = || {
        scenario.kind == Kind::Positive
            && scenario.steps.is_empty()
            && words.has(FACTS)
            && !words.has(&["tests for", "test for", "tests that"])
    };
    match (scenario.outcome, scenario.origin) {
        (Some(Outcome::Failed), _) => estimate(5, "it failed in manual testing"),
        (None, Origin::Criterion | Origin::StatedTest) if is_a_fact() => {
            estimate(1, "a fact about the code, which no input changes")
        }
        _ if by_words.as_ref().is_some_and(|score| score.value > 3) => by_words.unwrap_or_default(),
        (Some(Outcome::PassedWithConcern), _) => estimate(4, "the tester had a concern"),
        (_, Origin::Risk) => estimate(4, "the plan names it as a risk"),
        (None | Some(Outcome::Untested), Origin::EdgeCase) => estimate(4, "an edge case with no manual test result"),
        _ if scenario.steps.labelled().count() > 2 && by_words.is_some() => estimate(3, "a path of several steps"),
        _ if is_about_security(words) => estimate(3, "security is never taken as simple"),
        _ => by_words.unwrap_or_else(|| estimate(3, "no cue, so ordinary code")),
    }
}

/// A score as a source states it: `4`, `4/5`, `High` or `Medium - only on Windows`.
pub(super) fn stated(written: &str, reason: &str) -> Option<Score> {
    const NAMES: [&[&str]; 5] = [
        &["^1", "^trivial", "^very low", "^negligible", "^rare"],
        &["^2", "^low", "^minor", "^unlikely"],
        &["^3", "^medium", "^moderate", "^med", "^possible"],
        &["^4", "^high", "^major", "^likely"],
        &["^5", "^critical", "^very high", "^severe", "^certain"],
    ];
    // "5%" is no 5 of 5.
    if written.contains('%') {
        return None;
    }
    let words = Words::new(written);
    let (value, _) = (1..).zip(NAMES).find(|(_, names)| words.has(names))?;
    let is_a_number = written.trim().len() == 1;
    let reason = if reason.is_empty() && !is_a_number { crate::text::quote(written) } else { reason.to_owned() };
    Some(Score::new(value, Basis::Stated, reason))
}
