//! Concerns follow their words from draft to draft, merge across answers, and can be dismissed.

use planproof::Ignore;
use planproof::report::{self, HtmlOptions, Saved};
use serde_json::json;

use super::*;

fn mended() -> String {
    PLAN.replace("version == 18", "version != 18").replace("### Task 1", "Ask the librarian first.\n\n### Task 1")
}

fn review(text: &str, answers: &[&Answer]) -> Review {
    judged(text, answers, &Settings::default()).into_review()
}

fn dismissing(issue: &Issue) -> Settings {
    let mut settings = Settings::default();
    settings.ignore.push(Ignore::issue(issue, "The catalogue is rebuilt each night"));
    Settings::from_toml(&settings.to_toml()).unwrap()
}

#[test]
fn after_an_edit_a_concern_stays_with_its_words_or_is_perhaps_addressed() {
    let answer = read(ANSWER, PLAN).unwrap();
    let (before, after) = (review(PLAN, &[&answer]), review(&mended(), &[&answer]));
    assert_eq!((before.score, before.checks.opinion.done), (85, true));
    assert_eq!((after.score, after.checks.opinion.done, after.checks.opinion.out_of_date), (90, false, true));
    assert_eq!((after.issues[0].location.line, &after.issues[0].fingerprint), (9, &before.issues[0].fingerprint));
    assert_eq!((after.addressed.len(), after.addressed[0].fate()), (1, "Perhaps addressed"));

    let changes = judged(&mended(), &[&answer], &Settings::default()).changes_since(&judged(
        PLAN,
        &[&answer],
        &Settings::default(),
    ));
    assert_eq!((changes.issues_fixed.len(), changes.concerns_gone.len(), changes.issues_new.len()), (0, 1, 0));
}

#[test]
fn saving_the_plan_in_another_way_is_no_edit() {
    let saved = format!("{}\r\n\r\n", PLAN.replace('\n', "\r\n"));
    assert!(review(&saved, &[&read(ANSWER, PLAN).unwrap()]).checks.opinion.done);
}

#[test]
fn a_concern_does_not_pass_to_the_same_words_elsewhere() {
    let second_check = json!({"quote": "prints the new image", "line": 17, "severity": "major", "concern": "It never runs the guard."});
    let answer = read(&reply(&[second_check]), PLAN).unwrap();
    let (start, _) = PLAN.rsplit_once("Verify:").unwrap();
    assert_eq!(review(&format!("{start}Verify: `scripts/start.sh` exits with 0."), &[&answer]).addressed.len(), 1);

    let moved = PLAN.replace("### Task 1", &format!("{}### Task 1", "More.\n".repeat(7)));
    assert_eq!(review(&moved, &[&answer]).issues[0].location.line, 24);
}

#[test]
fn a_reply_that_comes_after_an_edit_is_out_of_date() {
    let named = ANSWER.replace("\"model\"", &format!("\"plan\": \"{}\", \"model\"", id_of(PLAN)));
    let nothing = json!({"plan": id_of(PLAN), "concerns": []}).to_string();
    for reply in [named, nothing] {
        let checks = with_reply(&mended(), &reply).checks;
        assert!(checks.opinion.out_of_date && !checks.opinion.done);
    }
}

#[test]
fn an_old_answer_that_is_given_again_does_not_become_current() {
    let plan = judged(&mended(), &[&read(ANSWER, PLAN).unwrap()], &Settings::default());
    let again = opinion::read_answer(ANSWER, plan.reading()).unwrap();
    let review = plan.with_answers(vec![again]).unwrap().into_review();
    assert_eq!((review.answers.len(), review.checks.opinion.done), (1, false));
}

#[test]
fn the_next_request_asks_about_earlier_concerns_and_its_answer_can_settle_them() {
    let first = read(ANSWER, PLAN).unwrap();
    let plan = judged(&mended(), &[&first], &Settings::default());
    let ids = [&plan.review().issues[0].opinion.as_ref().unwrap().id, &plan.review().addressed[0].id];
    assert!(ids.iter().all(|id| request_for(&plan).contains(&format!("- {id} ("))));

    let silent = read(r#"{"concerns": []}"#, &mended()).unwrap();
    assert!(!review(&mended(), &[&first, &silent]).approved);
    let settling = read(&json!({"concerns": [], "settled": ids}).to_string(), &mended()).unwrap();
    let after = review(&mended(), &[&first, &settling]);
    assert_eq!(after.headline, "Approved: work may start");
    assert!(after.addressed.len() == 2 && after.addressed.iter().all(|concern| concern.settled));
    // Going back to the first draft brings its concerns back.
    assert_eq!(review(PLAN, &[&first, &settling]).score, 85);
}

#[test]
fn answers_merge_where_they_agree_and_each_stays_its_own() {
    let first = read(ANSWER, PLAN).unwrap();
    assert!(!request_for(&judged(PLAN, &[&first], &Settings::default())).contains("data folder"));
    let second = json!({"model": "second-model", "concerns": [
        concern("The existing data **migrates", "major", "A data folder of version 16 cannot be opened by 18."),
        concern("change the image to", "major", "Alpine sorts titles by another locale."),
    ]});
    let review = review(PLAN, &[&first, &read(&second.to_string(), PLAN).unwrap()]);
    assert_eq!((review.score, review.issues.len()), (80, 3));
    assert_eq!(review.issues[0].opinion.as_ref().unwrap().label(), "Model's concern (first-model, 2 answers agree)");
    assert!(review.issues[0].secondings()[0].starts_with("second-model agrees: A data folder"));
}

#[test]
fn quoting_the_same_words_or_repeating_oneself_is_no_agreement() {
    let first = read(ANSWER, PLAN).unwrap();
    let quote = review(PLAN, &[&first]).issues[0].opinion.as_ref().unwrap().quote.clone();
    for (model, words, verb) in [
        ("second-model", "Every librarian's password is reset.", "adds"),
        ("first-model", "A data folder of version 16 cannot be opened by 18.", "agrees"),
    ] {
        let second = json!({"model": model, "concerns": [concern(&quote, "major", words)]});
        let review = review(PLAN, &[&first, &read(&second.to_string(), PLAN).unwrap()]);
        assert_eq!(review.issues[0].opinion.as_ref().unwrap().label(), "Model's concern (first-model)");
        assert_eq!(review.issues[0].secondings(), [format!("{model} {verb}: {words}")]);
    }
}

#[test]
fn a_settled_concern_does_not_come_back_with_a_new_point_on_its_words() {
    let first = read(ANSWER, PLAN).unwrap();
    let old = review(PLAN, &[&first]).issues[0].opinion.clone().unwrap();
    let new = concern(&old.quote, "major", "Every librarian's password is reset.");
    let second = read(&json!({"concerns": [new], "settled": [old.id]}).to_string(), &mended()).unwrap();
    let review = review(&mended(), &[&first, &second]);
    assert_eq!((review.issues.len(), review.issues[0].issue.as_str()), (1, "Every librarian's password is reset."));
}

#[test]
fn a_dismissal_outlasts_edits_and_repeats_and_hides_no_other_point() {
    let first = read(ANSWER, PLAN).unwrap();
    let settings = dismissing(&review(PLAN, &[&first]).issues[0]);
    let plan = judged(&mended(), &[&first], &settings);
    assert_eq!((plan.review().score, plan.review().ignored.len()), (100, 1));
    assert!(request_for(&plan).contains("version 16. Reason: The catalogue is rebuilt each night"));

    let score_after = |words: &str| {
        let later = read(&reply(&[concern("migrates automatically", "blocker", words)]), &mended()).unwrap();
        judged(&mended(), &[&first, &later], &settings).review().score
    };
    assert_eq!(score_after("A version 16 data folder does not open in 18."), 100);
    assert_eq!(score_after("Every librarian's password is reset."), 90);
}

#[test]
fn answers_reopen_with_their_report() {
    let plan = judged(&mended(), &[&read(ANSWER, PLAN).unwrap()], &Settings::default());
    let saved = report::reopen(&plan.html(&HtmlOptions::default())).unwrap().unwrap();
    assert_eq!(&planproof::review(&saved.input, &saved.settings).unwrap(), plan.review());
}

#[test]
fn a_saved_plan_with_answers_in_format_1_still_opens() {
    let saved = Saved::from_json(include_str!("../../fixtures/saved/answers-v1.json")).unwrap();
    let review = planproof::review(&saved.input, &saved.settings).unwrap();
    let counts = (review.ignored.len(), review.notes.len(), review.addressed.len());
    assert_eq!((counts, review.checks.opinion.done, review.approved), ((1, 1, 1), true, true));
}
