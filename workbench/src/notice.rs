//! Passing messages, and what their one button does.

use std::sync::Arc;

use planproof::evidence::{Finding, TestRun};
use planproof::opinion::Answer;
use planproof::testing::suite::TestCase;
use planproof::verify::Work;
use planproof::{File, Input, Settings};

use crate::comment_form::CommentForm;
use crate::library::Erased;
use crate::record::Record;

#[derive(Debug)]
pub struct Notice {
    /// Tells it from an earlier notice with the same words.
    pub number: u32,
    pub text: String,
    pub is_error: bool,
    pub offer: Option<Offer>,
}

#[derive(Debug)]
pub enum Offer {
    UndoFix,
    /// Puts back the draft, with its attachments, comments and sign-offs.
    UndoDraft(Arc<Input>),
    ResumeComment(Box<CommentForm>),
    /// Makes a colleague's text the next draft.
    TakeDraft {
        input: Arc<Input>,
        redacted: bool,
    },
    /// Puts back the plan's settings and, if they changed too, those for new plans.
    UndoSettings {
        own: Box<Settings>,
        defaults: Option<Box<Settings>>,
    },
    RestoreFile(File),
    /// Puts a second opinion back at its place among the others.
    RestoreAnswer(usize, Answer),
    RestoreCase(Box<TestCase>),
    RestoreFinding(Box<Finding>),
    RestoreWork(Box<Work>),
    RestoreResults {
        project: String,
        run: Box<TestRun>,
    },
    RestorePlan {
        id: String,
        was_open: bool,
    },
    /// Stores again what was erased for good, and opens the plan that was open.
    RestoreErased {
        erased: Erased,
        open: Option<String>,
    },
    /// Erases a plan that could not be marked as deleted.
    Erase(Box<Record>),
    /// Opens text that is no plan.
    OpenAnyway {
        input: Input,
        origin: String,
    },
    /// Makes the open plan the latest draft of the one with this id.
    JoinTo(String),
}

impl Offer {
    pub fn label(&self) -> &'static str {
        match self {
            Self::OpenAnyway { .. } => "Open it anyway",
            Self::JoinTo(_) => "It is a draft of that plan",
            Self::Erase(_) => "Erase it now",
            Self::ResumeComment(_) => "Go on with it",
            Self::TakeDraft { .. } => "Take it as the next draft",
            _ => "Undo",
        }
    }

    pub(crate) fn is_undo(&self) -> bool {
        !matches!(self, Self::OpenAnyway { .. } | Self::JoinTo(_) | Self::Erase(_) | Self::TakeDraft { .. })
    }

    /// Whether it goes back to an earlier state as a whole, which would also take back any later change.
    pub(crate) fn ends_with_the_next_change(&self) -> bool {
        matches!(self, Self::UndoFix | Self::UndoDraft(_) | Self::UndoSettings { .. })
    }
}
