use crate::rules::prelude::*;
use crate::syntax::FlawKind;

pub(crate) static RULE: Rule = Rule {
    id: "malformed-yaml",
    title: "The YAML is well formed",
    severity: Severity::Critical,
    section: "structure",
    what: "YAML that cannot be parsed. What comes before the error is still reviewed.",
    why: "The tool that is to run the plan will refuse the file.",
    failing: "tasks:
  - title: Add the export route
  - title: Fix: the header row",
    passing: r#"tasks:
  - title: Add the export route
  - title: "Fix: the header row""#,
    remedy: "Repair the YAML",
    applies: |cx| cx.plan.syntax == Syntax::Yaml || cx.has_flaw(FlawKind::MalformedYaml),
    check: |cx, faults| {
        cx.report_flaws(FlawKind::MalformedYaml, faults);
        cx.report_flaws(FlawKind::TabsInYaml, faults);
    },
    ..Rule::BASE
};
