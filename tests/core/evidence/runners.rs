//! What real test runners write. Each fixture is the output of a run, with only its paths and host name changed.

use planproof::evidence::{Evidence, History, TestStatus, read_results};

const PLAYWRIGHT: &str = include_str!("../../fixtures/evidence/playwright.json");

fn history(text: &str) -> History {
    Evidence::new(Vec::new(), vec![read_results("results", text).unwrap()]).history()
}

fn statuses(history: &History) -> Vec<(&str, TestStatus)> {
    history.tests.iter().map(|test| (test.name.as_str(), test.status)).collect()
}

#[test]
fn the_attempts_of_a_pytest_rerun_are_one_test() {
    let history = history(include_str!("../../fixtures/evidence/pytest-reruns.xml"));
    assert_eq!(history.totals.tally(), "1 passed (1 flaky), 1 failed, 1 skipped");
    assert_eq!(history.flaky_tests, ["test_cart › test_retry"]);
}

#[test]
fn an_interrupted_run_is_no_pass() {
    for text in [
        include_str!("../../fixtures/evidence/pytest-interrupted.xml"),
        include_str!("../../fixtures/evidence/playwright-interrupted.json"),
    ] {
        let history = history(text);
        assert_eq!((history.has_passed(), history.totals.passed), (Some(false), 1));
        assert!(history.causes[0].cause.starts_with("The run was interrupted"));
    }
}

#[test]
fn node_keeps_the_names_of_its_suites_and_a_test_to_do_is_skipped() {
    assert_eq!(
        statuses(&history(include_str!("../../fixtures/evidence/node.xml"))),
        [
            ("T001 cart › adds", TestStatus::Passed),
            ("T001 cart › when empty › adds", TestStatus::Passed),
            ("T001 cart › splits", TestStatus::Skipped)
        ]
    );
}

#[test]
fn vitest_and_nextest_are_counted_as_they_count() {
    let tally = |text| history(text).totals.tally();
    assert_eq!(tally(include_str!("../../fixtures/evidence/vitest.xml")), "1 passed, 1 failed, 2 skipped");
    assert_eq!(tally(include_str!("../../fixtures/evidence/nextest.xml")), "2 passed (1 flaky), 1 failed");
}

#[test]
fn a_known_bug_proves_nothing_and_half_an_emoji_is_read() {
    let history = history(PLAYWRIGHT);
    assert_eq!(statuses(&history)[1], ("pw/cart.spec.js › T002 has a known bug", TestStatus::Skipped));
    assert_eq!(history.causes[0].cause, "Error: cut \u{fffd}");
}

#[test]
fn every_playwright_report_in_a_file_is_read() {
    let two = format!("{PLAYWRIGHT}\n> shop@1.0.0 test {{x}}\n{PLAYWRIGHT}npm error {{code 1}}");
    assert_eq!(history(&two).totals.tally(), "2 passed, 2 failed, 2 skipped");
    let cut = format!("{PLAYWRIGHT}{{\"config\": [");
    let error = read_results("", &cut).unwrap_err().message;
    assert!(error.ends_with(&format!("at line {}.", cut.lines().count())), "{error}");
}

#[test]
fn a_failure_is_seen_however_it_is_written() {
    for (inside, cause) in [
        (r#"<testsuite name="b"><error message="No database"/></testsuite>"#, "No database"),
        (r#"<testsuite name="b" errors="1"/>"#, "The suite failed before any of its tests ran."),
        (r#"<testcase name="b" status="FAILED"/>"#, "No reason is given"),
        (r#"<testcase name="b"><failure message="A &#7;bell&#0;&#x8; &#38; more"/></testcase>"#, "A bell & more"),
    ] {
        let history = history(&format!(r#"<testsuites><testcase name="a"/>{inside}</testsuites>"#));
        assert_eq!((history.has_passed(), history.causes[0].cause.as_str()), (Some(false), cause));
    }
}
