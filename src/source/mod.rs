//! Files to the one clean text that everything else reads.
//!
//! Cleaning swaps characters one for one and makes every line ending `\n`, so lines and columns in the clean text are
//! those of the file as given. Secrets are masked here, before parsing, so that no later stage can leak one.

mod file;
mod margins;
mod position;
mod role;
mod secrets;
mod span;

use std::cell::OnceCell;

pub use file::{Decoder, Encoding, File, decode};
pub(crate) use position::Position;
use position::PositionIndex;
pub use role::{Attachment, FileRole};
pub use secrets::mask_secrets;
pub(crate) use secrets::{Secret, mask_repeats};
pub(crate) use span::{Anchor, Span, Text};

use crate::error::{Error, ErrorKind};
use crate::limits::MAX_BYTES;

/// The files of one plan, cleaned and laid end to end.
#[derive(Debug)]
pub(crate) struct Source {
    pub text: String,
    files: Vec<SourceFile>,
    /// Where a no-break or other unusual space was made a plain one.
    pub odd_spaces: Vec<usize>,
    pub secrets: Vec<Secret>,
    /// Kept by `text_id`, which hashes all of the text.
    pub id: OnceCell<String>,
}

#[derive(Debug)]
pub(crate) struct SourceFile {
    pub name: String,
    pub span: Span,
    pub encoding: Encoding,
    pub role: FileRole,
    positions: OnceCell<PositionIndex>,
}

impl Source {
    pub fn new(files: &[(FileRole, &File)]) -> Result<Self, Error> {
        let size: usize = files.iter().map(|(_, file)| file.text.len()).sum();
        if size > MAX_BYTES {
            return Err(Error::too_large(size as u64));
        }
        match files.first() {
            Some((FileRole::Plan, plan)) if !plan.text.trim().is_empty() => file::refuse_binary(&plan.text)?,
            _ => return Err(Error::new(ErrorKind::Empty, "There is nothing to review: the text is empty.")),
        }

        let text = String::with_capacity(size + files.len());
        let mut source =
            Self { text, files: Vec::new(), odd_spaces: Vec::new(), secrets: Vec::new(), id: OnceCell::new() };
        for &(role, file) in files {
            let start = source.text.len();
            source.push_clean(&margins::blank(&file.text));
            source.files.push(SourceFile {
                name: mask_secrets(&file.name),
                span: Span::new(start, source.text.len()),
                encoding: file.encoding,
                role,
                positions: OnceCell::new(),
            });
            source.text.push('\n');
        }
        source.secrets = secrets::mask(&mut source.text);
        Ok(source)
    }

    fn push_clean(&mut self, text: &str) {
        let mut copied = 0;
        // The lead bytes of U+00A0 and of the spaces from U+2000 on.
        for at in memchr::memchr3_iter(b'\r', 0xc2, 0xe2, text.as_bytes()) {
            let Some(c @ ('\r' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}')) = text[at..].chars().next() else {
                continue;
            };
            self.text.push_str(&text[copied..at]);
            copied = at + c.len_utf8();
            if c != '\r' {
                self.odd_spaces.push(self.text.len());
                self.text.push(' ');
            } else if !text[copied..].starts_with('\n') {
                self.text.push('\n');
            }
        }
        self.text.push_str(&text[copied..]);
    }

    /// In the order in which they were given.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    pub fn plan_file(&self) -> &SourceFile {
        self.file_at(0)
    }

    /// The plan's own file and its companions.
    pub fn reviewed_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|file| !matches!(file.role, FileRole::Attachment(_)))
    }

    pub fn companions(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|file| file.role == FileRole::Companion)
    }

    /// The attachment of this kind, unless it is absent or blank.
    pub fn attachment(&self, kind: Attachment) -> Option<&SourceFile> {
        let is_filled = |file: &SourceFile| !self.text[file.span.range()].trim().is_empty();
        self.files.iter().find(|file| file.role == FileRole::Attachment(kind) && is_filled(file))
    }

    /// The file that holds `offset`.
    pub fn file_at(&self, offset: usize) -> &SourceFile {
        &self.files[self.files.partition_point(|file| file.span.start() <= offset) - 1]
    }

    /// The secrets in the files that are reviewed.
    pub fn secrets_in_plan(&self) -> Vec<Secret> {
        let is_attached = |secret: &Secret| matches!(self.file_at(secret.span.start()).role, FileRole::Attachment(_));
        self.secrets.iter().filter(|secret| !is_attached(secret)).cloned().collect()
    }

    pub fn position(&self, offset: usize) -> Position {
        let file = self.file_at(offset);
        let text = &self.text[file.span.range()];
        file.positions.get_or_init(|| PositionIndex::new(text)).position(text, offset - file.span.start())
    }
}
