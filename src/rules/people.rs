//! What people's words go by where a rule is wanted. They check nothing, and no setting changes or ignores them.

use crate::rules::prelude::*;

pub(crate) static COMMENT: Rule = Rule {
    id: "comment",
    title: "No comment is open",
    severity: Severity::Note,
    section: "people",
    what: "A person left this comment on these words, and nobody has resolved it. It is a note, and costs nothing.",
    why: "The agent has to hear what the reviewer wants before it starts.",
    failing: "Reviewer asks: Why not a queue?",
    passing: "The comment is resolved.",
    remedy: "Answer the comments",
    ..Rule::BASE
};

pub(crate) static CHANGES_REQUESTED: Rule = Rule {
    id: "changes-requested",
    title: "Nobody has requested changes",
    severity: Severity::Critical,
    section: "people",
    what: "A person has requested changes to this very text. It blocks approval, and costs no points.",
    why: "Whatever the score, the work should not start while the person who reviewed the plan wants it changed.",
    failing: "Reviewer requested changes to this text: Keep the old route.",
    passing: "Reviewer approved this text.",
    remedy: "Make the changes that were requested",
    ..Rule::BASE
};
