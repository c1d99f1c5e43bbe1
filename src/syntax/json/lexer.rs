//! JSON text to tokens.

use super::liberties::{Liberties, Liberty};
use super::string;
use crate::error::Error;
use crate::limits::{MAX_DEPTH, MAX_ISSUES};
use crate::source::Span;
use crate::syntax::tree::{Content, Decoded};
use crate::syntax::{Flaw, Kind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// `{` or `[`, by the kind of value that it opens.
    Open(Kind),
    Close(Kind),
    Comma,
    Colon,
    Scalar(Kind),
    /// Text without quotes that is no JSON literal.
    Bare,
    /// A string that the end of the text cuts off.
    Unfinished,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
    pub content: Content,
    /// The width of the space before it, if it is the first on its line.
    pub indent: Option<u16>,
}

impl Token {
    pub fn scalar_kind(self) -> Kind {
        match self.kind {
            TokenKind::Scalar(kind) => kind,
            _ => Kind::String,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Lexed {
    pub tokens: Vec<Token>,
    pub decoded: Vec<Decoded>,
    pub flaws: Vec<Flaw>,
    pub liberties: Liberties,
}

/// Reads tokens until the first value is complete and what follows no longer looks like JSON.
pub(super) fn lex(source: &str, region: Span) -> Result<Lexed, Error> {
    let text = &source[..region.end()];
    let bytes = text.as_bytes();
    let mut lexed = Lexed::default();
    let mut at = region.start();
    let mut line_start = Some(text[..at].rfind('\n').map_or(0, |newline| newline + 1));
    let mut depth = 0_isize;
    while let Some(&byte) = bytes.get(at) {
        if byte == b' ' {
            at += 1;
            continue;
        }
        if byte.is_ascii_whitespace() {
            at += 1;
            line_start = if byte == b'\n' { Some(at) } else { line_start };
            continue;
        }
        if let b'/' | b'#' = byte
            && let Some(length) = comment_length(&text[at..])
        {
            lexed.liberties.take(Liberty::Comment, comment_with_its_space(text, at, at + length, line_start), "");
            at += length;
            continue;
        }
        let is_past_the_end = depth <= 0 && !lexed.tokens.is_empty() && !matches!(byte, b',' | b']' | b'}' | b'{');
        if is_past_the_end && lexed.tokens.last().is_some_and(|last| matches!(last.kind, TokenKind::Close(_))) {
            break;
        }
        let c = if byte.is_ascii() { byte as char } else { text[at..].chars().next().unwrap_or_default() };
        let punctuation = |kind| (kind, at + 1, Content::default());
        let (kind, end, content) = match c {
            '{' => punctuation(TokenKind::Open(Kind::Object)),
            '[' => punctuation(TokenKind::Open(Kind::Array)),
            '}' => punctuation(TokenKind::Close(Kind::Object)),
            ']' => punctuation(TokenKind::Close(Kind::Array)),
            ',' => punctuation(TokenKind::Comma),
            ':' => punctuation(TokenKind::Colon),
            _ if string::is_quote(c) => string::lex(text, at, &mut lexed),
            _ if is_invisible(c) => {
                lexed.liberties.take(Liberty::OddSpace, Span::new(at, at + c.len_utf8()), " ");
                at += c.len_utf8();
                continue;
            }
            _ => bare(text, at, &mut lexed.liberties),
        };
        depth += isize::from(matches!(kind, TokenKind::Open(_))) - isize::from(matches!(kind, TokenKind::Close(_)));
        // Missing closers make this count too high, so only a hopeless depth is refused before the grammar has run.
        if depth > 64 * MAX_DEPTH as isize {
            return Err(Error::too_deep(source, at));
        }
        if lexed.flaws.len() > MAX_ISSUES {
            return Err(Error::too_many_issues());
        }
        let indent = line_start.take().map(|start| u16::try_from(at.saturating_sub(start)).unwrap_or(u16::MAX));
        lexed.tokens.push(Token { kind, span: Span::new(at, end), content, indent });
        at = end;
    }
    Ok(lexed)
}

fn is_invisible(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

fn comment_length(rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'/', b'/', ..] | [b'#', b' ', ..] => Some(rest.find('\n').unwrap_or(rest.len())),
        [b'/', b'*', ..] => Some(rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
        _ => None,
    }
}

/// What to delete with a comment: its whole line if it is alone there, or else the space before it.
fn comment_with_its_space(text: &str, start: usize, end: usize, line_start: Option<usize>) -> Span {
    let code_end = text[..start].trim_end_matches([' ', '\t']).len();
    let is_alone = line_start == Some(code_end) && text[end..].starts_with('\n');
    Span::new(code_end, end + usize::from(is_alone))
}

/// `text` from its first character that is neither space nor part of a C-style comment.
pub(crate) fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_invisible);
        match comment_length(text) {
            Some(length) if text.starts_with('/') => text = &text[length..],
            _ => return text,
        }
    }
}

/// A literal, a number, or a stretch of text that lacks its quotes.
fn bare(text: &str, start: usize, liberties: &mut Liberties) -> (TokenKind, usize, Content) {
    let rest = &text[start..];
    let is_delimiter = |c: char| matches!(c, ',' | ':' | '{' | '}' | '[' | ']' | '"' | '\n');
    let word = &rest[..rest.find(|c: char| is_delimiter(c) || c.is_whitespace() || c == '/').unwrap_or(rest.len())];
    let mut span = Span::new(start, start + word.len());
    let kind = match word {
        "true" | "false" => TokenKind::Scalar(Kind::Bool),
        "null" => TokenKind::Scalar(Kind::Null),
        "True" | "False" => {
            liberties.take(Liberty::ForeignLiteral, span, &word.to_ascii_lowercase());
            TokenKind::Scalar(Kind::Bool)
        }
        "None" => {
            liberties.take(Liberty::ForeignLiteral, span, "null");
            TokenKind::Scalar(Kind::Null)
        }
        _ if is_number(word) => TokenKind::Scalar(Kind::Number),
        _ => {
            span = Span::new(start, start + rest[..rest.find(is_delimiter).unwrap_or(rest.len())].trim_end().len());
            TokenKind::Bare
        }
    };
    (kind, span.end(), Content { span, decoded: None })
}

/// Whether `word` is a number by JSON's grammar.
pub(crate) fn is_number(word: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits(word) {
        return word.len() == 1 || !word.starts_with('0');
    }
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    is_digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && is_digits(fraction)
        && is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}
