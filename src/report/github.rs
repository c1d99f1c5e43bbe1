//! Workflow commands, which GitHub Actions shows as annotations on the plan's lines.

use super::PlanAt;
use crate::rules::Severity;

/// The verdict, and then each issue and note. GitHub shows only the first few of each level, so the worst come first.
pub fn github(plan: &PlanAt<'_>) -> String {
    let review = plan.review;
    let level = if review.approved { "notice" } else { "error" };
    let verdict = format!("{}/100. {}. {}", review.score, review.headline, review.checks_made());
    let mut lines = format!("::{level} file={},title=Planproof::{}\n", property(plan.path), data(&verdict));
    for issue in review.issues.iter().chain(&review.notes) {
        let level = match issue.severity {
            Severity::Critical => "error",
            Severity::Major => "warning",
            _ => "notice",
        };
        let at = &issue.location;
        // The runner takes columns only within one line.
        let columns = if at.line == at.end_line {
            format!(",col={},endColumn={}", at.column, at.end_column)
        } else {
            String::new()
        };
        lines += &format!(
            "::{level} file={},line={},endLine={}{columns},title={}::{}\n",
            property(&plan.path_of(at)),
            at.line,
            at.end_line,
            property(&format!("{} ({})", issue.rule, issue.severity.as_str())),
            data(&format!("{}\n{}", issue.labelled(), issue.suggestion))
        );
    }
    lines
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
