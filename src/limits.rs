//! The most that an input may hold, and the refusal past each limit.

use crate::error::{Error, ErrorKind};

/// The most bytes that one plan may have, over all its files.
pub const MAX_BYTES: usize = 32 * 1024 * 1024;
pub(crate) const MAX_DEPTH: usize = 256;
pub(crate) const MAX_TASKS: usize = 100_000;
/// Ranges let a small text name any number of tasks or requirements.
pub(crate) const MAX_REFERENCES: usize = 2_000_000;
/// Four bytes can make an issue, and an issue takes a kilobyte.
pub(crate) const MAX_ISSUES: usize = 500_000;
/// Each is a search of the whole plan, at every review.
pub(crate) const MAX_CONCERNS: usize = 1000;
pub(crate) const MAX_COMMENTS: usize = 1000;
pub(crate) const MAX_SIGN_OFFS: usize = 1000;

impl Error {
    /// The refusal of an input of `bytes` bytes, for callers that know a size before they read.
    pub fn too_large(bytes: u64) -> Self {
        let megabytes = bytes.div_ceil(1024 * 1024);
        Self::new(ErrorKind::Limit, format!("This input is {megabytes} MB. The limit is 32 MB."))
    }

    pub(crate) fn too_deep(text: &str, offset: usize) -> Self {
        let line = line_at(text, offset);
        Self::new(ErrorKind::Limit, format!("Line {line} is nested deeper than the limit of {MAX_DEPTH} levels."))
    }

    pub(crate) fn too_many_tasks() -> Self {
        Self::new(ErrorKind::Limit, "This plan has more than the limit of 100,000 tasks.")
    }

    pub(crate) fn too_many_references() -> Self {
        let message = "This plan states more than the limit of 2,000,000 dependencies and links, with its ranges.";
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn too_many_issues() -> Self {
        Self::new(ErrorKind::Limit, "This plan has more than the limit of 500,000 issues and notes.")
    }

    pub(crate) fn too_many_concerns() -> Self {
        Self::new(ErrorKind::Limit, "This plan's second opinions have more than the limit of 1,000 concerns in all.")
    }

    pub(crate) fn too_many_comments() -> Self {
        Self::new(ErrorKind::Limit, "That would be more than the limit of 1,000 comments on one plan.")
    }

    pub(crate) fn too_many_sign_offs() -> Self {
        Self::new(ErrorKind::Limit, "That is more than the limit of 1,000 sign-offs on one plan.")
    }

    pub(crate) fn too_much_repeated(text: &str, offset: usize, allowance: usize) -> Self {
        let (line, megabytes) = (line_at(text, offset), allowance >> 20);
        let message = format!("By line {line}, YAML aliases repeat more than this file's limit of {megabytes} MB.");
        Self::new(ErrorKind::Limit, message)
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1
}
