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
        task uses any distinctive word of its name. A ticket's criterion is uncovered when the plan's tasks use none \
        of its distinctive words, and gets a note when they use a third of them or fewer.",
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
    applies: |cx| !cx.plan.requirements.is_empty() || !cx.plan.ticket_criteria.is_empty(),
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
    if !cx.plan.ticket_criteria.is_empty() {
        check_ticket(cx.plan, &task_stems, faults);
    }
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

/// The issue stands at the plan, since the ticket is no file of it.
fn check_ticket(plan: &Plan<'_>, task_stems: &FxHashSet<String>, faults: &mut Vec<Fault>) {
    /// With fewer distinctive words, it is too likely that the plan says the same in others.
    const FEWEST_TO_BE_SURE: usize = 3;
    const FRAME_OF_A_CRITERION: [&str; 3] = ["shall", "given", "while"];
    for criterion in plan.ticket_criteria.iter().take(MAX_ISSUES) {
        let mut words: Vec<String> = distinctive_words(start_of(criterion, length::CONCERN)).collect();
        words.retain(|word| !FRAME_OF_A_CRITERION.contains(&word.as_str()));
        words.order();
        words.dedup_by(|one, other| stem(one) == stem(other));
        let all = words.len();
        words.retain(|word| !task_stems.contains(stem(word)));
        let used = all - words.len();
        if all == 0 || used * 3 > all || Words::new(criterion).has(ideas::ROUTINE_CHECKS) {
            continue;
        }
        let (title, unused) = (quote_plainly(criterion), words.iter().map(|word| quote(word)).collect::<Vec<_>>());
        let message = format!("No task seems to cover the ticket's criterion {title}: none says {}.", list(&unused, 3));
        let fault =
            Fault::new(plan.head, message, "Add a task for it, or say in the task that does the work that it does.");
        faults.push(fault.about_name(title).advisory_if(used > 0 || all < FEWEST_TO_BE_SURE));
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
