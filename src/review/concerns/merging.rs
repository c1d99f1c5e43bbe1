//! Gathers the concerns of several answers that make one point about the same words.

use crate::answer::Concern;
use crate::order::Order;
use crate::source::Span;
use crate::text::Gist;

/// Two concerns on the same line make the same point from this likeness of their words up.
const SAME_POINT: usize = 25;
/// Two that quote the very same words cost once, and are said to agree from this likeness up.
const RELATED_POINT: usize = 12;

/// A concern whose words are in the plan.
#[derive(Debug)]
pub(super) struct Placed<'a> {
    pub concern: &'a Concern,
    /// The index of its answer.
    pub answer: usize,
    pub span: Span,
    /// The stretch of lines that `span` lies in.
    pub lines: Span,
    pub is_dismissed: bool,
    /// Whether a later answer found it dealt with.
    pub is_settled: bool,
}

impl Placed<'_> {
    /// Whether this says what `lead` says, and does not merely quote the same words.
    pub fn agrees_with(&self, lead: &Self) -> bool {
        self.likeness(lead) >= RELATED_POINT
    }

    fn likeness(&self, other: &Self) -> usize {
        Gist::of(&self.concern.concern).likeness(&Gist::of(&other.concern.concern))
    }
}

/// Groups `concerns`, which are in the order of their answers. The first of each group speaks for it: the worst, and
/// of those the earliest, so that a dismissal outlasts a repeat of the concern but not a graver one.
pub(super) fn merge(mut concerns: Vec<Placed<'_>>) -> Vec<Vec<Placed<'_>>> {
    concerns.order_by_key(|placed| placed.concern.severity);
    let mut groups: Vec<Vec<Placed<'_>>> = Vec::new();
    for placed in concerns {
        // What one answer lists twice is two points.
        let may_join = |group: &&mut Vec<Placed<'_>>| {
            group.iter().all(|member| member.answer != placed.answer) && belongs_with(&group[0], &placed)
        };
        match groups.iter_mut().find(may_join) {
            Some(group) => group.push(placed),
            None => groups.push(vec![placed]),
        }
    }
    groups
}

fn belongs_with(lead: &Placed<'_>, other: &Placed<'_>) -> bool {
    let overlap = |one: Span, other: Span| one.start() < other.end() && other.start() < one.end();
    // A dismissed concern must not come back as a mere seconding of an open one, nor hide a different point.
    if !overlap(lead.lines, other.lines) || (other.is_dismissed && !lead.is_dismissed) {
        return false;
    }
    let quotes_the_same = lead.span == other.span && !lead.is_dismissed && !lead.is_settled && !other.is_settled;
    quotes_the_same || other.likeness(lead) >= SAME_POINT
}
