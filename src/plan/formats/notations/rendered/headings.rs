//! Which lines of rendered text were headings, and which of them stood under which.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{Kind, Line};
use crate::plan::Role;
use crate::plan::formats::ids::{self, PIECE_WORDS, STEP_WORDS, TASK_WORDS};
use crate::plan::formats::markdown::sections::Caption;
use crate::text::{paths_in, word_count};

#[derive(Debug)]
struct Heading<'a> {
    line: usize,
    words: &'a str,
    rank: Rank,
    /// Whether the next of its series comes later.
    is_continued: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Rank {
    /// One of a numbered series, such as `task` or `9.9`, and whether it is the first.
    Series(String, bool),
    /// A name that we know, and whether what follows it is more likely part of it than a section of its own.
    Section {
        takes_subsections: bool,
    },
    Other,
}

pub(super) fn find(lines: &mut [Line<'_>]) {
    // A web page may give no blank lines at all.
    let is_dense = lines.iter().skip(1).filter(|line| line.is_after_a_blank).count() * 8 < lines.len();
    let numbered = numbered_headings(lines);
    let mut headings: Vec<Heading<'_>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let follows_a_heading = headings.last().is_some_and(|heading| heading.line + 1 == index);
        let stands_apart = line.is_after_a_blank || follows_a_heading;
        let rank = match line.kind {
            Kind::Numbered if numbered.contains(&index) => series_of(line),
            Kind::Plain if line.indent <= 1 && (stands_apart || is_dense || continues_a_series(line, &headings)) => {
                rank_of(line, lines.get(index + 1))
            }
            _ => None,
        };
        let is_certain_enough = |rank: &Rank| *rank != Rank::Other || line.is_after_a_blank;
        if let Some(rank) = rank.filter(is_certain_enough) {
            headings.push(Heading { line: index, words: line.text.as_str(), rank, is_continued: false });
        }
    }
    mark_continued(&mut headings);
    for (heading, level) in headings.iter().zip(levels(&headings)) {
        lines[heading.line].kind = Kind::Heading(level);
    }
}

/// "Step 2: …" needs no blank line before it, once "Step 1: …" was a heading.
fn continues_a_series(line: &Line<'_>, headings: &[Heading<'_>]) -> bool {
    let Some(Heading { rank: Rank::Series(series, _), .. }) = headings.last() else { return false };
    matches!(series_of(line), Some(Rank::Series(own, false)) if own == *series)
}

/// `2. Setup` heads a section if it and its fellows are followed by more than their own indented lines.
fn numbered_headings(lines: &[Line<'_>]) -> FxHashSet<usize> {
    const MOST_WORDS: usize = 14;
    let outer: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].indent == 0).collect();
    let mut headings = FxHashSet::default();
    for (position, &index) in outer.iter().enumerate() {
        let line = &lines[index];
        if line.kind != Kind::Numbered || !line.is_after_a_blank {
            continue;
        }
        let number = number_of(line);
        let before = position.checked_sub(1).map(|before| outer[before]);
        let is_in_a_list = before.is_some_and(|before| {
            lines[before].kind == Kind::Numbered
                && number_of(&lines[before]) + 1 == number
                && !headings.contains(&before)
        });
        let next = outer.get(position + 1).map(|&next| &lines[next]);
        let has_a_body = next.is_some_and(|next| next.kind != Kind::Numbered || number_of(next) != number + 1);
        let is_short = word_count(&line.text) <= MOST_WORDS && !line.text.ends_with(['.', ':', '。']);
        if has_a_body && is_short && !is_in_a_list && next.is_none_or(|next| next.kind != Kind::Wrapped) {
            headings.insert(index);
        }
    }
    headings
}

fn number_of(line: &Line<'_>) -> usize {
    line.text.split(['.', ')']).next().and_then(|digits| digits.parse().ok()).unwrap_or(0)
}

fn rank_of(line: &Line<'_>, next: Option<&Line<'_>>) -> Option<Rank> {
    const LONGEST_IN_A_SERIES: usize = 200;
    const MOST_WORDS: usize = 10;
    const MOST_WORDS_OF_A_SECTION: usize = 5;
    let text = line.text.as_str();
    if text.len() > LONGEST_IN_A_SERIES {
        return None;
    }
    if let Some(Rank::Series(series, is_first)) = series_of(line) {
        let is_of_the_series = |next: &Line<'_>| matches!(series_of(next), Some(Rank::Series(own, _)) if own == series);
        // Such lines one under another are a list.
        let is_listed = next.is_some_and(|next| !next.is_after_a_blank && is_of_the_series(next));
        return (!is_listed).then_some(Rank::Series(series, is_first));
    }
    let is_a_sentence = text.ends_with(['.', ',', ';', ':', '：', '。', '!']) || next?.kind == Kind::Wrapped;
    let label = text.split_once([':', '：']).map(|(label, _)| Caption::new(label));
    let is_a_field = label.is_some_and(|label| !label.is_work && (label.role.is_some() || label.is_dependencies));
    let is_a_path = paths_in(text).next().is_some_and(|path| text.starts_with(path));
    if is_a_sentence
        || is_a_field
        || word_count(text) > MOST_WORDS
        || text.starts_with(char::is_lowercase) && !is_a_path
    {
        return None;
    }
    let caption = Caption::new(text);
    let is_an_order = crate::text::starts_with_a_verb(text) && word_count(text) > 2;
    let is_known = caption.role.is_some() || caption.is_dependencies;
    if is_known && !is_an_order && !is_a_path && word_count(caption.name.as_str()) <= MOST_WORDS_OF_A_SECTION {
        let is_introductory = matches!(caption.role, Some(Role::Goal | Role::Background | Role::Meta));
        return Some(Rank::Section { takes_subsections: !is_introductory && caption.role.is_some() });
    }
    Some(Rank::Other)
}

fn series_of(line: &Line<'_>) -> Option<Rank> {
    let series = |name: &str, id: &str| Some(Rank::Series(name.to_lowercase(), matches!(id, "0" | "1" | "A")));
    if let Some(label) = Caption::new(&line.text).name.phase_label() {
        let is_a_sentence = line.text.ends_with('.') && !line.text.contains(':');
        return series(first_word(&line.text), label).filter(|_| !is_a_sentence);
    }
    let worded = [TASK_WORDS, STEP_WORDS, PIECE_WORDS].iter().find_map(|words| ids::split_worded_id(line.text, words));
    if let Some(worded) = worded.or_else(|| ids::split_any_worded_id(line.text)) {
        let is_a_sentence = !worded.is_set_apart && worded.rest.starts_with(char::is_lowercase);
        let depth = ".".repeat(worded.id.matches('.').count());
        return series(&format!("{}{depth}", first_word(&line.text)), &worded.id).filter(|_| !is_a_sentence);
    }
    let numbered = ids::split_id(line.text).filter(|numbered| !numbered.rest.is_empty())?;
    let id = numbered.id.as_str();
    if ids::is_number(id) && (id.contains('.') || line.kind == Kind::Numbered) {
        return series(&"9.".repeat(id.split('.').count()), id.rsplit('.').next().unwrap_or(id));
    }
    series(first_word(id), id).filter(|_| numbered.is_set_apart && ids::is_code(id) && !line.text.ends_with('.'))
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default()
}

fn mark_continued(headings: &mut [Heading<'_>]) {
    let mut goes_on: FxHashMap<String, bool> = FxHashMap::default();
    for heading in headings.iter_mut().rev() {
        if let Rank::Series(series, is_first) = &heading.rank {
            heading.is_continued = goes_on.insert(series.clone(), !is_first).unwrap_or(false);
        }
    }
}

fn levels(headings: &[Heading<'_>]) -> Vec<u8> {
    const DEEPEST: usize = 4;
    let mut levels = Vec::with_capacity(headings.len());
    let mut open: Vec<&Heading<'_>> = Vec::new();
    // The names that were met inside a series. The last of the series has them too.
    let mut inner_names: FxHashSet<&str> = FxHashSet::default();
    for heading in headings {
        let is_the_title = heading.line == 0 && !heading.is_continued && word_count(heading.words) > 1;
        if is_the_title {
            levels.push(1);
            continue;
        }
        open.truncate(depth_of(heading, &open, inner_names.contains(heading.words)).min(DEEPEST));
        if open.iter().any(|outer| outer.is_continued) {
            inner_names.insert(heading.words);
        }
        levels.push(open.len() as u8 + 2);
        open.push(heading);
    }
    levels
}

/// How many of the `open` headings stand above `heading`.
fn depth_of(heading: &Heading<'_>, open: &[&Heading<'_>], was_seen_inside: bool) -> usize {
    let below_last =
        |holds: &dyn Fn(&Heading<'_>) -> bool| open.iter().rposition(|outer| holds(outer)).map(|at| at + 1);
    let is_in_a_series = |outer: &Heading<'_>| matches!(outer.rank, Rank::Series(..));
    let is_work = |outer: &Heading<'_>| Caption::new(outer.words).is_work;
    if let Rank::Series(series, _) = &heading.rank
        && let Some(below) = below_last(&|outer| matches!(&outer.rank, Rank::Series(own, _) if own == series))
    {
        return below - 1;
    }
    // A heading with nothing under it would be no use, unless the next one is part of it.
    if open.last().is_some_and(|last| last.line + 1 == heading.line) {
        return open.len();
    }
    let depth = match &heading.rank {
        Rank::Series(series, _) if series.starts_with('9') => {
            below_last(&|outer| is_in_a_series(outer) || outer.rank == Rank::Section { takes_subsections: true })
        }
        Rank::Series(..) => below_last(&|outer| is_in_a_series(outer) || is_work(outer)),
        Rank::Section { .. } if was_seen_inside => below_last(&is_in_a_series),
        Rank::Section { .. } => below_last(&|outer| outer.is_continued),
        Rank::Other => {
            let has_a_fellow = open.last().is_some_and(|last| last.rank == Rank::Other);
            let beside_its_fellow = has_a_fellow.then(|| open.len() - 1);
            beside_its_fellow.or_else(|| below_last(&|outer| is_in_a_series(outer) || is_work(outer)))
        }
    };
    depth.unwrap_or(0)
}
