use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unknown-requirement",
    title: "Every link names a real requirement",
    severity: Severity::Major,
    section: "completeness",
    lens: Lens::Product,
    what: "A task links to a requirement or user story that the spec files do not have.",
    why: "The spec has changed under the task, or the task was written for one that was never agreed.",
    failing: "# Implementation Plan

- [ ] 1. Add the export route
  - _Requirements: 1.1, 4.2_
--- requirements.md ---
### Requirement 1

1. WHEN a user asks THEN the system SHALL export their orders",
    passing: "# Implementation Plan

- [ ] 1. Add the export route
  - _Requirements: 1.1_
--- requirements.md ---
### Requirement 1

1. WHEN a user asks THEN the system SHALL export their orders",
    remedy: "Correct the requirement links",
    applies: |cx| cx.plan.tasks.iter().any(|task| !task.requirement_links.is_empty()),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for task in &cx.plan.tasks {
        for link in task.requirement_links.iter().filter(|link| link.target.is_none()) {
            let message =
                format!("{} links to requirement {}, which the spec does not have.", task.subject(), link.written);
            faults.push(
                Fault::new(link.span, message, "Correct the number, or add the requirement.").about(&link.written),
            );
        }
    }
}
