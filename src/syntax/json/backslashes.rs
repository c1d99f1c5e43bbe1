//! Tells the separators of a Windows path from escapes, in a string whose backslashes were not doubled.
//!
//! In `App\docs\reports`, `\d` is no escape, which shows that `\r` is none either.

use super::string::escape;

/// How to read the backslashes of one string that look like escapes.
#[derive(Debug, Default)]
pub(super) struct Backslashes {
    /// The offsets of those that separate the parts of a path, in order.
    separators: Vec<usize>,
    /// Whether one of them may be either, so that no repair is sure.
    pub is_in_doubt: bool,
}

impl Backslashes {
    /// `content` is the string as written, which starts at offset `origin`.
    pub fn of(content: &str, origin: usize) -> Self {
        let mut backslashes = Self::default();
        if !starts_of_escapes(content).any(|at| escape(&content[at + 1..]).is_none()) {
            return backslashes;
        }
        let mut word_start = 0;
        for word in content.split_inclusive(' ') {
            let is_path = starts_of_escapes(word).any(|at| escape(&word[at + 1..]).is_none());
            // In `\\server\share`, the first two may be one escape or two backslashes.
            backslashes.is_in_doubt |= is_path && word.contains(r"\\");
            for at in starts_of_escapes(word) {
                let after = &word[at + 1..];
                if !after.starts_with(['b', 'f', 'n', 'r', 't', 'u']) || escape(after).is_none() {
                    continue;
                }
                let follows_a_name = word[..at].ends_with(|c: char| c.is_alphanumeric() || ":._-%".contains(c));
                if is_path && follows_a_name {
                    backslashes.separators.push(origin + word_start + at);
                } else {
                    backslashes.is_in_doubt = true;
                }
            }
            word_start += word.len();
        }
        backslashes
    }

    pub fn is_separator(&self, offset: usize) -> bool {
        self.separators.binary_search(&offset).is_ok()
    }
}

/// The offset of each backslash that is not itself escaped.
fn starts_of_escapes(text: &str) -> impl Iterator<Item = usize> {
    let mut escaped_at = None;
    memchr::memchr_iter(b'\\', text.as_bytes()).filter(move |&at| {
        let is_escaped = escaped_at == Some(at);
        escaped_at = if is_escaped { None } else { Some(at + 1) };
        !is_escaped
    })
}
