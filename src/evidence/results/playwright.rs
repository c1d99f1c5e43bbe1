//! The JSON reporter of Playwright's Node runner. Tests are counted by their own status, since `stats` can be missing.

use serde_json::Value;

use super::{INTERRUPTED, SEPARATOR, TestResult, TestStatus, name_parts, name_start};
use crate::error::Error;
use crate::syntax::json::escape;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Reads each report in `json`: a script that runs several packages prints one after another. `lines_above` were cut
/// from the file's start.
pub(super) fn read(json: &str, lines_above: usize) -> Result<Vec<TestResult>, Error> {
    let json = without_half_characters(json);
    let (mut results, mut start) = (Vec::new(), 0);
    loop {
        let mut values = serde_json::Deserializer::from_str(&json[start..]).into_iter::<Value>();
        let report = values.next().unwrap_or(Ok(Value::Null)).map_err(|error| {
            let line = lines_above + json[..start].matches('\n').count() + error.line();
            let fault = error.to_string();
            let fault = fault.split(" at line ").next().unwrap_or_default();
            Error::invalid(format!("The JSON cannot be read: {fault} at line {line}."))
        })?;
        if start == 0 && !report["suites"].is_array() {
            return Err(Error::invalid("This JSON is not Playwright's report: it has no list of `suites`."));
        }
        add_results(&report, &mut results)?;
        let end = start + values.byte_offset();
        match next_report(&json[end..]) {
            Some(offset) => start = end + offset,
            None => return Ok(results),
        }
    }
}

/// Where the next report starts in `rest`, which may hold any other output too.
fn next_report(rest: &str) -> Option<usize> {
    let mut braces = rest.match_indices('{').map(|(at, _)| at);
    braces.find(|&at| rest[at + 1..].trim_start().starts_with("\"config\""))
}

/// JavaScript cuts a long message anywhere, even inside an emoji, and serde_json refuses the half that is left.
fn without_half_characters(json: &str) -> String {
    let (mut whole, mut rest) = (String::with_capacity(json.len()), json);
    while let Some((before, after)) = rest.split_once('\\') {
        let (character, length) = escape(after).unwrap_or_default();
        let is_half = character == char::REPLACEMENT_CHARACTER;
        whole.extend([before, "\\", if is_half { "ufffd" } else { &after[..length] }]);
        rest = &after[length..];
    }
    whole + rest
}

fn add_results(report: &Value, results: &mut Vec<TestResult>) -> Result<(), Error> {
    let mut was_interrupted = false;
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
                was_interrupted |= list(&test["results"]).iter().any(|attempt| attempt["status"] == "interrupted");
            }
        }
        pending.extend(list(&suite["suites"]).iter().rev().map(|inner| (inner, path.clone())));
    }
    let errors = list(&report["errors"]).iter().map(|error| text(&error["message"]));
    let errors = errors.chain(was_interrupted.then_some(INTERRUPTED));
    results.extend(errors.map(|message| TestResult::outside_any_test("", message)));
    Ok(())
}

fn result(names: &[&str], test: &Value) -> Result<TestResult, Error> {
    let attempts = list(&test["results"]);
    let status = match text(&test["status"]) {
        // A known bug fails as expected, and proves nothing.
        "expected" | "flaky" if test["expectedStatus"] == "failed" => TestStatus::Skipped,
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
        flaky: status == TestStatus::Passed && test["status"] == "flaky",
        timed_out: last["status"] == "timedOut",
        ..TestResult::new(names, status, seconds, message)
    })
}
