//! Finds credentials in raw text and overwrites them with a marker of the same length.
//!
//! Whatever may be a secret is masked. Only what surely is one stops a plan.

mod named;
mod tokens;

use std::sync::LazyLock;

use self::tokens::TOKENS;
use super::Span;
use crate::order::Order;

/// One of these starts every mask. It is valid wherever the secret was (JSON, YAML, Markdown), and is itself found as
/// such a secret, so that a masked copy gets the same review.
const MARKER: &str = "MASKEDxx";
const MARKER_OF_A_SUSPICION: &str = "MASKEDoo";
const MARKER_LENGTH: usize = MARKER.len();

#[derive(Debug, Clone, Copy)]
pub(crate) struct Secret {
    pub span: Span,
    /// What it seems to be, with its article.
    pub kind: &'static str,
    /// If not, it may as well be the password of a test or a developer's own database.
    pub is_certain: bool,
}

impl Secret {
    fn certain(span: Span, kind: &'static str) -> Self {
        Self { span, kind, is_certain: true }
    }
}

/// `text` with every secret masked, for output that quotes a file without reviewing it.
pub fn mask_secrets(text: &str) -> String {
    let mut text = text.to_owned();
    mask(&mut text);
    text
}

/// Masks each secret of `origin` in `text`, where it may stand without the name that shows it to be one.
pub(crate) fn mask_repeats(text: &mut String, origin: &str) {
    let mut masked = origin.to_owned();
    for secret in mask(&mut masked) {
        let value = &origin[secret.span.range()];
        if text.contains(value) {
            *text = text.replace(value, &masked[secret.span.range()]);
        }
    }
}

pub(super) fn mask(text: &mut String) -> Vec<Secret> {
    let secrets = find(text);
    for secret in &secrets {
        let span = secret.span.range();
        let marker = if secret.is_certain { MARKER } else { MARKER_OF_A_SUSPICION };
        let mut filler = marker.bytes().chain(std::iter::repeat(b'x'));
        // The line breaks and the indentation of a key stay, so that later lines keep their numbers and their meaning.
        let has_lines = text[span.clone()].contains('\n');
        let masked = text[span.clone()]
            .bytes()
            .filter_map(|byte| if has_lines && byte.is_ascii_whitespace() { Some(byte) } else { filler.next() });
        text.replace_range(span, &masked.map(char::from).collect::<String>());
    }
    secrets
}

fn find(text: &str) -> Vec<Secret> {
    let bytes = text.as_bytes();
    let mut secrets: Vec<Secret> = named::after_flags(text).chain(named::near_names(text)).collect();
    let mut at = 0;
    while let Some(start) = next_candidate(bytes, at) {
        let (found, next) = match bytes[start] {
            b':' if bytes.get(start + 1).is_some_and(|next| b"/\\".contains(next)) => (
                named::in_url(text, start)
                    .or_else(|| tokens::webhook(text, start))
                    .or_else(|| named::after_name(text, start)),
                start + 1,
            ),
            b':' | b'=' | b'|' => (named::after_name(text, start), start + 1),
            _ => {
                let end = start + run(&bytes[start..], is_token_byte);
                (word(text, start, end), end)
            }
        };
        at = found.map_or(next, |secret: Secret| secret.span.end().max(next));
        secrets.extend(found);
    }
    secrets.order_by_key(|secret| secret.span.start());
    // Two ways of finding one secret must not mask one half each.
    secrets.dedup_by(|later, earlier| {
        let overlaps = later.span.start() < earlier.span.end();
        if overlaps {
            (earlier.span, earlier.is_certain) = (earlier.span.to(later.span), earlier.is_certain || later.is_certain);
        }
        overlaps
    });
    secrets
}

const KEY_HEADER: &str = "-----BEGIN";
const BEARER: &str = "Bearer";
/// The words that matter although they are shorter than any token.
const SHORT_SIGNS: &[&str] = &[KEY_HEADER, BEARER, MARKER];

/// Nearly every word of a plan is too short to be a secret, and this passes over those quickly. It is worked out from
/// the lists above, so a new token or sign needs no change here.
struct Prefilter {
    shortest_token: u8,
    /// What each byte adds to the length of a word. `:`, `=`, `|` and the first letter of a short sign weigh a token.
    weights: [u8; 256],
}

static PREFILTER: LazyLock<Prefilter> = LazyLock::new(|| {
    let lengths = TOKENS.iter().flat_map(|token| token.prefixes.iter().map(|start| start.len() + token.least));
    let shortest_token = lengths.min().unwrap_or(1) as u8;
    let mut weights = std::array::from_fn(|byte| u8::from(is_token_byte(byte as u8)));
    let first_letters = SHORT_SIGNS.iter().filter_map(|sign| sign.bytes().find(u8::is_ascii_alphabetic));
    for byte in first_letters.chain(*b":=|") {
        weights[usize::from(byte)] = shortest_token;
    }
    Prefilter { shortest_token, weights }
});

/// The next `:`, `=` or `|`, or the start of the next word that could be a secret or introduce one.
fn next_candidate(bytes: &[u8], from: usize) -> Option<usize> {
    let Prefilter { shortest_token, ref weights } = *PREFILTER;
    let (mut at, mut weight) = (from, 0);
    while weight < shortest_token && at < bytes.len() {
        let own = weights[bytes[at] as usize];
        weight = if own == 0 { 0 } else { weight + own };
        at += 1;
    }
    if weight < shortest_token {
        return None;
    }
    let (mut start, is_a_word) = (at - 1, is_token_byte(bytes[at - 1]));
    while is_a_word && start > from && is_token_byte(bytes[start - 1]) {
        start -= 1;
    }
    // The letter of an escape such as `\n` is not part of the next word.
    Some(start + usize::from(start > from && bytes[start - 1] == b'\\' && b"nrt".contains(&bytes[start])))
}

fn is_token_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

fn run(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !wanted(byte)).unwrap_or(bytes.len())
}

/// A secret that the word at `start..end` is, or introduces.
fn word(text: &str, start: usize, end: usize) -> Option<Secret> {
    const SHORTEST_BEARER_TOKEN: usize = 20;
    let masked = |is_certain| Some(Secret { span: Span::new(start, end), kind: "a masked secret", is_certain });
    match &text[start..end] {
        KEY_HEADER => tokens::private_key(text, end),
        BEARER if text[end..].starts_with(' ') => named::value(text, end + 1, SHORTEST_BEARER_TOKEN, "a bearer token"),
        word if word.starts_with(MARKER) => masked(true),
        word if word.starts_with(MARKER_OF_A_SUSPICION) => masked(false),
        _ => tokens::at(text, start).or_else(|| tokens::of_sendgrid(text, start, end)),
    }
}
