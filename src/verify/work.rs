//! A change as it is kept with its plan, in the page and in a report.

use serde::{Deserialize, Serialize};

use super::{Changes, Verification};
use crate::analysis::{Analysis, Change, ChangedPassage};
use crate::answer::{Answer, text_id};
use crate::error::Error;
use crate::input::Input;
use crate::text::Words;

/// A change, and all else that its [`Verification`] rests on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    changes: Changes,
    /// What models have said of it.
    pub answers: Vec<Answer>,
    /// What reads differently from the plan that was signed off, and the id of the text that this is true of.
    since_sign_off: Option<(String, Vec<ChangedPassage>)>,
}

impl Work {
    /// A sign-off holds only a hash of its text, so that text is looked for among the plan's `earlier_drafts`.
    pub fn new(changes: Changes, plan: &Analysis, mut earlier_drafts: impl Iterator<Item = Input>) -> Self {
        let signed = |mut draft: Input| {
            draft.take_feedback_of(plan.input());
            Analysis::new(draft, plan.settings().clone()).ok().filter(Analysis::is_signed_off)
        };
        let signed = plan.stale_sign_off().and_then(|_| earlier_drafts.find_map(signed));
        let since_sign_off = signed.map(|signed| {
            let passages = plan.text_changes_since(&signed).passages.into_iter().filter(is_more_than_a_tick);
            (text_id(plan.reading().source()), passages.collect())
        });
        Self { changes, answers: Vec::new(), since_sign_off }
    }

    pub fn verification(&self, plan: &Analysis) -> Result<Verification, Error> {
        let mut found = plan.verify(&self.changes, &self.answers)?;
        let holds = |about: &String| found.has_a_stale_sign_off() && *about == text_id(plan.reading().source());
        found.since_sign_off =
            self.since_sign_off.clone().filter(|(about, _)| holds(about)).map(|(_, passages)| passages);
        Ok(found)
    }
}

fn is_more_than_a_tick(passage: &ChangedPassage) -> bool {
    let mut edits = passage.pieces.iter().filter(|piece| piece.change != Change::Same);
    passage.moved_from.is_some() || edits.any(|piece| !["", "x"].contains(&Words::new(&piece.text).as_str()))
}
