//! The brief, at the top of the Plan view and of the report.

use maud::{Markup, html};

use super::sheet::message;
use crate::brief::{Brief, FileLine, Folder, Line};
use crate::report::brief::{CHECKS, FILES_SHOWN, FOLDERS_SHOWN, LINES_SHOWN, file_counts, most_listed, parts, size};
use crate::review::Review;

/// Past this many entries, a folded list only counts the rest.
const MOST_FOLDED: usize = 300;

/// `says_checks` is false where the verdict stands just above it.
pub(super) fn render(brief: &Brief, review: &Review, says_checks: bool) -> Markup {
    html! {
        div.brief {
            @if says_checks { (super::people::sign_offs(review)) }
            @if let Some((label, goal)) = &brief.goal { p.goal { strong { (label) ": " } (linked(goal)) } }
            @if let Some(status) = &brief.status { p { strong { "It says of itself: " } (linked(status)) } }
            p.facts {
                @if review.plan.tasks.is_empty() { "No tasks" } @else { a href="#order-of-work" { (size(review)) } }
                "."
                @if says_checks { " " (review.checks_made()) }
            }
            dl {
                @for (title, lines) in parts(brief).into_iter().filter(|(title, _)| *title != CHECKS) {
                    (part(title, lines))
                }
                @if !brief.folders.is_empty() {
                    div {
                        dt { "Files" span.facts { (file_counts(brief)) } }
                        dd.tree { (first_few(&brief.folders, FOLDERS_SHOWN, "folder", &folder)) }
                    }
                }
                @if !brief.verification.is_empty() { (part(CHECKS, &brief.verification)) }
            }
        }
    }
}

fn part(title: &str, lines: &[Line]) -> Markup {
    let (listed, others) = lines.split_at(lines.len().min(most_listed(title)));
    html! {
        div {
            dt { (title) @if !others.is_empty() { span.facts { (listed.len()) " of " (lines.len()) } } }
            dd { (first_few(listed, LINES_SHOWN, "", &linked)) }
        }
    }
}

fn linked(line: &Line) -> Markup {
    html! { a href={ "#at-" (line.span.start()) } { (message(&line.text)) } }
}

/// A list of the first `shown` items, with the others folded below it.
pub(super) fn first_few<T>(items: &[T], shown: usize, noun: &str, render: &dyn Fn(&T) -> Markup) -> Markup {
    // A fold for one more would take as much room as showing it.
    let (first, others) = items.split_at(if items.len() <= shown + 1 { items.len() } else { shown });
    html! {
        ul.few { @for item in first { li { (render(item)) } } }
        @if !others.is_empty() {
            details.more {
                summary { (others.len()) " more" @if !noun.is_empty() { " " (noun) "s" } }
                ul.few {
                    @for item in others.iter().take(MOST_FOLDED) { li { (render(item)) } }
                    @if others.len() > MOST_FOLDED { li { "The plan has another " (others.len() - MOST_FOLDED) "." } }
                }
            }
        }
    }
}

fn folder(folder: &Folder) -> Markup {
    html! {
        span.folder { @if folder.path.is_empty() { "./" } @else { (folder.path) } }
        (first_few(&folder.files, FILES_SHOWN, "file", &file))
    }
}

fn file(file: &FileLine) -> Markup {
    html! {
        a class=(file.label()) href={ "#at-" (file.span.start()) } {
            (file.name) @if file.action.is_some() { " " small { (file.label()) } }
        }
    }
}
