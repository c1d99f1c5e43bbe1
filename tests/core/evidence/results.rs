//! Result files, and their history.

use planproof::Timestamp;
use planproof::evidence::{Evidence, is_test_results, read_results};
use planproof::store::{QaProject, VersionedProject};
use serde_json::{Value, json};

use super::*;

fn tally(text: &str) -> String {
    Evidence::new(Vec::new(), vec![read_results("", text).unwrap()]).history().totals.tally()
}

#[test]
fn junit_is_counted_by_its_elements() {
    let history = Evidence::new(Vec::new(), vec![read_results("", JUNIT).unwrap()]).history();
    assert_eq!(history.totals.tally(), "2 passed (1 flaky), 2 failed, 1 with an error, 1 skipped");
    assert_eq!((history.pass_rate_percent, history.duration_seconds), (Some(40), 1201.25));
    let causes: Vec<_> = history.causes.iter().map(|cause| (cause.cause.as_str(), cause.tests.len())).collect();
    assert_eq!(causes, [("Expected status 401, got 200", 2), ("Timed out", 1)]);
    assert_eq!(history.flaky_tests, ["tests.csv › CSV-001 quotes commas"]);
}

#[test]
fn junit_reads_the_same_as_runners_really_write_it() {
    for variant in [
        format!("\u{feff}\n{}", JUNIT.replace('\n', "\r\n")),
        JUNIT.replace('\n', "\r"),
        format!("> shop@1.0.0 test\n\n{JUNIT}"),
        JUNIT.replace("Disk", "\x1b[31mDisk&#27;[0m\x07"),
        JUNIT.replace("<testsuites", "<!DOCTYPE testsuites>\n<testsuites"),
    ] {
        assert_eq!(read_results("", &variant).unwrap().tests, read_results("", JUNIT).unwrap().tests, "{variant}");
    }
}

#[test]
fn playwright_is_counted_by_test_status_and_a_timeout_is_a_failure() {
    let spec = |title: &str, status: &str, results: Value| json!({"title": title, "tests": [{"projectName": "chromium", "status": status, "results": results}]});
    let timed_out =
        json!([{"status": "timedOut", "duration": 30000, "error": {"message": "\u{1b}[31mToo slow\u{1b}[39m"}}]);
    let inner =
        json!({"title": "Cart", "specs": [spec("pays", "unexpected", timed_out), spec("waits", "skipped", json!([]))]});
    let specs = [
        spec("opens", "expected", json!([{"duration": 500}])),
        spec("retries", "flaky", json!([{"status": "failed"}, {"status": "passed"}])),
    ];
    let report = json!({"config": {"rootDir": "."}, "suites": [{"title": "shop.spec.ts", "specs": specs, "suites": [inner]}], "errors": [{"message": "No server"}]}).to_string();
    assert!(is_test_results(&report) && is_test_results(JUNIT));
    assert_eq!(tally(&report), "2 passed (1 flaky), 1 failed, 1 with an error, 1 skipped");
    let test = read_results("", &report).unwrap().tests.remove(2);
    assert_eq!(
        json!(test),
        json!({"name": "shop.spec.ts › Cart › pays › chromium", "status": "failed", "timed_out": true, "message": "Too slow", "duration_seconds": 30.0})
    );
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_place() {
    let deep = format!("{}<testcase/>{}", "<testsuite>".repeat(20_000), "</testsuite>".repeat(20_000));
    for (text, cause) in [
        ("", "empty"),
        ("ok 1 - it works", "expected JUnit XML"),
        (&JUNIT[..400], "Line 9 of the XML cannot be read: it is cut short"),
        (&JUNIT.replace("<skipped/>", "<skipped>"), "Line 12 of the XML"),
        ("<html/>", "its root is “html”"),
        ("<!DOCTYPE a [<!ENTITY b \"c\">]><testsuite name=\"&b;\"/>", "never expanded"),
        (&deep, "limit of 256"),
        ("{\"tasks\": []}", "no list of `suites`"),
        ("\n{\"suites\": [}", "at line 2"),
    ] {
        let error = read_results("", text).unwrap_err().message;
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_very_wide_tag_is_refused_and_text_that_looks_like_one_is_not() {
    let tag = |width: usize| format!("<testcase{}/>", (0..width).map(|at| format!(" a{at}='=>'")).collect::<String>());
    let suite = |inside: &str| format!("<testsuite><!-- don't -->{inside}</testsuite>");
    assert!(read_results("", &suite(&tag(257))).unwrap_err().message.contains("limit of 256 attributes"));
    assert_eq!(tally(&suite(&format!("{}<![CDATA[{wide}]]><!--{wide}-->", tag(256), wide = tag(257)))), "1 passed");
}

#[test]
fn history_has_the_latest_results_a_trend_and_what_is_flaky() {
    let runs: [(&str, &[&str]); 5] = [
        ("other.xml", &["!steady", "!elsewhere"]),
        ("junit.xml", &["steady", "!mended", "shaky", "!removed"]),
        ("junit.xml", &["steady", "!mended", "!shaky"]),
        ("junit.xml", &["steady", "mended", "shaky"]),
        // Another package's file of the same name.
        ("junit.xml", &["apart"]),
    ];
    let runs = runs.map(|(source, names)| read_results(source, &junit(names)).unwrap());
    let mut evidence = Evidence::new(Vec::new(), runs[..4].to_vec());
    evidence.add_runs(runs[3..].to_vec());
    let history = evidence.history();
    assert_eq!(history.totals.tally(), "3 passed, 2 failed");
    assert_eq!(
        history.trend.iter().map(|run| run.totals.pass_rate().unwrap()).collect::<Vec<_>>(),
        [0, 50, 33, 100, 100]
    );
    assert_eq!(history.flaky_tests, ["shaky"]);
}

#[test]
fn a_file_is_kept_again_only_if_another_came_in_between() {
    let mut project = VersionedProject::new(QaProject::named("shop")).unwrap();
    let kept = ["a", "!a", "a", "a"]
        .map(|test| project.keep_run(&read_results("junit.xml", &junit(&[test])).unwrap(), Timestamp::default()));
    assert_eq!(kept, [true, true, true, false]);
    assert_eq!(project.merged(&project).unwrap(), project);
}
