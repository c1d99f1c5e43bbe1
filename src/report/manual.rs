//! The rules' own text, as `planproof explain` prints it and as the manual shows it.

use std::fmt::Write;

use crate::rules::{self, Rule};

fn weight(rule: &Rule) -> String {
    format!("{}{}", rule.severity.as_str(), if rule.on_by_default { "" } else { ", off by default" })
}

/// One rule in Markdown: what it finds, why that matters, and a failing and a passing example.
pub fn explain(rule: &Rule) -> String {
    let example = |text: &str| format!("````\n{text}\n````");
    format!(
        "## {}\n\n{}. Severity: {}. Lens: {}.\n\n**What:** {}\n\n**Why:** {}\n\nFails:\n\n{}\n\nPasses:\n\n{}\n",
        rule.id,
        rule.title,
        weight(rule),
        rule.lens.title(),
        rule.what,
        rule.why,
        example(rule.failing),
        example(rule.passing)
    )
}

/// The manual's page on the rules.
pub fn rules_manual() -> String {
    let mut page = "# Rules\n\n<!-- Written from src/rules by `cargo xtask generate`. -->\n\n\
        `planproof explain RULE` prints any entry below. [Scoring](scoring.md) says what each severity costs. An \
        example passes or fails its own rule, and is too small to satisfy all the others.\n\n\
        | Rule | Severity | Holds when |\n|---|---|---|\n"
        .to_owned();
    for rule in rules::nameable() {
        let _ = writeln!(page, "| [{0}](#{0}) | {1} | {2} |", rule.id, weight(rule), rule.title);
    }
    for rule in rules::nameable() {
        let _ = write!(page, "\n{}", explain(rule));
    }
    page
}
