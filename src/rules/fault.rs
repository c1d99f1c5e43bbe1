//! What a rule reports.

use crate::plan::Task;
use crate::source::Span;
use crate::syntax::Repair;

/// One thing that a rule found.
#[derive(Debug, Clone)]
pub(crate) struct Fault {
    pub span: Span,
    pub message: String,
    pub advice: String,
    /// A short name for it in a list: a task, a section, a few quoted words.
    pub subject: String,
    pub identity: Identity,
    /// Another place that it involves.
    pub related: Option<Span>,
    pub repair: Option<Repair>,
    /// Whether it is only a note, because leaving this part out would cost less than the fault.
    pub is_advisory: bool,
}

/// What makes a fault the same one in another draft. The message takes no part, so it may hold ids and counts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Identity {
    /// The words that it points at, and the task that they stand in.
    Words,
    /// The task that it points into, whatever that is numbered.
    Task,
    /// That task and another one, such as the task that it waits for.
    TaskAnd(usize),
    /// These tasks, in any order.
    Tasks(Vec<usize>),
    /// A name, such as that of a file or a section, wherever it is reported.
    Name(String),
    /// Nothing but its rule, for a fault that a plan has at most once.
    Plan,
}

impl Fault {
    /// A fault in the words at `span`.
    pub fn new(span: Span, message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            advice: advice.into(),
            subject: String::new(),
            identity: Identity::Words,
            related: None,
            repair: None,
            is_advisory: false,
        }
    }

    /// A fault of a task as a whole.
    pub fn at_task(task: &Task<'_>, message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::new(task.head, message, advice).about(task.label()).known_by(Identity::Task)
    }

    /// A fault of the plan as a whole, shown at `span`.
    pub fn of_plan(span: Span, message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::new(span, message, advice).known_by(Identity::Plan)
    }

    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), ..self }
    }

    pub fn known_by(self, identity: Identity) -> Self {
        Self { identity, ..self }
    }

    /// For a fault that is about one file, folder or section: `name` is both its subject and its identity.
    pub fn about_name(self, name: impl Into<String>) -> Self {
        let name = name.into();
        self.about(name.clone()).known_by(Identity::Name(name))
    }

    pub fn related_to(self, span: Span) -> Self {
        Self { related: Some(span), ..self }
    }

    pub fn advisory_if(self, is_advisory: bool) -> Self {
        Self { is_advisory, ..self }
    }
}
