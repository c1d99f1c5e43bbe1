//! What a parser or reader had to put up with.

use crate::source::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FlawKind {
    MalformedJson,
    MalformedYaml,
    /// Its meaning is plain, but a strict JSON reader refuses it.
    NonstandardJson,
    RepeatedKey,
    UnclosedFence,
    WrongType,
    MisspeltKey,
    UnreadTasks,
    AmbiguousReference,
    SpecNotGiven,
    UnsureReading,
    AssumedEncoding,
    /// YAML that is indented with tabs, which strict readers refuse.
    TabsInYaml,
}

#[derive(Debug, Clone)]
pub(crate) struct Flaw {
    pub kind: FlawKind,
    pub span: Span,
    pub message: String,
    pub advice: String,
    pub repair: Option<Repair>,
}

/// Edits that mend one fault. They never copy source text, which may have been masked.
#[derive(Debug, Clone)]
pub(crate) struct Repair {
    pub title: String,
    /// Whether the plan surely means the same afterwards.
    pub safe: bool,
    pub edits: Vec<(Span, String)>,
    /// Whether it also changes the file's encoding to UTF-8 with no byte order mark.
    pub saves_as_utf8: bool,
}

impl Flaw {
    pub fn new(kind: FlawKind, span: Span, message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { kind, span, message: message.into(), advice: advice.into(), repair: None }
    }

    /// Adds a repair that the user has to confirm, titled with the advice.
    pub fn with_guess(mut self, edits: Vec<(Span, String)>) -> Self {
        self.repair = Some(Repair::new(self.advice.trim_end_matches('.').replace('`', ""), edits));
        self
    }
}

impl Repair {
    /// A repair that the user has to confirm.
    pub fn new(title: String, edits: Vec<(Span, String)>) -> Self {
        Self { title, safe: false, edits, saves_as_utf8: false }
    }

    pub fn guess(title: String, span: Span, replacement: impl Into<String>) -> Self {
        Self::new(title, vec![(span, replacement.into())])
    }
}
