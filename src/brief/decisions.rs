//! What a plan leaves for its reader to decide.

use super::{Line, passage_at};
use crate::plan::{Plan, Role};
use crate::rules::{self, Context};
use crate::source::{Span, Text};
use crate::text::{Words, start_of};

/// Any other hedge that is only a note leaves a detail to the agent, and nothing to the reader.
const PUT_OFF: &[&str] =
    &["decide later", "to be discussed", "not yet decided", "undecided", "not sure", "if time", "time permitting"];

pub(super) fn find(cx: &Context<'_>, captions: &[Text<'_>]) -> Vec<Line> {
    let points = rules::open_points(cx).into_iter().filter_map(|span| quoted(cx.plan, span));
    let mut lines: Vec<Line> = points.filter(|line| is_for_the_reader(cx.plan, line)).collect();
    for (span, is_only_a_note) in rules::hedges(cx) {
        lines.extend(Line::around(cx.plan, span).filter(|line| !is_only_a_note || Words::new(&line.text).has(PUT_OFF)));
    }
    lines.extend(put_to_the_reader(cx.plan, captions));
    lines
}

/// A question in passing is mostly one that the work is to answer. A listed one may have its answer after it.
fn is_for_the_reader(plan: &Plan<'_>, line: &Line) -> bool {
    let is_listed = passage_at(plan, line.span).is_some_and(|passage| passage.role == Role::Question);
    match line.text.rsplit_once('?') {
        Some((_, after)) if Words::new(after).has(&["^yes", "^no"]) => false,
        Some((question, _)) => is_listed || Words::new(question).has(&["should", "shall", "we", "you"]),
        None => !line.text.contains(": 0 "),
    }
}

/// A question is quoted as the rule found it, and a word such as "TBD" with its sentence.
fn quoted(plan: &Plan<'_>, span: Span) -> Option<Line> {
    let sentence = Line::around(plan, span)?;
    if sentence.span.end() >= span.end() {
        return Some(sentence);
    }
    let text = passage_at(plan, span)?.text;
    Some(Line::of_prose(text.slice(text.offset_of(span.start())..text.offset_of(span.end()))))
}

/// What stands under a heading such as "User Review Required".
fn put_to_the_reader(plan: &Plan<'_>, captions: &[Text<'_>]) -> Vec<Line> {
    const HEADINGS: &[&str] = &[
        "review required", "decision needed", "decisions needed", "decision required", "decisions required",
        "needs decision", "to decide", "to confirm", "needs your", "for your review", "pending decision*",
    ];
    const SHORTEST: usize = 20;
    let mut lines = Vec::new();
    for (index, caption) in captions.iter().enumerate() {
        if !Words::new(&start_of(caption, 80).replace('_', " ")).has(HEADINGS) {
            continue;
        }
        let end = captions.get(index + 1).map_or(usize::MAX, |next| next.span().start());
        let first = plan.passages.partition_point(|passage| passage.text.span().start() < caption.span().end());
        let under_it = plan.passages[first..].iter().take_while(|passage| passage.text.span().start() < end);
        for passage in under_it.filter(|passage| !passage.is_code) {
            // `> [!IMPORTANT]`
            let alert = passage.text.as_str().strip_prefix("[!").and_then(|rest| rest.split_once(']'));
            let text = passage
                .text
                .part(alert.map_or(passage.text.as_str(), |(_, rest)| rest.trim_start_matches(['\n', '>', ' '])));
            if text.len() >= SHORTEST && !Words::new(start_of(&text, 40)).has(&["^none", "^no"]) {
                lines.push(Line::of_prose(text));
            }
        }
    }
    lines
}
