//! Fixes: minimal edits that keep the user's layout.

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::source::{Encoding, File};

/// Edits that mend one issue, in the file that the issue is in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fix {
    pub title: String,
    /// Whether the plan surely means the same afterwards. Otherwise the fix is a guess to confirm.
    pub safe: bool,
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
    /// Whether it also changes the file's encoding to UTF-8 with no byte order mark.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub saves_as_utf8: bool,
}

/// Offsets count as [`Location::offset`](super::Location::offset) does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    pub offset: u32,
    pub end_offset: u32,
    pub text: String,
}

impl Fix {
    /// Applies it to the file that its issue was found in.
    pub fn apply(&self, file: &mut File) {
        apply_edits(file, &self.edits);
        if self.saves_as_utf8 {
            file.encoding = Encoding::Utf8;
        }
    }

    /// One fix that does what all of `fixes` do.
    pub(crate) fn of_all(fixes: &[&Self]) -> Self {
        Self {
            title: String::new(),
            safe: fixes.iter().all(|fix| fix.safe),
            edits: Edit::in_order(fixes.iter().flat_map(|fix| fix.edits.clone()).collect()),
            saves_as_utf8: fixes.iter().any(|fix| fix.saves_as_utf8),
        }
    }
}

impl Edit {
    /// Sorts `edits`, and of two that overlap keeps the first.
    pub(super) fn in_order(mut edits: Vec<Self>) -> Vec<Self> {
        edits.order_by_key(|edit| edit.offset);
        edits.dedup_by(|later, earlier| later.offset < earlier.end_offset);
        edits
    }
}

/// Applies `edits`, which must be in order, keeping the file's own line endings.
fn apply_edits(file: &mut File, edits: &[Edit]) {
    let (text, line_ending) = (file.text.as_str(), file.line_ending());
    let (mut byte, mut offset) = (0, 0);
    let mut seek = |target: u32| {
        while offset < target
            && let Some(c) = text[byte..].chars().next()
        {
            byte += if text[byte..].starts_with("\r\n") { 2 } else { c.len_utf8() };
            offset += c.len_utf16() as u32;
        }
        byte
    };
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        edited.push_str(&text[copied..seek(edit.offset)]);
        edited.push_str(&edit.text.replace('\n', line_ending));
        copied = seek(edit.end_offset);
    }
    edited.push_str(&text[copied..]);
    file.text = edited;
}
