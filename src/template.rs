//! A plan to start from, and guidance on filling it in.

use crate::error::Error;
use crate::review::CHECKLIST;
use crate::rules::{RULES, Severity};
use crate::source::Span;
use crate::syntax::json;

/// A CodeRef plan whose every value says what belongs there. Unfilled, it fails its review.
pub const PLAN: &str = include_str!("../samples/template.json");

/// What [`section`] takes.
pub const SECTIONS: &[&str] = &[
    "all", "META_DOCUMENTATION", "0_preparation", "1_executive_summary", "2_risk_assessment",
    "3_current_state_analysis", "4_key_features", "5_task_id_system", "6_implementation_phases", "7_testing_strategy",
    "8_success_criteria", "9_implementation_checklist", "QUALITY_CHECKLIST_FOR_PLANS", "COMMON_MISTAKES_TO_AVOID",
    "USAGE_INSTRUCTIONS",
];

const USAGE: &[&str] = &[
    "Read the code that the work touches before you write anything.",
    "Replace every TODO and TBD in the template with facts about this project. Repeat an entry as often as you need \
     it.",
    "Give each task an id, at least 20 words, its files, its dependencies and a check that fails today.",
    "Decide every open choice, or ask. Leave no question in the plan.",
    "Run planproof review on the plan, fix what it finds, and repeat until it is approved.",
];

/// The whole template (`all`), one section of it, or one of the three lists of guidance, as JSON text.
pub fn section(name: &str) -> Result<String, Error> {
    let unknown = || {
        Error::invalid(format!(
            "The template has no section {}. It has {}.",
            crate::text::quote(name),
            SECTIONS.join(", ")
        ))
    };
    let name = SECTIONS.iter().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
    let list = |lines: Vec<String>| serde_json::to_string_pretty(&lines).unwrap_or_default();
    Ok(match *name {
        "all" => PLAN.trim_end().to_owned(),
        "QUALITY_CHECKLIST_FOR_PLANS" => list(CHECKLIST.iter().map(|item| item.title.to_owned()).collect()),
        "COMMON_MISTAKES_TO_AVOID" => {
            let serious = RULES.iter().filter(|rule| rule.severity <= Severity::Major);
            list(serious.map(|rule| format!("{}: {} {}", rule.id, rule.what, rule.why)).collect())
        }
        "USAGE_INSTRUCTIONS" => list(USAGE.iter().map(|&line| line.to_owned()).collect()),
        key => {
            let tree = json::parse(PLAN, Span::new(0, PLAN.len()), &[])?;
            let text =
                &PLAN[tree.root().subtree().find(|node| node.key() == Some(key)).ok_or_else(unknown)?.span().range()];
            let indent = text.rsplit('\n').next().unwrap_or_default().trim_end_matches(['}', ']']);
            text.replace(&format!("\n{indent}"), "\n")
        }
    })
}

/// The skill that teaches an agent the loop.
#[doc(hidden)]
pub const SKILL: &str = include_str!("../skills/planproof/SKILL.md");
