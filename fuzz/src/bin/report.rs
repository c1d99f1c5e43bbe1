//! Any bytes, the whole way to each report and back.
#![no_main]

use planproof::report::{self, HtmlOptions};
use planproof::{File, Input, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(input) = File::from_bytes("plan", bytes).map(Input::from) else { return };
    let Some(review) = planproof_fuzz::checked_review(&input) else { return };
    let settings = Settings::default();
    report::markdown(&review, Default::default(), settings.report);
    report::fix_prompt(&review);
    let html = report::html(&input, &settings, &HtmlOptions::default().with_tests()).expect("it has a review");
    assert_eq!(html.matches("<script").count(), 1, "plan text has become markup");
    let saved = report::reopen(&html).expect("it is a report").expect("it is whole");
    assert!(saved.redacted || saved.input == input);
});
