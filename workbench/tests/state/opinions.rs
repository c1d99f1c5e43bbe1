//! Second opinions arrive from anywhere, stay with their plan, and are never lost.

use planproof_workbench::{Dialog, Workbench};

use crate::tab::{FAILING, FLAWED, Tab};

const PLAN: &str = include_str!("../../../tests/fixtures/opinions/plan.md");
const ANSWER: &str = include_str!("../../../tests/fixtures/opinions/answer.json");

fn tab_with_answer() -> Tab {
    let tab = Tab::with(PLAN);
    tab.paste(ANSWER);
    tab
}

#[test]
fn a_reply_attaches_however_it_comes_and_never_enters_the_text() {
    let ways: [fn(&Tab); 4] = [
        |tab| assert!(tab.act(|bench| bench.take_paste(ANSWER.to_owned(), false))),
        |tab| tab.act(|bench| bench.paste(format!("Here you are:\n\n```json\n{ANSWER}```"))),
        |tab| tab.drop_files(&[("reply.txt", ANSWER)]),
        |tab| tab.act(|bench| bench.paste_reply(ANSWER.to_owned())),
    ];
    for give in ways {
        let mut tab = Tab::with(PLAN);
        give(&tab);
        give(&tab);
        assert_eq!(tab.notice(), "This plan has that answer already.");
        tab.reload();
        assert_eq!((tab.score(), tab.text().as_str(), tab.plans().len()), (85, PLAN, 1));
    }
}

#[test]
fn an_answer_that_is_dropped_with_its_plan_goes_to_that_plan() {
    let tab = Tab::with(FLAWED);
    tab.drop_files(&[("answer.json", ANSWER), ("upgrade.md", PLAN)]);
    assert_eq!(tab.score(), 85);
    tab.switch_to("order-export-draft");
    tab.paste(ANSWER);
    assert!(tab.notice().contains("about another plan") && tab.review().answers.is_empty());
}

#[test]
fn while_an_answer_is_awaited_other_text_is_no_pass_and_no_new_plan() {
    let tab = Tab::with(PLAN);
    tab.act(Workbench::copy_opinion_request);
    let Some(Dialog::Copy { text: request, .. }) = tab.bench.read(|state| state.screen.dialog.clone()) else {
        panic!()
    };
    let prose = "# Review\n\n## Next steps\n\n- [ ] Add a backup\n- [ ] Test the restore";
    for (text, cause) in
        [(request.as_str(), "not an answer"), ("I cannot help.", "holds no answer"), (prose, "holds no answer")]
    {
        tab.paste(text);
        assert!(tab.notice().contains(cause), "{}", tab.notice());
        assert_eq!((tab.review().checks.opinion.done, tab.plans().len()), (false, 1));
    }
    tab.act(Workbench::accept_offer);
    assert_eq!(tab.text(), prose);
}

#[test]
fn an_answer_changes_its_revisions_score_and_follows_the_drafts() {
    let tab = tab_with_answer();
    tab.paste(&PLAN.replace("**migrates automatically**", "is restored from a dump"));
    let scores: Vec<_> = tab.record().revisions.iter().map(|revision| revision.score).collect();
    assert_eq!((scores, tab.review().addressed.len()), (vec![Some(85), Some(95)], 1));

    tab.paste(r#"{"planproof_opinion": 1, "concerns": []}"#);
    tab.act(|bench| bench.restore_revision(tab.record().revisions[0].id.clone()));
    assert_eq!((tab.score(), tab.review().answers.len()), (85, 2));
}

#[test]
fn undoing_a_fix_or_clearing_the_editor_keeps_a_later_answer() {
    let tab = Tab::with(FLAWED);
    tab.act(|bench| bench.apply_fix(&tab.issue("unknown-dependency").fingerprint));
    tab.paste(r#"{"concerns": [{"quote": "Batch size", "severity": "major", "concern": "Too small."}]}"#);
    tab.type_text(FLAWED.to_owned());
    tab.replace(FLAWED, "");
    tab.paste(FAILING);
    assert!(tab.review().answers.is_empty());
    tab.switch_to("order-export-draft");
    assert_eq!((tab.text().as_str(), tab.review().answers.len()), (FLAWED, 1));
}

#[test]
fn removing_an_answer_can_be_undone() {
    let tab = tab_with_answer();
    tab.act(|bench| bench.remove_answer(0));
    assert_eq!(tab.score(), 100);
    tab.undo();
    assert_eq!(tab.score(), 85);
}

#[test]
fn a_split_leaves_each_answer_with_its_own_plan() {
    let tab = tab_with_answer();
    tab.paste(&PLAN.replace("Database upgrade plan", "Second database plan"));
    tab.paste(r#"{"model": "later", "concerns": []}"#);
    tab.act(|bench| bench.split_from(tab.record().revisions[1].id.clone()));
    let models = || tab.review().answers.iter().map(|answer| answer.model.clone()).collect::<Vec<_>>();
    assert_eq!(models(), ["later"]);
    tab.switch_to("Database upgrade plan");
    assert_eq!(models(), ["first-model"]);
}
