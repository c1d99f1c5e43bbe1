//! The Markdown review report.

use std::fmt::Write;

use serde::Serialize;

use super::CAVEAT;
use crate::analysis::Analysis;
use crate::check::Check;
use crate::review::{Issue, LooseConcern, Review, Verdict};
use crate::rules::Severity;
use crate::settings::ReportSettings;
use crate::text::{capitalise, count, escape_markdown as escape, length, shorten};
use crate::timestamp::Timestamp;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MarkdownReport {
    pub report_markdown: String,
    /// One line with the result and the score.
    pub summary: String,
    /// The result's name.
    pub approval_status: String,
}

/// A shortened report shows the first `SHOWN` issues when there are more than `MANY`.
const MANY: usize = 50;
const SHOWN: usize = 20;

pub fn markdown(review: &Review, time: Timestamp, settings: ReportSettings) -> MarkdownReport {
    with_panel(review, time, settings, None)
}

impl Analysis {
    /// Like [`markdown`], with any written panel review that the plan carries.
    pub fn markdown(&self, time: Timestamp) -> MarkdownReport {
        with_panel(self.review(), time, self.settings().report, super::panel::as_markdown(self.reading()))
    }
}

fn with_panel(review: &Review, time: Timestamp, settings: ReportSettings, panel: Option<String>) -> MarkdownReport {
    let writer = Writer { review, settings };
    let shown = if settings.shorten && review.issues.len() > MANY { &review.issues[..SHOWN] } else { &review.issues };
    let mut parts = vec![writer.header(time), writer.summary()];
    parts.extend(shown.chunk_by(|a, b| a.severity == b.severity).map(|issues| writer.issues(issues)));
    if shown.len() < review.issues.len()
        && let Some(last) = parts.last_mut()
    {
        let _ = write!(last, "\n\n…and {}.", count(review.issues.len() - shown.len(), "more issue"));
    }
    let recommendations =
        review.recommendations.iter().enumerate().map(|(at, step)| format!("{}. {}", at + 1, escape(&step.text)));
    let notes = review.notes.iter().filter(|note| note.comment.is_none()).map(|note| {
        format!(
            "- `{}`, {}: {} {}",
            note.rule,
            escape(&note.place()),
            escape(&note.labelled()),
            escape(&note.suggestion)
        )
    });
    parts.extend(list_part("Notes", notes));
    parts.extend(list_part("Second Opinion", second_opinion(review).into_iter()));
    parts.extend(list_part("Comments and Sign-off", people(review).into_iter()));
    parts.extend(panel);
    parts.extend(list_part("Recommendations", recommendations));
    parts.extend(list_part(
        "Settings That Changed This Review",
        review.settings_applied.iter().map(|setting| format!("- {}", escape(setting))),
    ));
    if settings.checklist {
        parts.extend(list_part("Checklist", writer.checklist()));
    }
    parts.push(writer.approval());
    MarkdownReport {
        report_markdown: parts.join("\n\n---\n\n") + "\n",
        summary: format!("{}: {}/100 ({}). {}.", review.result_name(), review.score, review.grade, review.headline),
        approval_status: review.result_name().to_owned(),
    }
}

/// The answers, and those of their concerns that are not among the issues.
fn second_opinion(review: &Review) -> Vec<String> {
    let loose = |fate: &str, concern: &LooseConcern| {
        format!("- **{fate}** ({}) On “{}”.", escape(&concern.sentence()), escape(&concern.quote))
    };
    let mut lines: Vec<String> =
        review.answers.iter().map(|answer| format!("- {}.", escape(&answer.sentence()))).collect();
    lines.extend(review.unplaced.iter().map(|concern| loose("Not found in the plan", concern)));
    lines.extend(review.addressed.iter().map(|concern| loose(concern.fate(), concern)));
    lines
}

fn people(review: &Review) -> Vec<String> {
    let mut lines: Vec<String> =
        review.sign_offs.iter().map(|one| format!("- **Sign-off:** {}", escape(&one.sentence()))).collect();
    for comment in &review.comments {
        let place = comment.location.as_ref().map(|location| escape(&location.place()));
        let facts: Vec<String> = place.into_iter().chain([comment.state()]).filter(|fact| !fact.is_empty()).collect();
        let quote = escape(&shorten(&comment.quote, length::LINE));
        lines.push(format!("- On “{quote}” ({}), {}", facts.join(", "), escape(&comment.sentence())));
    }
    lines
}

fn list_part(heading: &str, lines: impl Iterator<Item = String>) -> Option<String> {
    let lines: Vec<String> = lines.collect();
    (!lines.is_empty()).then(|| format!("## {heading}\n\n{}", lines.join("\n")))
}

/// Bold labels, one to a line. Without the two spaces they would run together as one paragraph.
fn labelled(fields: &[(&str, String)]) -> String {
    let lines: Vec<String> = fields
        .iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(label, value)| format!("**{label}:** {value}"))
        .collect();
    lines.join("  \n")
}

struct Writer<'a> {
    review: &'a Review,
    settings: ReportSettings,
}

impl Writer<'_> {
    /// `text` and then `emoji`, unless the settings ask for words alone.
    fn marked(&self, text: &str, emoji: &str) -> String {
        if self.settings.emoji { format!("{text} {emoji}") } else { text.to_owned() }
    }

    /// `emoji` before text, or `word` in its place.
    fn lead(&self, emoji: &str, word: &str) -> String {
        format!("{} ", if self.settings.emoji { emoji } else { word }).trim_start().to_owned()
    }

    fn header(&self, time: Timestamp) -> String {
        let review = self.review;
        let mark = match review.validation_result {
            Verdict::Pass => "✅",
            Verdict::PassWithWarnings => "⚠️",
            Verdict::NeedsRevision => "🔄",
            Verdict::Fail => "❌",
            Verdict::Unknown => "⚪",
        };
        let fields = [
            ("Plan", escape(&review.plan.name)),
            ("Validation Date", time.plain()),
            ("Score", format!("{}/100 ({})", review.score, review.grade)),
            ("Result", self.marked(&escape(review.result_name()), mark)),
            ("Approved", if review.approved { self.marked("Yes", "✅") } else { self.marked("No", "❌") }),
            ("Scope", review.checks_made()),
        ];
        // Where the tasks are a matter of judgement, the reader has to know which were reviewed.
        let reading = review.plan.tasks_from.map(|_| ("Read", review.plan.counts().join(", ")));
        let fields: Vec<_> = fields.into_iter().chain(reading).collect();
        format!("# Implementation Plan Review Report\n\n{}", labelled(&fields))
    }

    fn summary(&self) -> String {
        let review = self.review;
        let mut text = "## Summary\n\n".to_owned();
        for severity in Severity::SCORED {
            let number = self.marked(&review.count(severity).to_string(), mark(severity));
            let _ = writeln!(text, "- **{} Issues:** {number}", capitalise(severity.as_str()));
        }
        let sentence = match review.validation_result {
            Verdict::Pass if review.issues.is_empty() => "No issues were found.",
            Verdict::Pass => "The issues below do not stand in the way.",
            Verdict::PassWithWarnings if review.gap() == 0 && !review.imported => "Its score is high enough.",
            Verdict::PassWithWarnings => "The plan is close, and a few fixes will get it approved.",
            Verdict::NeedsRevision => "The plan needs revising before work starts.",
            Verdict::Fail => "The plan needs substantial rework.",
            Verdict::Unknown => "The result is shown as it was given.",
        };
        let _ =
            write!(text, "- **Total Issues:** {}\n\n**{}.** {sentence}", review.issues.len(), escape(&review.headline));
        text
    }

    fn issues(&self, issues: &[Issue]) -> String {
        let severity = issues[0].severity;
        let kind = if severity == Severity::Unknown { "Other".to_owned() } else { capitalise(severity.as_str()) };
        let mut text = format!("## {}", self.marked(&format!("{kind} Issues"), mark(severity)));
        for issue in issues {
            // Another tool's issue has no rule of ours, and its line is not a line of the plan.
            let source = if self.review.imported {
                String::new()
            } else {
                format!("`{}`, {}", issue.rule, escape(&issue.place()))
            };
            let given = escape(issue.given_severity.as_deref().unwrap_or_default());
            let fields = [
                ("Issue", escape(&issue.labelled())),
                ("Agreement", escape(&issue.secondings().join(" "))),
                ("Suggestion", escape(&issue.suggestion)),
                ("Severity", given),
                ("Rule", source),
            ];
            let _ = write!(
                text,
                "\n\n### {}[{}]\n\n{}",
                self.lead(mark(severity), &kind),
                escape(&issue.section),
                labelled(&fields)
            );
        }
        text
    }

    fn checklist(&self) -> impl Iterator<Item = String> {
        self.review.checklist().map(|(title, held)| match held {
            None => format!("- {}{} (not applicable)", self.lead("➖", "Skipped:"), escape(title)),
            Some(true) => format!("- {}{}", self.lead("✅", "Passed:"), escape(title)),
            Some(false) => format!("- {}{}", self.lead("❌", "Failed:"), escape(title)),
        })
    }

    fn approval(&self) -> String {
        let review = self.review;
        if review.approved {
            let (mark, score, checks) = (self.lead("✅", ""), review.score, review.checks_made());
            return format!(
                "## Approval Status\n\n**{mark}APPROVED** with a score of {score}/100. {checks}\n\n{CAVEAT}"
            );
        }
        let (blockers, gap) = (review.count(Severity::Critical), review.gap() as usize);
        let unless_none = |number: usize, noun| if number == 0 { String::new() } else { count(number, noun) };
        let fields = [
            ("Blockers", unless_none(blockers, "critical issue")),
            ("Minimum Score", review.approval_mark.to_string()),
            ("Current Score", review.score.to_string()),
            ("Gap", unless_none(gap, "point")),
            ("Issues", review.tally()),
        ];
        let missing: Vec<&str> = review.checks.missing().into_iter().map(Check::label).collect();
        let steps = [
            (blockers > 0).then(|| "Fix every critical issue: each one blocks approval.".to_owned()),
            (gap > 0).then(|| format!("Win back at least {}, following the recommendations.", count(gap, "point"))),
            (!missing.is_empty())
                .then(|| format!("Make the required checks on the final text: {}.", missing.join(", "))),
            Some("Review the plan again.".to_owned()),
        ];
        let steps: Vec<String> =
            steps.into_iter().flatten().enumerate().map(|(at, step)| format!("{}. {step}", at + 1)).collect();
        format!(
            "## Approval Status\n\n**{}NOT APPROVED**\n\n{}\n\n**Next Steps:**\n\n{}",
            self.lead("❌", ""),
            labelled(&fields),
            steps.join("\n")
        )
    }
}

fn mark(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical => "🔴",
        Severity::Major => "🟡",
        Severity::Minor => "🟢",
        Severity::Unknown | Severity::Note => "⚪",
    }
}
