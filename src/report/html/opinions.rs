//! The record of the second opinions: who answered, and the concerns that are not among the issues.

use maud::{Markup, html};

use super::sheet::message;
use crate::review::{Ignored, LooseConcern, Review};

pub(super) fn answers(review: &Review) -> Markup {
    html! { ul { @for answer in &review.answers { li { (answer.sentence()) "." } } } }
}

/// Headings are `h3`.
pub(super) fn dismissed_concerns(review: &Review) -> Markup {
    let dismissed: Vec<&Ignored> = review.ignored.iter().filter(|ignored| ignored.issue.opinion.is_some()).collect();
    html! {
        @if !dismissed.is_empty() {
            h3 { "Dismissed concerns" }
            @for Ignored { issue, reason, .. } in dismissed {
                div.issue.note {
                    p.issue-head { strong { "Dismissed" } span { "Model's concern" } span { (issue.place()) } }
                    p { (message(&issue.issue)) }
                    p.advice { "Reason: " (reason) }
                }
            }
        }
    }
}

/// Headings are `h3`.
pub(super) fn loose_concerns(review: &Review) -> Markup {
    html! {
        @if !review.unplaced.is_empty() {
            h3 { "Unplaced concerns" }
            p.advice { "What these quote is not in the plan, so they cost nothing." }
            @for concern in &review.unplaced { (loose("Unplaced", concern)) }
        }
        @if !review.addressed.is_empty() {
            h3 { "Concerns about earlier drafts" }
            p.advice { "These cost nothing. That their words are gone does not show that they are dealt with." }
            @for concern in &review.addressed { (loose(concern.fate(), concern)) }
        }
    }
}

pub(super) fn loose(fate: &str, concern: &LooseConcern) -> Markup {
    html! {
        div.issue.note {
            p.issue-head { strong { (fate) } span { "Model's concern, " (concern.severity) } span { (concern.model) }
                @if let Some(location) = &concern.location { span { "changed, at " (location.place()) } }
            }
            p { (message(&concern.concern)) }
            @if !concern.quote.is_empty() { p.excerpt { (concern.quote) } }
            @if let Some(reason) = &concern.dismissed { p.advice { "Reason: " (reason) } }
        }
    }
}
