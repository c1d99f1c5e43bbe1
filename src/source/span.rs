//! Byte ranges in the source, and strings that remember where they were written.

use std::ops::{Deref, Range};

/// A byte range in [`Source::text`](super::Source::text).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        // The size limit keeps every offset far below `u32::MAX`.
        Self { start: start as u32, end: end.max(start) as u32 }
    }

    pub fn empty(at: usize) -> Self {
        Self::new(at, at)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The smallest span that holds both.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// A point where a decoded string and its source line up again after an escape.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Anchor {
    decoded: u32,
    source: u32,
}

impl Anchor {
    pub fn new(decoded: usize, source: usize) -> Self {
        Self { decoded: decoded as u32, source: source as u32 }
    }
}

/// A decoded string, any part of which can be traced back to its exact source characters.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Text<'a> {
    value: &'a str,
    anchors: &'a [Anchor],
    /// Where the whole decoded string starts in the source.
    origin: u32,
    /// Where `value` starts in the whole decoded string.
    skipped: u32,
}

impl<'a> Text<'a> {
    /// Text that stands in the source exactly as it reads.
    pub fn verbatim(source: &'a str, span: Span) -> Self {
        Self::decoded(&source[span.range()], span.start(), &[])
    }

    pub fn decoded(value: &'a str, origin: usize, anchors: &'a [Anchor]) -> Self {
        Self { value, anchors, origin: origin as u32, skipped: 0 }
    }

    pub fn as_str(self) -> &'a str {
        self.value
    }

    pub fn span(self) -> Span {
        Span::new(self.source_offset(0), self.source_offset(self.value.len()))
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        Self { skipped: self.skipped + range.start as u32, value: &self.value[range], ..self }
    }

    /// The text of `part`, which must be a slice of this string, as `trim` and `split` return.
    pub fn part(self, part: &str) -> Self {
        let start = part.as_ptr() as usize - self.value.as_ptr() as usize;
        self.slice(start..start + part.len())
    }

    pub fn trimmed(self) -> Self {
        // Most text has nothing to trim, and this tells so at once.
        if let [b'!'..=b'~', .., b'!'..=b'~'] = self.value.as_bytes() { self } else { self.part(self.value.trim()) }
    }

    /// The stretches that each stand in the source as they read, apart from an escape at their end.
    pub fn between_escapes(self) -> impl Iterator<Item = Self> {
        let passed = self.anchors.partition_point(|anchor| anchor.decoded <= self.skipped);
        let cuts = self.anchors[passed..].iter().map(move |anchor| (anchor.decoded - self.skipped) as usize);
        let ends = cuts.take_while(move |&cut| cut < self.len()).chain([self.len()]);
        ends.scan(0, move |start, end| Some(self.slice(std::mem::replace(start, end)..end)))
    }

    /// The first offset in this string that stands at or after `source_offset`.
    pub fn offset_of(self, source_offset: usize) -> usize {
        let (mut low, mut high) = (0, self.value.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.source_offset(middle) < source_offset { low = middle + 1 } else { high = middle }
        }
        self.value.ceil_char_boundary(low)
    }

    fn source_offset(self, offset: usize) -> usize {
        let offset = self.skipped + offset as u32;
        let passed = self.anchors.partition_point(|anchor| anchor.decoded <= offset);
        match self.anchors[..passed].last() {
            Some(anchor) => (anchor.source + offset - anchor.decoded) as usize,
            None => (self.origin + offset) as usize,
        }
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.value
    }
}
