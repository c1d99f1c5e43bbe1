//! The readers of everything that is not a plan: runs, results, comments, cases, steps, exports and settings.
#![no_main]

use planproof::evidence::automation::AutomationCase;
use planproof::evidence::{self, Evidence};
use planproof::store::VersionedProject;
use planproof::testing::{self, suite};
use planproof::{Input, Settings, report};

const PLAN: &str = "- [ ] T001 Add the export\n  - Acceptance: the file has one row for each order";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut input, settings) = (Input::text("", PLAN), Settings::from_toml(text).unwrap_or_default());
    assert_eq!(Settings::from_toml(&settings.to_toml()).as_ref(), Ok(&settings));
    let _ = (evidence::plans_in_run(text), VersionedProject::from_json(text), AutomationCase::from_json(text));

    let runs = Vec::from_iter(evidence::read_results("results", text));
    let evidence = Evidence::new(vec![evidence::finding(text)], runs);
    report::evidence_fragment(&evidence, evidence.trace(&input, &settings).ok().as_ref());

    let name = match text {
        _ if testing::is_manual_results(text) => Input::MANUAL_RESULTS_FILE,
        _ if testing::is_test_task(text) => Input::EARLIER_TEST_TASK_FILE,
        _ => Input::STORY_FILE,
    };
    input.attach(name, text);
    let Ok(plan) = testing::plan(&input, &settings) else { return };
    let cases = suite::cases(&plan, &suite::read_cases(text).unwrap_or_default());
    suite::review(&plan, &cases);
    for case in cases.iter().take(5) {
        let _ = AutomationCase::of(case).generate();
    }
    let mut typed = AutomationCase::of(&Default::default());
    typed.steps = text.lines().take(20).map(str::to_owned).collect();
    typed.assertions.clone_from(&typed.steps);
    let _ = typed.generate();
});
