use planproof::feedback::Decision::{self, Approve, RequestChanges, Withdraw};
use planproof::{Check, File, Origin};

use super::*;
use crate::support::{RALPH, SPEC_KIT, TASK_MASTER};

fn decide(input: &mut Input, name: &str, decision: Decision) {
    input.add_sign_off(judge(input).sign_off(name, decision, "As agreed", Timestamp(1_772_442_300)));
}

fn signed(text: &str) -> Input {
    let mut input = Input::text("plan.md", text);
    decide(&mut input, "First reviewer", Approve);
    input
}

#[track_caller]
fn survives(text: &str, old: &str, new: &str) -> bool {
    assert!(text.contains(old), "{old}");
    review_of(&with_text(&signed(text), &text.replace(old, new))).checks.sign_off.done
}

#[test]
fn an_approval_lets_work_start_and_meets_the_requirement() {
    let mut settings = Settings::default();
    settings.require.push(Check::SignOff);
    let review = |input: &Input| planproof::review(input, &settings).unwrap();
    assert!(!review(&Input::text("plan.md", PLAN)).approved);
    assert_eq!(review(&signed(PLAN)).headline, "Approved: work may start");
    let edited = review(&with_text(&signed(PLAN), &PLAN.replace("16", "15")));
    assert!(!edited.approved && edited.checks.sign_off.out_of_date);
    assert_eq!(edited.sign_offs[0].sentence(), "First reviewer approved another draft on 2026-03-02: As agreed");
}

#[test]
fn ticks_and_line_endings_keep_it() {
    assert!(survives(SPEC_KIT, "- [ ]", "- [x]") && survives(SPEC_KIT, "\n", "\r\n"));
    assert!(
        survives(TASK_MASTER, "\"pending\"", "\"in-progress\"") && survives(TASK_MASTER, "\"pending\"", "\"done\"")
    );
    assert!(survives(RALPH, "false", "true"));
    assert!(survives(&PLAN.replace("Verify:", "**Status:** pending\n\nVerify:"), "pending", "done"));
}

#[test]
fn any_other_edit_makes_it_out_of_date() {
    assert!(
        !survives(PLAN, "==", "!=") && !survives(PLAN, "Task 2", "Task 3") && !survives(PLAN, "an error", "an  error")
    );
    assert!(!survives(TASK_MASTER, "\"pending\"", "\"cancelled\""));
    assert!(!survives(TASK_MASTER, "\"pending\"", "\"done, and drop the table\""));
    assert!(!survives(SPEC_KIT, "- [ ]", "- [-]"));
    assert!(!survives(&format!("{PLAN}\n```md\n- [ ] Agree to the terms\n```\n"), "[ ]", "[x]"));
}

#[test]
fn it_is_about_the_specs_too_and_says_when_they_are_lacking() {
    let mut input =
        Input::folder(vec![File::new("tasks.md", SPEC_KIT), File::new("spec.md", "# Spec\n\nKeep it.")]).unwrap();
    decide(&mut input, "First reviewer", Approve);
    input.files[1].text.push_str(" Or not.");
    assert!(review_of(&input).checks.sign_off.out_of_date);
    input.remove_file("spec.md");
    assert!(review_of(&input).sign_offs[0].sentence().contains("with spec.md, which this review lacks"));
}

#[test]
fn one_request_for_changes_blocks_until_it_is_withdrawn_or_the_text_changes() {
    let mut input = signed(PLAN);
    decide(&mut input, "Second reviewer", RequestChanges);
    let review = review_of(&input);
    assert_eq!((review.approved, review.score, review.issues[0].origin), (false, 100, Origin::Person));
    assert_eq!(review.headline, "Changes requested by Second reviewer");
    let edited = review_of(&with_text(&input, &PLAN.replace("16", "15")));
    assert_eq!(edited.headline, "Passes the text check: changes were requested on another draft");

    let before = input.clone();
    decide(&mut input, "second reviewer", Withdraw);
    assert!(input.merge_feedback(&before).unwrap().is_nothing() && review_of(&input).approved);
}

#[test]
fn no_setting_silences_a_person() {
    for toml in ["[rules]\nchanges-requested = \"off\"", "[[ignore]]\nrule = \"comment\"\nreason = \"No\""] {
        assert!(Settings::from_toml(toml).unwrap_err().message.contains("what a person has said"));
    }
}
