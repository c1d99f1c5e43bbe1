//! The difference between two drafts, for the page.

use maud::{Markup, html};

use super::people;
use super::sheet::{message, traced};
use crate::analysis::{Analysis, Change, ChangedPassage, Piece, Remark};
use crate::anchor::Standing;
use crate::review::Review;

const MOST_PASSAGES: usize = 1000;

impl Analysis {
    /// What reads differently from `earlier`, with the comments and concerns at their places. Headings are `h3`.
    ///
    /// `reader` is the name of whoever is looking, where the comments are to have their buttons.
    #[doc(hidden)]
    pub fn changes_fragment(&self, earlier: &Self, reader: Option<&str>) -> String {
        let (changes, review) = (self.text_changes_since(earlier), self.review());
        let others = |title: &str, is_wanted: fn(Standing) -> bool| {
            let remarks: Vec<&Remark> =
                changes.other_remarks.iter().filter(|other| is_wanted(other.standing)).collect();
            html! { @if !remarks.is_empty() { h3 { (title) } @for each in remarks { (remark(each, review, reader)) } } }
        };
        let markup = html! {
            @if changes.passages.is_empty() { p {
                "No word has changed."
                @if self.input().files != earlier.input().files { " Spacing, numbering or an attachment has." }
            } }
            @if !changes.renumbered.is_empty() { p.facts { "Renumbered: " (changes.renumbering()) "." } }
            @for each in changes.passages.iter().take(MOST_PASSAGES) { (passage(each, self, reader)) }
            @if changes.passages.len() > MOST_PASSAGES {
                p { "Another " (changes.passages.len() - MOST_PASSAGES) " passages have changed, and are not shown." }
            }
            (others("On words that were changed elsewhere", |standing| standing == Standing::Changed))
            (others("On words that are untouched", |standing| standing == Standing::Untouched))
            (others("On words that are gone", |standing| standing == Standing::Gone))
        };
        markup.into_string()
    }
}

fn passage(passage: &ChangedPassage, later: &Analysis, reader: Option<&str>) -> Markup {
    let words = |piece: &Piece| match piece.span.filter(|_| reader.is_some()) {
        Some(span) => traced(later.reading().source(), span, html! { (piece.text) }),
        None => html! { (piece.text) },
    };
    let remarks = html! { @for each in &passage.remarks { (remark(each, later.review(), reader)) } };
    framed(passage, &words, &remarks)
}

/// Without what was said of it.
pub(super) fn plain_passage(passage: &ChangedPassage) -> Markup {
    framed(passage, &|piece| html! { (piece.text) }, &html! {})
}

fn framed(passage: &ChangedPassage, words: &dyn Fn(&Piece) -> Markup, remarks: &Markup) -> Markup {
    html! {
        div.passage {
            p.passage-head { span { (passage.place()) } " " strong { (passage.under) } }
            @if let Some(line) = passage.moved_from { p { span.badge.minor { "Moved" } " from line " (line) } }
            @if !passage.pieces.is_empty() {
                p.words { @for piece in &passage.pieces {
                    @match piece.change {
                        Change::Same => (words(piece)),
                        Change::Removed => del { (piece.text) },
                        Change::Added => ins { (words(piece)) },
                    }
                } }
            }
            (remarks)
        }
    }
}

fn remark(remark: &Remark, review: &Review, reader: Option<&str>) -> Markup {
    if let Some(comment) = remark.comment.as_ref().and_then(|id| review.comment(id)) {
        return people::comment(comment, reader, true);
    }
    html! {
        div.callout.note {
            @if let Some(label) = remark.standing.label() { span.badge.neutral { (label) } " " }
            @if let Some(location) = &remark.location { span.facts { (location.place()) } " " }
            (message(&remark.sentence))
            p.excerpt { (remark.quote) }
        }
    }
}
