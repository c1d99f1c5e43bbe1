//! A matrix, a package, a retry and a later run.

use planproof::evidence::{Evidence, History, read_results};

use super::{evidence, junit};

fn history_of(runs: &[(&str, &[&str])]) -> History {
    let runs = runs.iter().map(|(source, names)| read_results(source, &junit(names)).unwrap());
    Evidence::new(Vec::new(), runs.collect()).history()
}

#[test]
fn a_test_has_to_pass_wherever_it_ran() {
    let [linux, windows]: [(&str, &[&str]); 2] = [("linux.xml", &["!a", "b"]), ("windows.xml", &["a", "?b"])];
    for order in [[linux, windows], [windows, linux]] {
        let history = history_of(&order);
        assert_eq!(history.totals.tally(), "1 passed, 1 failed");
        assert!(history.warnings[0].contains("“a”, which failed in “linux.xml” and passed in “windows.xml”"));
    }
    assert!(history_of(&[linux, windows, linux, windows]).flaky_tests.is_empty());
    let mended = history_of(&[linux, windows, ("linux.xml", &["a", "b"])]);
    assert_eq!((mended.has_passed(), mended.warnings), (Some(true), Vec::new()));
}

#[test]
fn a_package_with_the_same_file_name_replaces_nothing() {
    let history = evidence(&[&["!import", "!charge"], &["import", "button"]]).history();
    assert_eq!(history.totals.tally(), "1 passed, 2 failed");
    assert!(
        history.warnings.iter().any(|warning| warning.contains("may be another package's")),
        "{:?}",
        history.warnings
    );
    let mended = evidence(&[&["import", "!charge"], &["import", "button"], &["import", "charge"]]).history();
    assert_eq!(mended.totals.tally(), "3 passed");
}

#[test]
fn a_retry_replaces_only_the_tests_that_it_ran() {
    let history = evidence(&[&["!a", "!b", "!c"], &["a", "b"]]).history();
    assert_eq!(history.totals.tally(), "2 passed, 1 failed");
    assert!(history.warnings[0].contains("leaves out 1 test that failed before"));
    assert_eq!(evidence(&[&["!a", "b", "c"], &["a"]]).history().totals.tally(), "3 passed");
}

#[test]
fn a_whole_later_run_drops_the_tests_that_are_gone() {
    assert_eq!(evidence(&[&["a", "b", "!old"], &["a", "b", "new"]]).history().totals.tally(), "3 passed");
}

#[test]
fn a_run_in_which_nothing_ran_is_no_pass() {
    let runs: [&[&[&str]]; 4] = [&[&[]], &[&["?a"]], &[&["a"], &[]], &[&["a"], &["?a"]]];
    for runs in runs {
        let history = evidence(runs).history();
        assert_eq!(history.has_passed(), None, "{runs:?}");
        assert_eq!(history.warnings, ["No test ran in “junit.xml”, so it proves nothing."]);
    }
}

#[test]
fn a_broken_run_is_forgotten_once_the_tests_run_again() {
    let broken = r#"<testsuite><error message="No database"/></testsuite>"#;
    let runs = [broken, &junit(&["a"])].map(|text| read_results("junit.xml", text).unwrap());
    let has_passed =
        |order: [usize; 2]| Evidence::new(Vec::new(), order.map(|at| runs[at].clone()).into()).history().has_passed();
    assert_eq!((has_passed([0, 1]), has_passed([1, 0])), (Some(true), Some(false)));
}
