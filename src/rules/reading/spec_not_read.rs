use crate::rules::prelude::*;
use crate::syntax::FlawKind;

pub(crate) static RULE: Rule = Rule {
    id: "spec-not-read",
    title: "The spec files were read",
    severity: Severity::Note,
    section: "structure",
    what: "A Spec Kit, Kiro or OpenSpec `tasks.md` was given without the files beside it, so some rules had nothing \
        to go on.",
    why: "What was not checked must not be taken as passed.",
    failing: "# Implementation Plan

- [ ] 1. Add the export route
  - _Requirements: 1.1_",
    passing: "# Implementation Plan

- [ ] 1. Add the export route
  - _Requirements: 1.1_
--- requirements.md ---
### Requirement 1

1. WHEN a user asks THEN the system SHALL export their orders",
    remedy: "Review the whole folder",
    applies: |cx| cx.plan.expects.spec_files.is_some() || cx.has_flaw(FlawKind::SpecNotGiven),
    check: |cx, faults| cx.report_flaws(FlawKind::SpecNotGiven, faults),
    ..Rule::BASE
};
