use crate::rules::prelude::*;
use crate::syntax::FlawKind;

pub(crate) static RULE: Rule = Rule {
    id: "assumed-encoding",
    title: "The file is saved as Unicode",
    severity: Severity::Note,
    section: "structure",
    what: "A file that is neither UTF-8 nor UTF-16. Nothing in such a file says what it is, so it is read as \
        Windows-1252.",
    why: "In any other encoding its words come out garbled, for Planproof and for the agent.",
    failing: "- [ ] T001 Add the café's menu to src/menu.rs
--- saved as ---
Windows-1252",
    passing: "- [ ] T001 Add the café's menu to src/menu.rs",
    remedy: "Save it as UTF-8",
    check: |cx, faults| cx.report_flaws(FlawKind::AssumedEncoding, faults),
    ..Rule::BASE
};
