//! Joins what two people have added to their copies of one plan.

use serde::{Deserialize, Serialize};

use crate::comment::{Comment, CommentState};
use crate::error::Error;
use crate::input::Input;
use crate::limits::{MAX_COMMENTS, MAX_SIGN_OFFS};
use crate::sign_off::SignOff;
use crate::source::mask_secrets;
use crate::text::{count, length, list, shorten};

/// What a merge brought that was not there before.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Merged {
    pub comments: usize,
    /// Comments that were edited, resolved or deleted in the other copy.
    pub updates: usize,
    pub sign_offs: usize,
    pub answers: usize,
    /// Who wrote the new comments and sign-offs.
    pub names: Vec<String>,
}

impl Merged {
    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    /// `2 comments and 1 sign-off from Ana`
    pub fn summary(&self) -> String {
        let parts = [
            (self.comments, "comment"),
            (self.updates, "changed comment"),
            (self.sign_offs, "sign-off"),
            (self.answers, "second opinion"),
        ];
        let parts: Vec<String> = parts.iter().filter(|part| part.0 > 0).map(|&(n, noun)| count(n, noun)).collect();
        let from = if self.names.is_empty() { String::new() } else { format!(" from {}", list(&self.names, 3)) };
        list(&parts, parts.len()) + &from
    }

    fn credit(&mut self, name: &str) {
        let name = shorten(&mask_secrets(name), length::SHORT_NAME);
        if !name.is_empty() && !self.names.contains(&name) {
            self.names.push(name);
        }
    }
}

impl Input {
    /// Adds a decision, in place of the same person's earlier ones.
    pub fn add_sign_off(&mut self, mut sign_off: SignOff) {
        // It has to count as the later one in any merge, whatever the clocks said.
        for earlier in self.sign_offs.extract_if(.., |earlier| is_by_one_person(earlier, &sign_off)).collect::<Vec<_>>()
        {
            sign_off.made_at = sign_off.made_at.max(earlier.made_at.saturating_add(1));
        }
        self.sign_offs.push(sign_off);
    }

    /// Takes in the comments, sign-offs and second opinions of another copy of this plan. Doing it twice adds nothing.
    /// Past the limit on comments, nothing is changed.
    pub fn merge_feedback(&mut self, other: &Self) -> Result<Merged, Error> {
        let mut merged = Merged::default();
        // Deleted comments do not count towards the limit, and still have to be bounded.
        if other.comments.len() > 10 * MAX_COMMENTS {
            return Err(Error::too_many_comments());
        } else if other.sign_offs.len() > MAX_SIGN_OFFS {
            return Err(Error::too_many_sign_offs());
        }
        let mut comments = self.comments.clone();
        for arrived in &other.comments {
            merge_comment(&mut comments, arrived, &mut merged);
        }
        if comments.iter().filter(|comment| comment.state != CommentState::Deleted).count() > MAX_COMMENTS {
            return Err(Error::too_many_comments());
        }
        self.comments = comments;
        for arrived in &other.sign_offs {
            let is_as_late = |own: &SignOff| is_by_one_person(own, arrived) && own.made_at >= arrived.made_at;
            if !self.sign_offs.iter().any(is_as_late) {
                self.add_sign_off(arrived.clone());
                merged.sign_offs += 1;
                merged.credit(&arrived.name);
            }
        }
        for answer in &other.answers {
            merged.answers += usize::from(self.add_answer(answer.clone()));
        }
        Ok(merged)
    }
}

fn is_by_one_person(one: &SignOff, other: &SignOff) -> bool {
    one.name.to_lowercase() == other.name.to_lowercase()
}

fn merge_comment(comments: &mut Vec<Comment>, arrived: &Comment, merged: &mut Merged) {
    let new = match comments.iter_mut().find(|own| own.id == arrived.id) {
        Some(own) => {
            let before = own.clone();
            let other_wording = own.merge(arrived);
            merged.updates += usize::from(*own != before);
            other_wording.filter(|other| comments.iter().all(|own| own.id != other.id))
        }
        None => Some(arrived.clone()),
    };
    let Some(new) = new else { return };
    if new.state != CommentState::Deleted {
        merged.comments += 1;
        merged.credit(&new.author);
    }
    comments.push(new);
}
