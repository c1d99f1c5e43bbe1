//! The HTML being written, its table of contents, and the marks that show issues where they occur.

use maud::{Markup, html};

use crate::order::Order;
use crate::review::{Issue, Review};
use crate::source::{Span, Text};
use crate::syntax::markdown::Checkbox;
use crate::text::code_spans;

pub(super) struct Sheet<'a> {
    pub review: &'a Review,
    pub html: String,
    /// The id and the text of each `h2`.
    pub contents: Vec<(String, String)>,
    /// The issues and notes in document order, each with its number in the appendix.
    pub issues: Vec<(usize, &'a Issue)>,
    has_appendix: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(review: &'a Review, has_appendix: bool) -> Self {
        let mut issues: Vec<(usize, &Issue)> = (1..).zip(review.issues.iter().chain(&review.notes)).collect();
        issues.order_by_key(|(_, issue)| issue.span.start());
        Self { review, html: String::new(), contents: Vec::new(), issues, has_appendix }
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
            let title = crate::text::shorten(title, LONGEST_TITLE);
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

    /// `text`, with the stretches that issues point at marked.
    pub fn marked(&self, text: Text<'_>) -> Markup {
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
                pieces.push((&text.as_str()[written..start], issue.severity, &text.as_str()[start..end]));
                written = end;
            }
        }
        html! {
            @for (plain, severity, marked) in pieces { (plain) mark class=(severity.as_str()) { (marked) } }
            (text[written..])
        }
    }

    /// The issue at `index` in [`Sheet::issues`], as a remark beside the text.
    pub fn callout(&self, index: usize) -> Markup {
        let (number, issue) = self.issues[index];
        html! {
            div class={ "callout " (issue.severity.as_str()) } {
                (severity_chip(issue)) " " (message(&issue.labelled())) " " span.advice { (message(&issue.suggestion)) }
                @if self.has_appendix { " " a href={ "#issue-" (number) } { (issue.rule) } }
            }
        }
    }

    /// The indices in [`Sheet::issues`] of those that start inside `span`.
    pub fn issues_in(&self, span: Span) -> std::ops::Range<usize> {
        let before = |offset: usize| self.issues.partition_point(|(_, issue)| issue.span.start() < offset);
        before(span.start())..before(span.end())
    }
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
