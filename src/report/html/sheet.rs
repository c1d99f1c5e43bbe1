//! The HTML being written, its table of contents, and the marks that show issues where they occur.

use std::cell::Cell;

use maud::{Markup, html};

use super::people;
use crate::order::Order;
use crate::review::{Issue, Review};
use crate::source::{FileRole, Source, Span, Text};
use crate::syntax::markdown::Checkbox;
use crate::text::{code_spans, length, shorten};

/// What a sheet is for.
#[derive(Clone, Copy)]
pub(super) enum Setting<'a> {
    Report,
    Embed,
    /// Where words can be selected and commented on, by someone called `reader`.
    Page {
        source: &'a Source,
        reader: &'a str,
    },
}

pub(super) struct Sheet<'a> {
    pub review: &'a Review,
    pub html: String,
    /// The id and the text of each `h2`.
    pub contents: Vec<(String, String)>,
    /// The issues and notes in document order, each with its number in the appendix.
    pub issues: Vec<(usize, &'a Issue)>,
    pub setting: Setting<'a>,
    /// The places that the brief links to, in order, each with whether its target has been written.
    targets: Vec<(Span, Cell<bool>)>,
}

impl<'a> Sheet<'a> {
    pub fn new(review: &'a Review, setting: Setting<'a>) -> Self {
        let mut issues: Vec<(usize, &Issue)> = (1..).zip(review.issues.iter().chain(&review.notes)).collect();
        issues.order_by_key(|(_, issue)| issue.span.start());
        Self { review, html: String::new(), contents: Vec::new(), issues, setting, targets: Vec::new() }
    }

    pub fn link_to(&mut self, places: Vec<Span>) {
        self.targets = places.into_iter().map(|place| (place, Cell::new(false))).collect();
    }

    /// The targets of the links to the places that start in `span`, or shortly before it in marks that are not shown.
    pub fn targets_in(&self, span: Span) -> Markup {
        const MOST_MARKS: usize = 16;
        let before = |offset: usize| self.targets.partition_point(|(place, _)| place.start() < offset);
        let near = &self.targets[before(span.start().saturating_sub(MOST_MARKS))..before(span.end())];
        let due = near.iter().filter(|(place, is_written)| place.end() > span.start() && !is_written.replace(true));
        html! { @for (place, _) in due { span.anchor id={ "at-" (place.start()) } {} } }
    }

    /// `shown`, which stands for `span`. On the page it says where that is, so that a selection can be traced.
    pub fn traced(&self, span: Span, shown: Markup) -> Markup {
        match self.setting {
            Setting::Page { source, .. } => traced(source, span, shown),
            Setting::Report | Setting::Embed => shown,
        }
    }

    pub fn push(&mut self, markup: Markup) {
        self.html.push_str(&markup.into_string());
    }

    /// Writes tags. The `'static` keeps plan text out.
    pub fn tags(&mut self, tags: &'static str) {
        self.html.push_str(tags);
    }

    /// Opens a heading, and lists it in the contents if it is an `h2`.
    pub fn open_heading(&mut self, level: usize, title: &str) {
        const LONGEST_TITLE: usize = 70;
        if level == 2 {
            let id = format!("part-{}", self.contents.len() + 1);
            self.html.push_str(&format!(r#"<h2 id="{id}">"#));
            let title = shorten(title, LONGEST_TITLE);
            self.contents.push((id, if title.is_empty() { "Untitled".to_owned() } else { title }));
        } else {
            self.html.push_str(&format!("<h{}>", level.min(6)));
        }
    }

    pub fn close_heading(&mut self, level: usize) {
        self.html.push_str(&format!("</h{}>", level.min(6)));
    }

    pub fn heading(&mut self, level: usize, title: &str) {
        self.open_heading(level, title);
        self.push(html! { @if title.is_empty() { "Untitled" } @else { (title) } });
        self.close_heading(level);
    }

    /// `text`, with the stretches that issues and comments point at marked.
    pub fn marked(&self, text: Text<'_>) -> Markup {
        html! {
            (self.targets_in(text.span()))
            @if matches!(self.setting, Setting::Page { .. }) {
                @for stretch in text.between_escapes() { (self.traced(stretch.span(), self.with_marks(stretch))) }
            } @else {
                (self.with_marks(text))
            }
        }
    }

    fn with_marks(&self, text: Text<'_>) -> Markup {
        let span = text.span();
        let after = self.issues.partition_point(|(_, issue)| issue.span.start() < span.start());
        // A mark can start in the piece before, where code or emphasis cut the text.
        let near = &self.issues[after.saturating_sub(1)..];
        let near = &near[..near.partition_point(|(_, issue)| issue.span.start() < span.end())];
        let mut pieces = Vec::new();
        let mut written = 0;
        for (index, (_, issue)) in near.iter().enumerate() {
            // A mark on a whole title gives way to one on a word in it.
            let next = near.get(index + 1).map(|(_, next)| next.span);
            if next.is_some_and(|next| issue.span.contains(next) && issue.span != next) {
                continue;
            }
            let (start, end) = (text.offset_of(issue.span.start()).max(written), text.offset_of(issue.span.end()));
            if start < end {
                let tone = if issue.comment.is_some() { "commented" } else { issue.severity.as_str() };
                pieces.push((&text.as_str()[written..start], tone, &text.as_str()[start..end]));
                written = end;
            }
        }
        html! {
            @for (plain, tone, marked) in pieces { (plain) mark class=(tone) { (marked) } }
            (text[written..])
        }
    }

    /// The issue at `index` in [`Sheet::issues`], as a remark beside the text.
    pub fn callout(&self, index: usize) -> Markup {
        let (number, issue) = self.issues[index];
        if let Some(comment) = issue.comment.as_ref().and_then(|id| self.review.comment(id)) {
            let reader = if let Setting::Page { reader, .. } = self.setting { Some(reader) } else { None };
            return people::comment(comment, reader, false);
        }
        html! {
            div class={ "callout " (issue.severity.as_str()) } {
                (severity_chip(issue)) " " (message(&issue.labelled())) " " span.advice { (message(&issue.suggestion)) }
                @if let Some(label) = issue.standing.label() { " " span.badge.neutral { (label) } }
                @if matches!(self.setting, Setting::Report) { " " a href={ "#issue-" (number) } { (issue.rule) } }
            }
        }
    }

    /// A block of code. A long one is folded, unless an issue or a comment is in it.
    pub fn code(&self, code: Text<'_>, language: &str) -> Markup {
        const MOST_LINES_OPEN: usize = 12;
        let lines = code.lines().count();
        let block = html! { pre { code { (self.marked(code)) } } };
        if lines <= MOST_LINES_OPEN {
            return block;
        }
        let first_line = code.lines().map(str::trim).find(|line| line.contains(char::is_alphanumeric));
        html! {
            details.code open[!self.issues_in(code.span()).is_empty()] {
                summary {
                    (lines) " lines" @if !language.is_empty() { " of " (shorten(language, length::SUBJECT)) }
                    " " code { (shorten(first_line.unwrap_or_default(), length::SHORT_NAME)) }
                }
                (block)
            }
        }
    }

    /// The indices in [`Sheet::issues`] of those that start inside `span`.
    pub fn issues_in(&self, span: Span) -> std::ops::Range<usize> {
        let before = |offset: usize| self.issues.partition_point(|(_, issue)| issue.span.start() < offset);
        before(span.start())..before(span.end())
    }
}

/// `shown`, which says that it stands for `span`, in the offsets that the editor counts.
pub(super) fn traced(source: &Source, span: Span, shown: Markup) -> Markup {
    let file = source.file_at(span.start());
    let (from, to) = (source.position(span.start()).utf16, source.position(span.end()).utf16);
    let companion = (file.role != FileRole::Plan).then_some(&file.name);
    html! { span data-from=(from) data-to=(to) data-file=[companion] { (shown) } }
}

pub(super) fn severity_chip(issue: &Issue) -> Markup {
    let name = issue.given_severity.as_deref().filter(|given| !given.is_empty()).unwrap_or(issue.severity.as_str());
    html! { span class={ "severity " (issue.severity.as_str()) } { (name) } }
}

pub(super) fn message(text: &str) -> Markup {
    html! { @for (piece, is_code) in code_spans(text) { @if is_code { code { (piece) } } @else { (piece) } } }
}

pub(super) fn checkbox_tag(checkbox: Checkbox) -> &'static str {
    match (checkbox.checked, checkbox.starred) {
        (true, _) => r#"<span class="box ticked" role="img" aria-label="Done"></span>"#,
        (false, true) => r#"<span class="box optional" role="img" aria-label="Optional"></span>"#,
        (false, false) => r#"<span class="box" role="img" aria-label="To do"></span>"#,
    }
}
