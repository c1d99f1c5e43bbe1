//! Work outlasts reloads, other tabs, full storage and new releases.

use planproof_workbench::{Shelf, Workbench};
use serde_json::Value;

use crate::browser::{Browser, TOO_HEAVY};
use crate::tab::{FAILING, FLAWED, Tab};

#[test]
fn two_tabs_that_edit_one_plan_both_keep_their_text() {
    let mut first = Tab::with(FLAWED);
    let mut second = Tab::open(&first.browser);
    first.replace("TBD", "from the first");
    second.replace("TBD", "from the second");
    assert!(second.notice().contains("also changed in another tab"));
    first.reload();
    second.reload();
    assert!(first.text().contains("from the first") && second.text().contains("from the second"));
}

#[test]
fn a_second_tab_that_only_looks_makes_no_copy() {
    let first = Tab::with(FLAWED);
    Tab::open(&first.browser);
    first.replace("TBD", "500");
    assert_eq!((first.plans().len(), first.notice().as_str()), (1, ""));
}

#[test]
fn work_is_held_while_storage_is_full_and_stored_once_it_is_not() {
    let mut tab = Tab::new();
    tab.browser.set_full(true);
    tab.paste(FLAWED);
    tab.paste(FAILING);
    tab.switch_to("order-export-draft");
    assert!(tab.bench.has_work_to_lose() && tab.bench.read(|state| state.screen.has_unstored_work));

    tab.browser.set_full(false);
    tab.replace("TBD", "500");
    assert!(!tab.bench.has_work_to_lose());
    tab.reload();
    assert_eq!((tab.score(), tab.plans().len()), (83, 2));
}

#[test]
fn a_plan_that_stops_the_core_is_kept_and_does_not_keep_the_next_one_out() {
    let tab = Tab::with(&FLAWED.replace("TBD", TOO_HEAVY));
    assert!(tab.bench.read(|state| matches!(state.plan.outcome, Some(Err(_)))));
    tab.paste(FAILING);
    assert_eq!((tab.score(), tab.plans().len()), (26, 2));
}

#[test]
fn storage_in_format_1_opens_whole() {
    let stored: Value = serde_json::from_str(include_str!("../../../tests/fixtures/saved/storage-v1.json")).unwrap();
    let browser = Browser::new(0);
    for shelf in Shelf::ALL {
        for (key, value) in stored[shelf.name()].as_object().unwrap() {
            browser.store(shelf, key, value.to_string());
        }
    }
    let before = browser.records().remove(0);
    let tab = Tab::open(&browser);
    tab.replace("Filter by date", "Filter by week");

    let after = browser.records().remove(0);
    assert_eq!((&after.id, &after.revisions, &after.cases), (&before.id, &before.revisions, &before.cases));
    assert_eq!((after.settings.approval_mark, after.settings.ignore.len(), after.cases.len()), (85, 1, 1));
    assert_eq!(browser.texts_of(&after).len(), 3);
    let bench = tab.bench.clone();
    assert_eq!(browser.finish(async move { bench.projects().await })[0].project.project_id, after.project_id);
    tab.act(Workbench::new_plan);
    assert_eq!(tab.record().settings.approval_mark, stored["texts"]["settings"]["approval_mark"]);
}
