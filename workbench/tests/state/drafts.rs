//! Which plan a draft belongs to, and putting a wrong guess right.

use planproof_workbench::Workbench;

use crate::tab::{FAILING, FLAWED, SOUND, SPEC, TASKS, Tab};

#[test]
fn a_new_draft_is_the_next_revision_and_typing_is_kept() {
    let tab = Tab::with(FLAWED);
    tab.replace("TBD", "500");
    tab.paste(SOUND);
    assert_eq!(tab.browser.texts_of(&tab.record()), [FLAWED, &FLAWED.replace("TBD", "500"), SOUND, SOUND]);
    assert_eq!(tab.bench.read(|state| state.plan.changes.clone()).unwrap().issues_fixed.len(), 4);
}

#[test]
fn one_file_name_or_project_does_not_make_two_plans_one() {
    let stories = |title: &str, criterion: &str| {
        format!(
            r#"{{"project": "shop", "userStories": [
                {{"id": "US-001", "title": "{title}", "acceptanceCriteria": ["{criterion}"], "passes": false}}]}}"#
        )
    };
    let tab = Tab::with(&stories("Export orders", "Three orders give four lines"));
    tab.drop_files(&[("plan.json", &stories("Reset a password", "The emailed link expires after an hour"))]);
    assert_eq!(tab.names(), ["shop", "shop"]);
}

#[test]
fn two_plans_can_be_joined_and_split_again() {
    let tab = Tab::with(FLAWED);
    tab.ignore("placeholder", "Set by the load test");
    let first = tab.record().id;
    tab.paste(FAILING);
    assert_eq!(tab.plans().len(), 2);

    tab.act(Workbench::accept_offer);
    assert_eq!((tab.plans().len(), tab.record().id), (1, first.clone()));
    assert_eq!(tab.browser.texts_of(&tab.record()), [FLAWED, FAILING, FAILING]);

    tab.act(|bench| bench.split_from(tab.record().revisions[1].id.clone()));
    assert_eq!(tab.names(), ["order-export-draft", "saved-searches"]);
    assert_eq!((tab.text().as_str(), tab.record().settings.ignore.len()), (FAILING, 0));
    tab.switch_to("order-export-draft");
    assert_eq!((tab.text().as_str(), tab.score(), tab.record().id), (FLAWED, 83, first));
}

#[test]
fn clearing_the_editor_before_pasting_another_plan_loses_nothing() {
    let tab = Tab::with(FLAWED);
    tab.replace("TBD", "500");
    tab.replace(&tab.text(), "");
    tab.paste(FAILING);
    tab.switch_to("order-export-draft");
    assert_eq!(tab.text(), FLAWED.replace("TBD", "500"));
}

#[test]
fn a_filter_ends_with_its_draft() {
    let tab = Tab::with(FLAWED);
    tab.act(|bench| bench.show_rule("placeholder".to_owned()));
    tab.paste(SOUND);
    assert_eq!(tab.bench.read(|state| state.plan.issue_list.filter.rule.clone()), None);
}

#[test]
fn a_notice_ends_with_its_plan() {
    let tab = Tab::with(&FLAWED.replace("TBD", &"long ".repeat(20_000)));
    tab.act(Workbench::share);
    assert!(tab.notice().contains("too large for a link"));
    tab.act(Workbench::new_plan);
    assert_eq!(tab.notice(), "");
}

#[test]
fn a_draft_that_is_called_plan_md_is_no_spec() {
    let tab = Tab::new();
    tab.paste(TASKS);
    tab.drop_files(&[("plan.md", &TASKS.replace("CSV writer", "CSV printer"))]);
    assert_eq!((tab.record().revisions.len(), tab.file_names().len()), (2, 1));
}

#[test]
fn a_split_gives_each_plan_its_own_settings_and_evidence() {
    let results = r#"<testsuite name="export"><testcase name="writes a header"/></testsuite>"#;
    for is_joined in [false, true] {
        let tab = Tab::with(FLAWED);
        let other = if is_joined { FAILING.to_owned() } else { FLAWED.replace("order-export-draft", "invoices") };
        tab.drop_files(&[("other.json", &other), ("planproof.toml", "approval_mark = 60")]);
        tab.drop_files(&[("results.xml", results)]);
        tab.ignore("placeholder", "Only for the later one");
        let project = tab.record().project_id;
        if is_joined {
            let first = tab.plans().into_iter().find(|record| record.origin == "plan.json").unwrap().id;
            tab.act(|bench| bench.join_to(first));
        }
        assert_eq!((tab.plans().len(), tab.record().origin.as_str()), (1, "other.json"));

        tab.act(|bench| bench.split_from(tab.record().revisions[1].id.clone()));
        let facts = || {
            let record = tab.record();
            (record.origin, record.settings.approval_mark, record.settings.ignore.len(), record.project_id)
        };
        assert_eq!(facts(), ("other.json".to_owned(), 60, 1, project));
        tab.switch_to("order-export-draft");
        assert_eq!(facts(), ("plan.json".to_owned(), 90, 0, String::new()));
    }
}

#[test]
fn files_that_are_dropped_again_are_drafts_of_their_own_plans() {
    let tab = Tab::new();
    tab.drop_files(&[("a.json", FLAWED), ("b.json", FAILING)]);
    tab.drop_files(&[("a.json", &FLAWED.replace("TBD", "500")), ("b.json", FAILING)]);
    let mut revisions: Vec<_> = tab.plans().into_iter().map(|record| (record.origin, record.revisions.len())).collect();
    revisions.sort();
    assert_eq!(revisions, [("a.json".to_owned(), 2), ("b.json".to_owned(), 1)]);
}

#[test]
fn a_spec_that_replaces_another_says_so_and_can_be_undone() {
    let tab = Tab::new();
    tab.drop_files(&[("tasks.md", TASKS), ("spec.md", SPEC)]);
    tab.drop_files(&[("spec.md", "# Dog walking\n\nOwners book a walker.")]);
    assert_eq!(tab.notice(), "Replaced this plan's spec.md.");
    tab.undo();
    assert_eq!(tab.bench.read(|state| state.plan.draft.file(Some("spec.md")).unwrap().text.clone()), SPEC);
}
