use crate::rules::prelude::*;
use rustc_hash::FxHashSet;

pub(crate) static RULE: Rule = Rule {
    id: "uncovered-requirement",
    title: "Every requirement has a task",
    severity: Severity::Major,
    section: "completeness",
    lens: Lens::Product,
    what: "A requirement or user story in the spec files that no task links to. If only some of a requirement's \
        criteria lack a link, that is a note. OpenSpec has no links, so there a requirement is uncovered when no \
        task uses any distinctive word of its name.",
    why: "It was agreed, and nobody is going to build it.",
    failing: "# Implementation Plan

- [ ] 1. Add the export route
  - _Requirements: 1.1_
--- requirements.md ---
### Requirement 1

1. WHEN a user asks THEN the system SHALL export their orders

### Requirement 2

1. WHEN an export fails THEN the system SHALL say why",
    passing: "# Implementation Plan

- [ ] 1. Add the export route
  - _Requirements: 1.1, 2.1_
--- requirements.md ---
### Requirement 1

1. WHEN a user asks THEN the system SHALL export their orders

### Requirement 2

1. WHEN an export fails THEN the system SHALL say why",
    remedy: "Add tasks for the uncovered requirements",
    finds_absence: true,
    applies: |cx| !cx.plan.requirements.is_empty(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let requirements = &cx.plan.requirements;
    let mut is_linked = vec![false; requirements.len()];
    let mut is_touched = is_linked.clone();
    for target in cx.plan.tasks.iter().flat_map(|task| &task.requirement_links).filter_map(|link| link.target) {
        is_linked[target] = true;
        is_touched[requirements[target].parent.unwrap_or(target)] = true;
    }
    // Codes such as FR-001 are asked for only if the tasks cite them.
    let cites_codes =
        requirements.iter().zip(&is_linked).any(|(requirement, &is_linked)| is_linked && !requirement.wants_link);
    let task_words = std::cell::LazyCell::new(|| {
        let said =
            cx.plan.passages.iter().filter(|passage| passage.task.is_some()).map(|passage| passage.text.as_str());
        said.chain(cx.plan.phases.iter().map(|phase| phase.name.as_str())).flat_map(stems).collect::<FxHashSet<_>>()
    });
    for (index, requirement) in requirements.iter().enumerate() {
        let is_covered = match (&requirement.id, requirement.parent) {
            (Some(_), Some(parent)) => is_linked[index] || is_linked[parent] || !is_touched[parent],
            (Some(_), None) => is_touched[index] || !requirement.wants_link && !cites_codes,
            (None, _) => {
                !requirement.title.is_ascii()
                    || stems(&requirement.title).next().is_none()
                    || stems(&requirement.title).any(|stem| task_words.contains(&stem))
            }
        };
        if !is_covered {
            let title = quote(&without_markup(&shorten(&requirement.title, 200)));
            let name = requirement
                .id
                .as_ref()
                .filter(|_| requirement.parent.is_some())
                .map_or(title.clone(), |id| format!("criterion {id}, {title}"));
            let fault = Fault::new(
                requirement.title.span(),
                format!("No task covers {name}."),
                "Add a task for it, or link it from the task that does the work.",
            );
            faults.push(
                fault
                    .about(requirement.id.clone().unwrap_or(title))
                    .advisory_if(requirement.parent.is_some() || !requirement.wants_link),
            );
        }
    }
}

/// The starts of the distinctive words, so that "expiry" meets "expired".
fn stems(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).map(str::to_ascii_lowercase);
    words.filter(|word| !is_generic_word(word)).map(|word| word[..4].to_owned())
}
