use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::parse;
use crate::source::Span;
use crate::syntax::{FlawKind, Kind, Node, Tree};

fn tree(text: &str) -> Tree<'_> {
    parse(text, Span::new(0, text.len()), &[]).unwrap()
}

fn value(node: Node<'_>) -> Value {
    match node.kind() {
        Kind::Object => node.children().map(|member| (member.key().unwrap().to_owned(), value(member))).collect(),
        Kind::Array => node.children().map(value).collect(),
        Kind::String => node.text().unwrap().as_str().into(),
        Kind::Number => serde_json::from_str(&node.text().unwrap()).unwrap(),
        Kind::Bool => node.boolean().into(),
        Kind::Null => Value::Null,
    }
}

fn any_json() -> impl Strategy<Value = Value> {
    let text = || prop_oneof![any::<String>(), r#"[a-c"'\\/,:\[\]{} #\n\t“”😀]{0,12}"#];
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from)
    ];
    leaf.prop_recursive(4, 40, 6, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(Value::from),
            prop::collection::btree_map(text(), inner, 0..6).prop_map(|members| members.into_iter().collect()),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn agrees_with_serde_json_on_valid_json(inner in any_json()) {
        let document = json!({"plan": inner});
        let escaped: String = document.to_string().encode_utf16().map(|unit| if unit < 128 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") }).collect();
        for text in [document.to_string(), format!("{document:#}"), escaped] {
            let tree = tree(&text);
            prop_assert!(tree.flaws.is_empty(), "{:?} in {text}", tree.flaws);
            prop_assert_eq!(value(tree.root()), serde_json::from_str::<Value>(&text).unwrap());
        }
    }

    #[test]
    fn spans_fall_on_character_boundaries_whatever_the_text(soup in r#"[\[\]{}:,"'\\ \na1/*é😀“”]{0,60}"#) {
        let text = format!("{{{soup}");
        let tree = tree(&text);
        let of_nodes = tree.root().subtree().flat_map(|node| [Some(node.extent()), Some(node.head()), node.text().map(|text| text.span())]).flatten();
        let of_flaws = tree.flaws.iter().flat_map(|flaw| flaw.repair.iter().flat_map(|repair| &repair.edits).map(|edit| edit.0).chain([flaw.span]));
        for span in of_nodes.chain(of_flaws) {
            prop_assert!(text.get(span.range()).is_some(), "{span:?} in {text}");
        }
    }
}

/// `damaged` reads as `meant`, with one error, whose repair gives `meant` in strict JSON.
#[track_caller]
fn assert_mended(damaged: &str, meant: &Value) {
    let tree = tree(damaged);
    assert_eq!(&value(tree.root()), meant, "{damaged}");
    let [flaw] = &tree.flaws[..] else { panic!("{:#?} in {damaged}", tree.flaws) };
    assert_eq!(flaw.kind, FlawKind::MalformedJson);
    let mut edits = flaw.repair.clone().unwrap().edits;
    edits.sort_by_key(|(span, _)| span.start());
    let mut repaired = damaged.to_owned();
    for (span, text) in edits.iter().rev() {
        repaired.replace_range(span.range(), text);
    }
    assert_eq!(serde_json::from_str::<Value>(&repaired).ok().as_ref(), Some(meant), "{repaired}");
}

fn document() -> Value {
    json!({"meta": {"name": "x", "tags": ["a", "b"]}, "tasks": [{"id": 1, "needs": [2, 3], "more": {"k": true}}, {"id": 2, "title": "b c"}], "end": "z"})
}

#[test]
fn any_one_bracket_comma_or_colon_can_be_missing_from_indented_json() {
    let text = format!("{:#}", document());
    for (at, sign) in text[..text.len() - 1].match_indices(['{', '}', '[', ']', ',', ':']).skip(1) {
        assert_mended(&format!("{}{}", &text[..at], &text[at + sign.len()..]), &document());
    }
}

#[test]
fn any_one_closing_line_can_be_missing() {
    let text = format!("{:#}", document());
    let lines: Vec<&str> = text.lines().collect();
    for at in (0..lines.len() - 1).filter(|&at| lines[at].trim_start().starts_with([']', '}'])) {
        assert_mended(&[&lines[..at], &lines[at + 1..]].concat().join("\n"), &document());
    }
}

#[test]
fn any_one_bracket_can_be_the_wrong_kind_with_or_without_indentation() {
    for text in [format!("{:#}", document()), document().to_string()] {
        for (at, sign) in text.match_indices(['{', '}', '[', ']']) {
            let wrong = char::from(sign.as_bytes()[0] ^ 0x20);
            let damaged = format!("{}{wrong}{}", &text[..at], &text[at + 1..]);
            assert_mended(&damaged, &document());
            assert_eq!(tree(&damaged).flaws[0].span.start(), at, "{damaged}");
        }
    }
}

#[test]
fn an_extra_closer_is_skipped() {
    assert_mended("{\n  \"a\": [\n    1\n    ]\n  ],\n  \"b\": 2\n}", &json!({"a": [1], "b": 2}));
    assert_mended(r#"{"a": {"b": 1}}, "c": 2}"#, &json!({"a": {"b": 1}, "c": 2}));
    assert_mended(r#"{"a": 1}}"#, &json!({"a": 1}));
}

#[test]
fn damage_inside_a_string_is_one_error() {
    let meant = |text: &str| json!({"a": text, "b": 1});
    for text in [
        r#"say "hi" now"#, r#"say "hi""#, r#"send {"k": "v"} as is"#, r#"a 5" disk"#, r#"use "x", then "y""#,
        "one\ntwo\nthree", r"C:\Users\me", r"see App\docs\reports\new_file.md", r"C:\temp\Logs\bin",
    ] {
        assert_mended(&format!("{{\n  \"a\": \"{text}\",\n  \"b\": 1\n}}"), &meant(text));
        assert_mended(&format!("{{\"a\": \"{text}\", \"b\": 1}}"), &meant(text));
    }
    assert_mended("{\n  \"a\": \"no end,\n  \"b\": 1\n}", &meant("no end"));
    assert_mended("{\n  \"a\": pending,\n  \"b\": 1\n}", &meant("pending"));
}

#[test]
fn a_text_cut_anywhere_is_one_error() {
    for text in [format!("{:#}", document()), document().to_string()] {
        for end in 1..text.len() {
            let tree = tree(&text[..end]);
            assert!(tree.cut_short && tree.flaws.len() == 1, "{:?} in {}", tree.flaws, &text[..end]);
            assert!(tree.flaws[0].repair.is_none(), "{:?} in {}", tree.flaws, &text[..end]);
        }
    }
}

#[test]
fn a_part_of_a_string_is_traced_through_its_escapes() {
    let text = r#"{"a/b": ["\ud83d\ude00 \"q\"\nTBD"]}"#;
    let tree = tree(text);
    let string = tree.node(2).text().unwrap();
    let span = string.part(string.rsplit('\n').next().unwrap()).span();
    assert_eq!((&text[span.range()], tree.node_at(span).pointer().as_str()), ("TBD", "/a~1b/0"));
}

#[test]
fn a_backslash_that_may_be_an_escape_gets_no_repair() {
    for text in [r"C:\Program Files\new", r"match \d+\n", r"\\server\share\new"] {
        let damaged = format!("{{\"a\": \"{text}\"}}");
        let flaws = tree(&damaged).flaws;
        assert!(flaws.len() == 1 && flaws[0].repair.is_none(), "{flaws:?}");
    }
}
