//! Reads a unified diff, as Git or `diff -u` writes it.

use diffy::patch_set::{FileOperation, FilePatch, ParseOptions, PatchSet};
use diffy::{Hunk, Line};
use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::FileState;
use super::file_kinds::may_be_our_output;
use crate::error::{Error, ErrorKind};
use crate::limits::MAX_BYTES;
use crate::opinion::is_answer;
use crate::order::Order;
use crate::own_output::OwnOutput;
use crate::project::Project;
use crate::source::mask_secrets;
use crate::text::{length, shorten, start_of, without_bom, without_colours};

/// A change to a repository, with its lines. [`Diff::changes_for`] takes from it what a plan is set against.
#[derive(Debug, Clone, Default)]
pub struct Diff {
    pub(super) files: Vec<FileDiff>,
}

#[derive(Debug, Clone)]
pub(super) struct FileDiff {
    pub path: String,
    pub earlier_path: Option<String>,
    pub state: FileState,
    pub is_binary: bool,
    pub hunks: Vec<FileHunk>,
}

#[derive(Debug, Clone)]
pub(super) struct FileHunk {
    /// The number that its first line has after the change.
    pub start: usize,
    /// Each line starts with `+`, `-` or a space.
    pub lines: String,
}

impl FileHunk {
    /// The lines that start with one of `signs`, without it.
    pub fn lines_with(&self, signs: &'static [char]) -> impl Iterator<Item = &str> + Clone {
        self.lines.lines().filter_map(move |line| line.strip_prefix(signs))
    }
}

impl FileDiff {
    pub fn lines_with(&self, signs: &'static [char]) -> impl Iterator<Item = &str> + Clone {
        self.hunks.iter().flat_map(move |hunk| hunk.lines_with(signs))
    }

    /// Adds a later commit's change to the same file.
    fn follow_with(&mut self, later: Self) {
        self.state = match (self.state, later.state) {
            (FileState::Added, FileState::Deleted) => FileState::Untouched,
            (FileState::Untouched, later) => later,
            (_, FileState::Deleted) => FileState::Deleted,
            (FileState::Deleted, _) => FileState::Changed,
            (earlier, _) => earlier,
        };
        self.hunks.extend(later.hunks);
    }

    /// Whether later commits take all that earlier ones did back.
    fn is_taken_back(&self) -> bool {
        let sorted = |signs| {
            let mut lines: Vec<&str> = self.lines_with(signs).collect();
            lines.order();
            lines
        };
        let has_same_lines =
            self.state == FileState::Changed && !self.hunks.is_empty() && sorted(&['+']) == sorted(&['-']);
        self.state == FileState::Untouched || has_same_lines
    }
}

/// Whether `text` is a diff, and no document that quotes one.
pub(crate) fn is_diff(text: &str) -> bool {
    const HEAD_BYTES: usize = 8000;
    let head = without_colours(without_bom(start_of(text, HEAD_BYTES)).trim_start());
    let opens_with_a_commit = ["From ", "commit "].iter().filter_map(|word| head.strip_prefix(word)).any(|rest| {
        const HASH_LENGTH: usize = 40;
        rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= HASH_LENGTH
    });
    let opens_with_a_file = ["--- ", "diff -", "Index: ", "Only in "].iter().any(|start| head.starts_with(start));
    head.starts_with("diff --git ")
        || (opens_with_a_commit && text.contains("diff --git "))
        || (opens_with_a_file && head.contains("\n+++ ") && head.contains("\n@@ -"))
}

impl Diff {
    /// Reads one diff, or a series of commits with the oldest first. A blank text is a change of nothing.
    pub fn read(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(Error::too_large(text.len() as u64));
        }
        // An editor may have trimmed the blank lines of context at its end.
        let text = without_colours(without_bom(text)).replace("\r\n", "\n") + "\n\n\n\n";
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let is_from_git = text.lines().any(|line| line.starts_with("diff --git "));
        if !is_from_git && text.lines().any(|line| line.starts_with("Only in ")) {
            return Err(Error::invalid("This diff leaves new and deleted files out. Make it with `diff -ruN`."));
        }
        if !is_from_git && !text.contains("\n@@ -") {
            return Err(Error::invalid("This is not a diff: it has no hunk. `git diff REF` writes one."));
        }
        let options = if is_from_git { ParseOptions::gitdiff() } else { ParseOptions::unidiff() };
        let (mut files, mut places) = (Vec::<FileDiff>::new(), FxHashMap::default());
        let mut repeated = FxHashSet::default();
        for patch in PatchSet::parse(&text, options) {
            let file = file_of(&patch.map_err(|cause| damaged(files.last(), &cause))?);
            let place = *places.entry(file.path.clone()).or_insert(files.len());
            match files.get_mut(place) {
                Some(earlier) => {
                    repeated.insert(file.path.clone());
                    earlier.follow_with(file);
                }
                None => files.push(file),
            }
            if files.len() > Project::MAX_FILES {
                return Err(Error::new(ErrorKind::Limit, "This diff has more than the limit of 200,000 files."));
            }
        }
        files.retain(|file| !(is_about_the_work(file) || repeated.contains(&file.path) && file.is_taken_back()));
        Ok(Self { files })
    }
}

/// A report, a request or an answer that was saved in the repository is no further change to it.
fn is_about_the_work(file: &FileDiff) -> bool {
    if file.state != FileState::Added || !may_be_our_output(&file.path) {
        return false;
    }
    let text = file.lines_with(&['+']).collect::<Vec<_>>().join("\n");
    OwnOutput::of(&text).is_some() || is_answer(&text)
}

fn damaged(last_read: Option<&FileDiff>, cause: &dyn std::fmt::Display) -> Error {
    let place = last_read.map_or("in its first file".to_owned(), |file| format!("in the file after {}", file.path));
    // The library's own places count from the start of that file's part.
    let cause = cause.to_string();
    let cause = cause.rsplit(": ").next().unwrap_or_default();
    Error::invalid(format!("The diff is damaged or cut short {place}: {cause}. Save it again, straight from Git."))
}

fn file_of(patch: &FilePatch<'_, str>) -> FileDiff {
    let hunks = patch.patch().as_text().map_or(&[][..], |text| text.hunks());
    let (path, earlier_path, state) = match patch.operation() {
        FileOperation::Create(path) => (without_side(path), None, FileState::Added),
        FileOperation::Delete(path) => (without_side(path), None, FileState::Deleted),
        FileOperation::Copy { to, .. } => (to.as_ref(), None, FileState::Added),
        FileOperation::Rename { from, to } => (to.as_ref(), Some(from.as_ref()), FileState::Renamed),
        FileOperation::Modify { original, modified } => {
            let path = match (original.split_once('/'), modified.split_once('/')) {
                (Some((one_side, one)), Some((other_side, other))) if one == other && one_side != other_side => other,
                _ => modified,
            };
            // `diff -N` shows a new or a deleted file as one that was, or has become, empty.
            let state = match hunks {
                [only] if only.old_range().start() == 0 => FileState::Added,
                [only] if only.new_range().start() == 0 => FileState::Deleted,
                _ => FileState::Changed,
            };
            (path, None, state)
        }
    };
    FileDiff {
        path: clean(path),
        earlier_path: earlier_path.map(clean),
        state,
        is_binary: patch.patch().is_binary(),
        hunks: hunks.iter().map(copy).collect(),
    }
}

/// Git puts `a/` or `b/` before a path or, with mnemonic prefixes, the initial of a commit, the index or the work tree.
fn without_side(path: &str) -> &str {
    ["a/", "b/", "c/", "i/", "w/"].iter().find_map(|side| path.strip_prefix(side)).unwrap_or(path)
}

fn clean(path: &str) -> String {
    shorten(&mask_secrets(path.trim_start_matches("./")), 2 * length::LINE)
}

fn copy(hunk: &Hunk<'_, str>) -> FileHunk {
    let mut lines = String::new();
    for line in hunk.lines() {
        let (sign, text) = match line {
            Line::Context(text) => (" ", text),
            Line::Delete(text) => ("-", text),
            Line::Insert(text) => ("+", text),
        };
        lines.extend([sign, text.trim_end_matches('\n'), "\n"]);
    }
    FileHunk { start: hunk.new_range().start(), lines }
}
