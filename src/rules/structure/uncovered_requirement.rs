use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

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
    // Whether a task links to the requirement, or to any of its criteria.
    let mut is_touched = is_linked.clone();
    for target in cx.plan.tasks.iter().flat_map(|task| &task.requirement_links).filter_map(|link| link.target) {
        is_linked[target] = true;
        is_touched[requirements[target].parent.unwrap_or(target)] = true;
    }
    // Codes such as FR-001 are asked for only if the tasks cite them.
    let cites_codes =
        requirements.iter().zip(&is_linked).any(|(requirement, &is_linked)| is_linked && !requirement.wants_link);
    let codes: Vec<bool> = requirements
        .iter()
        .zip(&is_linked)
        .filter(|(one, _)| !one.wants_link)
        .map(|(_, &is_linked)| is_linked)
        .collect();
    let cites_most_codes = codes.iter().filter(|&&is_linked| is_linked).count() * 3 >= codes.len() * 2;
    let task_stems = LazyCell::new(|| stems_of_tasks(cx.plan));
    for (index, requirement) in requirements.iter().enumerate() {
        let is_covered = match (&requirement.id, requirement.parent) {
            // Where no criterion has a task, the requirement itself is reported.
            (Some(_), Some(parent)) => is_linked[index] || is_linked[parent] || !is_touched[parent],
            (Some(_), None) => is_touched[index] || !(requirement.wants_link || cites_codes),
            (None, _) => is_spoken_of(&requirement.title, &task_stems),
        };
        if !is_covered {
            faults.push(
                fault(requirement)
                    .advisory_if(requirement.parent.is_some() || !(requirement.wants_link || cites_most_codes)),
            );
        }
    }
}

fn fault(requirement: &Requirement<'_>) -> Fault {
    let title = quote_plainly(&requirement.title);
    let is_a_criterion = requirement.parent.is_some();
    let message = match &requirement.id {
        Some(id) if is_a_criterion => format!("No task covers criterion {id}, {title}."),
        _ => format!("No task covers {title}."),
    };
    let advice = "Add a task for it, or link it from the task that does the work.";
    Fault::new(requirement.title.span(), message, advice).about(requirement.id.clone().unwrap_or(title))
}

/// A name in another language, or with no distinctive word, gives nothing to go by.
fn is_spoken_of(name: &str, task_stems: &FxHashSet<String>) -> bool {
    let words: Vec<String> = distinctive_words(name).collect();
    !name.is_ascii() || words.is_empty() || words.iter().any(|word| task_stems.contains(stem(word)))
}

fn stems_of_tasks(plan: &Plan<'_>) -> FxHashSet<String> {
    let said = plan.passages.iter().filter(|passage| passage.task.is_some()).map(|passage| passage.text.as_str());
    let phases = plan.phases.iter().map(|phase| phase.name.as_str());
    said.chain(phases).flat_map(distinctive_words).map(|word| stem(&word).to_owned()).collect()
}
