//! Comments and sign-offs. On the page, a comment has buttons, which name what they do in `data-act`.

use maud::{Markup, html};

use super::sheet::message;
use crate::comment::CommentKind;
use crate::review::{PlacedComment, Review};
use crate::sign_off::Decision;
use crate::text::{length, shorten};

/// Who is looking, where comments can be changed. A comment's words can be edited only under its author's name.
pub(super) type Reader<'a> = Option<&'a str>;

/// `with_place` adds the words that it is on, for where it does not stand beside them.
pub(super) fn comment(comment: &PlacedComment, reader: Reader<'_>, with_place: bool) -> Markup {
    let state = comment.state();
    html! {
        div.comment.resolved[comment.resolved] data-comment=[reader.map(|_| &comment.id)] {
            p.comment-head {
                strong { (comment.lead()) }
                @if let Some(location) = comment.location.as_ref().filter(|_| with_place) {
                    @let place = location.place();
                    @if reader.is_some() { button.text type="button" data-act="show" { (place) } }
                    @else { span { (place) } }
                }
                @if !state.is_empty() { span.badge.neutral { (state) } }
            }
            @if with_place || comment.standing == crate::anchor::Standing::Changed {
                p.excerpt { (shorten(&comment.quote, length::LINE)) }
            }
            @if comment.kind == CommentKind::Replace { p.text { ins { (comment.text) } } }
            @else if !comment.text.is_empty() { p.text { (message(&comment.text)) } }
            @if let Some(reader) = reader { (buttons(comment, reader)) }
        }
    }
}

fn buttons(comment: &PlacedComment, reader: &str) -> Markup {
    let is_own = comment.author.to_lowercase() == shorten(reader, length::SHORT_NAME).to_lowercase();
    let button = |act: &str, label: &str| html! { button.text type="button" data-act=(act) { (label) } };
    html! {
        p.actions {
            @if let Some(fix) = &comment.fix { button.fix type="button" data-act="apply" { (fix.title) } }
            @if comment.resolved { (button("reopen", "Reopen")) } @else { (button("resolve", "Resolve")) }
            @if is_own { (button("edit", "Edit")) (button("delete", "Delete")) }
        }
    }
}

pub(super) fn sign_offs(review: &Review) -> Markup {
    html! {
        @for sign_off in &review.sign_offs {
            @let (tone, label) = match sign_off.decision {
                _ if !sign_off.current => ("neutral", "Out of date"),
                Decision::Approve => ("good", "Signed off"),
                _ => ("bad", "Changes requested"),
            };
            p.sign-off { span class={ "badge " (tone) } { (label) } " " (sign_off.sentence()) }
        }
    }
}

/// The open comments first.
pub(super) fn comments(review: &Review) -> Markup {
    let those = |resolved: bool| review.comments.iter().filter(move |comment| comment.resolved == resolved);
    html! { @for each in those(false).chain(those(true)) { (comment(each, None, true)) } }
}

/// One comment with its buttons, for the page's list of issues.
pub fn comment_fragment(placed: &PlacedComment, reader: &str) -> String {
    comment(placed, Some(reader), true).into_string()
}

/// The comments that are not among the notes: those whose words are gone, and the resolved ones. Headings are `h3`.
pub fn other_comments_fragment(review: &Review, reader: &str) -> String {
    let gone: Vec<_> =
        review.comments.iter().filter(|comment| !comment.resolved && comment.location.is_none()).collect();
    let resolved: Vec<_> = review.comments.iter().filter(|comment| comment.resolved).collect();
    let list = |comments: &[&PlacedComment]| html! { @for each in comments { (comment(each, Some(reader), true)) } };
    let markup = html! {
        @if !gone.is_empty() { h3 { "Comments whose words are gone" } (list(&gone)) }
        @if !resolved.is_empty() {
            details { summary { (crate::text::count(resolved.len(), "resolved comment")) } (list(&resolved)) }
        }
    };
    markup.into_string()
}

/// Who has signed off, and whether that still holds.
pub fn sign_offs_fragment(review: &Review) -> String {
    sign_offs(review).into_string()
}
