//! Comments and sign-offs: where they stand, what they count for, and how they travel.

mod comments;
mod random_edits;
mod sharing;
mod sign_offs;

use planproof::feedback::{Comment, CommentKind};
use planproof::{Analysis, Input, Review, Settings, Timestamp};

pub use crate::opinions::PLAN;

pub fn judge(input: &Input) -> Analysis {
    Analysis::new(input.clone(), Settings::default()).unwrap()
}

/// Adds a comment on the first `words` that come after `after`. Its id is its text.
#[track_caller]
pub fn comment_on(input: &mut Input, after: &str, words: &str, kind: CommentKind, text: &str) {
    let plan = input.plan_file().text.replace("\r\n", "\n");
    let start = plan.find(after).unwrap();
    let start = start + plan[start..].find(words).unwrap();
    let [from, to] = [start, start + words.len()].map(|at| plan[..at].encode_utf16().count() as u32);
    let selection = judge(input).select(None, from, to).unwrap();
    input.comments.push(Comment::new(text.to_owned(), "First reviewer", Timestamp(0), selection, kind, text));
}

pub fn commented(plan: &str, words: &str, kind: CommentKind, text: &str) -> Input {
    let mut input = Input::text("plan.md", plan);
    comment_on(&mut input, "", words, kind, text);
    input
}

pub fn with_text(input: &Input, text: &str) -> Input {
    let mut later = input.clone();
    text.clone_into(&mut later.files[0].text);
    later
}

pub fn review_of(input: &Input) -> Review {
    judge(input).into_review()
}

/// The words that the first comment stands on.
pub fn words_under(input: &Input) -> Option<String> {
    let location = review_of(input).comments[0].location.clone()?;
    let units: Vec<u16> = input.plan_file().text.replace("\r\n", "\n").encode_utf16().collect();
    Some(String::from_utf16(&units[location.offset as usize..location.end_offset as usize]).unwrap())
}
