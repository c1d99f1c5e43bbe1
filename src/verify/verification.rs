//! The result of setting a plan against a change, and the words that sum it up.

use serde::Serialize;

use super::other_files::OtherFile;
use super::tasks::{TaskOutcome, TaskState};
use crate::analysis::ChangedPassage;
use crate::review::{AnswerSummary, Ignored, Issue, LooseConcern};
use crate::rules::work::CHANGED_SINCE_SIGN_OFF;
use crate::text::count;

/// Its JSON is the output of `planproof verify --format json`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    pub(super) planproof_verification: u32,
    /// Whether no issue was found. It is `None` where nothing could be checked.
    pub as_planned: Option<bool>,
    pub headline: String,
    /// The plan's name.
    pub plan: String,
    pub files_changed: usize,
    pub issues: Vec<Issue>,
    pub notes: Vec<Issue>,
    pub ignored: Vec<Ignored>,
    /// The settings of those rules that found something.
    pub settings_applied: Vec<String>,
    pub tasks: Vec<TaskOutcome>,
    /// The changed files that belong to no one task.
    pub other_files: Vec<OtherFile>,
    pub answers: Vec<AnswerSummary>,
    pub unplaced: Vec<LooseConcern>,
    /// What reads differently from the text that was signed off, where a host has found that text.
    pub since_sign_off: Option<Vec<ChangedPassage>>,
}

impl Verification {
    pub(super) fn concluded(mut self, names_a_file: bool) -> Self {
        let unknown = self.count(TaskState::CannotTell);
        let open = self.count(TaskState::NotStarted);
        let was_checked = names_a_file || self.has_a_reader() || !self.issues.is_empty();
        self.planproof_verification = crate::FORMAT_VERSION;
        self.as_planned = was_checked.then_some(self.issues.is_empty());
        self.headline = match self.as_planned {
            None => "Cannot tell: the plan names no file".to_owned(),
            Some(false) => format!("Not as planned: {}", count(self.issues.len(), "issue")),
            Some(true) if self.files_changed == 0 => "Nothing has changed yet".to_owned(),
            Some(true) if unknown > 0 => format!("No drift found, but {} could not be checked", count(unknown, "task")),
            Some(true) if open > 0 => format!("No drift found so far, with {} not started", count(open, "task")),
            Some(true) => "No drift found".to_owned(),
        };
        self
    }

    fn count(&self, state: TaskState) -> usize {
        self.tasks.iter().filter(|task| task.state == state).count()
    }

    fn has_a_reader(&self) -> bool {
        self.answers.iter().any(|answer| answer.current)
    }

    /// `9 tasks: 7 changed, 2 cannot tell. 14 files changed.`
    pub fn tally(&self) -> String {
        let states = TaskState::ALL.into_iter().filter(|&state| self.count(state) > 0);
        let states: Vec<String> = states.map(|state| format!("{} {}", self.count(state), state.label())).collect();
        let tasks = match self.tasks.len() {
            0 => "No tasks".to_owned(),
            tasks => format!("{}: {}", count(tasks, "task"), states.join(", ")),
        };
        format!("{tasks}. {} changed.", count(self.files_changed, "file"))
    }

    /// What was checked, and what was not.
    pub fn caveat(&self) -> &'static str {
        match self.has_a_reader() {
            true => "Rules compared files, names and tests, and a model read the change. Nothing was run.",
            false => "Rules compared files, names and tests. Nobody has read whether the code does what a task says.",
        }
    }

    /// Whether the plan was approved in other words than it has now.
    pub fn has_a_stale_sign_off(&self) -> bool {
        self.issues.iter().chain(&self.notes).any(|issue| issue.rule == CHANGED_SINCE_SIGN_OFF.id)
    }
}
