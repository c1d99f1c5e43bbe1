//! Text on its way into Markdown.

use std::fmt::Write;

/// One line of text that reads the same after Markdown has been applied to it. Simple code spans are kept.
pub(crate) fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for (piece, is_code) in super::code_spans(text) {
        if is_code {
            let _ = write!(escaped, "`{}`", piece.replace(char::is_control, " "));
            continue;
        }
        let mut chars = piece.chars().peekable();
        let mut previous = ' ';
        while let Some(c) = chars.next() {
            let is_inside_a_word =
                previous.is_alphanumeric() && chars.peek().is_some_and(|next| next.is_alphanumeric());
            if "\\`*[]<>#|~&$".contains(c) || c == '_' && !is_inside_a_word {
                escaped.push('\\');
            }
            escaped.push(if c.is_control() { ' ' } else { c });
            previous = c;
        }
    }
    escaped
}

/// `text` without the backslashes that keep its marks from being Markdown.
pub(crate) fn unescaped(text: &str) -> String {
    let mut plain = String::new();
    for (piece, is_code) in super::code_spans(text) {
        if is_code {
            plain.extend(["`", piece, "`"]);
            continue;
        }
        let mut characters = piece.chars().peekable();
        while let Some(c) = characters.next() {
            plain.push(characters.next_if(|next| c == '\\' && next.is_ascii_punctuation()).unwrap_or(c));
        }
    }
    plain
}
