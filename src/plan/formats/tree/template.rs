//! CodeRef's template: the metadata and ten numbered sections.

use super::keys::Keys;
use crate::plan::{Plan, Section, SectionState};
use crate::syntax::{Kind, Node};

/// Each section's key, the names that it also goes by, and what belongs in it.
#[rustfmt::skip]
const SECTIONS: &[(&str, &[&str], &str)] = &[
    ("META_DOCUMENTATION", &["=meta_documentation", "=metadata", "=meta", "=plan_metadata"],
        "the feature's name, workorder id, version and status"),
    ("0_preparation", &["=preparation"], "the documents, standards and existing code that the work builds on"),
    ("1_executive_summary", &["=executive_summary", "=overview", "=summary", "=feature_overview", "=project_overview"],
        "what is being built, why, and what comes out of it"),
    ("2_risk_assessment", &["=risk_assessment", "=risks", "risks_and_mitigation*", "=risk_mitigation", "=risk_register"],
        "what could go wrong, and what is done about each risk"),
    ("3_current_state_analysis", &["=current_state_analysis", "=current_state", "=baseline", "=current_baseline"],
        "how things work today, and the files that will change"),
    ("4_key_features", &["=key_features", "=features", "=core_features", "=requirements"], "what the result will do for its users"),
    ("5_task_id_system", &["=task_id_system", "=tasks", "task_breakdown*", "=tasks_breakdown", "=implementation_tasks"],
        "the tasks, each with an id, a description and its dependencies"),
    ("6_implementation_phases", &["=implementation_phases", "=phases", "=implementation_plan", "=implementation", "=implementation_roadmap"],
        "the phases in order, each with its tasks"),
    ("7_testing_strategy", &["=testing_strategy", "=testing", "=testing_checklist", "=testing_validation", "=test_strategy"],
        "the tests to write, and the edge cases with their expected outcomes"),
    ("8_success_criteria", &["=success_criteria", "=acceptance_criteria", "=success_metrics", "=validation_criteria", "=definition_of_done"],
        "measurable conditions under which the work is done"),
    ("9_implementation_checklist", &["=implementation_checklist", "=validation_checklist", "=completion_checklist"],
        "a line to tick for every task, and the points where someone reviews the work"),
];

const WRAPPER: &[&str] = &["=universal_planning_structure"];

/// The members that may be sections: those of the root, and those of the template's wrapper.
fn candidates<'a>(root: Node<'a>, keys: &Keys) -> impl Iterator<Item = Node<'a>> + Clone {
    keys.member(root, WRAPPER).into_iter().flat_map(Node::children).chain(root.children())
}

/// Whether the plan sets out to follow the template: it has the wrapper, or numbers its sections as the template does.
pub(crate) fn is_followed(root: Node<'_>, keys: &Keys) -> bool {
    let is_numbered_section = |node: &Node<'_>| {
        let own_name = |(_, names, _): &(&str, &[&str], &str)| keys.of(*node).name.matches(&names[..1]);
        node.key().is_some_and(|key| key.starts_with(|c: char| c.is_ascii_digit())) && SECTIONS.iter().any(own_name)
    };
    keys.member(root, WRAPPER).is_some() || root.children().filter(is_numbered_section).count() >= 4
}

pub(super) fn read_sections<'a>(plan: &mut Plan<'a>, root: Node<'a>, keys: &Keys) {
    let mut head = keys.member(root, WRAPPER).map_or(plan.head, Node::head);
    for &(key, names, purpose) in SECTIONS {
        let named = candidates(root, keys).filter(|&node| keys.of(node).name.matches(names));
        let filled = named.clone().find(|&node| says_something(node));
        let found = filled.or_else(|| named.clone().next());
        let state = match (filled, found) {
            (Some(_), _) => SectionState::Filled,
            (None, Some(_)) => SectionState::Empty,
            (None, None) => SectionState::Absent,
        };
        // An absent section is reported at the one before it, which is where it goes.
        let own_head = found.map_or(if plan.sections.is_empty() { plan.head } else { head }, Node::head);
        head = if plan.sections.is_empty() { head } else { own_head };
        let lacks =
            filled.filter(|_| key == Section::SUMMARY).map(|summary| lacking_fields(summary, keys)).unwrap_or_default();
        plan.sections.push(Section {
            key,
            purpose,
            state,
            head: own_head,
            extent: found.map(Node::extent).unwrap_or_default(),
            lacks,
        });
    }
}

/// Summaries take many shapes, so only one that uses most of the template's fields is asked for the rest.
fn lacking_fields(summary: Node<'_>, keys: &Keys) -> Vec<&'static str> {
    const FIELDS: [&str; 5] = ["purpose", "value_proposition", "real_world_analogy", "use_case", "output"];
    let field = |name: &str| keys.member(summary, &[name]);
    if FIELDS.iter().filter_map(|name| field(name)).count() < 3 {
        return Vec::new();
    }
    FIELDS.into_iter().filter(|name| !field(name).is_some_and(says_something)).collect()
}

/// Whether a section holds any word beyond those that people write in place of content.
fn says_something(section: Node<'_>) -> bool {
    const NOTHING: &[&str] = &["n/a", "na", "none", "tbd", "todo", "not applicable", "unknown", "placeholder"];
    section.subtree().any(|node| match node.string() {
        Some(text) => {
            let words = text.trim_matches(|c: char| !c.is_alphanumeric());
            words.chars().nth(1).is_some() && !crate::text::is_one_of(words, NOTHING)
        }
        None => node.kind() == Kind::Number && node.index > section.index,
    })
}
