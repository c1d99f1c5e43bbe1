//! A model's test cases and steps, and the test task that is made of them.
#![no_main]

use planproof::evidence::automation::AutomationCase;
use planproof::{Input, Settings, design, testing};

const PLAN: &str = include_str!("../../../tests/fixtures/testing/desks.md");

libfuzzer_sys::fuzz_target!(|reply: &str| {
    let _ = design::read_steps(reply, &AutomationCase::of(&Default::default()), None);
    let (before, settings) = (Input::text("", PLAN), Settings::default());
    let mut input = before.clone();
    if design::add_answer(&mut input, &settings, reply, None).is_err() {
        return assert_eq!(input, before, "a refused answer changes nothing");
    }
    let plan = testing::plan(&input, &settings).expect("an answer that was taken can be planned with");
    design::shortfall(&plan);
    let _ = design::request(&input, &settings, design::USUAL_BATCH);
});
