//! Candidates, the step language, generated code, and a project's runs.

use planproof::evidence::automation::{
    self, AutomationCase, Execution, ExecutionReport, FailureAnalysis, PytestOutput,
};
use planproof::evidence::read_results;
use planproof::store::{QaProject, VersionedProject};
use planproof::testing::suite;
use planproof::{Stamp, Timestamp};
use serde_json::json;

use super::JUNIT;

fn case(title: &str, steps: &[&str], assertions: &[&str]) -> AutomationCase {
    AutomationCase::from_json(
        &json!({"title": title, "framework": "playwright", "steps": steps, "assertions": assertions}).to_string(),
    )
    .unwrap()
}

/// The code of one step, or its error.
fn step(line: &str) -> String {
    let code = case("A", &[line], &["visible: h1"])
        .generate()
        .map(|artifact| artifact.code.lines().rev().nth(1).unwrap().trim().to_owned());
    code.unwrap_or_else(|error| error.message)
}

#[test]
fn the_default_rule_picks_candidates_and_a_case_can_be_promoted() {
    let one = |priority, test_type, steps: &[&str]| json!({"title": "Pay", "priority": priority, "test_type": test_type, "steps": steps, "expected_result": "Paid"});
    let list = [
        one("Medium", "Functional", &["Pay"]),
        one("High", "Negative", &["Pay"]),
        one("Low", "Functional", &["Pay"]),
        one("High", "Functional", &[]),
    ];
    let cases = suite::read_cases(&json!(list).to_string()).unwrap();
    let split = json!(automation::candidates(&cases, &[]).unwrap());
    assert_eq!((&split["candidate_ids"], &split["total"]), (&json!(["TC001"]), &json!(4)));
    assert!(
        split["reasons"]
            .as_object()
            .unwrap()
            .values()
            .zip(["has steps", "type is Negative", "priority is Low", "draft"])
            .all(|(reason, cause)| reason.as_str().unwrap().contains(cause))
    );
    assert_eq!(
        json!(automation::candidates(&cases, &["TC002".to_owned()]).unwrap())["manual_ids"],
        json!(["TC003", "TC004"])
    );
    assert!(automation::candidates(&cases, &["TC009".to_owned()]).is_err());
}

#[test]
fn prose_is_named_and_never_guessed() {
    let given = json!({"title": "Pay", "priority": "High", "test_type": "Functional", "steps": ["goto: /cart", "Click the Pay button", "url: /paid"], "expected_result": "A receipt shows"});
    let made = AutomationCase::of(&suite::read_cases(&given.to_string()).unwrap()[0]);
    let lines: Vec<&str> =
        made.limitations.iter().map(|fault| fault.split_once(": this still has to be written").unwrap().0).collect();
    assert_eq!(lines, ["Step 2, “Click the Pay button”", "Assertion 2, “A receipt shows”"]);
    assert!(json!(made)["confidence"] == "Low" && made.generate().is_err());
    assert_eq!(case("A", &[" "], &[]).validate().errors.len(), 2);
}

#[test]
fn each_step_is_split_in_the_right_place_and_escaped() {
    for (line, expected) in [
        ("goto: /cart?a=1", r#"page.goto(url("/cart?a=1"))"#),
        ("goto: https://shop.example/a", r#"page.goto("https://shop.example/a")"#),
        (r#"fill: input[name = "q = 1"] = 1 = 2"#, r#"page.locator("input[name = \"q = 1\"]").fill("1 = 2")"#),
        (r#"fill: text=Don't = """#, r#"page.locator("text=Don't").fill("")"#),
        ("press: #q = Enter", r##"page.locator("#q").press("Enter")"##),
        ("click: \\\");\nimport os\u{202e}é😀", r#"page.locator("\\\");\u000aimport os\u202eé\U0001f600").click()"#),
    ] {
        assert_eq!(step(line), expected);
    }
    for (line, cause) in [
        ("fill: #q", "then ` = `"),
        ("click:", "selector is missing"),
        ("Goto: /", "lower case"),
        ("goto: file:///etc/passwd", "starts with http"),
        ("goto: the login page", "no spaces"),
        ("visible: h1", "is an assertion"),
    ] {
        assert!(step(line).contains(cause), "{}", step(line));
    }
}

#[test]
fn a_capital_with_no_lower_case_is_prose() {
    assert!(step("Enter a value in ℝ: 1.5").contains("still has to be written"));
}

#[test]
fn file_names_are_safe_and_unique() {
    let names = ["Pay!", "Pay?", "../../etc", "支付", "-rf"]
        .map(|title| case(title, &["goto: /"], &["url: /"]).generate().unwrap().file_name);
    let is_safe = |name: &String| {
        name.starts_with("test_")
            && name.trim_end_matches(".py").bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    assert!(
        names.iter().all(is_safe) && names.iter().collect::<std::collections::BTreeSet<_>>().len() == 5,
        "{names:?}"
    );
}

#[test]
fn runs_are_summed_with_timeouts_as_failures_and_two_copies_merge() {
    let mut page = VersionedProject::new(QaProject::named("shop")).unwrap();
    let mut pay = case("Pay", &["goto: /"], &["url: /"]);
    let artifact = page.keep_artifact(&pay, Timestamp(1)).unwrap();
    let mut command = VersionedProject::from_json(&page.to_json()).unwrap();
    let ended = |exit_code, stopped_after| {
        Ok(PytestOutput { exit_code, stopped_after, duration_seconds: 2.0, ..PytestOutput::default() })
    };
    for (byte, ran) in
        (1..).zip([ended(Some(0), None), Err("No Python".to_owned()), ended(Some(1), None), ended(None, Some(2))])
    {
        command.executions.push(Execution::new(&artifact, Stamp([byte; 16], Timestamp(byte.into())), ran));
    }
    let passed: Vec<_> = command.executions.iter().map(Execution::has_passed).collect();
    assert_eq!(passed, [Some(true), None, Some(false), Some(false)]);
    pay.steps.push("click: #pay".to_owned());
    page.keep_automation_case(pay.clone(), Timestamp(9));
    let run = read_results("junit.xml", JUNIT).unwrap();
    assert_eq!([page.keep_run(&run, Timestamp(0)), page.keep_run(&run, Timestamp(5))], [true, false]);

    let merged = command.merged(&page).unwrap();
    assert_eq!(
        (&merged, &merged.automation_cases[0].steps),
        (&page.merged(&command).unwrap().merged(&command).unwrap(), &pay.steps)
    );
    let history = merged.evidence(Vec::new()).history();
    assert_eq!((history.trend.len(), history.totals.failed, history.causes[1].tests.len()), (5, 3, 2));

    let newest_first: Vec<Execution> = merged.executions.into_iter().rev().collect();
    let (report, analysis) = (json!(ExecutionReport::of(&newest_first)), json!(FailureAnalysis::of(&newest_first, 50)));
    let sums = ["failed", "timeout", "error", "pass_rate_percent", "total_duration_seconds"].map(|key| &report[key]);
    assert_eq!(json!(sums), json!([2, 1, 1, 25.0, 6.0]));
    assert_eq!(json!([analysis["total_failures"], analysis["latest_failure_status"]]), json!([3, "TIMEOUT"]));
}

#[test]
fn a_bare_host_is_expected_with_the_slash_that_a_browser_adds() {
    for (written, expected) in [
        ("http://shop:80", "http://shop:80/"),
        ("http://shop?a=/", "http://shop/?a=/"),
        ("http://shop/cart", "http://shop/cart"),
    ] {
        let code = case("Pay", &["goto: /"], &[&format!("url: {written}")]).generate().unwrap().code;
        assert!(code.contains(&format!("to_have_url(\"{expected}\")")), "{code}");
    }
}
