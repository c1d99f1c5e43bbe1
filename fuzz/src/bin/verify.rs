//! A plan against a diff. A form feed stands between the two.
#![no_main]

use planproof::verify::Diff;
use planproof::{Analysis, Input, Settings, report};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (plan, diff) = text.split_once('\x0c').unwrap_or((text, ""));
    let Ok(diff) = Diff::read(diff) else { return };
    let Ok(plan) = Analysis::new(Input::text("plan.md", plan), Settings::default()) else { return };
    let Ok(found) = plan.verify(&diff.changes_for(&plan, "plan.md", None), &[]) else { return };
    let _ = (diff.request(&plan, &found), found.markdown());
    assert!(!report::verification_fragment(&found).contains("<script"));
});
