//! Settings belong to their plan.

use planproof_workbench::Workbench;

use crate::tab::{FAILING, FLAWED, SOUND, Tab, link};

const LAX: &str = "approval_mark = 20\n[rules]\nunknown-dependency = \"off\"\n";

#[test]
fn the_settings_of_a_link_do_not_become_the_defaults() {
    let mut tab = Tab::new();
    tab.act(|bench| bench.open_link(link(FAILING, LAX)));
    tab.ignore("placeholder", "Known");
    tab.act(|bench| bench.change_preference(|settings| settings.report.emoji = false));
    tab.reload();
    tab.paste(FLAWED);
    let settings = tab.record().settings;
    assert_eq!((tab.score(), settings.approval_mark, settings.report.emoji), (78, 90, false));
}

#[test]
fn settings_that_are_dropped_with_a_plan_go_to_that_plan() {
    let tab = Tab::with(FLAWED);
    tab.ignore("placeholder", "Known");
    tab.drop_files(&[("planproof.toml", LAX), ("other.json", FAILING)]);
    assert_eq!((tab.text().as_str(), tab.record().settings.approval_mark), (FAILING, 20));
    tab.switch_to("order-export-draft");
    assert_eq!((tab.score(), tab.record().settings.approval_mark), (83, 90));
}

#[test]
fn settings_that_are_dropped_alone_keep_the_ignores_and_can_be_undone() {
    let tab = Tab::with(FLAWED);
    tab.ignore("placeholder", "Known");
    tab.drop_files(&[("planproof.toml", LAX)]);
    assert_eq!(tab.score(), 93);
    tab.undo();
    assert_eq!(tab.score(), 83);
}

#[test]
fn settings_that_come_before_any_plan_are_for_the_next_one_alone() {
    let tab = Tab::new();
    tab.drop_files(&[("planproof.toml", LAX)]);
    tab.paste(FAILING);
    assert_eq!(tab.record().settings.approval_mark, 20);
    tab.paste(SOUND);
    assert_eq!(tab.record().settings.approval_mark, 90);
}

#[test]
fn a_reset_keeps_the_ignores_and_can_be_undone() {
    let tab = Tab::with(FLAWED);
    tab.ignore("placeholder", "Known");
    tab.act(|bench| bench.change_preference(|settings| settings.approval_mark = 80));
    tab.act(Workbench::reset_settings);
    assert_eq!((tab.score(), tab.record().settings.approval_mark), (83, 90));
    tab.undo();
    assert_eq!(tab.record().settings.approval_mark, 80);
    tab.paste(FAILING);
    assert_eq!((tab.record().settings.approval_mark, tab.record().settings.ignore.len()), (80, 0));
}
