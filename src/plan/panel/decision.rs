//! The decision that a written review states. Anything short of a plain one is left to be read as it stands.

use crate::text::{Words, start_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Decision {
    Approve,
    ApproveWithRevisions,
    Reject,
}

/// After "Approve", these take it back in part.
const CONDITIONS: &[&str] = &[
    "only", "after", "once", "if", "provided", "pending", "subject", "unless", "until", "but", "when", "condition*",
    "before", "must",
];

impl Decision {
    /// `text` has to open with the decision, as a sentence or a clause of its own.
    pub(super) fn parse(text: &str) -> Option<Self> {
        const LONGEST_READ: usize = 400;
        let line = start_of(text.trim_start_matches(|c: char| !c.is_alphabetic()), LONGEST_READ).lines().next()?;
        let end = [line.find(['.', '—', '–', '(', ';', ':']), line.find(" - ")].into_iter().flatten().min();
        let (clause, rest) = line.split_at(end.unwrap_or(line.len()));
        let clause = Words::new(&clause.replace(|c: char| !c.is_alphabetic(), " "));
        let decision = match clause.iter().collect::<Vec<_>>()[..] {
            ["approve" | "approved"]
            | ["approve" | "approved", "without", "revisions" | "changes"]
            | ["approve" | "approved", "as", "is" | "written"] => Self::Approve,
            ["approve" | "approved", "with", "revisions" | "changes"]
            | ["approve" | "approved", "with", "minor" | "major", "revisions" | "changes"] => {
                Self::ApproveWithRevisions
            }
            ["reject" | "rejected"] => Self::Reject,
            _ => return None,
        };
        let is_conditional = decision == Self::Approve && Words::new(rest).has(CONDITIONS);
        (!is_conditional).then_some(decision)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Approve => "Approve",
            Self::ApproveWithRevisions => "Approve with revisions",
            Self::Reject => "Reject",
        }
    }
}
