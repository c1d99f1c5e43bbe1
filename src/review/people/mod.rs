//! Puts people's comments on their words, and says whose sign-off holds for this text.

mod replacement;
mod shown;

pub(crate) use self::replacement::string_around;
pub use self::shown::{PlacedComment, SignOffSummary};
use super::{CheckState, Issue, Locator, Origin};
use crate::anchor::{LazyDraft, Standing};
use crate::answer::text_id;
use crate::comment::{Comment, CommentState};
use crate::error::Error;
use crate::limits::MAX_COMMENTS;
use crate::order::Order;
use crate::plan::Plan;
use crate::reading::Reading;
use crate::rules::{CHANGES_REQUESTED, COMMENT, Rule};
use crate::sign_off::{Decision, SignOff, signed_id};
use crate::source::{Span, mask_secrets};
use crate::text::{hash, length, shorten};

#[derive(Debug, Default)]
pub(super) struct Heard {
    pub state: CheckState,
    pub comments: Vec<PlacedComment>,
    pub sign_offs: Vec<SignOffSummary>,
    /// The open comments that have a place.
    pub notes: Vec<Issue>,
    /// The requests for changes to this text. They block approval, and cost no points.
    pub blockers: Vec<Issue>,
}

pub(super) fn hear(reading: &Reading, draft: &LazyDraft<'_>, locator: Locator<'_>) -> Result<Heard, Error> {
    let (input, plan) = (reading.input(), reading.plan());
    let mut heard = Heard { sign_offs: latest_decisions(&input.sign_offs, locator, plan), ..Heard::default() };
    heard.state.done = heard.sign_offs.iter().any(|sign_off| sign_off.current);
    heard.state.out_of_date = !heard.state.done && !heard.sign_offs.is_empty();
    for sign_off in heard.sign_offs.iter().filter(|sign_off| sign_off.blocks()) {
        let issue = of_a_person(&CHANGES_REQUESTED, &sign_off.name, &sign_off.sentence(), plan.head, locator);
        heard.blockers.push(Issue { subject: sign_off.name.clone(), ..issue });
    }

    let kept: Vec<&Comment> = input.comments.iter().filter(|comment| comment.state != CommentState::Deleted).collect();
    if kept.len() > MAX_COMMENTS {
        return Err(Error::too_many_comments());
    }
    if kept.is_empty() {
        return Ok(heard);
    }
    let (draft, text_id) = (draft.get(), text_id(locator.source));
    let mut placed: Vec<_> = kept.into_iter().map(|comment| (comment, comment.anchor.find(draft))).collect();
    placed.order_by_key(|(_, place)| place.map_or(usize::MAX, |place| place.span.start()));
    for (comment, place) in placed {
        let resolved = comment.state == CommentState::Resolved;
        let can_be_applied = place.filter(|place| place.has_its_words && !resolved);
        let shown = PlacedComment {
            id: comment.id.clone(),
            author: name(&comment.author),
            kind: comment.kind,
            text: printable(&comment.text),
            quote: printable(&comment.anchor.quote),
            resolved,
            standing: match place {
                None => Standing::Gone,
                Some(_) if comment.about == text_id => Standing::Current,
                Some(place) if place.is_untouched => Standing::Untouched,
                Some(_) => Standing::Changed,
            },
            location: place.map(|place| locator.location(place.span)),
            fix: can_be_applied.and_then(|place| replacement::fix_for(comment, place.span, locator, plan.syntax)),
        };
        if let Some(place) = place.filter(|_| !resolved) {
            let note = of_a_person(&COMMENT, &comment.id, &shown.sentence(), place.span, locator);
            heard.notes.push(Issue { comment: Some(comment.id.clone()), standing: shown.standing, ..note });
        }
        heard.comments.push(shown);
    }
    Ok(heard)
}

fn latest_decisions(sign_offs: &[SignOff], locator: Locator<'_>, plan: &Plan<'_>) -> Vec<SignOffSummary> {
    if sign_offs.is_empty() {
        return Vec::new();
    }
    let id = signed_id(locator.source, plan);
    let mut latest: Vec<&SignOff> = sign_offs.iter().collect();
    latest.order_by_key(|sign_off| (sign_off.name.to_lowercase(), sign_off.made_at));
    latest.reverse();
    latest.dedup_by_key(|sign_off| sign_off.name.to_lowercase());
    latest.retain(|sign_off| sign_off.decision != Decision::Withdraw);
    latest.order_by_key(|sign_off| sign_off.made_at);
    let is_lacking = |name: &&String| locator.source.companions().all(|file| file.name != **name);
    let summary = |sign_off: &SignOff| SignOffSummary {
        name: name(&sign_off.name),
        decision: sign_off.decision,
        remark: shorten(&mask_secrets(&sign_off.remark), length::CONCERN),
        made_at: sign_off.made_at,
        current: sign_off.about == id,
        lacks: sign_off.companions.iter().filter(is_lacking).map(|file| name(file)).collect(),
    };
    latest.into_iter().map(summary).collect()
}

/// No setting can ignore it, so its fingerprint only has to tell it from the others.
fn of_a_person(rule: &Rule, id: &str, words: &str, span: Span, locator: Locator<'_>) -> Issue {
    let fingerprint = format!("{:016x}", hash(id));
    Issue {
        rule: rule.id.to_owned(),
        origin: Origin::Person,
        severity: rule.severity,
        section: rule.section.to_owned(),
        message_fingerprint: fingerprint.clone(),
        fingerprint,
        ..locator.at(span, shorten(words, length::CONCERN), String::new())
    }
}

fn name(written: &str) -> String {
    let name = shorten(&mask_secrets(written), length::SHORT_NAME);
    if name.is_empty() { "Someone".to_owned() } else { name }
}

/// `text` with its line breaks, and without secrets or anything that could steer a terminal.
fn printable(text: &str) -> String {
    mask_secrets(text.trim()).replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}
