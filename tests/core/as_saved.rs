//! A plan gets the same review however it was saved or pasted.

use planproof::{File, Review, Settings};
use serde_json::Value;

use crate::support::*;

fn essence(review: &Review) -> (u32, Vec<&str>, Vec<Option<&str>>, usize) {
    (
        review.score,
        issue_rules(review),
        review.plan.tasks.iter().map(|task| task.id.as_deref()).collect(),
        review.plan.dependencies,
    )
}

#[test]
fn encodings_and_line_endings_change_nothing_and_survive_saving() {
    for text in PLANS.map(|plan| plan.replace('🧾', "")) {
        let utf16 = |unit: fn(u16) -> [u8; 2], bom: &str| {
            format!("{bom}{text}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        let windows_1252 = text.chars().map(|c| if c == '–' { 0x96 } else { c as u8 }).collect();
        let forms = [
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            windows_1252,
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
        ];
        let clean = review(&text);
        for bytes in forms {
            let file = File::from_bytes("", &bytes).unwrap();
            assert_eq!(file.to_bytes(), bytes);
            let review = planproof::review(&file.into(), &Settings::default()).unwrap();
            assert_eq!((&review.issues, &review.plan), (&clean.issues, &clean.plan));
        }
        assert!(File::from_bytes("", &utf16(u16::to_le_bytes, "")).unwrap_err().message.contains("no byte order mark"));
        assert_eq!(essence(&review(&text.replace(' ', "\u{a0}"))), essence(&clean));
    }
}

fn with_keys(value: &Value, rename: fn(&str) -> String) -> Value {
    match value {
        Value::Object(members) => members.iter().map(|(key, value)| (rename(key), with_keys(value, rename))).collect(),
        Value::Array(elements) => elements.iter().map(|element| with_keys(element, rename)).collect(),
        other => other.clone(),
    }
}

fn camel_case(key: &str) -> String {
    let mut words = key.split('_').map(str::to_lowercase);
    let first = if key.contains('_') { words.next().unwrap() } else { return key.to_owned() };
    words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
}

#[test]
fn json_reads_the_same_in_any_dress_with_a_note_where_it_is_not_strict() {
    for text in [SOUND, FAILING, TASK_MASTER, RALPH] {
        let value: Value = serde_json::from_str(text).unwrap();
        let pretty = format!("{value:#}");
        let mut quotes = ['“', '”'].into_iter().cycle();
        let mut curl = |c| if c == '"' { quotes.next().unwrap() } else { c };
        let strict = [
            value.to_string(),
            with_keys(&value, camel_case).to_string(),
            with_keys(&value, str::to_uppercase).to_string(),
        ];
        let loose = [
            format!("Order export\n\n{value}"),
            format!(
                "# The plan\n\nHere it is:\n\n```json\n{pretty}\n```\n\n## Next steps\n\n1. Read it\n2. Tell me what to change\n"
            ),
            format!("Sure! Here is the plan: {pretty}\n\nShall I start?"),
            format!("// draft\n/* two\nlines */{}", pretty.replace("[\n", "[ // list\n")),
            pretty.replace("\n}", ",\n}").replace("\n  ]", ",\n  ]"),
            pretty.replace('"', "'"),
            pretty.chars().map(&mut curl).collect(),
            pretty.replace("  ", "\u{a0}\u{a0}"),
        ];
        for (form, is_strict) in strict.iter().map(|form| (form, true)).chain(loose.iter().map(|form| (form, false))) {
            assert_eq!(essence(&review(form)), essence(&review(text)), "{form}");
            assert_eq!(fires("nonstandard-json", form), !is_strict, "{form}");
        }
    }
}

#[test]
fn a_chat_reply_may_wrap_markdown_or_yaml() {
    for (language, text) in [("markdown", SPEC_KIT), ("markdown", FREE_FORM), ("yaml", YAML)] {
        assert_eq!(
            essence(&review(&format!("Here is the plan:\n\n`````{language}\n{text}`````\n\nAnything else?"))),
            essence(&review(text))
        );
    }
}

#[test]
fn a_markdown_plan_that_holds_json_is_still_markdown() {
    assert_eq!(ids(&format!("# Plan\n\n### Task 1: Add the fixture\n\n```json\n{SOUND}```\n")), "1");
    assert_eq!(ids(&format!("---\nname: export\n---\n{OPEN_SPEC}")), "1.1 1.2 2.1");
}

#[test]
fn places_count_characters_of_the_file_as_given() {
    let text = "{\"tasks\": [\r\n  {\"id\": \"A-1\", \"title\": \"😀 é\\u00e9\\n Limit: TBD\"}]}";
    let review = review(text);
    let issue = found(&review, "placeholder")[0];
    assert_eq!((pointed_at(text, issue).as_str(), issue.location.pointer.as_deref()), ("TBD", Some("/tasks/0/title")));
    let in_editor: Vec<u16> = text.replace("\r\n", "\n").encode_utf16().collect();
    assert_eq!(
        String::from_utf16_lossy(&in_editor[issue.location.offset as usize..issue.location.end_offset as usize]),
        "TBD"
    );

    let yaml = YAML.replace("one row for each order", "one row é, limit: TBD");
    assert_eq!(pointed_at(&yaml, found(&crate::support::review(&yaml), "placeholder")[0]), "TBD");
}

#[test]
fn a_terminals_colour_codes_are_dropped() {
    let coloured = SPEC_KIT.replace("T001", "\x1b[1;32mT001\x1b[0m");
    assert_eq!(File::from_bytes("", coloured.as_bytes()).unwrap().text, SPEC_KIT);
}
