//! Both dialects of "Manual Testing Results".

use planproof::testing::{self, Basis, Decision, Kind, Outcome};
use planproof::{Input, Settings};

use super::*;
use crate::support::SOUND;

#[test]
fn dialect_a_is_selected_by_its_stated_scores() {
    let plan = plan(RESULTS_A);
    assert_eq!(selection(&plan), "S1:E2E:12 S9:E2E:16 S10:Integration:25 S4:Unit:20 S5:Unit:20 S2:E2E:15");
    assert!(plan.warnings.is_empty(), "{:?}", plan.warnings);
    let scenario = |id: &str| plan.scenarios.iter().find(|scenario| scenario.id == id).unwrap();
    assert_eq!(scenario("S7").reason, "Unit tests are never written for a getter, a setter or a trivial condition.");
    assert_eq!((scenario("S6").decision, scenario("S6").priority), (Decision::Skipped, 9));
    assert_eq!((scenario("S8").priority, scenario("S8").impact.basis), (4, Basis::Stated));
    assert_eq!(scenario("S12").impact.basis, Basis::Estimate);
    assert_eq!([scenario("S2").outcome, scenario("S10").outcome], [Some(Outcome::Passed), Some(Outcome::Untested)]);
    assert_eq!(["S1", "S2", "S4"].map(|id| scenario(id).kind), [Kind::Positive, Kind::Negative, Kind::Edge]);
    assert_eq!(
        json!(scenario("S1").steps),
        json!({"given": ["a basket of 40 euros"], "when": ["the customer enters SPRING10"], "then": ["the total is 36 euros"]})
    );
    assert!(!plan.task_markdown().contains("never-run"));
}

#[test]
fn dialect_b_puts_its_failure_first_after_the_baseline() {
    let plan = plan(RESULTS_B);
    assert_eq!(selection(&plan), "S1:E2E:12 S6:E2E:15 S2:E2E:15 S8:Integration:15");
    assert_eq!(plan.warnings, ["S2 failed in manual testing. Fix that before the tests can pass."]);
    let concern = &plan.scenarios[2];
    assert_eq!(
        (concern.outcome, json!(concern)["remark"].as_str()),
        (Some(Outcome::PassedWithConcern), Some("Seen: One wins - but after 4 seconds"))
    );
    assert_eq!(plan.scenarios.len(), 9);
}

#[test]
fn a_comment_reads_the_same_however_it_was_saved_or_pasted() {
    for comment in [RESULTS_A, RESULTS_B] {
        let fenced = format!("Here is the report:\n\n````markdown\n{comment}````\n");
        let variants = [
            comment.replace('\n', "\r\n"),
            format!("\u{feff}{comment}"),
            comment.replace(['🧪', '🎯', '\u{fe0f}'], ""),
            comment.replace("\n- ", "\n* "),
            format!("Tested it.\n\n{comment}"),
            fenced,
        ];
        for variant in variants {
            assert_eq!(selection(&plan(&variant)), selection(&plan(comment)), "{variant}");
        }
    }
}

#[test]
fn each_error_has_its_remedy() {
    let error = |text: &str| try_plan(text).unwrap_err().message;
    assert!(
        error(&RESULTS_A.replace("### Error Handling Verified", "### Codes"))
            .contains("lack the section “Error Handling Verified”. Write the report again")
    );
    assert!(error(&RESULTS_B.replace("### Integration Points", "### Links")).contains("“Integration Points”"));
    assert!(
        error("# Manual Testing Results\n\n- [x] The page loads")
            .contains("“Acceptance Criteria”, “Test Results by AC”, “Edge Cases Discovered”")
    );
    assert!(
        error(&RESULTS_B.replace("Result: ✅ PASS", "Result: ❌"))
            .contains("no criterion that passed. Fix the implementation")
    );
    assert!(
        error(&RESULTS_B.replace(" Given a booking, When its day comes, Then the desk shows as taken", ""))
            .contains("no text, at line 14")
    );
    let no_comment = testing::plan(&with(SOUND, &[(Input::MANUAL_RESULTS_FILE, "All fine.")]), &Settings::default());
    assert!(no_comment.unwrap_err().message.contains("Test the story by hand first"));
}

#[test]
fn a_comment_at_odds_with_itself_gets_a_warning() {
    for (from, to, warning) in [
        ("**Format Version:** 1.0\n", "", "no Format Version"),
        ("Version:** 1.0", "Version:** 3.0", "Format Version 3.0 is not known"),
        ("(3/3 AC)", "(4/4 AC)", "3 of 3 criteria passed. The items are trusted"),
        ("| 5 | 3 | 15 |", "| 5 | 3 | 20 |", "is 15, not 20"),
        ("| 5 | 3 | 15 |", "| 9 | 3 | 27 |", "not from 1 to 5"),
        ("| AC3: Receipt |", "| AC9: Refunds |", "names no scenario"),
    ] {
        let warnings = plan(&RESULTS_A.replace(from, to)).warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{to}: {warnings:?}");
    }
}

#[test]
fn a_comment_past_a_limit_is_refused() {
    let row = RESULTS_A.lines().find(|line| line.starts_with("| AC3: Receipt |")).unwrap();
    let error = |rows: usize| try_plan(&RESULTS_A.replace(row, &vec![row; rows].join("\n"))).unwrap_err().message;
    assert!(error(501).ends_with("rows. The limit is 500."));
    assert!(error(10_001).contains("limit of 10,000 paragraphs, items and rows"));
}

#[test]
fn the_newest_of_several_comments_wins() {
    for thread in [[RESULTS_A, RESULTS_B].concat(), [RESULTS_B, RESULTS_A].concat()] {
        let plan = plan(&thread);
        assert_eq!(task(&plan)["manualTestResults"]["dialect"], "B");
        assert!(plan.warnings[0].starts_with("There are 2 comments"));
    }
}

#[test]
fn the_comment_has_to_have_the_storys_criteria() {
    let story = |criteria: &str| {
        let story = format!("# Desks\n\n## Acceptance criteria\n\n{criteria}");
        testing::plan(&with(&story, &[(Input::MANUAL_RESULTS_FILE, RESULTS_B)]), &Settings::default())
    };
    let two = "- A member can book a free desk\n- A booked desk shows as taken\n";
    let plan = story(two).unwrap();
    assert_eq!((plan.name.as_str(), plan.scenarios.len()), ("Desks", 9));
    assert_eq!(plan.scenarios[0].location.file.as_deref(), Some(Input::MANUAL_RESULTS_FILE));
    let error = story(&format!("{two}- A member can cancel a booking\n")).unwrap_err().message;
    assert!(error.contains("has 3 criteria") && error.contains("Only in the story: AC3."), "{error}");
}

#[test]
fn attachments_take_no_part_in_the_review_and_leak_no_secret() {
    let comment = RESULTS_B.replace("201, with", "password=q7Lm2Zr9Xw4p gave 201, with");
    let input = with(SOUND, &[(Input::MANUAL_RESULTS_FILE, &comment), (Input::STORY_FILE, "TBD")]);
    assert_eq!(planproof::review(&input, &Settings::default()).unwrap().score, 100);
    let task = testing::plan(&input, &Settings::default()).unwrap().task_json();
    assert!(task.contains("gave 201") && !task.contains("q7Lm"));
}

#[test]
fn a_failure_is_seen_however_it_is_marked() {
    let failed = |comment: String| {
        let plan = plan(&comment);
        assert!(plan.is_blocked());
        let failed = plan.scenarios.into_iter().filter(|scenario| scenario.outcome == Some(Outcome::Failed));
        failed.map(|scenario| scenario.statement).collect::<Vec<_>>()
    };
    let on_the_title = RESULTS_A.replace("the voucher**\n- ✅ **Status:** PASS", "the voucher** ❌ FAIL");
    assert_eq!(failed(on_the_title), ["The receipt names the voucher"]);
    assert_eq!(
        failed(RESULTS_A.replace("\"Enter a code\" | ✅", "\"Enter a code\" | No - got 500")),
        ["400 Empty code"]
    );
    assert_eq!(
        failed(RESULTS_A.replace("- ✅ The basket asks", "- :x: The basket asks")),
        ["The basket asks the voucher service once"]
    );
    assert_eq!(failed(RESULTS_B.replace("**Audit trail:** ✅ PASS", "Audit trail - FAIL"))[1], "Audit trail");
    assert_eq!(
        plan(&RESULTS_B.replace("**Audit trail:** ✅ PASS - One row for each booking", "None")).scenarios.len(),
        8
    );
    assert!(plan(&RESULTS_A.replace("✅ PASSED", "❌ FAILED")).warnings[0].starts_with("The header says"));
}
