//! A comment while it is being written.

use planproof::feedback::{Comment, CommentKind, Selection};

/// A link has to hold many of them.
const LONGEST_TEXT: usize = 10_000;

#[derive(Debug, Clone)]
pub struct CommentForm {
    pub(crate) subject: Subject,
    /// The words that it is on.
    pub words: String,
    pub kind: CommentKind,
    /// Each is kept while the other kind is chosen.
    remark: String,
    replacement: String,
    was_typed_in: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Subject {
    Words(Box<Selection>),
    /// The id of the comment that is being edited.
    Comment(String),
}

impl CommentForm {
    pub(crate) fn new(selection: Selection) -> Self {
        Self::blank(selection.words.clone(), Subject::Words(selection.into()))
    }

    pub(crate) fn of(comment: &Comment) -> Self {
        let mut form = Self::blank(comment.quote().to_owned(), Subject::Comment(comment.id().to_owned()));
        form.kind = comment.kind();
        form.set_text(comment.text().to_owned());
        Self { was_typed_in: false, ..form }
    }

    fn blank(words: String, subject: Subject) -> Self {
        let (kind, remark, replacement) = (CommentKind::Comment, String::new(), words.clone());
        Self { subject, words, kind, remark, replacement, was_typed_in: false }
    }

    pub fn text(&self) -> &str {
        if self.kind == CommentKind::Replace { &self.replacement } else { &self.remark }
    }

    pub fn set_text(&mut self, text: String) {
        *(if self.kind == CommentKind::Replace { &mut self.replacement } else { &mut self.remark }) = text;
        self.was_typed_in = true;
    }

    pub(crate) fn has_unsent_words(&self) -> bool {
        self.was_typed_in && !(self.remark.trim().is_empty() && self.replacement == self.words)
    }

    /// Why it cannot be kept yet.
    pub(crate) fn lack(&self) -> Option<&'static str> {
        let text = self.text().trim();
        match self.kind {
            _ if text.chars().count() > LONGEST_TEXT => Some("A comment may have 10,000 characters."),
            CommentKind::Replace if text == self.words => Some("Change the words to what they should be."),
            CommentKind::Replace if text.is_empty() => Some("Write the new words, or choose Remove."),
            CommentKind::Remove => None,
            _ => text.is_empty().then_some("Write the comment first."),
        }
    }
}
