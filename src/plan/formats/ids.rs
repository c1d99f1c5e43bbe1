//! What a task id looks like, and lines that start with one.

use crate::source::Text;
use crate::syntax::markdown::split_checkbox;
use crate::text::{is_one_of, strip_prefix_any_case};

pub(super) const TASK_WORDS: &[&str] =
    &["task", "tâche", "tarea", "tarefa", "aufgabe", "任务", "任務", "タスク", "작업", "태스크", "Задача", "задача"];
pub(super) const STEP_WORDS: &[&str] =
    &["step", "étape", "etape", "paso", "passo", "schritt", "步骤", "步驟", "ステップ", "Шаг", "手順"];

/// Other things that plans number as they number tasks.
pub(super) const PIECE_WORDS: &[&str] = &[
    "subtask", "unit", "fix", "change", "commit", "pr", "slice", "user story", "story", "ticket", "work package",
    "milestone", "module",
];

/// No id in running text is longer.
const LONGEST: usize = 64;

/// An id from a field or a key, cut to a length that every subtask and dependency can afford to repeat.
pub(super) fn bounded(id: &str) -> &str {
    &id[..id.floor_char_boundary(4 * LONGEST)]
}

/// The run of id characters that starts `text`, without punctuation at its end.
pub(super) fn leading_token(text: &str) -> &str {
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(byte)).count();
    text[..length].trim_end_matches(['.', '_', '-'])
}

/// `3`, `1.2`, `4.1b`
pub(super) fn is_number(token: &str) -> bool {
    if token.len() > LONGEST || !token.as_bytes().first().is_some_and(u8::is_ascii_digit) {
        return false;
    }
    let digits = token.strip_suffix(|c: char| c.is_ascii_alphabetic()).unwrap_or(token);
    digits.split('.').all(|part| (1..=6).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit()))
}

/// `API-002`, `T001`, `P1-T1`, `task_1`, `TEST-FINAL`; not `OAuth2` or `v2.md`.
pub(super) fn is_code(token: &str) -> bool {
    let bytes = token.as_bytes();
    let letters = bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    if letters == 0 || letters == bytes.len() || token.len() > LONGEST {
        return false;
    }
    let is_upper = !bytes[..letters].iter().any(u8::is_ascii_lowercase);
    let is_file = token.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(|c: char| c.is_ascii_lowercase()));
    let has_number = bytes.windows(2).any(|pair| b"-_".contains(&pair[0]) && pair[1].is_ascii_digit());
    let is_shaped =
        has_number || is_upper && bytes.get(letters).is_some_and(|&next| next.is_ascii_digit() || next == b'-');
    is_shaped && !is_file
}

/// `T001`, `T023a`: Spec Kit's ids.
pub(super) fn is_spec_kit_id(token: &str) -> bool {
    token.strip_prefix('T').is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() >= 3)
}

/// Whether an id such as `REQ-001` is that of a requirement, a risk or the like.
pub(super) fn names_no_work(id: &str) -> bool {
    const KINDS: &[&str] = &[
        "REQ", "FR", "NFR", "AC", "SC", "RISK", "CON", "GUD", "PAT", "ALT", "FILE", "GOAL", "ASSUMPTION", "CHK", "ADR",
    ];
    KINDS.contains(&id.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default())
}

/// `text` after a workorder id in front of a task's own, as in `WO-LOGIN-001/API-002`.
pub(super) fn without_workorder(text: &str) -> &str {
    let rest = text[leading_token(text).len()..].strip_prefix(['/', ':']);
    rest.filter(|rest| text.starts_with("WO-") && is_code(leading_token(rest))).unwrap_or(text)
}

/// `text` from its first letter, digit or bracket: without emoji, bold marks and the like.
pub(super) fn without_ornament(text: &str) -> &str {
    if text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) {
        return text;
    }
    text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '[')
}

/// A line that starts with an id.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Numbered<'a> {
    pub id: Text<'a>,
    pub rest: Text<'a>,
    /// Whether a colon, dash or dot sets the id apart from the rest.
    pub is_set_apart: bool,
}

/// `API-002: Add the route`, `**T001** Add…`, `1.2 Add…`, `[A-1] Add…`
pub(super) fn split_id(line: Text<'_>) -> Option<Numbered<'_>> {
    let start = without_ornament(line.as_str());
    let start = without_workorder(start.strip_prefix('[').unwrap_or(start));
    let id = leading_token(start);
    if is_number(id) || is_code(id) { numbered(line, start, id) } else { None }
}

/// `Task 3: Add the route`, where `words` holds `task`.
pub(super) fn split_worded_id<'a>(line: Text<'a>, words: &[&str]) -> Option<Numbered<'a>> {
    const LONGEST_COMPOUND: usize = 12;
    let start = without_ornament(split_checkbox(line).map_or(line, |(_, rest)| rest).as_str());
    // Each line is tried with dozens of words, and its first byte rules out nearly all.
    let initial = start.as_bytes().first()?.to_ascii_lowercase();
    let mut candidates =
        words.iter().filter(|word| word.as_bytes().first().map(u8::to_ascii_lowercase) == Some(initial));
    let after_word = candidates.find_map(|&word| match strip_prefix_any_case(start, word) {
        // Only ASCII letters match in either case.
        None if word == "étape" => start.strip_prefix("Étape"),
        rest => rest,
    })?;
    let start = after_word.trim_start_matches([' ', '#']);
    let after_numeral = start.trim_start_matches(|c| "一二三四五六七八九十".contains(c));
    let numeral = &start[..start.len() - after_numeral.len()];
    if !numeral.is_empty() {
        let starts_a_word = after_numeral.starts_with(char::is_alphanumeric);
        return if starts_a_word { None } else { numbered(line, start, numeral) };
    }
    let id = leading_token(start);
    // Without a space, the letters may be the rest of a longer word.
    let is_spaced = start.len() < after_word.len();
    let is_letter = id.len() == 1 && id.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_compound = id.len() <= LONGEST_COMPOUND
        && id.contains(|c: char| c.is_ascii_digit())
        && !id.contains(|c: char| c.is_ascii_lowercase());
    let is_lettered_id = is_letter || is_compound || is_code(id);
    if is_number(id) || (is_spaced && is_lettered_id) { numbered(line, start, id) } else { None }
}

/// `Session 2: Add the route`, with any word of any language that does not name something else than work.
pub(super) fn split_any_worded_id(line: Text<'_>) -> Option<Numbered<'_>> {
    const NO_WORK: &[&str] = &[
        "option", "approach", "alternative", "level", "layer", "tier", "scenario", "test", "case", "example", "risk",
        "problem", "cause", "finding", "question", "decision", "requirement", "property", "goal", "pattern",
        "appendix", "figure", "table", "version", "rule", "principle", "method", "flow", "priority", "round",
        "section", "chapter", "morning", "attempt", "gotcha", "challenge", "pitfall", "problema", "opción", "opção",
        "方案", "问题", "問題", "场景", "风险",
    ];
    let start = without_ornament(line.as_str());
    let word = &start[..start.find(|c: char| c == ' ' || c.is_ascii_digit())?];
    let is_a_word =
        word.chars().count() > 1 && !word.contains(|c: char| c.is_ascii_punctuation() || c.is_ascii_digit());
    let is_capitalised =
        !word.starts_with(char::is_lowercase) && (!word.is_ascii() || start[word.len()..].starts_with(' '));
    if !is_a_word || !is_capitalised || is_one_of(word, NO_WORK) {
        return None;
    }
    split_worded_id(line, &[word]).filter(|line| line.is_set_apart && is_number(&line.id) && line.id.len() <= 4)
}

/// `Phase 2: Add the route`
pub(super) fn split_phase_id(line: Text<'_>) -> Option<Numbered<'_>> {
    split_worded_id(line, super::vocabulary::PHASE_WORDS)
}

fn numbered<'a>(line: Text<'a>, start: &'a str, id: &'a str) -> Option<Numbered<'a>> {
    let mut after = start[id.len()..].trim_start_matches(['*', ']', '`']);
    if id.len() > LONGEST || after.starts_with(['/', '%', ',', '+', '\'']) {
        return None;
    }
    // A remark can stand between the id and its colon: `API-002 [WO-LOGIN-001]: Add…`
    if after.starts_with(" [") || after.starts_with(" (") {
        let end = after.find([']', ')']).map_or(0, |close| close + 1);
        after = if after[end..].starts_with(':') { &after[end..] } else { after };
    }
    const SEPARATORS: [char; 8] = [':', '：', '-', '–', '—', '.', ')', '、'];
    let is_set_apart = after.trim_start().starts_with(SEPARATORS);
    let rest = after.trim_start().strip_prefix(SEPARATORS).unwrap_or(after).trim_start_matches('*').trim();
    Some(Numbered { id: line.part(id), rest: line.part(rest), is_set_apart })
}

/// Takes the next word off `rest`, with any dots, hyphens and underscores inside it. Every sentence of a plan with
/// comments comes through here at each key, so it goes by bytes.
fn take_token<'t>(rest: &mut &'t str) -> Option<&'t str> {
    let (text, mut at, mut token) = (*rest, 0, None);
    while let Some(&byte) = text.as_bytes().get(at) {
        let (length, is_in_a_word) = match byte {
            ..0x80 => (1, byte.is_ascii_alphanumeric()),
            _ => (byte.leading_ones() as usize, text[at..].starts_with(char::is_alphanumeric)),
        };
        if is_in_a_word {
            token = Some((token.map_or(at, |(start, _)| start), at + length));
        } else if token.is_some() && !matches!(byte, b'.' | b'_' | b'-') {
            break;
        }
        at += length;
    }
    *rest = &text[at..];
    token.map(|(start, end)| &text[start..end])
}

/// The words of `text` in lower case, without those that change when a plan is renumbered: the codes for which
/// `is_id` holds, and the numbers in "task 3" or "phase 2".
pub(crate) fn without_ids(text: &str, is_id: &dyn Fn(&str) -> bool) -> String {
    const OTHER_NUMBERED: &[&str] = &["tasks", "steps", "phase", "stage", "wave", "part"];
    let mut kept = String::with_capacity(text.len());
    let mut previous = "";
    let is_numbered =
        |word| [TASK_WORDS, STEP_WORDS, PIECE_WORDS, OTHER_NUMBERED].iter().any(|words| is_one_of(word, words));
    let mut rest = text;
    while let Some(token) = take_token(&mut rest) {
        if (is_code(token) && is_id(token)) || (is_number(token) && is_numbered(previous)) {
            continue;
        }
        previous = token;
        if token.is_ascii() {
            let start = kept.len();
            kept.push_str(token);
            kept[start..].make_ascii_lowercase();
        } else {
            kept.extend(token.chars().flat_map(char::to_lowercase));
        }
        kept.push(' ');
    }
    kept
}
