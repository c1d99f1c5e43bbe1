//! The evidence: agent runs as cards, and test results. It serves the report and the page.

use maud::{Markup, html};

use super::sheet::message;
use super::verification;
use crate::evidence::{Evidence, Finding, FindingStatus, History, TestResult, Trace};
use crate::order::Order;
use crate::text::{count, duration};
use crate::verify::Verification;

const MOST_NAMES: usize = 10;

/// For a host page that has the report's style sheets. Headings start at `h3`.
pub fn evidence_fragment(evidence: &Evidence, trace: Option<&Trace>) -> String {
    work_fragment(evidence, trace, None, false)
}

/// The change and the evidence together, with one row for each task. With `has_buttons`, each tie can be removed.
#[doc(hidden)]
pub fn work_fragment(
    evidence: &Evidence,
    trace: Option<&Trace>,
    found: Option<&Verification>,
    has_buttons: bool,
) -> String {
    let trace = trace.filter(|trace| !trace.rows.is_empty() && !evidence.runs.is_empty());
    let change = found.map(|found| verification::render(found, if trace.is_some() { &[] } else { &found.tasks }));
    let markup = html! {
        @if !evidence.findings.is_empty() {
            h3 { "Agent runs" }
            @for finding in evidence.findings.iter().rev() { (card(finding)) }
        }
        @if !evidence.runs.is_empty() { h3 { "Test results" } (results(&evidence.history())) }
        @if let Some(trace) = trace { h3 { "Trace" } (super::trace::table(trace, found, has_buttons)) }
    };
    change.unwrap_or_default() + &markup.into_string()
}

/// How the work stands. A verdict on the plan must not be taken for one on the work.
pub(super) fn summary(evidence: &Evidence, trace: Option<&Trace>, found: Option<&Verification>) -> Markup {
    let history = evidence.history();
    let failing = history.totals.failed + history.totals.error;
    let latest = evidence.findings.last();
    let has_a_bad_run =
        latest.is_some_and(|run| matches!(run.status, FindingStatus::Actionable | FindingStatus::Error));
    let has_drifted = found.is_some_and(|found| found.as_planned == Some(false));
    let (tone, label) = match (failing, has_a_bad_run || has_drifted) {
        (1.., _) => ("bad", format!("The work has {} failing", count(failing, "test"))),
        (_, true) => ("fair", "The work needs attention".to_owned()),
        _ => ("neutral", "The work so far".to_owned()),
    };
    html! {
        p class={ "work " (tone) } {
            strong { (label) "." }
            @if let Some(found) = found { " " (found.headline) "." }
            @if let Some(trace) = trace.filter(|trace| !trace.rows.is_empty()) {
                " Tasks and criteria: " (trace.headline()) "."
            }
            @if let Some(run) = latest { " The latest agent run: " (run.title.trim_end_matches('.')) "." }
            " The verdict below is on the plan alone."
        }
    }
}

fn card(finding: &Finding) -> Markup {
    let tone = match finding.status {
        FindingStatus::None => "good",
        FindingStatus::Informational => "neutral",
        FindingStatus::Actionable => "fair",
        FindingStatus::Error => "bad",
    };
    let facts = finding.facts();
    html! {
        article class={ "finding " (tone) } {
            p { span.badge { (finding.status.label()) } " " strong { (finding.title) } }
            @if finding.summary.trim_end_matches('.') != finding.title.trim_end_matches('.') {
                p.text { (message(&finding.summary)) }
            }
            p.facts { (finding.basis.label()) @if !facts.is_empty() { " · " (facts) } }
            @for warning in &finding.warnings { p.facts { "Warning: " (warning) } }
            @if let Some((title, body)) = finding.issue() {
                details {
                    summary {
                        @if finding.should_create_issue { "The issue that the agent asks for" } @else { "As an issue" }
                    }
                    pre { (title) "\n\n" (body) }
                }
            }
        }
    }
}

fn names<'n>(names: impl ExactSizeIterator<Item = &'n String>) -> Markup {
    let more = names.len().saturating_sub(MOST_NAMES);
    html! {
        ul { @for name in names.take(MOST_NAMES) { li { (name) } } @if more > 0 { li { "And " (more) " more." } } }
    }
}

fn results(history: &History) -> Markup {
    const MOST_CAUSES: usize = 20;
    let mut slowest: Vec<&TestResult> = history.tests.iter().filter(|test| test.duration_seconds > 0.0).collect();
    slowest.order_by_key(|test| std::cmp::Reverse(test.duration_seconds.to_bits()));
    let trend = &history.trend[history.trend.len().saturating_sub(30)..];
    html! {
        p {
            strong { @match history.pass_rate_percent { Some(rate) => { (rate) "% passed." }, None => "No test ran." } }
            " " (history.totals.tally()) ", in " (duration(history.duration_seconds)) "."
        }
        @for warning in history.warnings.iter().take(MOST_CAUSES) { div.callout.major { (warning) } }
        @if trend.len() > 1 {
            div.run-trend aria-hidden="true" {
                @for run in trend {
                    @let rate = run.totals.pass_rate();
                    span style={ "--rate:" (rate.unwrap_or(0)) } class=[rate.map(|_| "ran")] {}
                }
            }
            details { summary { "The pass rate of the last " (trend.len()) " runs" }
                ol {
                    @for run in trend {
                        li {
                            (run.totals.tally()) ", in " (duration(run.duration_seconds)) " " span.facts {
                                (run.source) " " (run.recorded_at)
                            }
                        }
                    }
                }
            }
        }
        @for cause in history.causes.iter().take(MOST_CAUSES) {
            div.callout.bad {
                strong { (count(cause.tests.len(), "failure")) ": " }
                (cause.cause) (names(cause.tests.iter()))
            }
        }
        @if history.causes.len() > MOST_CAUSES { p { "And " (history.causes.len() - MOST_CAUSES) " more causes." } }
        @if !history.flaky_tests.is_empty() {
            div.callout.fair { strong { "Flaky" } (names(history.flaky_tests.iter())) }
        }
        @if slowest.len() > 1 {
            details {
                summary { "The slowest tests" }
                ol {
                    @for test in slowest.iter().take(5) {
                        li { (test.name) " " span.facts { (duration(test.duration_seconds)) } }
                    }
                }
            }
        }
    }
}
