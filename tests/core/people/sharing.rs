use planproof::feedback::CommentKind::{Comment, Question};
use planproof::feedback::{CommentState, ReviewFile};
use planproof::report::{self, HtmlOptions};
use planproof::{FileKind, Ignore, opinion};

use super::*;
use crate::opinions::ANSWER;
use crate::support::SPEC_KIT;

const SAVED: &str = include_str!("../../fixtures/saved/review-file-v1.json");

fn texts(input: &Input) -> Vec<String> {
    review_of(input)
        .comments
        .iter()
        .map(|comment| format!("{} {}", comment.text, comment.state()).trim().to_owned())
        .collect()
}

#[test]
fn two_copies_merge_once_in_either_direction() {
    let mut ours = commented(PLAN, "no loss", Comment, "Ours");
    let mut theirs = ours.clone();
    comment_on(&mut theirs, "", "the volume", Question, "Theirs");
    theirs.comments[0].set_state(CommentState::Resolved);
    ours.comments[0].edit(Comment, "Ours, reworded");

    assert_eq!(ours.merge_feedback(&theirs).unwrap().summary(), "1 comment and 1 changed comment from First reviewer");
    assert!(ours.merge_feedback(&theirs).unwrap().is_nothing());
    theirs.merge_feedback(&ours).unwrap();
    assert_eq!(texts(&ours), ["Ours, reworded resolved", "Theirs"]);
    assert_eq!(texts(&ours), texts(&theirs));
}

#[test]
fn a_deleted_comment_does_not_come_back_and_two_edits_are_both_kept() {
    let original = commented(PLAN, "no loss", Comment, "Private words");
    let mut deleted = original.clone();
    deleted.comments[0].set_state(CommentState::Deleted);
    deleted.merge_feedback(&original).unwrap();
    assert!(texts(&deleted).is_empty() && !ReviewFile::of(&judge(&deleted)).to_json().contains("no loss"));

    let (mut here, mut there) = (original.clone(), original);
    here.comments[0].edit(Comment, "Here");
    there.comments[0].edit(Comment, "There");
    here.merge_feedback(&there).unwrap();
    here.merge_feedback(&there).unwrap();
    assert_eq!(texts(&here), ["Here", "There"]);
}

#[test]
fn a_report_holds_the_comments() {
    let input = commented(PLAN, "no loss", Comment, "Of </template> any kind?");
    assert_eq!(report::reopen(&judge(&input).html(&HtmlOptions::default())).unwrap().unwrap().input, input);
}

#[test]
fn a_review_file_gives_the_same_review_elsewhere() {
    let mut input = commented(PLAN, "no loss", Comment, "Good");
    input.add_answer(opinion::read_answer(ANSWER, judge(&input).reading()).unwrap());
    input.add_sign_off(judge(&input).sign_off(
        "Second reviewer",
        planproof::feedback::Decision::Approve,
        "Go",
        Timestamp(0),
    ));
    let mut settings = Settings::default();
    settings.ignore.push(Ignore::issue(&review_of(&input).issues[0], "The data is rebuilt each night"));
    let here = Analysis::new(input, settings).unwrap();
    let json = ReviewFile::of(&here).to_json();
    assert_eq!(FileKind::of(&planproof::File::new("plan.md.planproof.json", &json)), Some(FileKind::ReviewFile));

    let (mut input, mut settings) = (Input::text("plan.md", PLAN), Settings::default());
    ReviewFile::from_json(&json).unwrap().merge_into(&mut input, &mut settings).unwrap();
    assert!(here.review().approved);
    assert_eq!(&planproof::review(&input, &settings).unwrap(), here.review());
}

#[test]
fn a_review_file_in_format_1_still_opens() {
    let (mut input, mut settings) = (Input::text("plan.md", PLAN), Settings::default());
    ReviewFile::from_json(SAVED).unwrap().merge_into(&mut input, &mut settings).unwrap();
    let review = planproof::review(&input, &settings).unwrap();
    assert!(review.checks.sign_off.done && review.checks.opinion.done && review.ignored.len() == 1);
    assert_eq!(words_under(&with_text(&input, &PLAN.replace("Guard", "Protect"))).unwrap(), "no loss");
}

#[test]
fn a_bad_review_file_is_refused_with_the_cause() {
    let refusal = |json: &str| ReviewFile::from_json(json).unwrap_err().message;
    assert!(refusal(&SAVED.replace("\"planproof_review\": 1", "\"planproof_review\": 2")).contains("newer"));
    assert!(refusal(&SAVED[..SAVED.len() / 2]).contains("at line"));
    assert!(
        refusal(&SAVED.replace("  \"comments\"", "<<<<<<< HEAD\n  \"comments\"")).contains("merge conflict at line 7")
    );
    let other = judge(&Input::text("tasks.md", SPEC_KIT));
    assert!(
        ReviewFile::from_json(SAVED)
            .unwrap()
            .check_is_about(other.reading())
            .unwrap_err()
            .message
            .contains("Database upgrade")
    );
}

#[test]
fn forged_offsets_place_nothing() {
    for (old, new) in
        [("\"from\":", "\"from\":9999"), ("\"above\":[", "\"above\":[429496729"), ("\"rival\":", "\"rival\":9")]
    {
        let (mut input, mut settings) =
            (Input::text("plan.md", PLAN.replace("catalogue", "books")), Settings::default());
        assert!(SAVED.contains(old), "{old}");
        let file = ReviewFile::from_json(&SAVED.replace(old, new)).unwrap();
        file.merge_into(&mut input, &mut settings).unwrap();
        assert!(words_under(&input).is_none_or(|words| words == "no loss"));
    }
}
