//! Secrets that show only by what stands before them: a name, a flag, or the user in an address.

use super::{MARKER_LENGTH, Secret, run, tokens};
use crate::source::Span;
use crate::text::{contains_any, start_of};

/// Endings of names whose value is a password, as in `DB_PASSWORD=`.
const PASSWORD_NAMES: &[&str] = &["password", "passwd", "passphrase", "_pass", "pwd"];
/// The same for longer values, as in `"apiKey":`.
const KEY_NAMES: &[&str] = &[
    "secret", "token", "apikey", "api_key", "api-key", "api key", "secret_key", "secretkey", "access_key", "accesskey",
    "private_key", "encryption_key", "signing_key", "master_key", "secret_key_base", "accountkey",
];
const SHORTEST_KEY: usize = 16;
/// That of a token on Ethereum is public.
const LENGTH_OF_AN_ADDRESS: usize = 42;

/// Words by which people show that a value is made up.
const MADE_UP: &[&str] = &[
    "example", "your", "xxxx", "changeme", "change-", "change_", "placeholder", "dummy", "fake", "sample", "redacted",
    "password", "secret", "token", "test", "mock", "123456", "abc123", "postgres", "invalid", "wrong", "argon2",
    "bcrypt", "pbkdf2", "sha256", "varchar",
];

/// The password in `scheme://user:password@host`, where `colon` ends the scheme.
pub(super) fn in_url(text: &str, colon: usize) -> Option<Secret> {
    let rest = text[colon..].strip_prefix("://").or_else(|| text[colon..].strip_prefix(":\\/\\/"))?;
    let authority = &rest[..run(rest.as_bytes(), |b| b.is_ascii_graphic() && !b"/\\\"'`".contains(&b))];
    let (credentials, host) = authority.rsplit_once('@')?;
    let (user, password) = credentials.split_once(':')?;
    let start = text.len() - rest.len() + user.len() + 1;
    let is_real = password.len() >= MARKER_LENGTH && password != user && !is_made_up(password) && !user.contains('[');
    let is_local = host.starts_with("localhost") || host.starts_with("127.");
    let is_certain = looks_random(password) && !is_local;
    is_real.then(|| Secret { span: Span::new(start, start + password.len()), kind: "a password in a URL", is_certain })
}

/// The value after the `:`, `=` or `|` at `sign`, if the name before it is that of a credential.
pub(super) fn after_name(text: &str, sign: usize) -> Option<Secret> {
    const PADDING: [char; 10] = [' ', '"', '\'', '\\', '`', '*', '“', '”', '‘', '’'];
    let name = text[..sign].trim_end_matches(PADDING).as_bytes();
    let last = name.last()? | 0x20;
    let ends_with = |ending: &&str| {
        ending.as_bytes()[ending.len() - 1] == last
            && name.len() >= ending.len()
            && name[name.len() - ending.len()..].eq_ignore_ascii_case(ending.as_bytes())
    };
    let is_a_password = PASSWORD_NAMES.iter().any(ends_with);
    let is_a_header = ends_with(&"authorization");
    if !is_a_password && !is_a_header && !KEY_NAMES.iter().any(ends_with) {
        return None;
    }
    // `:=` and `=>`
    let after_sign = text[sign + 1..].trim_start_matches(['=', '>']);
    let start = text.len() - after_sign.trim_start_matches(PADDING).len();
    if is_a_header {
        let scheme = ["bearer ", "basic ", "token "]
            .iter()
            .find(|scheme| start_of(&text[start..], scheme.len()).eq_ignore_ascii_case(scheme))?;
        return value(text, start + scheme.len(), SHORTEST_KEY, "the credentials of a request");
    }
    let (least, kind) = if is_a_password { (MARKER_LENGTH, "a password") } else { (SHORTEST_KEY, "a secret value") };
    tokens::at(text, start).or_else(|| value(text, start, least, kind))
}

/// `--password X`, and `curl -u user:X`. They are rare, so one quick search for each is enough.
pub(super) fn after_flags(text: &str) -> impl Iterator<Item = Secret> + '_ {
    let after = move |flag: &'static str| {
        memchr::memmem::find_iter(text.as_bytes(), flag)
            .map(move |at| text.len() - text[at + flag.len()..].trim_start_matches(['"', '\'', '\\']).len())
    };
    let passwords = after("--password ").chain(after("--token ")).chain(after("--api-key "));
    let after_user = after(" -u ").chain(after("--user ")).filter_map(move |user| {
        let (name, _) =
            start_of(&text[user..], 100).split_once(':').filter(|(name, _)| !name.contains([' ', '\n', '/']))?;
        Some(user + name.len() + 1)
    });
    passwords.chain(after_user).filter_map(move |start| value(text, start, MARKER_LENGTH, "a password"))
}

/// A random word soon after a word such as "password", in whatever syntax: `os.getenv("SECRET_KEY", "…")`.
pub(super) fn near_names(text: &str) -> impl Iterator<Item = Secret> + '_ {
    const SIGNS: &[&str] =
        &["assword", "ASSWORD", "ecret", "SECRET", "_TOKEN", "_token", "_KEY", "_key", "mysql ", "login "];
    const REACH: usize = 80;
    const SHORTEST: usize = 12;
    let is_a_credential = |word: &&str| {
        let has_all_kinds = [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit]
            .iter()
            .all(|kind| word.bytes().any(|byte| kind(&byte)));
        word.len() >= SHORTEST
            && has_all_kinds
            && looks_random(word)
            && !is_made_up(word)
            && !word.contains(['.', '/', '[', '\\'])
            && word.is_ascii()
    };
    let places = SIGNS.iter().flat_map(|sign| memchr::memmem::find_iter(text.as_bytes(), sign));
    places.filter_map(move |at| {
        let is_a_border = |c: char| c.is_whitespace() || "\"'`<>(),=:".contains(c);
        let near = start_of(&text[at..], REACH);
        let start =
            near.split(is_a_border).skip(1).map(|word| word.trim_start_matches("-p")).find(is_a_credential)?.as_ptr()
                as usize
                - text.as_ptr() as usize;
        let word = text[start..].split(is_a_border).next()?;
        let is_masked = word.contains("MASKED");
        (!is_masked).then(|| Secret {
            span: Span::new(start, start + word.len()),
            kind: "a secret value",
            is_certain: false,
        })
    })
}

/// The credential at `start`, unless it is code, a path or plainly made up.
pub(super) fn value(text: &str, start: usize, least: usize, kind: &'static str) -> Option<Secret> {
    // Its start is enough to judge it by, which keeps one endless word from being read again and again.
    let (sample, is_quoted) = extent(text, start, 128);
    let is_mixed = sample.contains(|c: char| c.is_ascii_digit()) && sample.contains(|c: char| c.is_ascii_alphabetic());
    let is_a_call = sample
        .split_once(['(', '['])
        .is_some_and(|(callee, _)| !looks_random(callee) && (callee.len() > 3 || !looks_random(sample)));
    let is_a_member = sample.split('.').count() > 1 && sample.split('.').all(|part| !looks_random(part));
    let is_code = (!is_quoted && (is_a_call || is_a_member || sample.contains("::"))) || sample.contains("env.");
    let is_a_place =
        (sample.starts_with(['/', '.', '~']) && !sample.split('/').any(looks_random)) || sample.contains("://");
    let is_a_sentence = sample.split(' ').count() > 1 && !looks_random(sample);
    let is_cut = text[start..].split_at(sample.len()).1.starts_with("...") || contains_any(sample, &["...", "…"]);
    if sample.len() < least || !is_mixed || is_code || is_a_place || is_a_sentence || is_cut || is_made_up(sample) {
        return None;
    }
    let span = Span::new(start, start + extent(text, start, usize::MAX).0.len());
    let line = text[text.ceil_char_boundary(start.saturating_sub(100))..start].rsplit('\n').next().unwrap_or_default();
    let may_be_harmless =
        contains_any(&line.to_ascii_lowercase(), &["test", "mock", "fixture", "example", "pagetoken", "page_token"])
            || sample.starts_with("0x") && sample.len() == LENGTH_OF_AN_ADDRESS;
    Some(Secret { span, kind, is_certain: looks_random(sample) && !may_be_harmless })
}

/// The value at `start`: up to its closing quotation mark, or else the end of its word. And whether it is quoted.
fn extent(text: &str, start: usize, most: usize) -> (&str, bool) {
    const LONGEST_QUOTED: usize = 100;
    let closer = match text[..start].chars().next_back() {
        Some('“') => Some('”'),
        Some('‘') => Some('’'),
        opener => opener.filter(|c| ['"', '\''].contains(c)),
    };
    let quoted = closer
        .and_then(|closer| start_of(&text[start..], LONGEST_QUOTED).split_once(closer))
        .map(|(inside, _)| inside.trim_end_matches('\\'));
    if let Some(inside) =
        quoted.filter(|inside| inside.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic() && byte != b'\\'))
    {
        return (inside, true);
    }
    let bytes = start_of(&text[start..], most).as_bytes();
    let word = &text[start..start + run(bytes, |byte| byte.is_ascii_graphic() && !b"\"'`\\;|&".contains(&byte))];
    // A bracket or a comma inside it is part of it, unless another `name=value` follows.
    let word = word.split_once(',').filter(|(_, rest)| rest.contains(['=', ':'])).map_or(word, |(first, _)| first);
    (word.trim_end_matches(['.', '*', ',', ')', ']', '}']), false)
}

/// What a machine made changes between letters, capitals, digits and signs far more often than words do.
fn looks_random(value: &str) -> bool {
    const LONG_HEX: usize = 24;
    let class = |byte: u8| (byte.is_ascii_lowercase(), byte.is_ascii_uppercase(), byte.is_ascii_digit());
    let is_a_change = |pair: &&[u8]| {
        let starts_a_word = pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase();
        class(pair[0]) != class(pair[1]) && !starts_a_word && !pair.iter().any(|byte| b"_- ".contains(byte))
    };
    let is_hex = value.len() >= LONG_HEX && value.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let changes = value.as_bytes().windows(2).filter(is_a_change).count();
    is_hex || (changes >= 4 && changes * 10 >= value.len() * 3)
}

fn is_made_up(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let is_variable = value.contains('_') && !value.bytes().any(|b| b.is_ascii_lowercase());
    value.starts_with(['$', '%', '*', '[', '<', '{'])
        || contains_any(value, &["${", "{{", "EXAMPLE", "xxxx"])
        || (value.contains(['<', '{']) && !looks_random(value))
        || is_variable
        // A made-up word leaves little else; `SuperSecret9f3Kq2x!` is still a password.
        || MADE_UP.iter().any(|word| lower.starts_with(word) || lower.contains(word) && lower.len() < word.len() + 8)
}
