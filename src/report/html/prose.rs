//! Markdown as safe HTML: raw HTML becomes text, images become links, and only plain web links stay links.

use std::ops::Range;

use maud::html;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::sheet::{Sheet, checkbox_tag};
use crate::plan::panel;
use crate::reading::Reading;
use crate::source::{FileRole, Span, Text};
use crate::syntax::markdown::{self, Outline, split_checkbox};
use crate::text::{length, strip_prefix_any_case, without_markup};

/// Writes the plan's files, without the written reviews in them.
pub(super) fn write_files(sheet: &mut Sheet<'_>, reading: &Reading, outlines: &[Outline<'_>]) {
    let mut anchors: Vec<(usize, usize)> = reading.plan().tasks.iter().map(|task| task.head.start()).zip(0..).collect();
    anchors.retain(|&(start, _)| outlines.first().is_some_and(|first| start >= first.text.span().start()));
    anchors.reverse();
    for outline in outlines {
        let file = reading.source().file_at(outline.text.span().start());
        let is_a_companion = file.role == FileRole::Companion;
        let mut skipped: Vec<Span> = panel::find(outline).iter().map(|panel| panel.extent).collect();
        let first = outline.blocks.first();
        // The report's own title is the plan's.
        let title = first.filter(|block| {
            !is_a_companion && block.heading_level().is_some() && block.text.span() == reading.plan().head
        });
        let opens_with_heading =
            outline.blocks.get(usize::from(title.is_some())).is_some_and(|block| block.heading_level().is_some());
        let issues = sheet.issues_in(Span::new(file.span.start(), file.span.end() + 1));
        let has_own_heading = is_a_companion || !opens_with_heading || outline.front_matter.is_some();
        if has_own_heading {
            sheet.heading(2, if is_a_companion { &file.name } else { "Overview" });
        }
        if let Some(front_matter) = &outline.front_matter {
            let text = sheet.marked(front_matter.text);
            while let Some((_, task)) = anchors.pop_if(|(start, _)| *start < front_matter.text.span().end()) {
                sheet.push(html! { span.anchor id={ "task-" (task) } {} });
            }
            sheet.push(html! { pre { (text) } });
        }
        skipped.reverse();
        let mut writer = Writer {
            issues,
            skipped,
            title: title.map(|block| block.text.span()),
            ..Writer::new(sheet, &reading.source().text, if is_a_companion { 3 } else { 2 })
        };
        writer.anchors = std::mem::take(&mut anchors);
        // What is said of the whole plan points at its title, and so comes before all else.
        writer.callouts(writer.title.map_or(0, Span::end));
        writer.write(outline);
        anchors = writer.anchors;
    }
}

/// Writes a stretch of the source as Markdown of its own, with headings from `level` down.
pub(super) fn write_part(sheet: &mut Sheet<'_>, source: &str, span: Span, level: usize) {
    let text = Text::verbatim(source, span);
    match markdown::parse(
        source,
        text.part(text.trim_start_matches([' ', '\n']).trim_end().trim_end_matches("\n---")).span(),
    ) {
        Ok(outline) => Writer::new(sheet, source, level).write(&outline),
        Err(_) => sheet.push(html! { pre { (text.as_str()) } }),
    }
}

/// `url`, if following it can neither run anything nor reach into the reader's files.
pub(super) fn safe_url(url: &str) -> Option<&str> {
    ["https://", "http://", "mailto:"].iter().any(|scheme| strip_prefix_any_case(url, scheme).is_some()).then_some(url)
}

struct Writer<'w, 's> {
    sheet: &'w mut Sheet<'s>,
    source: &'w str,
    top_level: usize,
    /// The issues not yet written, as indices into the sheet's.
    issues: Range<usize>,
    /// Where each task starts, with its index, and the stretches to leave out: both last first.
    anchors: Vec<(usize, usize)>,
    skipped: Vec<Span>,
    title: Option<Span>,
    /// The source's levels of the open headings. Written levels follow their number, so that none is skipped.
    headings: Vec<u8>,
    /// What closes each open element.
    closers: Vec<&'static str>,
    /// Text before this offset is already written: a checkbox, a fenced block or the title.
    written_to: usize,
    in_table_head: bool,
    open_links: usize,
}

impl<'w, 's> Writer<'w, 's> {
    fn new(sheet: &'w mut Sheet<'s>, source: &'w str, top_level: usize) -> Self {
        let (anchors, skipped, headings, closers) = Default::default();
        Self {
            sheet,
            source,
            top_level,
            issues: 0..0,
            anchors,
            skipped,
            title: None,
            headings,
            closers,
            written_to: 0,
            in_table_head: false,
            open_links: 0,
        }
    }

    fn write(&mut self, outline: &Outline<'_>) {
        let mut fences = outline.fences.iter().peekable();
        for (event, span) in outline.events() {
            while self.skipped.pop_if(|skipped| skipped.end() <= span.start() && self.closers.is_empty()).is_some() {}
            let is_skipped = |at: usize| self.skipped.last().is_some_and(|skipped| skipped.range().contains(&at));
            let is_title = self.title.is_some_and(|title| span.start() < title.end());
            let is_hidden = is_skipped(span.start()) || is_title;
            let at = if matches!(event, Event::End(_)) { span.end() } else { span.start() + 1 };
            while let Some(fence) = fences.next_if(|fence| fence.span.start() < at) {
                self.written_to = fence.span.end();
                if !is_hidden && !fence.code.is_empty() {
                    self.anchors(fence.span.end());
                    self.sheet.push(self.sheet.code(fence.code.part(fence.code.trim_end()), fence.language));
                }
            }
            if !is_hidden {
                self.event(event, span);
            }
        }
        self.callouts(usize::MAX);
    }

    fn event(&mut self, event: Event<'_>, span: Span) {
        let written = Text::verbatim(self.source, span);
        match event {
            Event::Start(tag) => self.start(tag, written),
            Event::End(tag) => self.end(tag, span),
            _ if span.end() <= self.written_to || matches!(event, Event::Rule) && span.start() < self.written_to => {}
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.anchors(span.end());
                let rest =
                    written.slice(self.written_to.saturating_sub(span.start()).min(written.len())..written.len());
                let text = if *text == *written {
                    self.sheet.marked(rest)
                } else {
                    html! { (self.sheet.targets_in(span)) (self.sheet.traced(span, html! { (&*text) })) }
                };
                self.sheet.push(text);
            }
            Event::Code(code) => {
                self.anchors(span.end());
                let inner = written.find(&*code).map(|at| self.sheet.marked(written.slice(at..at + code.len())));
                let inner = inner.unwrap_or_else(|| self.sheet.traced(span, html! { (&*code) }));
                self.sheet.push(html! { (self.sheet.targets_in(span)) code { (inner) } });
            }
            // Plans put labelled lines one under another, and mean them to stay there.
            Event::SoftBreak
                if self.source[span.end()..].trim_start_matches([' ', '>']).starts_with(['*', '_', '[']) =>
            {
                self.sheet.tags("<br>");
            }
            Event::SoftBreak => self.sheet.tags("\n"),
            Event::HardBreak => self.sheet.tags("<br>"),
            Event::Rule => self.sheet.tags("<hr>"),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, written: Text<'_>) {
        let (open, close) = match tag {
            Tag::Paragraph => ("<p>", "</p>"),
            Tag::Heading { level, .. } => {
                self.headings.retain(|&open| open < level as u8);
                self.headings.push(level as u8);
                let title = written.lines().next().unwrap_or_default().trim_matches(['#', ' ']);
                self.sheet
                    .open_heading(self.heading_level(), &without_markup(&crate::text::shorten(title, length::LINE)));
                if title.is_empty() { ("Untitled", "") } else { ("", "") }
            }
            Tag::BlockQuote(_) => ("<blockquote>", "</blockquote>"),
            Tag::CodeBlock(_) | Tag::HtmlBlock if written.span().start() < self.written_to => ("", ""),
            Tag::CodeBlock(_) | Tag::HtmlBlock => ("<pre>", "</pre>"),
            Tag::List(first) => {
                self.callouts(written.span().start());
                self.sheet.html.push_str(&first.map_or("<ul>".to_owned(), |first| format!(r#"<ol start="{first}">"#)));
                ("", if first.is_some() { "</ol>" } else { "</ul>" })
            }
            Tag::Item => (self.item(written), "</li>"),
            Tag::Table(_) => (r#"<div class="scroll" tabindex="0"><table>"#, "</tbody></table></div>"),
            Tag::TableHead => {
                self.in_table_head = true;
                ("<thead><tr>", "</tr></thead><tbody>")
            }
            Tag::TableRow => ("<tr>", "</tr>"),
            Tag::TableCell if self.in_table_head && !written.trim().is_empty() => (r#"<th scope="col">"#, "</th>"),
            Tag::TableCell => ("<td>", "</td>"),
            Tag::Emphasis => ("<em>", "</em>"),
            Tag::Strong => ("<strong>", "</strong>"),
            Tag::Strikethrough => ("<del>", "</del>"),
            Tag::Link { dest_url, .. } => self.link(&dest_url, written, ""),
            Tag::Image { dest_url, .. } => self.link(&dest_url, written, "Image: "),
            _ => ("", ""),
        };
        self.sheet.tags(open);
        self.closers.push(close);
    }

    fn end(&mut self, tag: TagEnd, span: Span) {
        if matches!(tag, TagEnd::Item | TagEnd::TableCell) {
            self.anchors(span.end());
            self.callouts(span.end());
        }
        let closer = self.closers.pop().unwrap_or_default();
        self.sheet.tags(closer);
        match tag {
            TagEnd::TableHead => self.in_table_head = false,
            TagEnd::Link | TagEnd::Image => self.open_links -= 1,
            TagEnd::Heading(_) => self.sheet.close_heading(self.heading_level()),
            _ => {}
        }
        if matches!(tag, TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock) {
            self.callouts(span.end());
        }
    }

    fn heading_level(&self) -> usize {
        self.top_level + self.headings.len() - 1
    }

    fn item(&mut self, written: Text<'_>) -> &'static str {
        let after_number = written.as_str().trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        let after_marker = after_number.strip_prefix(['-', '*', '+', '.', ')']).unwrap_or(after_number);
        let Some((checkbox, rest)) = split_checkbox(written.part(after_marker.trim_start_matches(' '))) else {
            return "<li>";
        };
        let first_line = written.span().start() + written.find('\n').unwrap_or(written.len());
        self.written_to = rest.span().start().min(first_line);
        self.sheet.tags("<li>");
        checkbox_tag(checkbox)
    }

    fn link(&mut self, url: &str, written: Text<'_>, label: &'static str) -> (&'static str, &'static str) {
        self.open_links += 1;
        let is_inside_a_link = self.open_links > 1;
        if is_inside_a_link {
            return (label, "");
        }
        let Some(url) = safe_url(url) else { return (label, "") };
        let escaped = html! { (url) }.into_string();
        self.sheet.html.push_str(&format!(r#"<a href="{escaped}" rel="noopener noreferrer" target="_blank">"#));
        (if written.starts_with("[]") { "Link" } else { label }, "</a>")
    }

    /// Writes a link target for each task that starts before `offset`.
    fn anchors(&mut self, offset: usize) {
        while let Some((_, task)) = self.anchors.pop_if(|(start, _)| *start < offset) {
            self.sheet.push(html! { span.anchor id={ "task-" (task) } {} });
        }
    }

    /// Writes the issues that start before `offset`.
    fn callouts(&mut self, offset: usize) {
        while !self.issues.is_empty() && self.sheet.issues[self.issues.start].1.span.start() < offset {
            self.sheet.push(self.sheet.callout(self.issues.start));
            self.issues.start += 1;
        }
    }
}
