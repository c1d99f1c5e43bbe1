//! A draft as a row of sentences, with the ways to look one up.

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashMap;

use crate::plan::Plan;
use crate::plan::formats::without_ids;
use crate::plan::identity::{Identities, wording};
use crate::source::{Source, Span, Text};
use crate::syntax::markdown::split_checkbox;
use crate::text::{Gist, hash_all, sentences};

/// All the anchors of one review may look at so many sentences between them. Past that, a changed one has no place.
const MOST_SENTENCES_SEARCHED: usize = 5_000_000;

#[derive(Debug)]
pub(crate) struct Draft<'a> {
    source: &'a Source,
    plan: &'a Plan<'a>,
    identities: Identities<'a, 'a>,
    spans: Vec<Span>,
    by_key: FxHashMap<u64, Vec<usize>>,
    /// For each sentence and for the end, the sum of the keys before it.
    sums: Vec<u32>,
    gists: OnceCell<Vec<Gist>>,
    searched: Cell<usize>,
}

/// A draft that is cut into sentences only if an anchor has to be looked for, and then once for all.
#[derive(Debug)]
pub(crate) struct LazyDraft<'a> {
    source: &'a Source,
    plan: &'a Plan<'a>,
    draft: OnceCell<Draft<'a>>,
}

impl<'a> LazyDraft<'a> {
    pub fn new(source: &'a Source, plan: &'a Plan<'a>) -> Self {
        Self { source, plan, draft: OnceCell::new() }
    }

    pub fn get(&self) -> &Draft<'a> {
        self.draft.get_or_init(|| Draft::new(self.source, self.plan))
    }
}

/// The hash of a sentence, whatever its bullet, number, tick, id, markup and spacing.
pub(super) fn key_of(sentence: &str) -> u64 {
    wording(without_marker(sentence))
}

pub(super) fn gist_of(sentence: &str) -> Gist {
    Gist::of(&without_ids(without_marker(sentence), &|_| true))
}

fn without_marker(sentence: &str) -> &str {
    let line = sentence.trim_start_matches(|c: char| c.is_whitespace() || "-*+>#\"".contains(c));
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ')');
    let is_numbered = after_number.starts_with(' ') && line[..line.len() - after_number.len()].contains(['.', ')']);
    let line = if is_numbered { after_number.trim_start() } else { line };
    split_checkbox(Text::decoded(line, 0, &[])).map_or(line, |(_, rest)| rest.as_str())
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a Source, plan: &'a Plan<'a>) -> Self {
        let (mut spans, mut sums, mut sum) = (Vec::new(), vec![0], 0_u32);
        let mut by_key: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for file in source.reviewed_files() {
            let text = Text::verbatim(&source.text, file.span);
            for range in sentences(&text) {
                let sentence = text.slice(range).trimmed();
                let key = key_of(&sentence);
                by_key.entry(key).or_default().push(spans.len());
                spans.push(sentence.span());
                sum = sum.wrapping_add(key as u32);
                sums.push(sum);
            }
        }
        let (identities, gists, searched) = (Identities::new(plan), OnceCell::new(), Cell::new(0));
        Self { source, plan, identities, spans, by_key, sums, gists, searched }
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    pub(super) fn text(&self, span: Span) -> &'a str {
        &self.source.text[span.range()]
    }

    pub(super) fn span_of(&self, sentence: usize) -> Span {
        self.spans[sentence]
    }

    pub(super) fn is_in_one_file(&self, span: Span) -> bool {
        self.source.file_at(span.start()).span.contains(span)
    }

    pub(super) fn sentence_at(&self, offset: usize) -> Option<usize> {
        let index = self.spans.partition_point(|span| span.end() <= offset);
        self.spans.get(index).filter(|span| span.start() <= offset).map(|_| index)
    }

    pub(super) fn with_key(&self, key: u64) -> &[usize] {
        self.by_key.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The hash of the title of the task that the sentence is in, and of that task's parent. Outside tasks it is 0.
    pub(super) fn task_of(&self, sentence: usize) -> u32 {
        let span = self.spans[sentence];
        let text = self.text(span);
        // Its bullet and its closing signs are in no passage, but its last word is.
        let last_letter = span.start() + text.rfind(char::is_alphanumeric).unwrap_or(0);
        let Some(task) = self.identities.task_at(Span::empty(last_letter)) else { return 0 };
        let parent = self.plan.tasks[task].parent.map_or(0, |parent| self.identities.title_of(parent));
        hash_all([self.identities.title_of(task), parent]) as u32
    }

    /// The sum of the keys of `length` sentences from `start`, if there are so many.
    pub(super) fn sum_of(&self, start: usize, length: usize) -> Option<u32> {
        Some(self.sums.get(start.checked_add(length)?)?.wrapping_sub(self.sums[start]))
    }

    /// Where the one run of `length` sentences with this sum starts. `None` if there are several, or none.
    pub(super) fn only_run(&self, length: usize, sum: u32) -> Option<usize> {
        let mut starts = (0..self.len()).filter(|&start| self.sum_of(start, length) == Some(sum));
        starts.next().filter(|_| starts.next().is_none())
    }

    /// How alike each sentence is to `gist`, in percent.
    pub(super) fn likenesses(&self, gist: &Gist) -> Vec<usize> {
        let gists = self.gists.get_or_init(|| self.spans.iter().map(|&span| gist_of(self.text(span))).collect());
        gists.iter().map(|other| gist.likeness(other)).collect()
    }

    /// Whether one more search through all the sentences may be made.
    pub(super) fn may_search(&self) -> bool {
        self.searched.set(self.searched.get().saturating_add(self.len()));
        self.searched.get() <= MOST_SENTENCES_SEARCHED
    }
}
