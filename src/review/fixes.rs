//! Fixes: minimal edits that keep the user's layout, and applying them until none is left.

use serde::{Deserialize, Serialize};

use super::{Issue, review};
use crate::error::Error;
use crate::input::Input;
use crate::order::Order;
use crate::settings::Settings;
use crate::source::File;

/// Edits that mend one issue, in the file that the issue is in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fix {
    pub title: String,
    /// Whether the plan surely means the same afterwards. Otherwise the fix is a guess to confirm.
    pub safe: bool,
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
}

/// Offsets count as [`Location::offset`](super::Location::offset) does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    pub offset: u32,
    pub end_offset: u32,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FixLevel {
    Safe,
    /// Also the guesses: a bracket, a misspelt key or id.
    Guesses,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fixed {
    pub input: Input,
    /// What was done, and on which line.
    pub applied: Vec<String>,
    /// The guesses that were left alone.
    pub left: Vec<String>,
}

impl Fix {
    pub(super) fn new(title: String, safe: bool, mut edits: Vec<Edit>) -> Self {
        edits.order_by_key(|edit| edit.offset);
        edits.dedup_by(|later, earlier| later.offset < earlier.end_offset);
        Self { title, safe, edits }
    }
}

/// One fix can bring the next to light, as a mended bracket shows an unknown id behind it.
const MOST_PASSES: usize = 10;

/// Applies every fix of `level`, and reviews again, until none is left.
pub fn fix(input: &Input, settings: &Settings, level: FixLevel) -> Result<Fixed, Error> {
    let mut fixed = Fixed { input: input.clone(), applied: Vec::new(), left: Vec::new() };
    let mut current = review(input, settings)?;
    let fixable =
        |issue: &Issue| issue.fix.as_ref().map(|fix| (format!("{} ({})", fix.title, issue.place()), fix.safe));
    for _ in 0..MOST_PASSES {
        let mut next = fixed.input.clone();
        let mut applied = Vec::new();
        for (index, file) in next.files.iter_mut().enumerate() {
            let is_here = |issue: &&Issue| issue.location.file.as_ref().map_or(index == 0, |name| *name == file.name);
            let is_wanted =
                |issue: &&Issue| issue.fix.as_ref().is_some_and(|fix| fix.safe || level == FixLevel::Guesses);
            let issues: Vec<&Issue> =
                current.issues.iter().chain(&current.notes).filter(is_here).filter(is_wanted).collect();
            // Syntax first: until it is sound, every other fix rests on a guess about it.
            let is_syntax = |issue: &&&Issue| issue.rule == "malformed-json";
            let chosen: Vec<&&Issue> = if issues.iter().any(|issue| is_syntax(&issue)) {
                issues.iter().filter(is_syntax).collect()
            } else {
                issues.iter().collect()
            };
            applied.extend(chosen.iter().filter_map(|issue| fixable(issue)).map(|(title, _)| title));
            let edits = chosen.iter().flat_map(|issue| &issue.fix).flat_map(|fix| fix.edits.iter().cloned());
            apply_edits(file, &Fix::new(String::new(), false, edits.collect()).edits);
        }
        // A guess that loses a task or breaks the plan was a wrong one.
        let Some(after) = (next != fixed.input).then(|| review(&next, settings).ok()).flatten() else { break };
        if after.plan.tasks.len() < current.plan.tasks.len() {
            break;
        }
        (fixed.input, current) = (next, after);
        fixed.applied.append(&mut applied);
    }
    fixed.left = current.issues.iter().chain(&current.notes).filter_map(fixable).map(|(title, _)| title).collect();
    Ok(fixed)
}

/// Applies `edits`, which must be in order, keeping the file's own line endings.
fn apply_edits(file: &mut File, edits: &[Edit]) {
    let (text, line_ending) = (file.text.as_str(), file.line_ending());
    let (mut byte, mut offset) = (0, 0);
    let mut seek = |target: u32| {
        while let Some(c) = text[byte..].chars().next().filter(|_| offset < target) {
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
