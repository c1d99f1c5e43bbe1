//! Comments and sign-offs as callers see them, and the words that every host shows them with.

use serde::{Deserialize, Serialize};

use crate::anchor::Standing;
use crate::comment::CommentKind;
use crate::review::{Fix, Location};
use crate::sign_off::Decision;
use crate::timestamp::Timestamp;

/// A comment, and where it stands in this draft. Its secrets are masked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlacedComment {
    pub id: String,
    pub author: String,
    pub kind: CommentKind,
    pub text: String,
    /// The words that it was made on.
    pub quote: String,
    pub resolved: bool,
    pub standing: Standing,
    /// `None` if its words are gone.
    pub location: Option<Location>,
    /// What carries out a replacement or a removal, while the words are as they were.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
}

/// One person's latest decision.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SignOffSummary {
    pub name: String,
    pub decision: Decision,
    pub remark: String,
    /// Seconds since 1970.
    pub made_at: i64,
    /// Whether it is about this very text, ticks aside.
    pub current: bool,
    /// The companions that it was given with, and that this review did not get.
    pub lacks: Vec<String>,
}

impl PlacedComment {
    /// `Ana asks`, to stand before its text.
    pub fn lead(&self) -> String {
        let deed = match self.kind {
            CommentKind::Comment => "comments",
            CommentKind::Question => "asks",
            CommentKind::Replace => "would write instead",
            CommentKind::Remove => "would remove this",
        };
        format!("{} {deed}", self.author)
    }

    /// `Ana asks: Why not a queue?`
    pub fn sentence(&self) -> String {
        if self.text.is_empty() { format!("{}.", self.lead()) } else { format!("{}: {}", self.lead(), self.text) }
    }

    /// `resolved, changed`, or nothing for an open comment on this very text.
    pub fn state(&self) -> String {
        let facts = [self.resolved.then_some("resolved"), self.standing.label()];
        facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl SignOffSummary {
    pub fn blocks(&self) -> bool {
        self.current && self.decision == Decision::RequestChanges
    }

    /// `Ana approved this text on 2026-03-01: Go ahead.`
    pub fn sentence(&self) -> String {
        let deed = if self.decision == Decision::Approve { "approved" } else { "requested changes to" };
        let text = match (self.current, &self.lacks[..]) {
            (true, _) => "this text".to_owned(),
            (_, []) => "another draft".to_owned(),
            (_, lacking) => format!("the plan with {}, which this review lacks,", crate::text::list(lacking, 3)),
        };
        let time = Timestamp(self.made_at).iso();
        let day = time.split('T').next().unwrap_or_default();
        let remark = if self.remark.is_empty() { ".".to_owned() } else { format!(": {}", self.remark) };
        format!("{} {deed} {text} on {day}{remark}", self.name)
    }
}
