//! What is dropped or pasted goes where it belongs, and only a plan becomes one.

use planproof::{Input, LINK_PREFIX, Settings};
use planproof_workbench::{Dialog, Workbench};

use crate::browser::ADDRESS;
use crate::tab::{FAILING, FLAWED, SOUND, SPEC, TASKS, Tab, link};

#[test]
fn the_page_shows_the_review_that_the_core_gives() {
    let direct = planproof::review(&Input::text("plan.json", FLAWED), &Settings::default()).unwrap();
    assert_eq!(serde_json::to_value(Tab::with(FLAWED).review()).unwrap(), serde_json::to_value(direct).unwrap());
}

#[test]
fn our_own_outputs_do_not_become_plans() {
    let tab = Tab::with(FAILING);
    tab.act(Workbench::download_markdown);
    let report = tab.last_download();
    tab.act(Workbench::copy_fix_prompt);
    let Some(Dialog::Copy { text: prompt, .. }) = tab.bench.read(|state| state.screen.dialog.clone()) else { panic!() };
    for output in [report, prompt] {
        tab.paste(&output);
        assert!(tab.notice().starts_with("This is not a plan"), "{}", tab.notice());
        assert_eq!((tab.score(), tab.plans().len()), (26, 1));
    }
}

#[test]
fn stray_text_is_refused_and_can_be_opened_all_the_same() {
    let tab = Tab::with(FLAWED);
    tab.paste("Are we still on for lunch?");
    assert_eq!((tab.text().as_str(), tab.plans().len()), (FLAWED, 1));
    tab.act(Workbench::accept_offer);
    assert_eq!((tab.text().as_str(), tab.plans().len()), ("Are we still on for lunch?", 2));
}

#[test]
fn a_pasted_share_link_opens_its_plan() {
    let tab = Tab::new();
    tab.paste(&format!("{ADDRESS}{LINK_PREFIX}{}\n", link(FLAWED, "")));
    assert_eq!(tab.text(), FLAWED);
}

#[test]
fn a_spec_joins_its_open_plan() {
    let tab = Tab::new();
    tab.drop_files(&[("tasks.md", TASKS)]);
    tab.drop_files(&[("spec.md", SPEC)]);
    assert_eq!(tab.file_names(), ["tasks.md", "spec.md"]);
    assert_eq!(tab.plans().len(), 1);
}

#[test]
fn a_folder_gives_every_plan_in_it_and_names_what_is_none() {
    let tab = Tab::new();
    let research = "# Research\n\n1. Compare the two CSV libraries\n2. Check the size of the largest account\n";
    tab.drop_files(&[
        ("export/tasks.md", TASKS),
        ("export/spec.md", SPEC),
        ("export/research.md", research),
        ("export/beside.json", FLAWED),
        ("export/below/plan.json", FAILING),
    ]);
    assert_eq!(tab.plans().len(), 3, "{:?}", tab.names());
    assert_eq!(tab.notice(), "Passed over, as no plan: export/research.md.");
}

#[test]
fn research_that_is_picked_with_its_plan_is_no_plan() {
    let tab = Tab::new();
    tab.drop_files(&[
        ("tasks.md", TASKS),
        ("spec.md", SPEC),
        ("research.md", "# Research\n\n1. Compare a\n2. Try b\n"),
    ]);
    assert_eq!(tab.plans().len(), 1);
}

#[test]
fn a_loose_task_list_does_not_merge_with_an_unrelated_plan() {
    let other = "# Plan: Dark mode\n\n## Tasks\n\n- [ ] Define colour tokens\n- [ ] Add a toggle to the header\n";
    let tab = Tab::new();
    tab.drop_files(&[("tasks.md", TASKS), ("plan.md", other)]);
    assert_eq!(tab.plans().len(), 2);
}

#[test]
fn results_under_a_banner_are_evidence() {
    let tab = Tab::with(SOUND);
    tab.paste("> shop@1.0.0 test\n> vitest\n\n<testsuites><testsuite><testcase name=\"a\"/></testsuite></testsuites>");
    let bench = tab.bench.clone();
    let traced = tab.browser.finish(async move { bench.trace().await }).unwrap();
    assert_eq!((traced.tests, tab.plans().len()), (vec!["a".to_owned()], 1));
}

#[test]
fn the_list_of_plans_is_told_of_a_drop() {
    let tab = Tab::with(SOUND);
    let changes = || tab.bench.read(|state| state.screen.plan_changes);
    let before = changes();
    tab.drop_files(&[("other.json", FAILING)]);
    assert!(changes() > before);
}

#[test]
fn the_same_file_twice_is_one_plan() {
    let tab = Tab::with(SOUND);
    tab.drop_files(&[("other.json", FAILING)]);
    tab.drop_files(&[("plan.json", SOUND)]);
    assert_eq!((tab.score(), tab.plans().len()), (100, 2));
}

#[test]
fn a_diff_stays_with_its_plan_and_a_second_one_can_be_undone() {
    const PLAN: &str = include_str!("../../../tests/fixtures/verify/plan.md");
    const DIFF: &str = include_str!("../../../tests/fixtures/verify/work.diff");
    let tab = Tab::new();
    let shown = || {
        let bench = tab.bench.clone();
        tab.browser.finish(async move { bench.trace().await }).unwrap().html
    };
    tab.drop_files(&[("work.diff", DIFF)]);
    assert!(!shown().contains("The change"));
    tab.drop_files(&[("work.diff", DIFF), ("plan.md", PLAN)]);
    assert!(shown().contains("No drift found"));
    tab.drop_files(&[("work.diff", &DIFF.replace("src/routes.ts", "src/billing.ts"))]);
    assert!(shown().contains("done-without-change"));
    tab.act(|bench| assert!(bench.undo()));
    assert!(shown().contains("No drift found") && tab.text() == PLAN);
    tab.drop_files(&[("other.md", "- [ ] T001 Rename the billing module in lib/pay.py")]);
    assert!(!shown().contains("The change"));
}
