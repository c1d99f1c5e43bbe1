//! Finds credentials in raw text and overwrites them with a marker of the same length.

use std::sync::LazyLock;

use super::Span;

/// Starts every mask. It is valid wherever the secret was (JSON, YAML, Markdown), and is itself found as a secret, so
/// that a masked copy gets the same review.
const MARKER: &str = "MASKEDxx";

#[derive(Debug, Clone, Copy)]
pub(crate) struct Secret {
    pub span: Span,
    /// What it seems to be, with its article.
    pub kind: &'static str,
}

/// Base64 follows these, with its `+`, `/` and `=`.
const BEDROCK_PREFIXES: &[&str] = &["ABSK", "bedrock-api-key-"];

/// Token prefixes, the least number of characters that follow one, and whose token it is.
const TOKENS: &[(&[&str], usize, &str)] = &[
    (&["AKIA", "ASIA"], 16, "an AWS access key"),
    (&["AIza"], 35, "a Google API key"),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], 22, "a GitHub token"),
    (&["glpat-"], 20, "a GitLab token"),
    (&["xoxb-", "xoxp-", "xoxa-", "xoxs-"], 15, "a Slack token"),
    (&["sk_live_", "sk_test_", "rk_live_", "whsec_"], 16, "a Stripe secret"),
    (&["sk-"], 20, "an API key"),
    (&["npm_", "hf_"], 30, "an access token"),
    (BEDROCK_PREFIXES, 40, "an Amazon Bedrock key"),
    (&["eyJ"], 60, "a signed web token"),
];

/// Endings of names whose value is a credential, as in `DB_PASSWORD=` or `"apiKey":`.
const CREDENTIAL_NAMES: &[&str] = &[
    "password", "passwd", "secret", "token", "apikey", "api_key", "api-key", "api key", "secret_key", "secretkey",
    "access_key", "accesskey", "private_key",
];

/// Words by which people show that a value is made up.
const MADE_UP: &[&str] = &[
    "example", "your", "xxxx", "changeme", "change-", "change_", "placeholder", "dummy", "fake", "sample", "redacted",
    "password", "secret", "token", "test", "mock", "123456", "abc123", "postgres", "invalid", "wrong",
];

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
        // Line breaks inside a key stay, so that later lines keep their numbers.
        let mut filler = MARKER.chars().chain(std::iter::repeat('x'));
        let keeps = |c: char| c.is_ascii_whitespace();
        let masked: String =
            text[span.clone()].chars().filter_map(|c| if keeps(c) { Some(c) } else { filler.next() }).collect();
        text.replace_range(span, &masked);
    }
    secrets
}

fn find(text: &str) -> Vec<Secret> {
    let bytes = text.as_bytes();
    let mut secrets = Vec::new();
    let mut at = 0;
    while let Some(start) = next_candidate(bytes, at) {
        let (found, next) = match bytes[start] {
            b':' | b'=' => (url_password(text, start).or_else(|| named_value(text, start)), start + 1),
            _ => {
                let end = start + run(&bytes[start..], is_token_byte);
                (word(text, start, end), end)
            }
        };
        at = found.map_or(next, |secret: Secret| secret.span.end().max(next));
        secrets.extend(found);
    }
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
    /// What each byte adds to the length of a word. `:`, `=` and the first letter of a short sign weigh a whole token.
    weights: [u8; 256],
}

static PREFILTER: LazyLock<Prefilter> = LazyLock::new(|| {
    let lengths = TOKENS.iter().flat_map(|(prefixes, least, _)| prefixes.iter().map(move |start| start.len() + least));
    let shortest_token = lengths.min().unwrap_or(1) as u8;
    let mut weights = std::array::from_fn(|byte| u8::from(is_token_byte(byte as u8)));
    let first_letters = SHORT_SIGNS.iter().filter_map(|sign| sign.bytes().find(u8::is_ascii_alphabetic));
    for byte in first_letters.chain(*b":=") {
        weights[usize::from(byte)] = shortest_token;
    }
    Prefilter { shortest_token, weights }
});

/// The next `:` or `=`, or the start of the next word that could be a secret or introduce one.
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
    const SHORTEST_RANDOM_PART: usize = 12;
    let word = &text[start..end];
    let secret = |end: usize, kind| Some(Secret { span: Span::new(start, end), kind });
    match word {
        KEY_HEADER => return private_key(text, end),
        BEARER if text[end..].starts_with(' ') => {
            return credential(text, end + 1, 20, "a bearer token");
        }
        _ if word.starts_with(MARKER) => return secret(end, "a masked secret"),
        _ => {}
    }
    let (prefix, least, kind) = TOKENS.iter().find_map(|(prefixes, least, kind)| {
        prefixes.iter().find(|prefix| word.starts_with(**prefix)).map(|prefix| (*prefix, *least, *kind))
    })?;
    // A web token has three parts. A look at a fourth tells it from a longer dotted name.
    let after_part = |end: usize, _| match &text.as_bytes()[end..] {
        [b'.', part @ ..] => end + 1 + run(part, is_token_byte),
        _ => end,
    };
    let end = match prefix {
        "eyJ" => (0..3).fold(end, after_part),
        _ if BEDROCK_PREFIXES.contains(&prefix) => {
            end + run(&text.as_bytes()[end..], |byte| is_token_byte(byte) || b"+/=".contains(&byte))
        }
        _ => end,
    };
    let body = text[start + prefix.len()..end].trim_end_matches('.');
    let is_plausible = match prefix {
        "AKIA" | "ASIA" => body.len() == least && body.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit()),
        "eyJ" => body.matches('.').count() == 2,
        _ => {
            body.bytes().any(|b| b.is_ascii_digit())
                && body.split(['-', '_']).any(|part| part.len() >= SHORTEST_RANDOM_PART)
        }
    };
    let is_made_up = ["example", "your", "xxxx"].iter().any(|sign| body.to_ascii_lowercase().contains(sign));
    (body.len() >= least && is_plausible && !is_made_up).then(|| secret(start + prefix.len() + body.len(), kind))?
}

fn private_key(text: &str, after_begin: usize) -> Option<Secret> {
    const SHORTEST_KEY_LINE: usize = 20;
    const HEADER_END: &str = "PRIVATE KEY-----";
    let header = &text[after_begin..text.floor_char_boundary(after_begin + 40)];
    let body = after_begin + header.find(HEADER_END)? + HEADER_END.len();
    let is_key_byte = |byte: u8| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace() || b"+/=\\".contains(&byte);
    let key = &text[body..body + run(&text.as_bytes()[body..], is_key_byte)];
    let trimmed = key.trim_start_matches("\\r").trim_start_matches("\\n").trim_start();
    let start = body + key.len() - trimmed.len();
    let trimmed = trimmed.trim_end_matches(|c: char| c == '\\' || c.is_whitespace());
    let is_key = trimmed.split_whitespace().next().is_some_and(|line| line.len() >= SHORTEST_KEY_LINE);
    is_key.then(|| Secret { span: Span::new(start, start + trimmed.len()), kind: "a private key" })
}

/// The password in `scheme://user:password@host`, where `colon` ends the scheme.
fn url_password(text: &str, colon: usize) -> Option<Secret> {
    let rest = text[colon..].strip_prefix("://").or_else(|| text[colon..].strip_prefix(":\\/\\/"))?;
    let authority = &rest[..run(rest.as_bytes(), |b| b.is_ascii_graphic() && !b"/\\\"'`".contains(&b))];
    let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
    let start = text.len() - rest.len() + user.len() + 1;
    let is_real = password.len() >= MARKER.len() && password != user && !is_made_up(password);
    is_real.then(|| Secret { span: Span::new(start, start + password.len()), kind: "a password in a URL" })
}

/// The value after the `:` or `=` at `sign`, if the name before it is that of a credential.
fn named_value(text: &str, sign: usize) -> Option<Secret> {
    const PADDING: &[u8] = b" \"'\\`*";
    let mut name = &text.as_bytes()[..sign];
    while let [rest @ .., last] = name
        && PADDING.contains(last)
    {
        name = rest;
    }
    let last = name.last()? | 0x20;
    let ends_with = |ending: &&str| {
        ending.as_bytes()[ending.len() - 1] == last
            && name.len() >= ending.len()
            && name[name.len() - ending.len()..].eq_ignore_ascii_case(ending.as_bytes())
    };
    let ending = CREDENTIAL_NAMES.iter().copied().find(ends_with)?;
    let start = sign + 1 + run(&text.as_bytes()[sign + 1..], |byte| PADDING.contains(&byte));
    match word(text, start, start + run(&text.as_bytes()[start..], is_token_byte)) {
        Some(known) => Some(known),
        None if ending.starts_with("pass") => credential(text, start, MARKER.len(), "a password"),
        None => credential(text, start, 16, "a secret value"),
    }
}

fn credential(text: &str, start: usize, least: usize, kind: &'static str) -> Option<Secret> {
    let value_within = |most: usize| {
        let bytes = &text.as_bytes()[start..text.len().min(start.saturating_add(most))];
        &text[start..start + run(bytes, |b| b.is_ascii_graphic() && !b"\"'`\\,;)]}|".contains(&b))]
    };
    // Its start is enough to judge it by, which keeps one endless word from being read again and again.
    let sample = value_within(128);
    let value = sample.trim_end_matches(['.', '*']);
    let is_random = value.bytes().any(|b| b.is_ascii_digit()) && value.bytes().any(|b| b.is_ascii_alphabetic());
    let is_code = || value.contains(['(', '[', ':']) || value.contains("env.") || sample.contains("...");
    let is_secret = value.len() >= least && is_random && !is_code() && !is_made_up(value);
    is_secret.then(|| Secret {
        span: Span::new(start, start + value_within(usize::MAX).trim_end_matches(['.', '*']).len()),
        kind,
    })
}

fn is_made_up(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let is_variable = value.contains('_') && !value.bytes().any(|b| b.is_ascii_lowercase());
    value.starts_with(['$', '%', '*', '['])
        || value.contains(['<', '{'])
        || is_variable
        // A made-up word leaves little else; `SuperSecret9f3Kq2x!` is still a password.
        || MADE_UP.iter().any(|word| lower.starts_with(word) || lower.contains(word) && lower.len() < word.len() + 8)
}
