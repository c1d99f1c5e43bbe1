//! Finds the words that a concern quotes, in the draft that it was raised about and in later ones.

use std::cell::OnceCell;

use memchr::memmem;

use super::folding::Folded;
use crate::answer::{Concern, Found};
use crate::source::{FileRole, Source, Span};
use crate::text::{hash, start_of};

/// Words that stand in more places than this point at none of them.
const MOST_PLACES: usize = 1000;
/// What a model leaves out with "…" is no longer than this many bytes.
const LONGEST_GAP: usize = 600;

#[derive(Debug)]
pub(crate) struct Placer<'a> {
    source: &'a Source,
    folded: OnceCell<Folded>,
}

impl<'a> Placer<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, folded: OnceCell::new() }
    }

    /// Where the concern stands in the draft that it is about, in a form that later drafts can be searched by.
    pub fn record(&self, concern: &Concern) -> Found {
        let places = self.places(&concern.quote);
        match self.nearest(concern, &places) {
            Some(index) => {
                Found::At { index: index as u32, of: places.len() as u32, around: self.around(places[index]) }
            }
            None => Found::Nowhere,
        }
    }

    /// Where the concern stands now, unless its words are gone.
    pub fn find(&self, concern: &Concern) -> Option<Span> {
        let places = self.places(&concern.quote);
        let Found::At { index, of, around } = concern.found else {
            let may_be_here = concern.found == Found::Unknown;
            return if may_be_here { self.nearest(concern, &places).map(|index| places[index]) } else { None };
        };
        let unchanged: Vec<Span> = places.iter().copied().filter(|&place| self.around(place) == around).collect();
        if unchanged.len() != 1 && places.len() == of as usize {
            return places.get(index as usize).copied();
        }
        // The words that are left stood elsewhere all along, and it is the concern's own that were mended.
        if unchanged.is_empty() && places.len() < of as usize {
            return None;
        }
        let candidates = if unchanged.is_empty() { places } else { unchanged };
        self.nearest(concern, &candidates).map(|index| candidates[index])
    }

    /// Every place where `quote` stands: exactly if it does so anywhere, and otherwise as a model may have retyped it.
    fn places(&self, quote: &str) -> Vec<Span> {
        let quote = quote.trim();
        if !quote.contains(char::is_alphanumeric) {
            return Vec::new();
        }
        let starts = memmem::find_iter(self.source.text.as_bytes(), quote);
        let mut places = self.in_the_plan(starts.map(|start| Span::new(start, start + quote.len())));
        if places.is_empty() {
            places = self.retyped(&[&Folded::new(quote).text]);
        }
        if places.is_empty() {
            let folded = Folded::new(&without_line_numbers(quote)).text;
            places = self.retyped(&folded.split("...").map(|piece| piece.trim_matches('.')).collect::<Vec<_>>());
        }
        places
    }

    /// The places where the folded `pieces` follow one another closely.
    fn retyped(&self, pieces: &[&str]) -> Vec<Span> {
        let pieces: Vec<&str> = pieces.iter().copied().filter(|piece| !piece.is_empty()).collect();
        let [first, others @ ..] = &pieces[..] else { return Vec::new() };
        let folded = self.folded.get_or_init(|| Folded::new(&self.source.text));
        let whole = |start: usize| {
            let mut end = start + first.len();
            for piece in others {
                end += start_of(&folded.text[end..], LONGEST_GAP + piece.len()).find(piece)? + piece.len();
            }
            Some(folded.original(start, end))
        };
        self.in_the_plan(memmem::find_iter(folded.text.as_bytes(), first).take(MOST_PLACES).filter_map(whole))
    }

    fn in_the_plan(&self, places: impl Iterator<Item = Span>) -> Vec<Span> {
        let is_reviewed = |place: &Span| {
            let file = self.source.file_at(place.start());
            file.span.contains(*place) && !matches!(file.role, FileRole::Attachment(_))
        };
        places.take(MOST_PLACES).filter(is_reviewed).collect()
    }

    /// The index of the place that best fits the file and the line that the concern gives.
    fn nearest(&self, concern: &Concern, places: &[Span]) -> Option<usize> {
        (0..places.len()).min_by_key(|&index| {
            let start = places[index].start();
            let file = self.source.file_at(start);
            let is_its_file = match concern.file.as_deref() {
                Some(name) if self.source.companions().any(|companion| companion.name == name) => file.name == name,
                _ => file.role == FileRole::Plan,
            };
            let distance = concern.line.map_or(0, |line| line.abs_diff(self.source.position(start).line));
            (!is_its_file, distance)
        })
    }

    /// The hash of the letters around `place`. Ids and counts are left out, since they change between drafts.
    fn around(&self, place: Span) -> u32 {
        const BYTES: usize = 200;
        const LETTERS: usize = 40;
        let text = &self.source.text;
        let before = &text[text.ceil_char_boundary(place.start().saturating_sub(BYTES))..place.start()];
        let after = start_of(&text[place.end()..], BYTES).split('\n').next().unwrap_or_default();
        let is_letter = |c: &char| c.is_alphabetic();
        let letters_before = before.chars().rev().filter(is_letter).take(LETTERS);
        hash(&letters_before.chain(after.chars().filter(is_letter).take(LETTERS)).collect::<String>()) as u32
    }
}

/// `quote` without the `41| ` that the request puts before each line.
fn without_line_numbers(quote: &str) -> String {
    let bare = |line| {
        let after_digits = str::trim_start(line).trim_start_matches(|c: char| c.is_ascii_digit());
        after_digits.strip_prefix('|').unwrap_or(line)
    };
    quote.lines().map(bare).collect::<Vec<&str>>().join("\n")
}
