//! The plan against the change. It serves the report and the page.

use maud::{Markup, html};

use super::sheet::{message, severity_chip};
use super::{opinions, text_changes};
use crate::review::Issue;
use crate::text::count;
use crate::verify::{FileState, TaskOutcome, TaskState, Verification};

const MOST_ROWS: usize = 500;

/// For a host page that has the report's style sheets. Headings are `h3`.
pub fn verification_fragment(found: &Verification) -> String {
    render(found, &found.tasks)
}

/// `tasks` are those that get a row here, and not in a trace.
pub(super) fn render(found: &Verification, tasks: &[TaskOutcome]) -> String {
    let more = |all: usize| html! { @if all > MOST_ROWS { p.facts { "Not shown: " (all - MOST_ROWS) " more." } } };
    let markup = html! {
        h3 { "The change" }
        p { strong { (found.headline) "." } " " (found.tally()) " " span.facts { (found.caveat()) } }
        @for each in found.issues.iter().chain(&found.notes).take(MOST_ROWS) { (issue(each)) }
        (more(found.issues.len() + found.notes.len()))
        @for ignored in found.ignored.iter().take(MOST_ROWS) {
            p.facts { "Ignored: " (message(&ignored.issue.issue)) " Reason: " (ignored.reason) }
        }
        @for setting in &found.settings_applied { p.facts { "Setting: " (setting) } }
        @for concern in &found.unplaced { (opinions::loose("Unplaced", concern)) }
        @if !tasks.is_empty() {
            table.trace {
                thead { tr { th scope="col" { "Task, and its files" } th scope="col" { "State" } } }
                tbody { @for task in tasks.iter().take(MOST_ROWS) { (row(task)) } }
            }
            (more(tasks.len()))
        }
        @if !found.other_files.is_empty() {
            details {
                summary { (count(found.other_files.len(), "other changed file")) }
                ul { @for file in found.other_files.iter().take(MOST_ROWS) {
                    li { (file.path) " " span.facts { (message(file.reason.as_deref().unwrap_or("unplanned"))) } }
                } }
                (more(found.other_files.len()))
            }
        }
        @if let Some(passages) = &found.since_sign_off {
            h3 { "The plan since it was signed off" }
            @for passage in passages.iter().take(MOST_ROWS) { (text_changes::plain_passage(passage)) }
            (more(passages.len()))
        }
    };
    markup.into_string()
}

fn issue(issue: &Issue) -> Markup {
    html! {
        div class={ "issue " (issue.severity.as_str()) } {
            p.issue-head { (severity_chip(issue)) code { (issue.rule) } span { (issue.place()) } }
            @if let Some(opinion) = &issue.opinion { p.model-label { (opinion.label()) } }
            p.issue-text { (message(&issue.issue)) }
            p.advice { (message(&issue.suggestion)) }
        }
    }
}

fn row(task: &TaskOutcome) -> Markup {
    html! {
        tr {
            td { @if let Some(id) = &task.id { span.task-id { (id) } " " } (task.title) (files(task)) }
            td { (state(task)) }
        }
    }
}

pub(super) fn files(task: &TaskOutcome) -> Markup {
    const MOST_FILES: usize = 20;
    html! {
        @if !task.files.is_empty() {
            ul {
                @for file in task.files.iter().take(MOST_FILES) {
                    li { (file.path) ": " @match file.state {
                        FileState::Untouched => strong { "untouched" },
                        state => (state.as_str()),
                    } }
                }
                @if task.files.len() > MOST_FILES { li { "And " (task.files.len() - MOST_FILES) " more." } }
            }
        }
    }
}

pub(super) fn state(task: &TaskOutcome) -> Markup {
    let tone = match task.state {
        TaskState::Changed => "good",
        TaskState::PartlyChanged => "fair",
        TaskState::Unchanged => "bad",
        _ => "neutral",
    };
    html! { span class={ "badge " (tone) } { (task.state.label()) } }
}
