//! Test cases, their review, and versions.

use planproof::store::{QaProject, RequirementVersion, VersionedProject};
use planproof::testing::suite::{self, TestCase};
use planproof::{Stamp, Timestamp};
use serde_json::{Value, json};

use super::*;
use crate::support::SOUND;

const STORY: &str = "# Vouchers\n\n## Acceptance criteria\n\n\
    - AC1: Given a basket, when I enter a voucher, then the price falls\n\
    - AC2: Given a used voucher, when I enter it, then it is rejected\n\
    - AC3: The receipt names the voucher\n\n## Edge cases\n\n- An empty basket: the voucher is kept for later\n";

fn case(title: &str, priority: &str, steps: &[&str], expected: &str) -> Value {
    json!({"title": title, "priority": priority, "test_type": "Functional", "steps": steps, "expected_result": expected})
}

fn read(cases: &[Value]) -> Vec<TestCase> {
    suite::read_cases(&json!(cases).to_string()).unwrap()
}

#[test]
fn steps_make_a_case_and_their_lack_a_draft() {
    let cases = suite::cases(&plan(STORY), &[]);
    let line = |case: &TestCase| {
        format!(
            "{} {} {} {:?} {:?} {:?} {}",
            case.id, case.priority, case.test_type, case.preconditions, case.steps, case.expected_result, case.draft
        )
    };
    assert_eq!(
        cases.iter().map(line).collect::<Vec<_>>(),
        [
            r#"TC001 High Functional ["a basket"] ["I enter a voucher"] "the price falls" false"#,
            r#"TC002 Medium Negative ["a used voucher"] ["I enter it"] "it is rejected" false"#,
            r#"TC003 Medium Functional [] [] "The receipt names the voucher" true"#,
            r#"TC004 Medium Boundary ["An empty basket"] [] "the voucher is kept for later" true"#,
        ]
    );
    // (15 + 9) in full and (9 + 12) by half, of 45.
    assert_eq!(suite::review(&plan(STORY), &cases).coverage_score, 76);
}

#[test]
fn an_edited_case_stays_when_its_scenario_is_reworded() {
    let mut edited = suite::cases(&plan(STORY), &[]).remove(2);
    edited.steps = vec!["Open the receipt".to_owned()];
    let edited = [edited.marked()];
    let cases = suite::cases(&plan(&STORY.replace("names the voucher", "always names the voucher")), &edited);
    assert_eq!((cases.len(), &cases[2], cases[2].draft), (4, &edited[0], false));
}

#[test]
fn the_review_finds_each_kind_of_fault() {
    let cases = read(&[
        case("AC1 lowers it", "Low", &["Enter SPRING10"], "The total is 36"),
        case("Again", "Low", &["Enter spring10."], "the total is 36"),
        case("The voucher is named on the receipt", "Medium", &["Open the receipt"], "Works correctly"),
    ]);
    let review = suite::review(&plan(STORY), &cases);
    let [gaps, missing, weak, duplicates, priorities] = review.faults().map(|(_, faults)| faults);
    assert_eq!(duplicates, ["TC002 has the steps and the result of TC001."]);
    assert_eq!(weak, ["TC003 expects only “correctly”, which nobody can check."]);
    assert_eq!(missing[..2], ["There is no negative case.", "There is no edge case."]);
    assert!(gaps.len() == 1 && gaps[0].starts_with("AC2 has no case"));
    assert_eq!(priorities, ["TC001 is Low, but the estimated risk of S1 makes it High."]);
    assert_eq!((review.coverage_score, json!(review)["recommendations"].as_array().unwrap().len()), (53, 5));
    assert!(!review.has_passed());
    assert_eq!(suite::review(&plan(STORY), &[]).coverage_score, 0);
}

#[test]
fn cases_arrive_in_any_wrapping() {
    let one = case("Pay", "high", &["Click Pay"], "A receipt");
    let list = json!([one]);
    let fenced = format!("Here you are:\n```json\n{list:#}\n```\nDone.");
    for text in [
        one.to_string(),
        format!("\u{feff}{list}"),
        json!({"test_cases": list}).to_string(),
        json!({"test_cases": {"test_cases": list}}).to_string(),
        fenced,
    ] {
        let cases = suite::read_cases(&text).unwrap();
        assert!(suite::looks_like_cases(&text) && cases.len() == 1, "{text}");
        assert_eq!((cases[0].id.as_str(), cases[0].priority.as_str()), ("TC001", "High"));
    }
    assert!(!suite::looks_like_cases(&json!({"tasks": [], "test_cases": list}).to_string()));
}

#[test]
fn every_wrong_field_is_named() {
    let cases = json!([{"id": "A", "title": " ", "priority": "Urgent", "test_type": "API", "steps": ["Pay", 2], "expected_result": "Ok"}, {"id": "A", "title": "B", "priority": "Low", "test_type": "API", "steps": "Pay"}, 7]);
    let error = suite::read_cases(&cases.to_string()).unwrap_err().message;
    let fields: Vec<&str> = error.lines().skip(1).map(|line| &line[10..line.find(':').unwrap()]).collect();
    assert_eq!(
        fields,
        ["[0].priority", "[0].steps[1]", "[0].title", "[1].steps", "[1].expected_result", "[1].id", "[2]"]
    );
}

#[test]
fn a_suite_is_tied_to_the_requirement_that_it_was_saved_for() {
    let mut project = VersionedProject::new(QaProject::named("shop")).unwrap();
    let attached = with(SOUND, &[(Input::STORY_FILE, STORY)]);
    for (seed, input) in (1..).zip([with(STORY, &[]), with(&STORY.replace('\n', "\r\n"), &[]), attached.clone()]) {
        let plan = testing::plan(&input, &Settings::default()).unwrap();
        let cases = suite::cases(&plan, &[]);
        let stamps = [seed, seed + 100].map(|byte| Stamp([byte; 16], Timestamp(0)));
        project.save(&input, cases.clone(), suite::review(&plan, &cases), stamps).unwrap();
    }
    let ties: Vec<_> =
        project.suite_versions.iter().map(|suite| (suite.version, &suite.requirement_version_id[..])).collect();
    let first = "01010101-0101-4101-8101-010101010101";
    assert_eq!(ties, [(1, first), (2, first), (3, "03030303-0303-4303-8303-030303030303")]);
    assert_eq!(RequirementVersion::input_of(&project.requirement_versions[1].requirement), attached);
    assert_eq!(VersionedProject::from_json(&project.to_json()).unwrap(), project);
}

#[test]
fn a_requirement_is_kept_without_its_secrets() {
    let mut project = VersionedProject::new(QaProject::named("shop")).unwrap();
    project.add_requirement("Sign in with password=q7Lm2Zr9Xw4p", "Shop", "qa", Stamp([1; 16], Timestamp(0))).unwrap();
    assert!(project.to_json().contains("Sign in with") && !project.to_json().contains("q7Lm"));
}

#[test]
fn an_export_in_version_1_0_opens_whole_or_not_at_all() {
    const EXPORT: &str = include_str!("../../fixtures/saved/export-v1.0.json");
    let sound: Value = serde_json::from_str(EXPORT).unwrap();
    assert_eq!(json!(VersionedProject::from_json(EXPORT).unwrap()), sound);
    for (pointer, value, cause) in [
        ("/export_version", json!("2.0"), "has version “2.0”"),
        ("/project/name", json!(3), "expected a string at line"),
        ("/requirement_versions/0/project_id", json!("other"), "requirement_versions[0] belongs to another project"),
        ("/suite_versions/0/requirement_version_id", json!("gone"), "unknown requirement version"),
        ("/requirement_versions/1/version", json!(1), "of an earlier version"),
    ] {
        let mut damaged = sound.clone();
        *damaged.pointer_mut(pointer).unwrap() = value;
        let error = VersionedProject::from_json(&damaged.to_string()).unwrap_err().message;
        assert!(error.contains(cause), "{error}");
    }
}
