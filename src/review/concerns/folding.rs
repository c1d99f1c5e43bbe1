//! Text without all that a model may change when it copies it: spacing, case, quotes, Markdown marks and escapes.
//!
//! Other signs stay, so that `a == b` is no longer found once it has been mended to `a != b`.

use crate::source::Span;
use crate::syntax::json;

#[derive(Debug, Default)]
pub(super) struct Folded {
    pub text: String,
    /// For each byte of `text`, the character of the original that it came from.
    origins: Vec<Span>,
}

impl Folded {
    pub fn new(original: &str) -> Self {
        let mut folded = Self::default();
        let (mut at, mut is_in_margin) = (0, true);
        while let Some((c, length)) = next_character(&original[at..]) {
            let origin = Span::new(at, at + length);
            at += length;
            let rest = &original[at..];
            let is_line_mark = is_in_margin && starts_a_line(c, rest);
            is_in_margin = c == '\n' || is_line_mark || (is_in_margin && c.is_whitespace());
            if c == ']' {
                at += link_target_length(rest);
            }
            if !is_line_mark && !is_ornament(c) {
                folded.push(c, origin);
            }
        }
        folded
    }

    fn push(&mut self, c: char, origin: Span) {
        match c {
            '‐'..='―' | '−' => self.text.push('-'),
            '…' => self.text.push_str("..."),
            '→' => self.text.push_str("->"),
            _ => self.text.extend(c.to_lowercase()),
        }
        self.origins.resize(self.text.len(), origin);
    }

    /// Where the bytes from `start` to `end`, of which there is at least one, stand in the original.
    pub fn original(&self, start: usize, end: usize) -> Span {
        self.origins[start].to(self.origins[end - 1])
    }
}

/// The next character and the bytes that it takes. An escape counts as its character, however often it was escaped.
fn next_character(text: &str) -> Option<(char, usize)> {
    let first = text.chars().next()?;
    if first != '\\' {
        return Some((first, first.len_utf8()));
    }
    let after = text.trim_start_matches('\\');
    let backslashes = text.len() - after.len();
    Some(json::escape(after).map_or(('\\', backslashes), |(c, length)| (c, backslashes + length)))
}

/// Whether `c`, with nothing but such marks before it on its line, is a heading's, a quotation's or a list's.
fn starts_a_line(c: char, rest: &str) -> bool {
    matches!(c, '#' | '>' | '•') || (matches!(c, '-' | '+') && rest.starts_with(' '))
}

fn is_ornament(c: char) -> bool {
    let is_invisible = c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}'..='\u{200d}' | '\u{fe0f}');
    is_invisible || "*_`~|[]\\\"'“”„‘’«»".contains(c)
}

/// The length of `(https://…)` or `(docs/plan.md)` at the start of `rest`. Rendered, a link shows only its text.
fn link_target_length(rest: &str) -> usize {
    const LONGEST_TARGET: usize = 300;
    let target =
        crate::text::start_of(rest, LONGEST_TARGET).strip_prefix('(').and_then(|inside| inside.split_once(')'));
    match target {
        Some((target, _)) if target.contains(['/', '.', '#']) && !target.contains(' ') => target.len() + "()".len(),
        _ => 0,
    }
}
