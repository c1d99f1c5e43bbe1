//! CodeRef's template: the metadata and ten numbered sections.

use super::keys::Keys;
use crate::plan::{Plan, Section, SectionState, Topic};
use crate::syntax::{Kind, Node};

struct TemplateSection {
    topic: Topic,
    key: &'static str,
    /// The names that it goes by. The first is the template's own.
    names: &'static [&'static str],
    purpose: &'static str,
}

const SECTIONS: &[TemplateSection] = &[
    TemplateSection {
        topic: Topic::Other,
        key: "META_DOCUMENTATION",
        names: &["=meta documentation", "=metadata", "=meta", "=plan metadata"],
        purpose: "the feature's name, workorder id, version and status",
    },
    TemplateSection {
        topic: Topic::Other,
        key: "0_preparation",
        names: &["=preparation"],
        purpose: "the documents, standards and existing code that the work builds on",
    },
    TemplateSection {
        topic: Topic::Summary,
        key: "1_executive_summary",
        names: &["=executive summary", "=overview", "=summary", "=feature overview", "=project overview"],
        purpose: "what is being built, why, and what comes out of it",
    },
    TemplateSection {
        topic: Topic::Risks,
        key: "2_risk_assessment",
        names: &["=risk assessment", "=risks", "risks and mitigation*", "=risk mitigation", "=risk register"],
        purpose: "what could go wrong, and what is done about each risk",
    },
    TemplateSection {
        topic: Topic::Other,
        key: "3_current_state_analysis",
        names: &["=current state analysis", "=current state", "=baseline", "=current baseline"],
        purpose: "how things work today, and the files that will change",
    },
    TemplateSection {
        topic: Topic::Other,
        key: "4_key_features",
        names: &["=key features", "=features", "=core features", "=requirements"],
        purpose: "what the result will do for its users",
    },
    TemplateSection {
        topic: Topic::Tasks,
        key: "5_task_id_system",
        names: &["=task id system", "=tasks", "task breakdown*", "=tasks breakdown", "=implementation tasks"],
        purpose: "the tasks, each with an id, a description and its dependencies",
    },
    TemplateSection {
        topic: Topic::Other,
        key: "6_implementation_phases",
        names: &[
            "=implementation phases", "=phases", "=implementation plan", "=implementation", "=implementation roadmap",
        ],
        purpose: "the phases in order, each with its tasks",
    },
    TemplateSection {
        topic: Topic::Tests,
        key: "7_testing_strategy",
        names: &["=testing strategy", "=testing", "=testing checklist", "=testing validation", "=test strategy"],
        purpose: "the tests to write, and the edge cases with their expected outcomes",
    },
    TemplateSection {
        topic: Topic::Criteria,
        key: "8_success_criteria",
        names: &[
            "=success criteria", "=acceptance criteria", "=success metrics", "=validation criteria",
            "=definition of done",
        ],
        purpose: "measurable conditions under which the work is done",
    },
    TemplateSection {
        topic: Topic::Checklist,
        key: "9_implementation_checklist",
        names: &["=implementation checklist", "=validation checklist", "=completion checklist"],
        purpose: "a line to tick for every task, and the points where someone reviews the work",
    },
];

const WRAPPER: &[&str] = &["=universal planning structure"];

/// The members that may be sections: those of the root, and those of the template's wrapper.
fn candidates<'a>(root: Node<'a>, keys: &Keys) -> impl Iterator<Item = Node<'a>> + Clone {
    keys.member(root, WRAPPER).into_iter().flat_map(Node::children).chain(root.children())
}

/// Whether the plan sets out to follow the template: it has the wrapper, or numbers its sections as the template does.
pub(crate) fn is_followed(root: Node<'_>, keys: &Keys) -> bool {
    const FEWEST_NUMBERED: usize = 4;
    let is_numbered_section = |node: &Node<'_>| {
        let own_name = |section: &TemplateSection| keys.of(*node).name.matches(&section.names[..1]);
        node.key().is_some_and(|key| key.starts_with(|c: char| c.is_ascii_digit())) && SECTIONS.iter().any(own_name)
    };
    keys.member(root, WRAPPER).is_some() || root.children().filter(is_numbered_section).count() >= FEWEST_NUMBERED
}

pub(super) fn read_sections<'a>(plan: &mut Plan<'a>, root: Node<'a>, keys: &Keys) {
    let mut head = keys.member(root, WRAPPER).map_or(plan.head, Node::head);
    for &TemplateSection { topic, key, names, purpose } in SECTIONS {
        let named = candidates(root, keys).filter(|&node| keys.of(node).name.matches(names));
        let filled = named.clone().find(|&node| says_something(node));
        let found = filled.or_else(|| named.clone().next());
        let state = match (filled, found) {
            (Some(_), _) => SectionState::Filled,
            (None, Some(_)) => SectionState::Empty,
            (None, None) => SectionState::Absent,
        };
        // An absent section is reported at the one before it, which is where it goes. The metadata comes first, and
        // stands outside the wrapper.
        let is_metadata = plan.sections.is_empty();
        let own_head = match found {
            Some(node) => node.head(),
            None if is_metadata => plan.head,
            None => head,
        };
        if !is_metadata {
            head = own_head;
        }
        let lacks = match (filled, topic) {
            (Some(summary), Topic::Summary) => lacking_fields(summary, keys),
            _ => Vec::new(),
        };
        plan.sections.push(Section {
            topic,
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
    if FIELDS.iter().filter_map(|name| field(name)).count() * 2 < FIELDS.len() {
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
