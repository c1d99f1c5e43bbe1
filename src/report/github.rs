//! Workflow commands, which GitHub Actions shows as annotations on the plan's lines.

use super::{PlanAt, path_of};
use crate::review::Issue;
use crate::rules::Severity;
use crate::verify::Verification;

/// The verdict, and then each issue and note. GitHub shows ten of each level, so the worst come first.
pub fn github(plan: &PlanAt<'_>) -> String {
    let review = plan.review;
    // Where there are critical issues, they need the places for errors.
    let level = if review.approved || review.count(Severity::Critical) > 0 { "notice" } else { "error" };
    let issues = review.issues.iter().chain(&review.notes).map(|issue| annotation(plan.path, issue));
    remark(level, Some(plan.path), &verdict(plan)) + &issues.collect::<String>()
}

/// The same for the work on the plan at `path`.
pub fn github_verification(path: &str, found: &Verification) -> String {
    let level = if found.as_planned == Some(false) { "error" } else { "notice" };
    let issues = found.issues.iter().chain(&found.notes).map(|issue| annotation(path, issue));
    remark(level, Some(path), &format!("{}. {}", found.headline, found.tally())) + &issues.collect::<String>()
}

pub(super) fn verdict(PlanAt { review, .. }: &PlanAt<'_>) -> String {
    format!("{}/100. {}. {}", review.score, review.headline, review.checks_made())
}

/// An annotation on a whole file, or on none.
pub(super) fn remark(level: &str, path: Option<&str>, message: &str) -> String {
    let file = path.map(|path| format!("file={},", property(path))).unwrap_or_default();
    format!("::{level} {file}title=Planproof::{}\n", data(message))
}

pub(super) fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical => "error",
        Severity::Major => "warning",
        _ => "notice",
    }
}

pub(super) fn annotation(plan_path: &str, issue: &Issue) -> String {
    let at = &issue.location;
    // The runner takes columns only within one line.
    let columns =
        if at.line == at.end_line { format!(",col={},endColumn={}", at.column, at.end_column) } else { String::new() };
    let place = match &issue.changed_file {
        Some(path) => format!("file={}", property(path)),
        None => format!("file={},line={},endLine={}{columns}", property(&path_of(plan_path, at)), at.line, at.end_line),
    };
    format!(
        "::{} {place},title={}::{}\n",
        level(issue.severity),
        property(&format!("{} ({})", issue.rule, issue.severity.as_str())),
        data(&format!("{}\n{}", issue.labelled(), issue.suggestion))
    )
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
