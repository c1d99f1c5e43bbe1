//! One JSON string: its escapes, and where it ends when its quotes cannot be trusted.

use super::backslashes::Backslashes;
use super::lexer::{Lexed, TokenKind};
use super::liberties::Liberty;
use crate::source::{Anchor, Span};
use crate::syntax::tree::{Content, Decoded};
use crate::syntax::{Flaw, FlawKind, Kind};
use crate::text::scan::eight_bytes;

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '„' | '‘' | '’')
}

/// Whether `c` can end a string that `opener` began.
fn pairs_with(opener: char, c: char) -> bool {
    match opener {
        '"' => c == '"',
        '\'' | '‘' | '’' => matches!(c, '\'' | '‘' | '’'),
        _ => matches!(c, '"' | '“' | '”'),
    }
}

/// Reads the string whose opening quote is at `start`. Returns its kind, its end and its content.
pub(super) fn lex(text: &str, start: usize, lexed: &mut Lexed) -> (TokenKind, usize, Content) {
    let opener = text[start..].chars().next().unwrap_or('"');
    let first = start + opener.len_utf8();
    let string = TokenKind::Scalar(Kind::String);

    let length = plain_length(&text.as_bytes()[first..], opener);
    if opener == '"'
        && text.as_bytes().get(first + length) == Some(&b'"')
        && can_follow_a_string(&text[first + length + 1..])
    {
        return (string, first + length + 1, Content { span: Span::new(first, first + length), decoded: None });
    }

    let ending = find_end(text, first, opener);
    let (Ending::Quote(last) | Ending::NoQuote(last) | Ending::EndOfText(last)) = ending;
    let span = Span::new(first, last);
    let decoded = decode(text, span, opener, lexed);
    lexed.decoded.push(decoded);
    let content = Content { span, decoded: Some(lexed.decoded.len() as u32 - 1) };
    if opener != '"' {
        lexed.liberties.take(Liberty::OddQuote, Span::new(start, first), "\"");
    }
    match ending {
        Ending::Quote(_) => {
            let end = text.ceil_char_boundary(last + 1);
            if &text[last..end] != "\"" {
                lexed.liberties.take(Liberty::OddQuote, Span::new(last, end), "\"");
            }
            (string, end, content)
        }
        Ending::NoQuote(_) => {
            let place = Span::new(text.floor_char_boundary(last - 1), last);
            let flaw = malformed(place, "This string has no closing quote.", "Add the closing quote.");
            lexed.flaws.push(flaw.with_guess(vec![(Span::empty(last), "\"".into())]));
            (string, last, content)
        }
        Ending::EndOfText(_) => (TokenKind::Unfinished, last, content),
    }
}

/// How many of `bytes` come before a straight quote, a backslash or a control character. In a string that `opener` did
/// not begin with a straight quote, any character may end it, so none is passed over.
fn plain_length(bytes: &[u8], opener: char) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let mut length = 0;
    while opener == '"' && length < bytes.len() {
        // Eight bytes at a time. The zeros past the end count as control characters.
        let word = eight_bytes(bytes, length);
        let (quotes, backslashes) = (word ^ (ONES * b'"' as u64), word ^ (ONES * b'\\' as u64));
        let borrows = word.wrapping_sub(ONES * 0x20) | quotes.wrapping_sub(ONES) | backslashes.wrapping_sub(ONES);
        let stops = borrows & !word & (ONES * 0x80);
        if stops != 0 {
            return length + stops.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length
}

fn malformed(span: Span, message: &str, advice: &str) -> Flaw {
    Flaw::new(FlawKind::MalformedJson, span, message, advice)
}

/// How a string ends, with the offset just after its content.
#[derive(Debug, Clone, Copy)]
enum Ending {
    Quote(usize),
    NoQuote(usize),
    EndOfText(usize),
}

fn find_end(text: &str, first: usize, opener: char) -> Ending {
    let mut next = first;
    // An unescaped quote that opens a quotation makes the next one its partner, whatever follows that.
    let mut in_quotation = false;
    let mut doubted = None;
    let mut has_line_break = false;
    loop {
        let at = next + plain_length(&text.as_bytes()[next..], opener);
        let Some(c) = text[at..].chars().next() else { break };
        next = at + c.len_utf8();
        let rest = &text[next..];
        if c == '\\' && !(rest.starts_with('"') && ends_a_path(&text[first..at]) && is_end_of_line(&rest[1..])) {
            next = text.ceil_char_boundary(next + 1);
        } else if pairs_with(opener, c) {
            if (!in_quotation || is_end_of_line(rest)) && can_follow_a_string(rest) {
                return Ending::Quote(at);
            }
            let before = text[first..at].chars().next_back();
            in_quotation = !in_quotation && before.is_none_or(|c| " ([{=:,<".contains(c)) && !rest.starts_with(' ');
            doubted = Some(at);
        } else if c == '\n' {
            if starts_a_member(rest, has_line_break) {
                let content = text[first..at].trim_end();
                let end = first + content.strip_suffix(',').unwrap_or(content).len();
                return doubted.map_or(Ending::NoQuote(end), Ending::Quote);
            }
            (has_line_break, doubted) = (true, None);
        }
    }
    Ending::EndOfText(first + text[first..].trim_end().len())
}

/// Whether `content` is a Windows path with single backslashes, in which a last `\"` is no escape.
fn ends_a_path(content: &str) -> bool {
    let [drive, b':', b'\\', next, ..] = content.as_bytes() else { return false };
    drive.is_ascii_alphabetic() && !b"\\/\"bfnrtu".contains(next)
}

fn is_end_of_line(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t', ',']).starts_with('\n')
}

/// Whether `rest` is what comes after a string in JSON, and not more of a sentence.
fn can_follow_a_string(rest: &str) -> bool {
    if matches!(rest.as_bytes(), [b':' | b'\n' | b']' | b'}', ..] | [b',', b'\n' | b'"', ..]) {
        return true;
    }
    let after = rest.trim_start_matches([' ', '\t']);
    match after.as_bytes() {
        [] | [b':' | b'}' | b']' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..] | [b'#', b' ', ..] => true,
        [b',', ..] => {
            let next = after[1..].trim_start_matches([' ', '\t']);
            let word = &next[..next.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(next.len())];
            !word.starts_with(char::is_alphabetic)
                || matches!(word, "true" | "false" | "null" | "True" | "False" | "None")
                || next[word.len()..].starts_with(':')
        }
        _ => after.len() < rest.len() && after.starts_with(|c| is_quote(c) || c == '{' || c == '['),
    }
}

/// Whether the line that starts `rest` is JSON again, and not the next line of a string.
fn starts_a_member(rest: &str, inside_long_string: bool) -> bool {
    const LOOK_AHEAD: usize = 200;
    let rest = rest.trim_start();
    let line = &rest[..rest.floor_char_boundary(LOOK_AHEAD)];
    let line = line.lines().next().unwrap_or_default();
    match line.strip_prefix('"') {
        Some(after) if inside_long_string => after.split_once('"').is_some_and(|(_, after)| after.starts_with(':')),
        Some(after) => !after.trim_matches([' ', ',', ']', '}']).is_empty(),
        None => !inside_long_string && !line.is_empty() && line.trim_matches([' ', ',', '{', '}', '[', ']']).is_empty(),
    }
}

/// Resolves escapes, and reports at most one flaw for the whole string.
fn decode(text: &str, span: Span, opener: char, lexed: &mut Lexed) -> Decoded {
    let mut decoded = Decoded { value: String::with_capacity(span.range().len()), anchors: Vec::new() };
    let backslashes = Backslashes::of(&text[span.range()], span.start());
    let mut damage: Option<Flaw> = None;
    let mut mend = |place: Span, replacement: &str, message: &str, advice: &str| {
        let flaw = damage.get_or_insert_with(|| malformed(place, message, advice).with_guess(Vec::new()));
        if let Some(repair) = &mut flaw.repair {
            repair.edits.push((place, replacement.to_owned()));
        }
    };
    let mut at = span.start();
    while at < span.end() {
        let rest = &text[at..span.end()];
        let plain = plain_length(rest.as_bytes(), '"');
        decoded.value.push_str(&rest[..plain]);
        at += plain;
        let Some(&byte) = rest.as_bytes().get(plain) else { break };
        let here = Span::new(at, at + 1);
        let (mut c, mut length) = (char::from(byte), 1);
        match byte {
            b'\\' if backslashes.is_separator(at) => {
                mend(here, "\\\\", "This backslash starts no JSON escape.", "Write each backslash twice.");
            }
            b'\\' => match escape(&rest[plain + 1..]) {
                Some((escaped, written)) => {
                    (c, length) = (escaped, written + 1);
                    if !rest[plain + 1..].starts_with(['"', '\\', '/', 'b', 'f', 'n', 'r', 't', 'u']) {
                        let strict = if c == '"' { "\\\"" } else { "'" };
                        lexed.liberties.take(Liberty::OddQuote, Span::new(at, at + length), strict);
                    }
                }
                // The end of the text can fall inside an escape.
                None if text[at..].trim_end().len() < 6 && text[span.end()..].trim().is_empty() => {}
                None => mend(here, "\\\\", "This backslash starts no JSON escape.", "Write each backslash twice."),
            },
            b'"' if opener != '"' => lexed.liberties.take(Liberty::OddQuote, here, "\\\""),
            b'"' => mend(here, "\\\"", "This quote inside a string is not escaped.", "Write it as `\\\"`."),
            b'\n' => mend(here, "\\n", "This string holds a line break that is not escaped.", "Write it as `\\n`."),
            b'\t' => lexed.liberties.take(Liberty::RawControl, here, "\\t"),
            _ => lexed.liberties.take(Liberty::RawControl, here, &format!("\\u{byte:04x}")),
        }
        decoded.value.push(c);
        at += length;
        if length != c.len_utf8() {
            decoded.anchors.push(Anchor::new(decoded.value.len(), at));
        }
    }
    if let Some(mut flaw) = damage {
        if backslashes.is_in_doubt {
            flaw.repair = None;
        }
        lexed.flaws.push(flaw);
    }
    decoded
}

/// The character that the escape before `rest` stands for, and how many bytes of `rest` it takes.
pub(crate) fn escape(rest: &str) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = rest.get(at..at + 4).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let written = rest.chars().next()?;
    let c = match written {
        '"' | '\\' | '/' => written,
        '“' | '”' => '"',
        '\'' | '‘' | '’' => '\'',
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let low = if rest.get(5..7) == Some("\\u") { unit(7) } else { None };
            let c = char::decode_utf16(std::iter::once(unit(1)?).chain(low)).next()?.unwrap_or('\u{fffd}');
            return Some((c, if c.len_utf16() == 2 { 11 } else { 5 }));
        }
        _ => return None,
    };
    Some((c, written.len_utf8()))
}
