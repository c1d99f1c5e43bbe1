//! Reads a draft's words so that renumbering changes none of them: an id counts as the task that it names.

use rustc_hash::FxHashMap;

use crate::order::Order;
use crate::plan::Plan;
use crate::source::Span;
use crate::text::{hash, hash_all, is_one_of, tokens};

/// A word or a sign, with the space before it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Word {
    pub span: Span,
    pub key: u64,
}

#[derive(Debug)]
pub(super) struct Numbering<'a> {
    pub source: &'a str,
    /// Where the reader found an id, and its task as the later draft counts them.
    places: Vec<(Span, usize)>,
    by_id: FxHashMap<&'a str, usize>,
}

impl<'a> Numbering<'a> {
    /// `shared` gives the index in the later draft of each task that both drafts have.
    pub fn new(source: &'a str, plan: &'a Plan<'a>, shared: &dyn Fn(usize) -> Option<usize>) -> Self {
        let (mut places, mut by_id) = (Vec::new(), FxHashMap::default());
        for (index, task) in plan.tasks.iter().enumerate() {
            if let (Some(id), Some(task_in_both)) = (&task.id, shared(index)) {
                places.push((task.head, task_in_both));
                by_id.insert(id.as_str(), task_in_both);
            }
            for reference in task.dependencies.iter().filter(|reference| !reference.written.is_empty()) {
                places.extend(reference.target.and_then(shared).map(|target| (reference.span, target)));
            }
        }
        places.order();
        Self { source, places, by_id }
    }

    pub fn words(&self, sentence: Span) -> Vec<Word> {
        let text = &self.source[sentence.range()];
        let (mut words, mut end, mut previous) = (Vec::new(), 0, "");
        for token in tokens(text) {
            let written = &text[token.clone()];
            let is_item_number = words.is_empty() && is_a_number(written) && text[token.end..].starts_with(['.', ')']);
            let key = match self.task_named(written, sentence.start() + token.start, previous) {
                _ if is_item_number => 0,
                Some(task) => hash_all([task as u64]),
                None => hash(written),
            };
            words.push(Word { span: Span::new(sentence.start() + end, sentence.start() + token.end), key });
            (end, previous) = (token.end, written);
        }
        words
    }

    fn task_named(&self, written: &str, at: usize, previous: &str) -> Option<usize> {
        if !written.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let started = self.places.partition_point(|(place, _)| place.start() <= at);
        if let Some(&(_, task)) = self.places[..started].last().filter(|(place, _)| at < place.end()) {
            return Some(task);
        }
        // The 3 of "retry 3 times" is no id.
        let is_an_id = !is_a_number(written) || is_one_of(previous, &["task", "step"]);
        self.by_id.get(written).copied().filter(|_| is_an_id)
    }
}

fn is_a_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}
