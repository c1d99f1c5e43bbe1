//! The list of issues, fixes, and undoing them.

use planproof::{Lens, Severity};
use planproof_workbench::{Filter, Workbench};

use crate::tab::{FLAWED, SOUND, SPEC, TASKS, Tab};

#[test]
fn filters_combine() {
    let review = Tab::with(FLAWED).review();
    let rules = |filter: Filter| filter.apply(&review).iter().map(|issue| issue.rule.clone()).collect::<Vec<_>>();
    assert_eq!(
        rules(Filter { severity: Some(Severity::Major), ..Filter::default() }),
        ["placeholder", "open-question"]
    );
    let about_staff = |lens| Filter { lens: Some(lens), text: " STAFF ".into(), ..Filter::default() };
    assert_eq!(rules(about_staff(Lens::Product)), ["open-question"]);
    assert!(rules(about_staff(Lens::Security)).is_empty());
}

#[test]
fn stepping_goes_on_from_an_issue_that_was_mended() {
    let tab = Tab::with(FLAWED);
    tab.act(|bench| bench.select_issue(&tab.issue("placeholder").fingerprint));
    tab.replace("TBD", "500");
    tab.act(|bench| bench.step(true));
    assert_eq!(tab.selection(), "Should staff see it too?");
}

#[test]
fn a_thin_description_selects_its_words_and_not_the_id() {
    let tab = Tab::with(crate::tab::FAILING);
    tab.act(|bench| bench.select_issue(&tab.issue("thin-description").fingerprint));
    assert_eq!(tab.selection(), "Add a table");
}

#[test]
fn a_second_click_on_a_fix_applies_nothing() {
    let tab = Tab::with(FLAWED);
    let [first, second] = ["unknown-dependency", "nonstandard-json"].map(|rule| tab.issue(rule).fingerprint);
    tab.act(|bench| {
        bench.apply_fix(&first);
        bench.apply_fix(&second);
    });
    assert_eq!(tab.text(), FLAWED.replace("\"DB-01\"", "\"DB-001\""));
}

#[test]
fn a_fix_is_undone_by_the_notice_or_by_the_editor() {
    let tab = Tab::with(FLAWED);
    tab.act(Workbench::apply_safe_fixes);
    assert_eq!(tab.record().fixes_applied.len(), 1);
    tab.undo();
    assert_eq!((tab.text().as_str(), tab.record().fixes_applied.len()), (FLAWED, 0));

    tab.act(Workbench::apply_safe_fixes);
    tab.replace(&tab.text(), FLAWED);
    assert!(tab.record().fixes_applied.is_empty());
}

#[test]
fn a_fix_in_a_folder_plan_is_undone_after_switching_files() {
    let tasks = TASKS.replace("T001 + T002", "T01 + T002");
    let tab = Tab::new();
    tab.drop_files(&[("tasks.md", &tasks), ("spec.md", SPEC)]);
    tab.act(|bench| bench.apply_fix(&tab.issue("unknown-dependency").fingerprint));
    assert_eq!(tab.text(), TASKS);
    tab.act(|bench| bench.show_file(Some("spec.md")));
    tab.undo();
    assert_eq!(tab.text(), SPEC);
    tab.act(|bench| bench.show_file(None));
    assert_eq!(tab.text(), tasks);
}

#[test]
fn safe_fixes_do_not_take_back_what_was_typed_meanwhile() {
    let tab = Tab::with(FLAWED);
    tab.bench.apply_safe_fixes();
    tab.replace("TBD", "500");
    assert_eq!(tab.text(), FLAWED.replace("TBD", "500"));
}

#[test]
fn half_typed_text_keeps_the_last_review_for_a_moment() {
    let tab = Tab::with(SOUND);
    tab.replace("{", "{,");
    assert_eq!(tab.bench.read(|state| (state.plan.is_stale(), state.plan.review().unwrap().score)), (true, 100));
    tab.browser.wait(1);
    assert_eq!(tab.score(), 90);
}
