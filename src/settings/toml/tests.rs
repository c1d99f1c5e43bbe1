use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};
use toml::de::{DeTable, DeValue};

use super::{Data, parse};

fn ours(data: &Data) -> Json {
    match data {
        Data::Text(text) => json!(text),
        Data::Number(number) => json!(number),
        Data::Flag(flag) => json!(flag),
        Data::List(list) => list.iter().map(|item| ours(&item.data)).collect(),
        Data::Table(table) => table.iter().map(|(key, value)| (key.name.clone(), ours(&value.data))).collect(),
        Data::Other => Json::Null,
    }
}

fn theirs(value: &DeValue<'_>) -> Json {
    match value {
        DeValue::String(text) => json!(text),
        DeValue::Integer(number) => json!(i64::from_str_radix(number.as_str(), number.radix()).ok()),
        DeValue::Boolean(flag) => json!(flag),
        DeValue::Array(list) => list.iter().map(|item| theirs(item.get_ref())).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(key, value)| (key.get_ref().to_string(), theirs(value.get_ref()))).collect()
        }
        DeValue::Float(_) | DeValue::Datetime(_) => Json::Null,
    }
}

const PATH: &str = r#"([a-h1_-]{1,2}|"[a. é]{0,2}"|'[b.\\]')( ?\. ?[a-c]){0,2}"#;

fn any_value() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        "true|false|[+-]?[1-9](_?[0-9]){0,4}|0|0x[0-9a-fA-F]{1,4}|0o[0-7]{1,3}|0b[01]{1,4}|1\\.5|inf|2026-01-31",
        r#""([a #'=\[é😀\t]|\\[btnfre"\\]|\\x41|\\u00e9|\\U0001F600){0,6}""#,
        r#"'[a #"\\é]{0,6}'"#,
        r#""""([a #'\n]|"a|""a|\\n|\\"|\\ ?\n){0,6}"{0,2}""""#,
        r#"'''([a #"\\\n]|'a|''a){0,6}'{0,2}'''"#,
    ];
    leaf.prop_recursive(2, 12, 3, |inner| {
        let (pairs, commas) =
            ((PATH, inner.clone()).prop_map(|(path, value)| format!("{path} = {value}")), ", ?|,\n| # ]\n,");
        prop_oneof![
            (prop::collection::vec(inner, 1..4), commas, ",?\n?")
                .prop_map(|(items, comma, end)| format!("[{}{end}]", items.join(&comma))),
            (prop::collection::vec(pairs, 0..3), commas)
                .prop_map(|(pairs, comma)| format!("{{{}}}", pairs.join(&comma))),
        ]
    })
}

fn any_document() -> impl Strategy<Value = String> {
    let line = prop_oneof![
        3 => (PATH, "[ \t]?=[ \t]?", any_value()).prop_map(|(path, equals, value)| path + &equals + &value),
        1 => PATH.prop_map(|path| format!("[ {path}]")),
        1 => "\\[\\[(list|list\\.inner)\\]\\]|\\[list\\.table\\]|",
    ];
    prop::collection::vec((line, "( # \"a\" = \\[)?\n ?").prop_map(|(line, end)| line + &end), 0..8)
        .prop_map(|lines| lines.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn agrees_with_the_toml_crate_on_valid_toml(text in any_document()) {
        let expected = DeTable::parse(&text);
        prop_assume!(expected.is_ok());
        let read = parse(&text).map(|table| ours(&Data::Table(table)));
        prop_assert_eq!(read, Ok(theirs(&DeValue::Table(expected.unwrap().into_inner()))), "{}", text);
    }

    #[test]
    fn a_mistake_lies_inside_the_text(text in any_document(), cut in any::<prop::sample::Index>(), sign in r#"[\[\]{}=,."'\\#é\n]"#) {
        let at = text.floor_char_boundary(cut.index(text.len() + 1));
        for damaged in [text[..at].to_owned(), [&text[..at], &sign, &text[at..]].concat()] {
            if let Err((offset, _)) = parse(&damaged) {
                prop_assert!(damaged.is_char_boundary(offset), "{offset} in {damaged}");
            }
        }
    }
}
