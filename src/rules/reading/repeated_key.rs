use crate::rules::prelude::*;
use crate::syntax::FlawKind;

pub(crate) static RULE: Rule = Rule {
    id: "repeated-key",
    title: "No object repeats a key",
    severity: Severity::Major,
    section: "structure",
    what: "One key twice in the same object. Planproof reads both values.",
    why: "Most readers keep only the last value, so the first is lost without a word.",
    failing: r#"{"tasks": [{"id": "A-1", "title": "Add the route", "title": "Add the export route"}]}"#,
    passing: r#"{"tasks": [{"id": "A-1", "title": "Add the export route"}]}"#,
    remedy: "Merge the repeated keys",
    applies: |cx| cx.plan.syntax != Syntax::Markdown || cx.has_flaw(FlawKind::RepeatedKey),
    check: |cx, faults| cx.report_flaws(FlawKind::RepeatedKey, faults),
    ..Rule::BASE
};
