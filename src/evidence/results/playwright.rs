//! The JSON reporter of Playwright's Node runner. Tests are counted by their own status, since `stats` can be missing.

use serde_json::Value;

use super::{SEPARATOR, TestResult, TestStatus, name_parts, name_start};
use crate::error::Error;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn read(json: &str) -> Result<Vec<TestResult>, Error> {
    let first = serde_json::Deserializer::from_str(json).into_iter::<Value>().next().unwrap_or(Ok(Value::Null));
    let report = first.map_err(|error| Error::invalid(format!("The JSON cannot be read: {error}.")))?;
    if !report["suites"].is_array() {
        return Err(Error::invalid("This JSON is not Playwright's report: it has no list of `suites`."));
    }
    let mut results = Vec::new();
    let mut pending: Vec<(&Value, Vec<&str>)> =
        list(&report["suites"]).iter().rev().map(|suite| (suite, Vec::new())).collect();
    while let Some((suite, mut path)) = pending.pop() {
        path.push(text(&suite["title"]));
        for spec in list(&suite["specs"]) {
            let title = name_start(text(&spec["title"]));
            let tags = list(&spec["tags"]).iter().map(text).filter(|tag| !title.contains(tag));
            let shared = name_parts(path.iter().copied().chain([title]).chain(tags));
            for test in list(&spec["tests"]) {
                let names = [&shared[..], &[text(&test["projectName"])]].concat();
                results.push(result(&names, test)?);
            }
        }
        pending.extend(list(&suite["suites"]).iter().rev().map(|inner| (inner, path.clone())));
    }
    let outside =
        |error: &Value| TestResult::new(&["Outside any test"], TestStatus::Error, 0.0, text(&error["message"]));
    results.extend(list(&report["errors"]).iter().map(outside));
    Ok(results)
}

fn result(names: &[&str], test: &Value) -> Result<TestResult, Error> {
    let attempts = list(&test["results"]);
    let status = match text(&test["status"]) {
        "expected" | "flaky" => TestStatus::Passed,
        "unexpected" => TestStatus::Failed,
        "skipped" => TestStatus::Skipped,
        other => {
            let [name, status] = [names.join(SEPARATOR), other.to_owned()]
                .map(|text| crate::text::quote(&crate::source::mask_secrets(&text)));
            return Err(Error::invalid(format!(
                "The test {name} has the status {status}, which Playwright does not give."
            )));
        }
    };
    let last = match attempts.last() {
        Some(last) if status.is_failure() => last,
        _ => &Value::Null,
    };
    let message = match last["error"]["message"].as_str().or(last["errors"][0]["message"].as_str()) {
        None if last["status"] == "passed" => "It passed, and was expected to fail.",
        message => message.unwrap_or_default(),
    };
    let seconds = attempts.iter().filter_map(|attempt| attempt["duration"].as_f64()).sum::<f64>() / 1000.0;
    Ok(TestResult {
        flaky: test["status"] == "flaky",
        timed_out: last["status"] == "timedOut",
        ..TestResult::new(names, status, seconds, message)
    })
}
