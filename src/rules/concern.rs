use crate::rules::prelude::*;

/// What a model's concerns go by where a rule is wanted: in settings, logs and the manual. It checks nothing itself,
/// so it is not among the [`RULES`](crate::RULES).
pub static CONCERN: Rule = Rule {
    id: "concern",
    title: "A second opinion raises nothing",
    severity: Severity::Major,
    section: "second opinion",
    what: "A model that read the plan raised this, and quoted these words. A blocker is critical, a major concern is \
        major, and a minor one is a note.",
    why: "Most faults that waste a run show only to a reader who understands the plan. A model can be wrong, so \
        check what it says, and dismiss it with a reason if it is.",
    failing: r#"{"concerns": [{"quote": "migrates automatically", "severity": "blocker",
  "concern": "Version 18 does not open a data folder of version 16."}]}"#,
    passing: r#"{"concerns": []}"#,
    remedy: "Settle the concerns of the second opinion",
    ..Rule::BASE
};
