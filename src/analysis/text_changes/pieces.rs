//! Compares two rows of sentences, and cuts the result into the passages that are worth showing.

use super::numbering::{Numbering, Word};
use super::{Change, Piece};
use crate::source::Span;
use crate::text::{Run, align, hash_all, start_of};

/// So many bytes of the same line are shown on either side of a change.
const CONTEXT: usize = 160;
/// Where fewer of the words stay, in percent, a scatter of marks is harder to read than the old text and the new.
const LEAST_KEPT: usize = 30;

/// A stretch that was kept or added, in the later text, or one that was removed, in the earlier.
type Stretch = (Change, Span);

#[derive(Debug)]
pub(super) struct Passage {
    /// What it shows of the later text.
    pub span: Span,
    pub pieces: Vec<Piece>,
}

pub(super) struct Comparer<'a> {
    pub old: Numbering<'a>,
    pub new: Numbering<'a>,
    /// In JSON, commas and brackets come and go with their neighbours.
    pub is_json: bool,
}

impl Comparer<'_> {
    /// `start` is where the later sentences start, or would.
    pub fn passages(&self, old: &[Span], new: &[Span], start: usize) -> Vec<Passage> {
        let keys = |numbering: &Numbering<'_>, sentences: &[Span]| -> Vec<u64> {
            sentences.iter().map(|&span| hash_all(numbering.words(span).iter().map(|word| word.key))).collect()
        };
        let mut stretches = Vec::new();
        for run in align(&keys(&self.old, old), &keys(&self.new, new)) {
            if run.is_same {
                add(&mut stretches, Change::Same, new[run.new].iter().copied());
            } else {
                self.compare_words(&old[run.old], &new[run.new], &mut stretches);
            }
        }
        self.cut(&stretches, start)
    }

    fn compare_words(&self, old: &[Span], new: &[Span], stretches: &mut Vec<Stretch>) {
        let old: Vec<Word> = old.iter().flat_map(|&sentence| self.old.words(sentence)).collect();
        let new: Vec<Word> = new.iter().flat_map(|&sentence| self.new.words(sentence)).collect();
        let keys = |words: &[Word]| words.iter().map(|word| word.key).collect::<Vec<_>>();
        let mut runs = align(&keys(&old), &keys(&new));
        let kept: usize = runs.iter().filter(|run| run.is_same).map(|run| run.new.len()).sum();
        if 100 * kept < LEAST_KEPT * old.len().min(new.len()) {
            runs = vec![Run { old: 0..old.len(), new: 0..new.len(), is_same: false }];
        }
        for run in without_islands(runs) {
            let (old, new) = (&old[run.old], &new[run.new]);
            if run.is_same || self.reads_the_same(old, new) {
                add(stretches, Change::Same, new.iter().map(|word| word.span));
            } else {
                add(stretches, Change::Removed, old.iter().map(|word| word.span));
                add(stretches, Change::Added, new.iter().map(|word| word.span));
            }
        }
    }

    /// An id that now names another task is still the same word.
    fn reads_the_same(&self, old: &[Word], new: &[Word]) -> bool {
        let written = |source: &'_ str, words: &[Word]| -> Vec<String> {
            let words = words.iter().map(|word| source[word.span.range()].trim_start());
            words.filter(|word| !(self.is_json && ",{}[]".contains(word))).map(str::to_owned).collect()
        };
        written(self.old.source, old) == written(self.new.source, new)
    }

    fn cut(&self, stretches: &[Stretch], start: usize) -> Vec<Passage> {
        let mut passages = Vec::new();
        let mut open: Option<Passage> = None;
        // The end of the last kept stretch, to stand before the next change.
        let mut lead = Span::empty(start);
        for (index, &(change, span)) in stretches.iter().enumerate() {
            if change != Change::Same {
                let passage = open.get_or_insert_with(|| self.opened(lead, change, span));
                self.append(passage, change, span);
                continue;
            }
            let text = &self.new.source[span.range()];
            let is_followed_by_a_change = stretches.get(index + 1).is_some_and(|next| next.0 != Change::Same);
            let is_short = text.len() <= 2 * CONTEXT && text.matches('\n').count() <= 1;
            if let Some(passage) = open.as_mut().filter(|_| is_short && is_followed_by_a_change) {
                self.append(passage, change, span);
                continue;
            }
            if let Some(mut passage) = open.take() {
                let rest_of_line = start_of(text, CONTEXT).split('\n').next().unwrap_or_default();
                self.append(&mut passage, change, Span::new(span.start(), span.start() + rest_of_line.len()));
                passages.push(passage);
            }
            let near_end = &text[text.ceil_char_boundary(text.len().saturating_sub(CONTEXT))..];
            lead = Span::new(span.end() - near_end.rsplit('\n').next().map_or(0, str::len), span.end());
        }
        passages.extend(open);
        passages
    }

    fn text_of(&self, change: Change, span: Span) -> &str {
        &(if change == Change::Removed { self.old.source } else { self.new.source })[span.range()]
    }

    /// A passage for a first change, with what stands before that on its line.
    fn opened(&self, lead: Span, change: Change, first: Span) -> Passage {
        let text = self.text_of(change, first);
        let starts_a_line = text[..text.len() - text.trim_start().len()].contains('\n');
        if starts_a_line {
            let after_lead = &self.new.source[lead.end()..];
            let next_line = lead.end() + after_lead.len() - after_lead.trim_start().len();
            return Passage { span: Span::empty(next_line.min(self.new.source.len() - 1)), pieces: Vec::new() };
        }
        let mut passage = Passage { span: lead, pieces: Vec::new() };
        self.append(&mut passage, Change::Same, lead);
        passage
    }

    fn append(&self, passage: &mut Passage, change: Change, span: Span) {
        let text = self.text_of(change, span);
        if change != Change::Removed {
            passage.span = Span::new(passage.span.start(), span.end());
        }
        let words = if change == Change::Same { text } else { text.trim_start() };
        let mut space = &text[..text.len() - words.len()];
        match passage.pieces.last() {
            None => space = space.rsplit('\n').next().unwrap_or_default(),
            // A few words and those that replace them belong on one line.
            Some(last) if last.change == Change::Removed && !last.text.contains('\n') && !is_a_line(&last.text) => {
                space = if change == Change::Added { " " } else { space };
            }
            Some(_) => {}
        }
        let in_later_text = (change != Change::Removed).then(|| Span::new(span.end() - words.len(), span.end()));
        let pieces = [(Change::Same, space, None), (change, words, in_later_text)];
        for (change, text, span) in pieces.into_iter().filter(|(_, text, _)| !text.is_empty()) {
            passage.pieces.push(Piece { change, text: text.to_owned(), span });
        }
    }
}

fn is_a_line(removed: &str) -> bool {
    const MOST_OF_A_FEW_WORDS: usize = 40;
    removed.len() > MOST_OF_A_FEW_WORDS
}

/// Adds `spans`, and joins those that touch.
fn add(stretches: &mut Vec<Stretch>, change: Change, spans: impl Iterator<Item = Span>) {
    for span in spans {
        match stretches.last_mut() {
            Some((last_change, last)) if *last_change == change && last.end() == span.start() => *last = last.to(span),
            _ => stretches.push((change, span)),
        }
    }
}

/// A word or two that happen to recur between two longer changes are read as a part of them.
fn without_islands(runs: Vec<Run>) -> Vec<Run> {
    const LARGEST_ISLAND: usize = 2;
    let size = |run: &Run| run.old.len().max(run.new.len());
    let mut joined: Vec<Run> = Vec::new();
    for run in runs {
        if let [.., before, island] = &joined[..]
            && !run.is_same
            && island.is_same
            && size(island) <= LARGEST_ISLAND
            && size(island) < size(before).min(size(&run))
        {
            let whole = Run { old: before.old.start..run.old.end, new: before.new.start..run.new.end, is_same: false };
            joined.truncate(joined.len() - 2);
            joined.push(whole);
        } else {
            joined.push(run);
        }
    }
    joined
}
