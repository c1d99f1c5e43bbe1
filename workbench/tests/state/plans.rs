//! Deleting, erasing and forgetting, each of which can be undone.

use planproof_workbench::{DAYS_TO_RESTORE, Workbench};

use crate::tab::{FAILING, FLAWED, SOUND, Tab};

const DAY: i64 = 24 * 60 * 60;

fn with_two_revisions() -> Tab {
    let tab = Tab::with(FLAWED);
    tab.paste(SOUND);
    tab
}

#[test]
fn deleting_twice_does_not_delete_for_good() {
    let tab = with_two_revisions();
    let record = tab.record();
    tab.act(|bench| {
        bench.delete_plan(&record);
        bench.delete_plan(&record);
    });
    assert_eq!((tab.text().as_str(), tab.plans().len()), ("", 0));
    tab.undo();
    assert_eq!(tab.browser.texts_of(&tab.plans()[0]), [FLAWED, SOUND, SOUND]);
}

#[test]
fn a_deleted_plan_outlasts_a_reload_until_its_days_are_over() {
    let mut tab = with_two_revisions();
    tab.act(|bench| bench.delete_plan(&tab.record()));
    tab.browser.wait((DAYS_TO_RESTORE - 1) * DAY);
    tab.reload();
    assert_eq!((tab.text().as_str(), tab.browser.records().len()), ("", 1));
    tab.browser.wait(2 * DAY);
    tab.reload();
    assert!(tab.browser.stored().is_empty());
}

#[test]
fn erasing_and_forgetting_can_be_undone() {
    let tab = with_two_revisions();
    let first = tab.record();
    tab.paste(FAILING);
    tab.act(|bench| bench.delete_plan(&first));
    let before = tab.browser.stored();

    tab.act(|bench| bench.erase_plan(&first));
    assert_eq!(tab.browser.records().len(), 1);
    tab.undo();
    assert_eq!(tab.browser.stored(), before);

    tab.act(Workbench::forget_everything);
    assert!(tab.browser.stored().is_empty());
    tab.undo();
    assert_eq!((tab.browser.stored(), tab.text().as_str()), (before, FAILING));
}

#[test]
fn a_plan_that_is_deleted_in_one_tab_and_edited_in_another_keeps_its_revisions() {
    let first = with_two_revisions();
    let second = Tab::open(&first.browser);
    first.act(|bench| bench.delete_plan(&first.record()));
    second.replace("order-export", "order-download");
    assert!(second.notice().contains("has restored it"));
    assert_eq!(first.browser.texts_of(&first.plans()[0]), [FLAWED, SOUND, &second.text()]);
}

#[test]
fn with_storage_full_a_plan_can_be_erased_to_make_room() {
    let tab = with_two_revisions();
    tab.browser.set_full(true);
    tab.act(|bench| bench.delete_plan(&tab.record()));
    assert_eq!(tab.plans().len(), 1);
    tab.act(Workbench::accept_offer);
    assert!(tab.browser.stored().is_empty());
}
