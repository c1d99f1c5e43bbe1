//! A person's comment on some words of a plan, as it is stored and shared with that plan.

use serde::{Deserialize, Serialize};

use crate::anchor::Anchor;
use crate::source::mask_secrets;
use crate::text::hash;
use crate::timestamp::Timestamp;

/// Words that someone has chosen to comment on. [`Analysis::select`](crate::Analysis::select) makes it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Selection {
    /// As they read, without the escapes of a JSON string.
    pub words: String,
    pub(crate) anchor: Anchor,
    /// The id of the draft's text.
    pub(crate) about: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CommentKind {
    #[default]
    Comment,
    Question,
    /// Its text is to stand in place of the words.
    Replace,
    /// The words are to go. Its text, if it has any, says why.
    Remove,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CommentState {
    #[default]
    Open,
    Resolved,
    /// Only its id is kept, so that a colleague's older copy does not bring it back.
    Deleted,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comment {
    pub(crate) id: String,
    pub(crate) author: String,
    pub(crate) made_at: i64,
    pub(crate) kind: CommentKind,
    pub(crate) text: String,
    #[serde(default)]
    pub(crate) state: CommentState,
    /// How often its words and its state have been changed. Clocks differ, so these decide which copy is the later.
    #[serde(default)]
    edits: u32,
    #[serde(default)]
    state_changes: u32,
    pub(crate) about: String,
    pub(crate) anchor: Anchor,
}

impl Comment {
    /// `id` has to be one that nobody else will come up with.
    pub fn new(id: String, author: &str, time: Timestamp, on: Selection, kind: CommentKind, text: &str) -> Self {
        Self {
            id,
            author: author.trim().to_owned(),
            made_at: time.0,
            kind,
            text: text.to_owned(),
            state: CommentState::Open,
            edits: 0,
            state_changes: 0,
            about: on.about,
            anchor: on.anchor,
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn author(&self) -> &str {
        &self.author
    }

    pub fn kind(&self) -> CommentKind {
        self.kind
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The words that it was made on.
    pub fn quote(&self) -> &str {
        &self.anchor.quote
    }

    pub fn state(&self) -> CommentState {
        self.state
    }

    pub fn edit(&mut self, kind: CommentKind, text: &str) {
        if (kind, text) != (self.kind, &self.text) {
            (self.kind, self.text, self.edits) = (kind, text.to_owned(), self.edits.saturating_add(1));
        }
    }

    pub fn set_state(&mut self, state: CommentState) {
        if self.state == CommentState::Deleted || self.state == state {
            return;
        }
        (self.state, self.state_changes) = (state, self.state_changes.saturating_add(1));
        if state == CommentState::Deleted {
            (self.text, self.anchor) = Default::default();
        }
    }

    pub(crate) fn masked(&self) -> Self {
        Self { author: mask_secrets(&self.author), text: mask_secrets(&self.text), ..self.clone() }
    }

    /// Takes in what has happened to another copy of it. If both were edited, the other's words come back as a comment
    /// of their own, so that neither is lost.
    pub(crate) fn merge(&mut self, other: &Self) -> Option<Self> {
        if [self.state, other.state].contains(&CommentState::Deleted) {
            self.set_state(CommentState::Deleted);
            return None;
        }
        if other.state_changes > self.state_changes {
            (self.state, self.state_changes) = (other.state, other.state_changes);
        }
        if other.edits > self.edits {
            (self.kind, self.text, self.edits) = (other.kind, other.text.clone(), other.edits);
        }
        // A copy that has travelled has its secrets masked.
        let differs = self.kind != other.kind || mask_secrets(&self.text) != mask_secrets(&other.text);
        let id = format!("{}-{:04x}", self.id, hash(&other.text) as u16);
        (other.edits == self.edits && differs).then(|| Self { id, ..other.clone() })
    }
}
