use crate::rules::prelude::*;
use crate::syntax::FlawKind;

pub(crate) static RULE: Rule = Rule {
    id: "unclosed-fence",
    title: "Every code fence is closed",
    severity: Severity::Note,
    section: "structure",
    what: "A Markdown code fence that is never closed. The tasks after it are still read.",
    why: "Other tools, and the rendered page, show the rest of the file as code, and its tasks vanish.",
    failing: "- [ ] T001 Add the export route

```sh
make routes

- [ ] T002 Document the export route",
    passing: "- [ ] T001 Add the export route

```sh
make routes
```

- [ ] T002 Document the export route",
    remedy: "Close the code fences",
    applies: |cx| cx.plan.syntax == Syntax::Markdown,
    check: |cx, faults| cx.report_flaws(FlawKind::UnclosedFence, faults),
    ..Rule::BASE
};
