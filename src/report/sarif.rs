//! SARIF 2.1.0, for code scanning services and editors.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::{PlanAt, explain, path_of};
use crate::review::{Issue, Location};
use crate::rules::{self, Severity};
use crate::verify::Verification;

/// GitHub shows no more than this, and rejects a log with five times as many.
const MOST_RESULTS: usize = 5000;
const MOST_FAILURES: usize = 1000;

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical => "error",
        Severity::Major => "warning",
        _ => "note",
    }
}

/// One log for all `plans`. `failures` are the messages about files that got no review.
pub fn sarif(plans: &[PlanAt<'_>], failures: &[String]) -> String {
    let mut log = SarifLog::default();
    for plan in plans {
        log.add(plan);
    }
    for failure in failures {
        log.add_failure(failure);
    }
    log.finish()
}

/// A log that takes plans one at a time. It keeps the gravest 5,000 results, and says how many it left out.
///
/// What the settings ignore is not among them, since GitHub reads no suppressions.
#[derive(Debug, Default)]
pub struct SarifLog {
    /// The errors, the warnings and the notes, each as its JSON.
    results: [Vec<Box<RawValue>>; 3],
    left_out: usize,
    plans: Vec<Box<RawValue>>,
    failures: Vec<String>,
}

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'a str,
    version: &'a str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Value,
    invocations: Value,
    column_kind: &'a str,
    results: Vec<&'a RawValue>,
    properties: Properties<'a>,
}

#[derive(Serialize)]
struct Properties<'a> {
    plans: &'a [Box<RawValue>],
}

impl SarifLog {
    pub fn add(&mut self, PlanAt { path, review }: &PlanAt<'_>) {
        let verdict = json!({
            "file": path, "score": review.score, "result": review.result_name(), "approved": review.approved,
            "headline": review.headline, "checks": review.checks, "unplaced": review.unplaced,
            "ignored": review.ignored.len(),
        });
        self.add_plan(path, &verdict, review.issues.iter().chain(&review.notes));
    }

    /// `path` is that of the plan.
    pub fn add_verification(&mut self, path: &str, found: &Verification) {
        let verdict =
            json!({"file": path, "as_planned": found.as_planned, "headline": found.headline, "tasks": found.tasks});
        self.add_plan(path, &verdict, found.issues.iter().chain(&found.notes));
    }

    /// Notes a file that got no review.
    pub fn add_failure(&mut self, message: &str) {
        if self.failures.len() < MOST_FAILURES {
            self.failures.push(message.to_owned());
        }
    }

    fn add_plan<'i>(&mut self, path: &str, verdict: &Value, issues: impl Iterator<Item = &'i Issue>) {
        self.plans.extend(to_raw_value(verdict));
        for issue in issues {
            let rank = ["error", "warning"].iter().position(|known| *known == level(issue.severity)).unwrap_or(2);
            self.results[rank].extend(to_raw_value(&result(path, issue)));
            if self.results.iter().map(Vec::len).sum::<usize>() > MOST_RESULTS {
                self.results.iter_mut().rev().find_map(Vec::pop);
                self.left_out += 1;
            }
        }
    }

    pub fn finish(mut self) -> String {
        if self.left_out > 0 {
            self.failures.push(format!("Only the gravest 5,000 results are here. {} are left out.", self.left_out));
        }
        // An error here would mean that the whole run failed, and a service may then drop its results.
        let notices = self.failures.iter().map(|failure| json!({"level": "warning", "message": message(failure)}));
        let notices = Value::from_iter(notices);
        let run = Run {
            tool: json!({"driver": {"name": "Planproof", "version": crate::VERSION, "rules": described_rules()}}),
            invocations: json!([{"executionSuccessful": true, "toolExecutionNotifications": notices}]),
            column_kind: "unicodeCodePoints",
            results: self.results.iter().flatten().map(Box::as_ref).collect(),
            properties: Properties { plans: &self.plans },
        };
        let schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
        serde_json::to_string_pretty(&Log { schema, version: "2.1.0", runs: [run] }).unwrap_or_default() + "\n"
    }
}

fn described_rules() -> Vec<Value> {
    let described = rules::nameable().map(|rule| {
        json!({
            "id": rule.id,
            "shortDescription": message(rule.title),
            "fullDescription": message(rule.what),
            "help": {"text": escape(rule.why), "markdown": explain(rule).replace('{', "{{").replace('}', "}}")},
            "defaultConfiguration": {"level": level(rule.severity), "enabled": rule.on_by_default},
        })
    });
    described.collect()
}

fn result(plan_path: &str, issue: &Issue) -> Value {
    let place = |location: &Location| {
        let region = json!({
            "startLine": location.line, "startColumn": location.column,
            "endLine": location.end_line, "endColumn": location.end_column,
        });
        let address = uri(&path_of(plan_path, location));
        json!([{"physicalLocation": {"artifactLocation": {"uri": address}, "region": region}}])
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
    if let Some(path) = &issue.changed_file {
        let file = json!({"artifactLocation": {"uri": uri(path)}, "region": {"startLine": 1}});
        result["locations"] = json!([{"physicalLocation": file}]);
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

/// `path`, which has forward slashes, as an address.
pub fn uri(path: &str) -> String {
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
