//! The JSON parser, its repairs and the reader of trees. What serde_json accepts has no syntax issue.
#![no_main]

use planproof::{FixLevel, Format, Input, Settings};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut input = Input::text("", text);
    input.format = Some(Format::Custom);
    let Some(review) = planproof_fuzz::checked_review(&input) else { return };
    let is_malformed = review.issues.iter().any(|issue| issue.rule == "malformed-json");
    let is_sound = serde_json::from_str::<serde_json::Value>(text).is_ok_and(|value| value.is_object());
    assert!(!(is_sound && is_malformed), "{:?}", review.issues);
    if is_malformed {
        planproof::fix(&input, &Settings::default(), FixLevel::Guesses).expect("what is reviewed can be fixed");
    }
});
