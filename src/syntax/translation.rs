//! A text that is rewritten for a parser, and still knows where each of its words stands in the source.

use std::borrow::Cow;
use std::ops::Range;

use crate::source::{Span, Text};

#[derive(Debug, Default)]
pub(crate) struct Translation<'a> {
    text: Cow<'a, str>,
    /// In the order of both the text and the source.
    copies: Vec<Copied>,
}

/// A stretch of the translation that stands in the source too.
#[derive(Debug, Clone, Copy)]
struct Copied {
    at: usize,
    source: Span,
}

impl<'a> Translation<'a> {
    /// `text` as it is. It lines up byte for byte with `source`.
    pub fn unchanged(text: Cow<'a, str>, source: Span) -> Self {
        Self { text, copies: vec![Copied { at: 0, source }] }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Adds words of the source, which have to come after all that were added before.
    pub fn copy(&mut self, words: Text<'_>) {
        if !words.is_empty() {
            self.copies.push(Copied { at: self.text.len(), source: words.span() });
            self.text.to_mut().push_str(&words);
        }
    }

    /// Adds marks that are not in the source.
    pub fn insert(&mut self, marks: &str) {
        self.text.to_mut().push_str(marks);
    }

    /// The place in the source of what `range` holds, without the inserted marks at its ends.
    pub fn span(&self, range: Range<usize>) -> Span {
        let end_of = |copied: &Copied| copied.at + copied.source.range().len();
        let first = self.copies.partition_point(|copied| end_of(copied) <= range.start);
        let last = self.copies.partition_point(|copied| copied.at < range.end).checked_sub(1);
        let end = last.map(|last| self.copies[last].offset_of(range.end));
        match self.copies.get(first) {
            Some(copied) => Span::new(copied.offset_of(range.start), end.unwrap_or(0)),
            None => Span::empty(self.copies.last().map_or(0, |copied| copied.source.end())),
        }
    }
}

impl Copied {
    /// The nearest offset in the source that this stretch has for `offset` of the translation.
    fn offset_of(self, offset: usize) -> usize {
        (self.source.start() + offset.saturating_sub(self.at)).min(self.source.end())
    }
}
