//! A concern lands on the words that it quotes.

use planproof::File;
use serde_json::json;

use super::*;
use crate::support::{SOUND, pointed_at};

fn line_of(plan: &str, concern: Value) -> Option<u32> {
    concerns(&with_reply(plan, &reply(&[concern]))).first().map(|issue| issue.location.line)
}

#[test]
fn a_retyped_quotation_is_found() {
    for (quote, line) in [
        ("existing data migrates   automatically", 7),
        ("Migrates automatically on the first start", 7),
        ("change the image to “postgres:18–alpine”", 7),
        ("automatically** on\n8| the first start", 7),
        ("The existing data … the volume stays", 7),
        ("so the volume stays as it is...", 8),
        ("read the upgrade guide.", 14),
        ("Task 2: Guard the start", 12),
        ("Move the library’s catalogue", 3),
    ] {
        assert_eq!(line_of(PLAN, concern(quote, "major", "Wrong.")), Some(line), "{quote}");
    }
}

#[test]
fn json_escapes_do_not_matter_on_either_side() {
    let plan = SOUND.replace("Scheduled exports", r#"Caf\u00e9 \"daily\" exports\nto C:\\new \/ mail @ops"#);
    let line = plan.lines().position(|line| line.contains("daily")).unwrap() as u32 + 1;
    for quote in
        ["Café \"daily\" exports\nto C:\\new / mail", r#"\"daily\" exports\nto"#, "exports to C:\\new", "mail \\@ops"]
    {
        assert_eq!(line_of(&plan, concern(quote, "major", "Wrong.")), Some(line), "{quote}");
    }
}

#[test]
fn the_line_only_settles_ties() {
    let at = |quote: &str, line: u32| {
        line_of(PLAN, json!({"quote": quote, "line": line, "severity": "major", "concern": "Wrong."}))
    };
    assert_eq!([at("prints the new image", 9), at("prints the new image", 16)], [Some(10), Some(17)]);
    assert_eq!([at("migrates automatically", 17), at("is backed up nightly", 7)], [Some(7), None]);
}

#[test]
fn the_place_is_the_quoted_characters() {
    let review = with_reply(PLAN, &reply(&[concern("DATA migrates automatically", "major", "Wrong.")]));
    assert_eq!(pointed_at(PLAN, concerns(&review)[0]), "data **migrates automatically");
}

#[test]
fn a_quotation_that_is_not_there_costs_nothing() {
    let invented = ["if `version != 18`", "", "**", "The volume … Change the image"];
    for quote in invented {
        let review = with_reply(
            PLAN,
            &reply(&[concern(quote, "blocker", "Wrong."), concern("Guard the start", "minor", "Hm.")]),
        );
        assert_eq!((review.score, review.unplaced.len(), review.approved), (100, 1, true), "{quote}");
    }
}

#[test]
fn an_answer_with_nothing_that_ties_it_to_the_plan_is_no_second_opinion() {
    let review = with_reply(PLAN, &reply(&[concern("is backed up nightly", "blocker", "Wrong.")]));
    assert_eq!((review.unplaced.len(), review.checks.opinion.done), (1, false));
}

#[test]
fn a_concern_can_stand_in_a_companion_and_never_in_an_attachment() {
    let files =
        [("tasks.md", "- [ ] T001 Add the nightly export"), ("spec.md", "# Spec\n\nThe nightly export is a CSV file.")];
    let mut input = Input::folder(files.map(|(name, text)| File::new(name, text)).into()).unwrap();
    input.attach(Input::STORY_FILE, "As a clerk I print labels.");
    let plan = Analysis::new(input, Settings::default()).unwrap();
    let in_spec = json!({"quote": "nightly export", "file": "spec.md", "severity": "major", "concern": "Wrong."});
    let answer =
        opinion::read_answer(&reply(&[in_spec, concern("print labels", "major", "No.")]), plan.reading()).unwrap();
    let review = plan.with_answers(vec![answer]).unwrap().into_review();
    assert_eq!((concerns(&review)[0].place().as_str(), review.unplaced.len()), ("spec.md, line 3", 1));
}
