//! Where a plan's prose points to its own tasks, steps, phases and sections.

use crate::plan::Role;
use crate::rules::support::{Context, Hit, Phrases};
use crate::source::Text;

pub(super) static WORDS: Phrases =
    Phrases::new(&["task", "tasks", "step", "steps", "phase", "phases", "section", "user story"]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cited {
    Task,
    Step,
    Phase,
    Section,
    Story,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Citation<'a> {
    pub kind: Cited,
    pub id: Text<'a>,
    /// The first of `Tasks 3-7`, if this is the last.
    pub range_start: Option<Text<'a>>,
    /// The word before the id, or else the id.
    pub hit: Hit<'a>,
}

pub(super) fn find<'a>(cx: &Context<'a>) -> Vec<Citation<'a>> {
    let mut citations = Vec::new();
    for &hit in cx.hits(&WORDS) {
        // Most of these words have no number after them, which this tells at once.
        let rest = &hit.passage.text.as_str()[hit.end..];
        if !matches!(rest.as_bytes(), [b' ', b'0'..=b'9', ..]) || !hit.is_prose() {
            continue;
        }
        let kind = match hit.text().to_ascii_lowercase().trim_end_matches('s') {
            "task" => Cited::Task,
            "step" => Cited::Step,
            "phase" => Cited::Phase,
            "section" => Cited::Section,
            _ => Cited::Story,
        };
        add_numbers(&mut citations, kind, hit, &rest[1..]);
    }
    let has_coded_ids = cx
        .plan
        .tasks
        .first()
        .and_then(|task| task.id.as_deref())
        .is_some_and(|id| coded(id) == Some((Cited::Task, id)));
    if has_coded_ids {
        add_codes(&mut citations, cx);
    }
    citations
}

/// `3`, and after a plural `3, 4 and 6` or `3-7`.
fn add_numbers<'a>(citations: &mut Vec<Citation<'a>>, kind: Cited, hit: Hit<'a>, mut rest: &'a str) {
    const MOST: usize = 50;
    let mut range_start = None;
    for _ in 0..MOST {
        let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'.').count();
        let number = rest[..length].trim_end_matches('.');
        if !number.starts_with(|c: char| c.is_ascii_digit()) {
            return;
        }
        let id = hit.passage.text.part(number);
        citations.push(Citation { kind, id, range_start, hit });
        let after = &rest[number.len()..];
        let in_range = ["-", "–", " through "].iter().find_map(|sign| after.strip_prefix(sign));
        let in_list = [", and ", ", ", " and ", " & ", "/", " + "].iter().find_map(|sign| after.strip_prefix(sign));
        let Some(next) = in_range.or(in_list.filter(|_| hit.text().ends_with('s') && range_start.is_none())) else {
            return;
        };
        (range_start, rest) = (in_range.map(|_| id), next);
    }
}

/// `T014` and `US2`, as Spec Kit has them.
fn coded(word: &str) -> Option<(Cited, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    match (word.strip_prefix('T'), word.strip_prefix("US")) {
        (Some(number), _) if digits(number) == 3 && number.len() <= 4 => Some((Cited::Task, word)),
        (_, Some(number)) if digits(number) == number.len() && !number.is_empty() => Some((Cited::Story, number)),
        _ => None,
    }
}

fn add_codes<'a>(citations: &mut Vec<Citation<'a>>, cx: &Context<'a>) {
    for (index, passage) in cx.plan.passages.iter().enumerate() {
        if passage.is_code || passage.role == Role::Meta && passage.task.is_some() {
            continue;
        }
        let text = passage.text.as_str();
        for start in memchr::memchr2_iter(b'T', b'U', text.as_bytes()) {
            let word =
                &text[start..start + text.bytes().skip(start).take(6).take_while(u8::is_ascii_alphanumeric).count()];
            if let Some((kind, id)) = coded(word).filter(|_| !text[..start].ends_with(char::is_alphanumeric)) {
                let hit = Hit { passage, index, start, end: start + word.len() };
                let earlier = citations.last().filter(|last| last.hit.index == index && last.hit.end + 1 == start);
                let range_start = earlier.filter(|_| text[..start].ends_with('-')).map(|first| first.id);
                citations.push(Citation { kind, id: passage.text.part(id), range_start, hit });
            }
        }
    }
    crate::order::Order::order_by_key(citations.as_mut_slice(), |citation| citation.id.span().start());
}
