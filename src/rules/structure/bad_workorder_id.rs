use crate::rules::prelude::*;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "bad-workorder-id",
    title: "The workorder id is well formed and the same throughout",
    severity: Severity::Minor,
    section: "workorder",
    what: "A workorder id is not of the form `WO-NAME-001`, or differs from the plan's first.",
    why: "Work is tracked by this id, and is lost to the tracker under another.",
    failing: r#"{"workorder_id": "WO-EXPORT-001",
 "tasks": [{"id": "A-1", "workorder_id": "WO-IMPORT-001", "title": "Add the export route"}]}"#,
    passing: r#"{"workorder_id": "WO-EXPORT-001",
 "tasks": [{"id": "A-1", "workorder_id": "WO-EXPORT-001", "title": "Add the export route"}]}"#,
    remedy: "Correct the workorder ids",
    applies: |cx| !cx.plan.workorder_ids.is_empty(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let own = cx.plan.workorder_ids[0];
    let mut seen = rustc_hash::FxHashSet::default();
    for id in cx.plan.workorder_ids.iter().filter(|id| seen.insert(id.as_str())) {
        // An agent's share of a workorder may carry a suffix.
        let fault = if !id.starts_with(own.as_str()) {
            let message = format!("The workorder id {} differs from the plan's, {}.", quote(id), quote(&own));
            Fault::new(id.span(), message, "Use the plan's workorder id throughout.").related_to(own.span())
        } else if id.len() == own.len() && !is_well_formed(id) {
            Fault::new(
                id.span(),
                format!("The workorder id {} is malformed.", quote(id)),
                "Write it in capitals, as WO-FEATURE-NAME-001.",
            )
        } else {
            continue;
        };
        faults.push(fault.about_name(shorten(id, length::ID)));
    }
}

fn is_well_formed(id: &str) -> bool {
    const SERIAL_DIGITS: usize = 3;
    let is_part = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'.')
    };
    let is_serial =
        |part: &str| part.get(..SERIAL_DIGITS).is_some_and(|start| start.bytes().all(|byte| byte.is_ascii_digit()));
    let Some(rest) = id.strip_prefix("WO-") else { return false };
    rest.split('-').all(is_part) && rest.split('-').skip(1).any(is_serial)
}
