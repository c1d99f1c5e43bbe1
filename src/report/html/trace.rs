//! The trace as a table: what was planned, what changed, and what was tested.

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::sheet::message;
use super::verification;
use crate::evidence::{BY_HAND, Proof, TestStatus, Trace, TraceRow};
use crate::order::Order;
use crate::text::count;
use crate::verify::{TaskOutcome, Verification};

const MOST_ROWS: usize = 500;
const MOST_TESTS: usize = 10;

pub(super) fn table(trace: &Trace, found: Option<&Verification>, has_buttons: bool) -> Markup {
    let outcomes = found.iter().flat_map(|found| &found.tasks);
    let outcomes: FxHashMap<usize, &TaskOutcome> = outcomes.map(|outcome| (outcome.task, outcome)).collect();
    let outcome_of = |row: &TraceRow| outcomes.get(&row.task?).copied();
    // In a very long plan, the rows that say something come before the limit.
    let is_shown = |row: &&TraceRow| trace.rows.len() <= MOST_ROWS || row.proof != Proof::Untested || row.is_done;
    let shown: Vec<&TraceRow> = trace.rows.iter().filter(is_shown).take(MOST_ROWS).collect();
    html! {
        p {
            strong { (trace.headline()) "." }
            @if trace.unlinked_tests > 0 {
                " " span.facts { "Not tied to the plan: " (count(trace.unlinked_tests, "test")) "." }
            }
            @if trace.removed_ties > 0 { " " span.facts { "Removed by hand: " (count(trace.removed_ties, "tie")) "." } }
        }
        @for warning in &trace.warnings { div.callout.major { (warning) } }
        table.trace {
            thead { tr {
                th scope="col" { "Planned" }
                @if found.is_some() { th scope="col" { "Changed" } }
                th scope="col" { "Tested" }
            } }
            tbody { @for row in &shown { tr.part[row.parent.is_some()] {
                td {
                    @if let Some(id) = &row.id { span.task-id { (id) } " " } (message(&row.title))
                    @if row.is_done { " " span.facts { "done" } }
                    @if let Some(outcome) = outcome_of(row) { (verification::files(outcome)) }
                    (tests(row, has_buttons))
                }
                @if found.is_some() {
                    td { @if let Some(outcome) = outcome_of(row) { (verification::state(outcome)) } }
                }
                td { (badge(row)) }
            } } }
        }
        @if shown.len() < trace.rows.len() {
            p.facts { "Not shown: " (count(trace.rows.len() - shown.len(), "row")) "." }
        }
    }
}

fn tests(row: &TraceRow, has_buttons: bool) -> Markup {
    let mut tests: Vec<_> = row.tests.iter().zip(&row.reasons).collect();
    tests.order_by_key(|((_, status), _)| std::cmp::Reverse((status.is_failure(), *status != TestStatus::Skipped)));
    html! {
        @if !tests.is_empty() || row.cited.is_some() {
            ul {
                @for ((name, status), reason) in tests.iter().take(MOST_TESTS) {
                    li {
                        (name) ": " (status.label()) " " span.facts { "(" (message(reason)) ")" }
                        @if has_buttons && name != BY_HAND {
                            " " button.text type="button" aria-label={ "Remove the tie to " (name) }
                                data-tie=(serde_json::to_string(&row.link(name)).unwrap_or_default()) { "Remove" }
                        }
                    }
                }
                @if tests.len() > MOST_TESTS { li { "And " (tests.len() - MOST_TESTS) " more." } }
                @if let Some(cited) = row.cited { li { "The criteria that it cites: " (cited.label().to_lowercase()) } }
            }
        }
    }
}

fn badge(row: &TraceRow) -> Markup {
    let tone = match row.proof {
        _ if row.is_done_without_evidence() => "fair",
        Proof::Proven => "good",
        Proof::Failing => "bad",
        Proof::Partly | Proof::Untested => "neutral",
    };
    html! { span class={ "badge " (tone) } { (row.label()) } }
}
