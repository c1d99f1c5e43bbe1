//! What people add to a review: comments on a plan's words, and sign-offs.
//!
//! ```
//! use planproof::feedback::{Comment, CommentKind, Decision};
//! use planproof::{Analysis, Input, Settings, Timestamp};
//!
//! let mut input = Input::text("tasks.md", "- [ ] T001 Add the export route to src/routes.rs");
//! let analysis = Analysis::new(input.clone(), Settings::default())?;
//! let words = analysis.select(None, 19, 31)?;
//! input.comments.push(Comment::new("c1".into(), "Reviewer", Timestamp(0), words, CommentKind::Question, "As CSV?"));
//! input.add_sign_off(analysis.sign_off("Reviewer", Decision::Approve, "", Timestamp(0)));
//!
//! let review = planproof::review(&input, &Settings::default())?;
//! assert_eq!(review.comments[0].quote, "export route");
//! assert!(review.checks.sign_off.done);
//! # Ok::<(), planproof::Error>(())
//! ```

mod merging;
mod review_file;

pub use self::merging::Merged;
pub use self::review_file::ReviewFile;
use crate::analysis::Analysis;
pub use crate::anchor::Standing;
use crate::anchor::{Anchor, Draft};
use crate::answer::text_id;
pub use crate::comment::{Comment, CommentKind, CommentState, Selection};
use crate::error::Error;
use crate::limits::MAX_COMMENTS;
use crate::review::string_around;
pub use crate::review::{PlacedComment, SignOffSummary};
use crate::sign_off::signed_id;
pub use crate::sign_off::{Decision, SignOff};
use crate::source::{FileRole, Span, Text};
use crate::text::start_of;
use crate::timestamp::Timestamp;

/// A comment holds the words that it is on, and has to fit in a link.
const LONGEST_SELECTION: usize = 10_000;

impl Analysis {
    /// The words between two offsets, which count as those of a [`Location`](crate::Location) do. `file` is a
    /// companion's name, or `None` for the plan's own file.
    pub fn select(&self, file: Option<&str>, from: u32, to: u32) -> Result<Selection, Error> {
        let (reading, source) = (self.reading(), self.reading().source());
        let file = match file {
            Some(name) => source.files().iter().find(|file| file.role == FileRole::Companion && file.name == name),
            None => Some(source.plan_file()),
        };
        let file =
            file.ok_or_else(|| Error::invalid("A comment goes on the plan or its specs, and not on this file."))?;
        let whole = Text::verbatim(&source.text, file.span);
        let chosen = whole.slice(byte_offset(&whole, from.min(to))..byte_offset(&whole, from.max(to))).trimmed();
        let chosen = with_its_marks(whole, chosen);
        if chosen.len() > LONGEST_SELECTION {
            return Err(Error::invalid("That is more than the 10,000 characters that one comment can be on."));
        }
        if self.review().comments.len() >= MAX_COMMENTS {
            return Err(Error::too_many_comments());
        }
        let anchor = Anchor::new(&Draft::new(source, reading.plan()), chosen.span()).filter(|_| !chosen.is_empty());
        let anchor = anchor.ok_or_else(|| Error::invalid("Select the words to comment on first."))?;
        Ok(Selection { words: self.as_it_reads(chosen.span()).to_owned(), anchor, about: text_id(source) })
    }

    fn as_it_reads(&self, span: Span) -> &str {
        match string_around(self.reading().document(), span) {
            Some((_, text)) => &text.as_str()[text.offset_of(span.start())..text.offset_of(span.end())],
            None => &self.reading().source().text[span.range()],
        }
    }

    /// A decision on this very text, to [add](crate::Input::add_sign_off) to its input.
    pub fn sign_off(&self, name: &str, decision: Decision, remark: &str, time: Timestamp) -> SignOff {
        let source = self.reading().source();
        SignOff {
            name: name.trim().to_owned(),
            decision,
            remark: remark.trim().to_owned(),
            made_at: time.0,
            about: signed_id(source, self.reading().plan()),
            companions: source.companions().map(|file| file.name.clone()).collect(),
        }
    }
}

/// The rendered plan hides its marks, so a selection there can take one of a pair and not the other. Replacing that
/// would break the markup, so it grows to hold both.
fn with_its_marks<'a>(whole: Text<'a>, chosen: Text<'a>) -> Text<'a> {
    const REACH: usize = 400;
    let mut start = chosen.span().start() - whole.span().start();
    let mut end = start + chosen.len();
    for (opener, closer) in [("`", "`"), ("**", "**"), ("~~", "~~"), ("[", "]("), ("](", ")")] {
        let before = whole[whole.ceil_char_boundary(start.saturating_sub(REACH))..start]
            .rsplit("\n\n")
            .next()
            .unwrap_or_default();
        let (inside, after) =
            (&whole[start..end], start_of(&whole[end..], REACH).split("\n\n").next().unwrap_or_default());
        let (closes_one, opens_one) = if opener == closer {
            let (is_open_before, is_odd) =
                (before.matches(opener).count() % 2 == 1, inside.matches(opener).count() % 2 == 1);
            (is_open_before && inside.contains(opener), is_open_before != is_odd && inside.contains(opener))
        } else {
            let closes_one = inside.find(closer).is_some_and(|at| !inside[..at].contains(opener))
                && before.rfind(opener) > before.rfind(closer);
            let is_closed_next = after.find(closer).is_some_and(|at| !after[..at].contains(']'));
            (closes_one, inside.rfind(opener) > inside.rfind(closer) && is_closed_next)
        };
        end += after.find(closer).filter(|_| opens_one).map_or(0, |at| at + closer.len());
        start -= before.rfind(opener).filter(|_| closes_one).map_or(0, |at| before.len() - at);
    }
    whole.slice(start..end)
}

fn byte_offset(text: &str, utf16_offset: u32) -> usize {
    let mut units = 0;
    for (at, c) in text.char_indices() {
        if units >= utf16_offset as usize {
            return at;
        }
        units += c.len_utf16();
    }
    text.len()
}
