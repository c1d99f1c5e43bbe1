//! Ties a comment or a concern to its words, so that later drafts can be searched for them.
//!
//! An anchor holds no position. It holds the sentences that its words start and end in, and what told those apart from
//! all the others in their draft. Where that no longer points at one place, it has none: no place is better than a
//! wrong one.

mod draft;
mod pin;

use serde::{Deserialize, Serialize};

pub(crate) use self::draft::{Draft, LazyDraft};
use self::pin::Pin;
use crate::source::Span;

/// Some words of a plan, with secrets masked.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Anchor {
    pub quote: String,
    first: Pin,
    /// Where the words reach into a later sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last: Option<Pin>,
}

/// What has become of the words that a comment or a concern is about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// It was made on this very text.
    #[default]
    Current,
    /// Other parts of the plan have changed since.
    Untouched,
    /// The words, or their sentence, have changed.
    Changed,
    Gone,
}

impl Standing {
    pub(crate) fn is_current(&self) -> bool {
        *self == Self::Current
    }

    /// `None` where there is no other draft to speak of.
    pub fn label(self) -> Option<&'static str> {
        match self {
            Self::Current => None,
            Self::Untouched => Some("untouched"),
            Self::Changed => Some("changed"),
            Self::Gone => Some("its words are gone"),
        }
    }
}

/// Where an anchor stands in a draft.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub span: Span,
    /// Whether the words there are still the quoted ones.
    pub has_its_words: bool,
    /// Whether their sentences are as they were, too.
    pub is_untouched: bool,
}

impl Anchor {
    /// `None` unless `span` is in a file that is reviewed, with no space at either end; or past the draft's limit.
    pub fn new(draft: &Draft<'_>, span: Span) -> Option<Self> {
        if !draft.may_search() {
            return None;
        }
        let (first, last) = (draft.sentence_at(span.start())?, draft.sentence_at(span.end().checked_sub(1)?)?);
        Some(Self {
            quote: draft.text(span).to_owned(),
            first: Pin::new(draft, first, span),
            last: (last != first).then(|| Pin::new(draft, last, span)),
        })
    }

    /// `None` if its words are gone.
    pub fn find(&self, draft: &Draft<'_>) -> Option<Place> {
        let first = self.first.find(draft);
        let last = self.last.as_ref().map_or(first, |last| last.find(draft));
        let (span, has_same_sentences) = match (first, last) {
            (Some(first), Some(last)) if self.may_reach(draft, first.span, last.span) => {
                (first.span.to(last.span), first.is_same && last.is_same)
            }
            _ => (first.or(last)?.span, false),
        };
        let has_its_words = without_spaces(draft.text(span)).eq(without_spaces(&self.quote));
        Some(Place { span, has_its_words, is_untouched: has_its_words && has_same_sentences })
    }

    /// Whether its two ends still belong together. If one has been moved away, all between them is other words.
    fn may_reach(&self, draft: &Draft<'_>, first: Span, last: Span) -> bool {
        const ROOM_TO_GROW: usize = 200;
        let whole = first.to(last);
        first <= last && whole.range().len() <= 2 * self.quote.len() + ROOM_TO_GROW && draft.is_in_one_file(whole)
    }
}

/// Ticking a task off changes none of its words either.
fn without_spaces(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split("[x]").flat_map(|piece| piece.split("[X]")).flat_map(|piece| piece.split("[ ]"));
    pieces.flat_map(str::split_whitespace)
}
