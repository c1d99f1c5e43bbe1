use crate::rules::prelude::*;
use crate::syntax::FlawKind;

pub(crate) static RULE: Rule = Rule {
    id: "unsure-reading",
    title: "It is clear what the tasks are",
    severity: Severity::Note,
    section: "structure",
    what: "The tasks could as well be read in another way, much that looks like work was not read, the work is in \
        prose, or the text looks garbled. The note says what was taken for the tasks.",
    why: "A review of the wrong tasks is worse than none.",
    failing: "# Export plan

## The route

Add the export route to src/routes.rs, and test it.",
    passing: "# Export plan

## Tasks

- [ ] Add the export route to src/routes.rs, and test it.",
    remedy: "Confirm what the tasks are",
    check: |cx, faults| cx.report_flaws(FlawKind::UnsureReading, faults),
    ..Rule::BASE
};
