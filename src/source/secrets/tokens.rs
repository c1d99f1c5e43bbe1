//! Secrets that show by their own form: tokens with a known prefix, webhooks, and private keys.

use super::{Secret, is_token_byte, run};
use crate::source::Span;
use crate::text::{contains_any, start_of};

pub(super) struct Token {
    pub prefixes: &'static [&'static str],
    /// The least number of characters after the prefix.
    pub least: usize,
    /// The signs that it may hold, beside letters, digits, `_` and `-`.
    signs: &'static [u8],
    kind: &'static str,
}

const fn token(prefixes: &'static [&'static str], least: usize, signs: &'static [u8], kind: &'static str) -> Token {
    Token { prefixes, least, signs, kind }
}

pub(super) const TOKENS: &[Token] = &[
    token(&["AKIA", "ASIA"], 16, b"", "an AWS access key"),
    token(&["ABSK", "bedrock-api-key-"], 40, b"+/=", "an Amazon Bedrock key"),
    token(&["AIza"], 35, b"", "a Google API key"),
    token(&["GOCSPX-"], 24, b"", "a Google client secret"),
    token(&["ghp_", "gho_", "ghu_", "ghr_", "github_pat_"], 22, b"", "a GitHub token"),
    token(&["ghs_"], 22, b".", "a GitHub token"),
    token(&["glpat-"], 20, b".", "a GitLab token"),
    token(&["xoxb-", "xoxp-", "xoxa-", "xoxs-", "xoxe-", "xapp-"], 15, b"", "a Slack token"),
    token(&["sk_live_", "sk_test_", "rk_live_", "whsec_"], 16, b"", "a Stripe secret"),
    token(&["lin_api_", "lin_oauth_"], 32, b"", "a Linear key"),
    token(&["ATATT", "ATCTT"], 40, b"=", "an Atlassian token"),
    token(&["pypi-"], 50, b"", "a PyPI token"),
    token(&["ntn_", "secret_"], 40, b"", "a Notion token"),
    token(&["gsk_"], 40, b"", "a Groq key"),
    token(&["shpat_", "shpss_", "shpca_", "shppa_"], 32, b"", "a Shopify token"),
    token(&["sb_secret_", "sbp_"], 20, b"", "a Supabase secret"),
    token(&["sk-"], 20, b"", "an API key"),
    token(&["npm_", "hf_"], 30, b"", "an access token"),
    token(&["eyJ"], 60, b".", "a signed web token"),
];

/// The start of an address whose last part is the secret.
const WEBHOOKS: &[(&str, &str)] = &[
    ("://hooks.slack.com/services/", "a Slack webhook"),
    ("://hooks.slack.com/triggers/", "a Slack webhook"),
    ("://discord.com/api/webhooks/", "a Discord webhook"),
    ("://discordapp.com/api/webhooks/", "a Discord webhook"),
];

/// The token that starts at `start`, if one does.
pub(super) fn at(text: &str, start: usize) -> Option<Secret> {
    let rest = &text[start..];
    let (prefix, token) = TOKENS
        .iter()
        .find_map(|token| Some((token.prefixes.iter().find(|prefix| rest.starts_with(**prefix))?, token)))?;
    // Its start is enough to judge it by, which keeps one endless word from being read again and again.
    let body_within = |most: usize| {
        let bytes = start_of(&rest[prefix.len()..], most).as_bytes();
        rest[prefix.len()..][..run(bytes, |byte| is_token_byte(byte) || token.signs.contains(&byte))]
            .trim_end_matches('.')
    };
    let body = body_within(4096);
    let is_plausible = match *prefix {
        "AKIA" | "ASIA" => {
            body.len() == token.least && body.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit())
        }
        "eyJ" => body.matches('.').count() == 2,
        _ => has_a_random_part(body),
    };
    let secret = || Secret::certain(Span::new(start, start + prefix.len() + body_within(usize::MAX).len()), token.kind);
    // The example of jwt.io names this subject.
    let is_an_example = is_made_up(body) || body.contains(".eyJzdWIiOiIxMjM0NTY3ODkw");
    (body.len() >= token.least && is_plausible && !is_an_example).then(secret)
}

fn has_a_random_part(body: &str) -> bool {
    const SHORTEST: usize = 12;
    let is_random = |part: &str| {
        let has = |class: fn(&u8) -> bool| part.as_bytes().iter().filter(|byte| class(byte)).count();
        let has_mixed_case = has(u8::is_ascii_uppercase) * 4 >= part.len() && has(u8::is_ascii_lowercase) > 0;
        part.len() >= SHORTEST && (has_mixed_case || has(u8::is_ascii_digit) > 0 || body.contains(char::is_numeric))
    };
    body.split(['-', '_']).any(is_random)
}

fn is_made_up(body: &str) -> bool {
    contains_any(&body.to_ascii_lowercase(), &["example", "your", "xxxx", "abcdefgh", "12345678", "00000000"])
}

/// SendGrid's `SG.` is too short a word for the scan to stop at, so this looks back from the word after it.
pub(super) fn of_sendgrid(text: &str, start: usize, end: usize) -> Option<Secret> {
    const SHORTEST_PART: usize = 20;
    let last = run(text[end..].strip_prefix('.').filter(|_| text[..start].ends_with("SG."))?.as_bytes(), is_token_byte);
    let span = Span::new(start - "SG.".len(), end + 1 + last);
    (end - start >= SHORTEST_PART && last >= SHORTEST_PART && !is_made_up(&text[span.range()]))
        .then(|| Secret::certain(span, "a SendGrid key"))
}

/// `colon` ends the scheme of an address.
pub(super) fn webhook(text: &str, colon: usize) -> Option<Secret> {
    const SHORTEST: usize = 20;
    let (address, kind) = WEBHOOKS.iter().find(|(address, _)| text[colon..].starts_with(address))?;
    let start = colon + address.len();
    let path = &text[start..start + run(&text.as_bytes()[start..], |byte| is_token_byte(byte) || byte == b'/')];
    let is_real = path.rsplit('/').next().is_some_and(|last| last.len() >= SHORTEST && !is_made_up(last));
    is_real.then(|| Secret::certain(Span::new(start, start + path.len()), kind))
}

/// The lines of a key after its `-----BEGIN`. They may be quoted, commented out or in one string.
pub(super) fn private_key(text: &str, after_begin: usize) -> Option<Secret> {
    const SHORTEST_LINE: usize = 20;
    const LONGEST_KEY: usize = 16_000;
    let header = start_of(&text[after_begin..], 50);
    let (name, _) = header.split_once("-----").filter(|(name, _)| name.contains("PRIVATE KEY"))?;
    let body = start_of(&text[after_begin + name.len() + "-----".len()..], LONGEST_KEY);
    let body = body.split("-----").next().unwrap_or(body);
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    let mut key: Option<(usize, usize)> = None;
    for line in body.split('\n').flat_map(|line| line.split("\\n")) {
        let words = line.trim_end_matches("\\r").trim_start_matches("//").trim_matches(|c: char| !is_base64(c));
        let start = words.as_ptr() as usize - text.as_ptr() as usize;
        // An encrypted key has headers such as `Proc-Type: 4,ENCRYPTED` first.
        if words.is_empty() || (key.is_none() && words.contains(": ")) {
            continue;
        }
        let first_word = words.split(' ').next().unwrap_or_default();
        let is_of_the_key = words.chars().all(|c| is_base64(c) || c == ' ')
            && (first_word.len() >= SHORTEST_LINE || (key.is_some() && !words.contains(' ')));
        if !is_of_the_key {
            break;
        }
        key = Some((key.map_or(start, |(first, _)| first), start + words.len()));
    }
    key.map(|(start, end)| Secret::certain(Span::new(start, end), "a private key"))
}
