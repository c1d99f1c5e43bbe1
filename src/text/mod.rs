//! Small facts about words, shared by readers, rules and reports.

mod escape;
mod generic;
mod gist;
mod hash;
pub(crate) mod ideas;
mod language;
pub(crate) mod length;
mod near;
mod paths;
mod phrase;
mod phrase_index;
pub(crate) mod scan;
mod sentences;
mod stem;
mod words;
mod wordwise;
mod wrapping;

pub(crate) use escape::{escape_markdown, unescaped};
pub use generic::is_generic_name;
pub(crate) use generic::{distinctive_words, is_generic_word, names_something_concrete};
pub(crate) use gist::{Gist, REWORDED, pair};
pub(crate) use hash::{hash, hash_all};
pub(crate) use language::{is_a_form_of_a_verb, is_english, starts_with_a_verb, word_count};
pub(crate) use near::{NearMisses, only_one};
pub(crate) use paths::{folders_and_plain_files_in, path_ends_in, paths_in};
pub(crate) use phrase_index::PhraseIndex;
pub(crate) use sentences::sentences;
pub(crate) use stem::stem;
pub(crate) use words::Words;
pub(crate) use wordwise::{Run, align, tokens};
pub(crate) use wrapping::{split_at_fences, without_bom};

/// At most the first `bytes` of `text`, so that the work on an endless line has an end.
pub(crate) fn start_of(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// Whether any of `signs` stands in `text` exactly as it is written.
pub(crate) fn contains_any(text: &str, signs: &[&str]) -> bool {
    // In a line or two, the standard search takes longer to prepare than to run.
    const SHORT: usize = 256;
    if text.len() <= SHORT {
        signs.iter().any(|sign| scan::find_rare(text, sign).is_some())
    } else {
        signs.iter().any(|sign| text.contains(sign))
    }
}

/// `text` on one line, cut at a word to about `most` characters.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    // A message may quote one endless word thousands of times.
    let text = text.trim_start();
    let text = &text[..text.floor_char_boundary(4 * most + 1000)];
    if text.len() <= most && is_tidy(text.as_bytes()) {
        return text.to_owned();
    }
    let mut short = String::new();
    let mut room = most;
    for word in text.split_whitespace() {
        let separator = if short.is_empty() { "" } else { " " };
        let length = word.chars().take(most + 1).count() + separator.len();
        if length > room {
            if room > most / 2 {
                short.push_str(separator);
                short.extend(word.chars().take(room));
            }
            short.push('…');
            break;
        }
        short.extend([separator, word]);
        room -= length;
    }
    // Control characters could steer a terminal.
    if short.contains(char::is_control) { short.replace(char::is_control, "\u{fffd}") } else { short }
}

/// Whether these are printable ASCII words with one space between each two.
fn is_tidy(bytes: &[u8]) -> bool {
    let (mut previous, mut is_tidy) = (b' ', true);
    for &byte in bytes {
        is_tidy &= (byte.wrapping_sub(b' ') < 95) & ((byte != b' ') | (previous != b' '));
        previous = byte;
    }
    is_tidy && previous != b' '
}

/// `text` without the codes that colour a terminal.
pub(crate) fn without_colours(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let Some(code) = piece.strip_prefix('[') else {
            plain.extend(["\x1b", piece]);
            continue;
        };
        let after_numbers = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        plain.push_str(after_numbers.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(after_numbers));
    }
    plain
}

/// A plan's own words, shortened and in quotation marks, for a message.
pub(crate) fn quote(text: &str) -> String {
    format!("“{}”", shorten(text, length::QUOTATION))
}

/// Like [`quote`], without Markdown's marks.
pub(crate) fn quote_plainly(text: &str) -> String {
    const ENOUGH_WITH_MARKUP: usize = 300;
    quote(&without_markup(&shorten(text, ENOUGH_WITH_MARKUP)))
}

/// One line of Markdown without its bold marks, backticks and link targets.
pub(crate) fn without_markup(text: &str) -> String {
    if memchr::memchr3(b'*', b'`', b']', text.as_bytes()).is_none() {
        return text.to_owned();
    }
    without_links(&text.replace("**", "").replace('`', ""))
}

/// One line of Markdown, with each link's label in its place.
pub(crate) fn without_links(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("](")
        && let Some((_, after_target)) = after.split_once(')')
    {
        match before.rsplit_once('[') {
            Some((lead, label)) => plain.extend([lead, label]),
            None => plain.push_str(&rest[..rest.len() - after_target.len()]),
        }
        rest = after_target;
    }
    plain + rest
}

/// Digits, perhaps with a decimal point: no sign, no exponent and no "inf".
pub(crate) fn decimal(text: &str) -> Option<f64> {
    let is_plain = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic);
    if is_plain { text.parse().ok() } else { None }
}

/// `1 task`, `2 tasks`, `2 dependencies`, `2 criteria`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {}", noun_for(number, noun))
}

/// `noun`, in the plural unless `number` is 1.
pub(crate) fn noun_for(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix("cy"), noun.strip_suffix("criterion")) {
        (1, ..) => noun.to_owned(),
        (_, Some(stem), _) => format!("{stem}cies"),
        (_, _, Some(stem)) => format!("{stem}criteria"),
        _ => format!("{noun}s"),
    }
}

/// `0.25 s`, `8.7 s`, `3 min 5 s`.
pub(crate) fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{seconds:.2} s"),
        ..60.0 => format!("{seconds:.1} s"),
        _ => format!("{} min {} s", seconds as u64 / 60, seconds as u64 % 60),
    }
}

/// `a, b and c`, or `a, b, c and 4 more` past `most` names.
pub(crate) fn list(names: &[impl AsRef<str>], most: usize) -> String {
    let mut shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    let more = format!("{} more", names.len() - shown.len());
    let last = if names.len() > most { more.as_str() } else { shown.pop().unwrap_or_default() };
    if shown.is_empty() { last.to_owned() } else { format!("{} and {last}", shown.join(", ")) }
}

pub(crate) fn capitalise(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Like [`capitalise`], but leaves a name from the code as it is.
pub(crate) fn capitalise_prose(text: &str) -> String {
    let is_a_word = text.split(' ').next().is_some_and(|first| first.bytes().all(|byte| byte.is_ascii_lowercase()));
    if is_a_word { capitalise(text) } else { text.to_owned() }
}

/// `text` after `prefix`, which may be in any letter case.
#[inline]
pub(crate) fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (bytes, wanted) = (text.as_bytes(), prefix.as_bytes());
    // Most calls end at the first byte.
    if bytes.len() < wanted.len() || !wanted.is_empty() && bytes[0] | 0x20 != wanted[0] | 0x20 {
        return None;
    }
    bytes[..wanted.len()].eq_ignore_ascii_case(wanted).then(|| &text[wanted.len()..])
}

/// Whether `word` is in `words`, in any letter case.
pub(crate) fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.len() == word.len() && known.eq_ignore_ascii_case(word))
}

/// The pieces of `text`, each with whether it stood between single backticks. If they do not pair up, none did.
pub(crate) fn code_spans(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_paired = memchr::memchr_iter(b'`', text.as_bytes()).count().is_multiple_of(2) && !text.contains("``");
    text.split(move |c| c == '`' && is_paired).enumerate().map(|(index, piece)| (piece, index % 2 == 1))
}
