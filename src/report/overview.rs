//! The worst of any number of reviews, within what GitHub shows: annotations, and a job summary.

use std::fmt::Write;

use super::{PlanAt, github};
use crate::own_output::SUMMARY_START;
use crate::review::Issue;
use crate::rules::Severity;
use crate::text::{count, escape_markdown as escape, length, shorten};

/// A step keeps so many annotations of each level.
const MOST_OF_A_LEVEL: usize = 10;
/// With these, a summary stays under GitHub's limit of 1 MiB.
const MOST_PLANS: usize = 50;
const MOST_FAILURES: usize = 50;
const LONGEST_LINE: usize = 300;

/// It takes plans one at a time, and keeps only the worst.
#[derive(Debug, Default)]
pub struct Overview {
    /// The worst first.
    worst: Vec<Row>,
    /// The path, if there is one, and the message.
    failures: Vec<(Option<String>, String)>,
    approved: usize,
    not_approved: usize,
    not_read: usize,
    finished: usize,
    issues: usize,
}

#[derive(Debug)]
struct Row {
    path: String,
    approved: bool,
    score: u32,
    verdict: String,
    /// The first few of each severity, and how many issues there are in all.
    first_issues: Vec<Issue>,
    issues: usize,
}

impl Overview {
    pub fn add(&mut self, plan: &PlanAt<'_>) {
        let review = plan.review;
        *(if review.approved { &mut self.approved } else { &mut self.not_approved }) += 1;
        self.issues += review.issues.len();
        let place = self.worst.partition_point(|row| (row.approved, row.score) <= (review.approved, review.score));
        let by_severity = review.issues.chunk_by(|one, next| one.severity == next.severity);
        let row = Row {
            path: plan.path.to_owned(),
            approved: review.approved,
            score: review.score,
            verdict: github::verdict(plan),
            first_issues: by_severity.flat_map(|issues| issues.iter().take(MOST_OF_A_LEVEL)).cloned().collect(),
            issues: review.issues.len(),
        };
        self.worst.insert(place, row);
        self.worst.truncate(MOST_PLANS);
    }

    /// Notes a file that got no review.
    pub fn add_failure(&mut self, path: Option<&str>, message: &str) {
        self.not_read += 1;
        if self.failures.len() < MOST_FAILURES {
            self.failures.push((path.map(str::to_owned), message.to_owned()));
        }
    }

    /// Counts a plan that was left alone.
    pub fn add_finished(&mut self) {
        self.finished += 1;
    }

    /// Whether no plan was reviewed, and none failed to be.
    pub fn is_empty(&self) -> bool {
        self.approved + self.not_approved + self.not_read == 0
    }

    fn tally(&self) -> String {
        let plans = count(self.approved + self.not_approved + self.not_read, "plan");
        let finished = match self.finished {
            0 => String::new(),
            finished => format!(" Left alone: {}.", count(finished, "finished plan")),
        };
        format!(
            "{plans}: {} approved, {} not approved, {} not read.{finished}",
            self.approved, self.not_approved, self.not_read
        )
    }

    /// At most ten of each level. The worst plan's critical issues come before all else.
    pub fn annotations(&self) -> String {
        let of_level = |level: &'static str| {
            self.worst.iter().flat_map(move |row| {
                let issues = row.first_issues.iter().filter(move |issue| github::level(issue.severity) == level);
                issues.map(|issue| github::annotation(&row.path, issue))
            })
        };
        let has_no_error = |row: &&Row| row.first_issues.iter().all(|issue| issue.severity != Severity::Critical);
        let refused = self.worst.iter().filter(|row| !row.approved).filter(has_no_error);
        let verdicts = refused.map(|row| github::remark("error", Some(&row.path), &row.verdict));
        let failures = self.failures.iter().map(|(path, message)| github::remark("error", path.as_deref(), message));
        // Each file that could not be read would take one, so some places are kept for it.
        let kept = self.failures.len().min(MOST_OF_A_LEVEL / 3);
        let errors = of_level("error").chain(verdicts).take(MOST_OF_A_LEVEL - kept).chain(failures);

        let mut shown: Vec<String> = errors.take(MOST_OF_A_LEVEL).collect();
        shown.extend(of_level("warning").take(MOST_OF_A_LEVEL).chain(of_level("notice").take(MOST_OF_A_LEVEL - 1)));
        let rest = if self.issues > shown.len() { " Only the worst issues are annotated." } else { "" };
        github::remark("notice", None, &(self.tally() + rest)) + &shown.concat()
    }

    /// Markdown for `GITHUB_STEP_SUMMARY`.
    pub fn summary(&self) -> String {
        let line = |text: &str| escape(&shorten(text, LONGEST_LINE));
        let mut text = format!("{SUMMARY_START}{}\n", self.tally());
        for (_, message) in &self.failures {
            let _ = write!(text, "\n**Not read:** {}\n", line(message));
        }
        for row in &self.worst {
            let _ = write!(text, "\n### {}\n\n{}\n\n", escape(&shorten(&row.path, length::LINE)), line(&row.verdict));
            for issue in row.first_issues.iter().take(MOST_OF_A_LEVEL) {
                let (severity, place) = (issue.severity.as_str(), line(&issue.place()));
                let _ = writeln!(
                    text,
                    "- **{severity}**, {place}: {}",
                    line(&format!("{} {}", issue.labelled(), issue.suggestion))
                );
            }
            if row.issues > MOST_OF_A_LEVEL {
                let _ = writeln!(text, "- And {} more.", row.issues - MOST_OF_A_LEVEL);
            }
        }
        let others = self.approved + self.not_approved - self.worst.len();
        if others > 0 {
            let _ = write!(text, "\nNot listed: {}, none of them worse than these.\n", count(others, "plan"));
        }
        text
    }
}
