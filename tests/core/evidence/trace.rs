//! From tasks and criteria to their tests.

use planproof::evidence::{Evidence, finding, read_results};
use planproof::report::{self, HtmlOptions};
use planproof::{Input, Settings};

use super::*;
use crate::support::SOUND;

const PLAN: &str = "# Plan\n\n- [x] 1. Build the cart\n  - [x] 1.1 Add items\n  - [x] 1.2 Remove items\n- [x] 2. Build the checkout\n- [ ] 3. Send receipts\n\n\
    ## Acceptance criteria\n\n- AC1: A customer can pay by card\n- The receipt lists each item\n";

/// The first letter of each row's proof: tasks 1, 1.1, 1.2, 2 and 3, and the two criteria.
fn proofs(plan: &str, tests: &[&str], toml: &str) -> String {
    let trace = evidence(&[tests]).trace(&Input::text("", plan), &Settings::from_toml(toml).unwrap()).unwrap();
    trace
        .rows
        .iter()
        .map(|row| if row.label() == "Done, no evidence" { "D" } else { &row.proof.label()[..2] })
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn ids_in_names_tie_tests_to_tasks_and_criteria() {
    assert_eq!(
        proofs(PLAN, &["adds 2 items", "test_ac10_other", "?task 2", "GET /task/2", "!task 2.9"], ""),
        "D D D D Un Un Un"
    );
    assert_eq!(proofs(PLAN, &["test_task_1_1_adds", "testAC1Pays"], ""), "Pa Pr D D Un Pr Un");
    assert_eq!(proofs(PLAN, &["task 1.1", "[Task 1.2] removes", "test_task_3[1]"], ""), "Pr Pr Pr D Pr Un Un");
    assert_eq!(proofs(PLAN, &["task 1", "task 1.2 once", "!task 1.2 twice"], ""), "Fa D Fa D Un Un Un");
}

#[test]
fn a_link_or_a_planned_name_ties_them_too() {
    let links = "[[tests.link]]\ntest = \"checks out\"\nto = \"2\"\n[[tests.link]]\ntest = \"mails\"\nto = \"The receipt lists each item\"\n";
    let reworded = PLAN.replace("lists each item", "lists each bought item");
    assert_eq!(
        proofs(&reworded, &["checks out", "!mails", "test_e2e_customer_can_pay_by_card"], links),
        "D D D Pr Un Pr Fa"
    );
    let settings = Settings::from_toml(&links.replace("\"2\"", "\"9\"")).unwrap();
    assert_eq!(Settings::from_toml(&settings.to_toml()).unwrap(), settings);
    assert_eq!(
        evidence(&[&["mails"]]).trace(&Input::text("", PLAN), &settings).unwrap().warnings,
        ["A link names “9”, which is not in the plan."]
    );
}

#[test]
fn a_test_is_tied_to_twenty_rows_at_most() {
    let plan = "- [ ] T001 Add the export\n".repeat(22);
    assert_eq!(proofs(&plan, &["!test_t001"], ""), "Fa ".repeat(20) + "Un Un");
}

#[test]
fn a_repeated_id_proves_no_task_and_a_link_proves_its_own() {
    let plan = "- [ ] T001 Add the export\n- [ ] T001 Send the receipt\n";
    assert_eq!(proofs(plan, &["test_t001"], ""), "Un Un");
    let trace = evidence(&[&["mails"]]).trace(&Input::text("", plan), &Settings::default()).unwrap();
    assert!(trace.warnings[0].starts_with("Several tasks have the id “T001”"));
    let link = format!("[[tests.link]]\ntest = \"mails\"\nto = {:?}", trace.rows[1].target());
    assert_eq!(proofs(plan, &["mails"], &link), "Un Pr");
}

#[test]
fn the_number_of_a_test_is_no_id() {
    let plan = r#"{"tasks": [{"id": "TEST-001", "title": "Test the export"}]}"#;
    let found = ["test_001_unrelated", "test_test_001", "TEST-001 exports"].map(|name| proofs(plan, &[name], ""));
    assert_eq!(found, ["Un", "Pr", "Pr"]);
}

#[test]
fn a_lower_limit_keeps_the_rows_of_tests_that_ran() {
    let (input, usual) = (Input::text("", SOUND), Settings::default());
    let proposed = planproof::testing::plan(&input, &usual).unwrap().tests;
    let failures: Vec<String> = proposed.iter().map(|test| format!("!{}", test.name)).collect();
    let evidence = evidence(&[&failures.iter().map(String::as_str).collect::<Vec<_>>()]);
    let lower = Settings::from_toml("[tests]\nlimit = 2").unwrap();
    assert!(planproof::testing::plan(&input, &lower).unwrap().tests.len() < proposed.len());
    assert_eq!(evidence.trace(&input, &lower).unwrap(), evidence.trace(&input, &usual).unwrap());
}

#[test]
fn a_failure_by_hand_is_failing() {
    let results =
        include_str!("../../fixtures/testing/results-a.md").replacen("✅ **Status:** PASS", "❌ **Status:** FAIL", 1);
    assert!(proofs(&results, &["other"], "").starts_with("Fa Un"));
}

#[test]
fn the_report_shows_all_three_as_text() {
    let hostile = "<img src=x onerror=alert(1)>";
    let run = serde_json::json!({"type": "result", "result": format!("A bug: {hostile}")}).to_string();
    let results = read_results(
        hostile,
        &JUNIT
            .replace("API-001 answers 401", "API-001 &lt;img src=x>")
            .replace("Expected", "&lt;img src=x> password=q7Lm2Zr9Xw4p"),
    )
    .unwrap();
    let (input, settings) = (Input::text("", SOUND), Settings::default());
    let report = |evidence: Evidence| {
        report::html(&input, &settings, &HtmlOptions::default().with_evidence(&evidence, &input, &settings).unwrap())
            .unwrap()
    };
    let html = report(Evidence::new(vec![finding(&run)], vec![results.clone(), results]));
    assert!(
        ["Needs action", "A guess from", "40% passed", "2 proven, 1 failing"].iter().all(|words| html.contains(words)),
        "{html}"
    );
    assert!(!html.contains("<img") && !html.contains("q7Lm"));
    assert!(!report(Evidence::default()).contains("Evidence"));
}
