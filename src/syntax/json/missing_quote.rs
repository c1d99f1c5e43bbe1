//! Finds the place of a missing quote by trying each one.
//!
//! One missing quote turns every string after it on its line inside out, so the parser's own repairs are seldom right
//! there. A repair is offered only if exactly one place makes the line sound.

use crate::source::Span;
use crate::syntax::{Flaw, FlawKind};

/// Each place costs a pass over the line, so a longer line gets no repair.
const LONGEST_LINE: usize = 2000;
/// Each place that looks right costs a parse of the whole text.
const MOST_PARSES: usize = 6;

/// Corrects `flaws`, if the text is damaged and has a line with an odd number of quotes.
pub(super) fn correct(source: &str, region: Span, is_cut_short: bool, flaws: &mut Vec<Flaw>) {
    if first_damage(flaws).is_none() {
        return;
    }
    let Some(line) = first_odd_line(source, region) else { return };
    let is_on_line = |flaw: &Flaw| line.contains(Span::empty(flaw.span.start()));

    let places = places_that_mend(source, region, line);
    // Such as a line break or a quote inside a string, which the parser's repair does explain.
    let has_other_cause = !is_cut_short
        && places.as_ref().is_some_and(Vec::is_empty)
        && flaws.iter().filter(|flaw| flaw.kind == FlawKind::MalformedJson && is_on_line(flaw)).count() == 1;
    if has_other_cause {
        return;
    }
    // Whatever the parser made of the rest may follow from this one mistake.
    for flaw in flaws.iter_mut() {
        flaw.repair = None;
    }
    if let Some(&[place]) = places.as_deref() {
        let is_the_only_one = first_odd_line(source, Span::new(line.end(), region.end())).is_none();
        let is_explained =
            |flaw: &Flaw| flaw.kind == FlawKind::MalformedJson && (is_the_only_one || flaw.span.start() < line.start());
        flaws.retain(|flaw| !is_on_line(flaw) && !is_explained(flaw));
        flaws.push(missing_at(source, line, place));
    }
}

fn first_damage(flaws: &[Flaw]) -> Option<usize> {
    flaws.iter().filter(|flaw| flaw.kind == FlawKind::MalformedJson).map(|flaw| flaw.span.start()).min()
}

fn first_odd_line(source: &str, region: Span) -> Option<Span> {
    let mut start = region.start();
    for line in source[region.range()].split('\n') {
        if count_quotes(line) % 2 == 1 {
            return Some(Span::new(start, start + line.len()));
        }
        start += line.len() + 1;
    }
    None
}

fn count_quotes(line: &str) -> usize {
    between_quotes(line).count() - 1
}

/// The pieces of `line` between its unescaped quotes: outside a string and inside one, in turn.
fn between_quotes(line: &str) -> impl Iterator<Item = &str> {
    let mut is_escaped = false;
    line.split(move |c: char| {
        let is_quote = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_quote
    })
}

/// The offsets at which a quote makes `line` sound. `None` if there are too many to try.
fn places_that_mend(source: &str, region: Span, line: Span) -> Option<Vec<usize>> {
    let text = &source[line.range()];
    if text.len() > LONGEST_LINE {
        return None;
    }
    let offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let plausible: Vec<usize> = offsets.filter(|&at| is_plausible(text, at)).map(|at| line.start() + at).collect();
    if plausible.len() > MOST_PARSES {
        return None;
    }
    // A quote before the first bracket would make a string of the whole plan.
    let is_inside = |place: usize| place > region.start();
    Some(plausible.into_iter().filter(|&place| is_inside(place) && mends(source, region, line, place)).collect())
}

/// Whether a quote at `at` would stand at the edge of a string's words, and leave only JSON outside the strings.
fn is_plausible(line: &str, at: usize) -> bool {
    let (before, after) = line.split_at(at);
    let opens = count_quotes(before).is_multiple_of(2);
    let is_beside_space = if opens { after.starts_with([' ', '\t']) } else { before.ends_with([' ', '\t']) };
    // Of two quotes side by side, either may be the new one.
    if is_beside_space || before.ends_with('"') {
        return false;
    }
    let mended = format!("{before}\"{after}");
    let pieces: Vec<&str> = between_quotes(&mended).collect();
    let is_json = |(index, outside): (usize, &&str)| {
        let words = outside.split(|c: char| c.is_whitespace() || "{}[],:".contains(c));
        let is_value = |word: &str| matches!(word, "" | "true" | "false" | "null") || super::is_number(word);
        let joins_two_strings = index > 0 && index + 1 < pieces.len();
        words.into_iter().all(is_value) && (!joins_two_strings || outside.contains([',', ':']))
    };
    pieces.iter().enumerate().step_by(2).all(is_json)
}

/// Whether, with a quote at `place`, the text is sound up to the end of `line`.
fn mends(source: &str, region: Span, line: Span, place: usize) -> bool {
    let mended = format!("{}\"{}", &source[region.start()..place], &source[place..region.end()]);
    let Ok(tree) = super::parse_once(&mended, Span::new(0, mended.len()), &[]) else { return false };
    let line_end = line.end() + 1 - region.start();
    let has_new_liberty =
        tree.flaws.iter().any(|flaw| (place - region.start()..=line_end).contains(&flaw.span.start()));
    match first_damage(&tree.flaws) {
        _ if has_new_liberty => false,
        None => true,
        // Further damage is forgiven only if it is another missing quote, and this is not one string over many lines.
        Some(_) => {
            let rest = Span::new(line_end, mended.len());
            let next_line = mended[line_end..].trim_start().lines().next().unwrap_or_default();
            let goes_on_as_json = next_line.starts_with(['"', '{', '}', '[', ']']) || next_line.contains("\":");
            goes_on_as_json && first_odd_line(&mended, rest).is_some()
        }
    }
}

fn missing_at(source: &str, line: Span, place: usize) -> Flaw {
    let opens = count_quotes(&source[line.start()..place]).is_multiple_of(2);
    let (span, which) = if opens {
        (Span::new(place, source.ceil_char_boundary(place + 1)), "opening")
    } else {
        (Span::new(source.floor_char_boundary(place - 1), place), "closing")
    };
    let (message, advice) = (format!("This string has no {which} quote."), format!("Add the {which} quote."));
    Flaw::new(FlawKind::MalformedJson, span, message, advice).with_guess(vec![(Span::empty(place), "\"".to_owned())])
}
