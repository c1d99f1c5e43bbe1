//! Comments, sign-offs, and what arrives from a colleague.

use planproof::feedback::{CommentKind, CommentState, Decision, Standing};
use planproof_workbench::{Dialog, Workbench};

use crate::tab::*;

const PLAN: &str = include_str!("../../../tests/fixtures/opinions/plan.md");
const RESULTS: &str = r#"<testsuite><testcase name="test_task_1_image"><failure message="No"/></testcase></testsuite>"#;

impl Tab {
    fn with_plan() -> Self {
        let tab = Self::new();
        tab.drop_files(&[("plan.md", PLAN)]);
        tab
    }

    pub fn write_comment(&self, words: &str, kind: CommentKind, text: &str) {
        let (from, version) = (self.text().find(words).unwrap() as u32, self.bench.read(|state| state.plan.version));
        self.act(|bench| bench.begin_comment(version, None, from, from + words.len() as u32));
        self.bench.change_form(|form| form.kind = kind);
        self.bench.change_form(|form| form.set_text(text.to_owned()));
    }

    fn comment(&self, name: &str, words: &str, kind: CommentKind, text: &str) -> String {
        self.write_comment(words, kind, text);
        self.act(|bench| bench.send_comment(name));
        self.review().comments.iter().find(|comment| comment.text == text).unwrap().id.clone()
    }

    fn said(&self) -> Vec<String> {
        self.review().open_comments().map(|comment| comment.sentence()).collect()
    }

    fn share_link(&self) -> String {
        self.act(Workbench::share);
        let Some(Dialog::Copy { text, .. }) = self.bench.read(|state| state.screen.dialog.clone()) else {
            panic!("no link")
        };
        self.bench.close_dialog();
        text
    }

    fn shown(&self) -> String {
        let bench = self.bench.clone();
        self.browser.finish(async move { bench.plan_view().await }).unwrap()
    }
}

#[test]
fn a_comment_is_edited_resolved_deleted_and_each_is_undone() {
    let mut tab = Tab::with_plan();
    let id = tab.comment("Author", "no loss", CommentKind::Question, "None at all?");
    tab.act(|bench| bench.edit_comment(&id));
    tab.bench.change_form(|form| form.set_text("Not a row?".to_owned()));
    tab.act(|bench| bench.send_comment("Author"));
    assert_eq!(tab.said(), ["Author asks: Not a row?"]);
    tab.undo();
    for state in [CommentState::Resolved, CommentState::Deleted] {
        tab.act(|bench| bench.set_comment_state(&id, state));
        assert!(tab.said().is_empty());
        tab.undo();
    }
    tab.reload();
    assert_eq!(
        (tab.said(), tab.bench.read(|state| state.screen.name.clone())),
        (vec!["Author asks: None at all?".to_owned()], "Author".to_owned())
    );
}

#[test]
fn closing_the_form_loses_no_words() {
    let tab = Tab::with_plan();
    tab.write_comment("no loss", CommentKind::Comment, "Half a thought");
    assert!(tab.bench.has_work_to_lose());
    tab.act(|bench| bench.send_comment(" "));
    assert!(tab.notice().contains("Give a name"));
    tab.act(Workbench::close_dialog);
    tab.undo();
    tab.act(Workbench::close_dialog);
    let (from, version) = (PLAN.find("no loss").unwrap() as u32, tab.bench.read(|state| state.plan.version));
    tab.act(|bench| bench.begin_comment(version, None, from, from + 7));
    tab.act(|bench| bench.send_comment("Author"));
    assert_eq!(tab.said(), ["Author comments: Half a thought"]);
}

#[test]
fn two_replacements_are_applied_in_a_row_and_undoing_one_reopens_it() {
    let tab = Tab::with_plan();
    let first = tab.comment("Author", "no loss", CommentKind::Replace, "not the least loss");
    let second = tab.comment("Author", "librarian", CommentKind::Replace, "owner");
    tab.act(|bench| [first, second].map(|id| bench.apply_comment(id)));
    let once = PLAN.replace("no loss", "not the least loss");
    assert_eq!((tab.text(), tab.said().len()), (once.replace("librarian", "owner"), 0));
    // The editor's own undo.
    tab.replace("owner", "librarian");
    assert_eq!((tab.text(), tab.said().len(), tab.record().fixes_applied.len()), (once, 1, 1));
}

#[test]
fn a_colleagues_link_merges_once_into_the_plan_that_it_is_about() {
    let (ours, theirs) = (Tab::with_plan(), Tab::new());
    ours.comment("Author", "no loss", CommentKind::Comment, "Ours");
    theirs.paste(&ours.share_link());
    theirs.comment("Colleague", "librarian", CommentKind::Question, "Theirs");
    ours.drop_files(&[("other.json", SOUND)]);

    ours.paste(&theirs.share_link());
    assert_eq!(ours.notice(), "Merged 1 comment from Colleague into “Database upgrade plan”.");
    ours.paste(&theirs.share_link());
    assert!(ours.notice().contains("already"));
    assert_eq!(
        (ours.said(), ours.plans().len()),
        (vec!["Author comments: Ours".to_owned(), "Colleague asks: Theirs".to_owned()], 2)
    );
}

#[test]
fn a_link_never_replaces_our_text_unasked() {
    let (ours, theirs) = (Tab::with_plan(), Tab::with_plan());
    theirs.comment("Colleague", "librarian", CommentKind::Question, "Who?");
    let on_the_first_draft = theirs.share_link();
    let second = PLAN.replace("Guard", "Protect");
    ours.paste(&second);
    ours.paste(&on_the_first_draft);
    assert!(ours.text() == second && !ours.notice().contains("another text"));

    theirs.paste(&PLAN.replace("Guard", "Check"));
    ours.paste(&theirs.share_link());
    assert!(ours.text() == second && ours.notice().contains("another text"));
    ours.act(Workbench::accept_offer);
    assert_eq!((ours.text(), ours.record().revisions.len()), (theirs.text(), 3));
}

#[test]
fn a_tab_takes_up_what_was_merged_in_another() {
    let (first, theirs) = (Tab::with_plan(), Tab::with_plan());
    theirs.comment("Colleague", "librarian", CommentKind::Question, "Who?");
    Tab::open(&first.browser).paste(&theirs.share_link());
    first.act(Workbench::come_back);
    assert_eq!(first.said().len(), 1);
    Tab::open(&first.browser).comment("Author", "catalogue", CommentKind::Comment, "There");
    first.comment("Author", "no loss", CommentKind::Comment, "Here");
    assert_eq!((first.said().len(), first.plans().len()), (3, 1));
}

#[test]
fn drafts_that_were_not_read_are_all_compared_with_the_last_that_was() {
    let tab = Tab::with_plan();
    tab.comment("Author", "no loss", CommentKind::Comment, "Good");
    let second = PLAN.replace("Guard", "Protect");
    tab.paste(&second);
    tab.paste(&second.replace("librarian", "owner"));
    assert_eq!(tab.review().comments[0].standing, Standing::Untouched);
    tab.act(|bench| bench.show_changes(true));
    assert!(tab.shown().contains("<del>Guard") && tab.shown().contains("<del>librarian"));
    tab.paste(&tab.text().replace("catalogue", "books"));
    assert!(tab.shown().contains("<del>catalogue") && !tab.shown().contains("<del>Guard"));
}

#[test]
fn a_review_file_goes_with_its_own_plan() {
    let tab = Tab::with_plan();
    tab.act(|bench| bench.sign_off("Author", Decision::Approve));
    tab.act(Workbench::save_review_file);
    let file = tab.last_download();

    let other = Tab::with(SOUND);
    other.drop_files(&[("plan.md.planproof.json", &file)]);
    assert!(other.notice().contains("is about “Database upgrade plan”") && other.review().sign_offs.is_empty());
    other.drop_files(&[("plans/plan.md", PLAN), ("plans/plan.md.planproof.json", &file), ("plans/z.json", FLAWED)]);
    assert!(other.review().sign_offs.is_empty());
    other.switch_to("Database upgrade plan");
    assert_eq!(other.review().headline, "Approved: work may start");
}

#[test]
fn a_report_reopens_with_all_that_it_held() {
    let tab = Tab::with_plan();
    let id = tab.comment("Author", "librarian", CommentKind::Replace, "owner");
    tab.act(|bench| bench.apply_comment(id));
    tab.drop_files(&[("junit.xml", RESULTS)]);
    tab.act(Workbench::download_html);
    let report = tab.last_download();
    assert!(report.find("The work has 1 test failing").unwrap() < report.find("<p class=\"headline\"").unwrap());

    let elsewhere = Tab::new();
    for _ in 0..2 {
        elsewhere.drop_files(&[("plan-review.html", &report)]);
    }
    elsewhere.act(Workbench::download_html);
    let main = |html: &str| html.split_once("<main").unwrap().1.split_once("</main>").unwrap().0.to_owned();
    assert_eq!(main(&elsewhere.last_download()), main(&report));
    assert!(report.contains("<li>Applied the replacement by Author"));
}

#[test]
fn a_written_review_is_kept_once_and_can_be_undone() {
    let (tab, review) = (Tab::with_plan(), include_str!("../../../tests/fixtures/panel-review.md"));
    tab.paste(review);
    tab.undo();
    assert_eq!(tab.file_names(), ["plan.md"]);
    tab.paste(review);
    tab.paste(review);
    assert!(tab.notice().contains("already") && !tab.shown().contains("Older:"));
}
