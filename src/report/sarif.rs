//! SARIF 2.1.0, for code scanning services and editors.

use serde_json::{Value, json};

use super::{PlanAt, explain};
use crate::review::{Issue, Location};
use crate::rules::{self, Severity};

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical => "error",
        Severity::Major => "warning",
        _ => "note",
    }
}

/// One log for all `plans`. `failures` are the messages about files that got no review.
pub fn sarif(plans: &[PlanAt<'_>], failures: &[String]) -> String {
    let rules = rules::nameable().map(|rule| {
        json!({
            "id": rule.id,
            "shortDescription": message(rule.title),
            "fullDescription": message(rule.what),
            "help": {"text": escape(rule.why), "markdown": explain(rule).replace('{', "{{").replace('}', "}}")},
            "defaultConfiguration": {"level": level(rule.severity), "enabled": rule.on_by_default},
        })
    });
    let results = plans.iter().flat_map(|plan| {
        let open = plan.review.issues.iter().chain(&plan.review.notes).map(|issue| result(plan, issue));
        open.chain(plan.review.ignored.iter().map(|ignored| {
            let mut result = result(plan, &ignored.issue);
            result["suppressions"] = json!([{"kind": "external", "justification": ignored.reason}]);
            result
        }))
    });
    let scores = plans.iter().map(|PlanAt { path, review }| {
        json!({
            "file": path, "score": review.score, "result": review.result_name(), "approved": review.approved,
            "headline": review.headline, "checks": review.checks, "unplaced": review.unplaced,
        })
    });
    let notifications = failures.iter().map(|failure| json!({"level": "error", "message": message(failure)}));
    let log = json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "Planproof", "version": crate::VERSION, "rules": Value::from_iter(rules)}},
            "invocations": [{
                "executionSuccessful": failures.is_empty(),
                "toolExecutionNotifications": Value::from_iter(notifications),
            }],
            "columnKind": "unicodeCodePoints",
            "results": Value::from_iter(results),
            "properties": {"plans": Value::from_iter(scores)},
        }],
    });
    format!("{log:#}\n")
}

fn result(plan: &PlanAt<'_>, issue: &Issue) -> Value {
    let place = |location: &Location| {
        let region = json!({
            "startLine": location.line, "startColumn": location.column,
            "endLine": location.end_line, "endColumn": location.end_column,
        });
        json!([{"physicalLocation": {"artifactLocation": {"uri": uri(&plan.path_of(location))}, "region": region}}])
    };
    // A review that was read back from JSON has only the one fingerprint.
    let first_version =
        if issue.message_fingerprint.is_empty() { &issue.fingerprint } else { &issue.message_fingerprint };
    let mut result = json!({
        "ruleId": if issue.rule.is_empty() { "imported" } else { &issue.rule },
        "level": level(issue.severity),
        "message": message(&format!("{} {}", issue.labelled(), issue.suggestion)),
        "locations": place(&issue.location),
        "partialFingerprints": {"planproof/v1": first_version, "planproof/v2": issue.fingerprint},
        "properties": {"severity": issue.severity, "points": issue.cost(), "origin": issue.origin},
    });
    if let Some(index) = rules::nameable().position(|rule| rule.id == issue.rule) {
        result["ruleIndex"] = index.into();
    }
    if let Some(related) = &issue.related {
        result["relatedLocations"] = place(related);
    }
    result
}

fn message(text: &str) -> Value {
    json!({"text": escape(text)})
}

/// In a SARIF message, braces make a placeholder and `[text](target)` makes a link.
fn escape(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") { text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]") } else { text }
}

fn uri(path: &str) -> String {
    let has_drive = path.get(1..3) == Some(":/");
    let encoded = path.bytes().enumerate().map(|(at, byte)| match byte {
        b':' if has_drive && at == 1 => ":".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    let scheme = match (has_drive, path.starts_with('/')) {
        (true, _) => "file:///",
        (_, true) => "file://",
        _ => "",
    };
    scheme.to_owned() + &encoded.collect::<String>()
}
