use planproof::{Ignore, Input, Review, Settings, Verdict};

use crate::support::*;

fn flawed_with(toml: &str) -> Review {
    planproof::review(&Input::text("", FLAWED), &Settings::from_toml(toml).unwrap()).unwrap()
}

#[test]
fn each_setting_that_changes_the_score_is_named() {
    let review = flawed_with(include_str!("../fixtures/saved/settings-v1.toml"));
    assert_eq!((review.score, review.validation_result, review.ignored.len()), (89, Verdict::Pass, 1));
    insta::assert_snapshot!(review.settings_applied.join("\n"));
    assert!(review.checklist_not_applicable.contains(&"dependencies_valid".to_owned()));
    assert_eq!(flawed_with("[rules]\nsecret = \"off\"").settings_applied, [""; 0]);
}

#[test]
fn a_higher_mark_withholds_approval() {
    let mut settings = Settings::default();
    settings.approval_mark = 100;
    let review =
        planproof::review(&Input::text("", SOUND.replace("in batches", "in batches with pg or similar")), &settings)
            .unwrap();
    assert_eq!(
        (review.validation_result, review.headline.as_str()),
        (Verdict::PassWithWarnings, "Not ready: 1 point short of approval")
    );
}

#[test]
fn an_ignored_issue_stays_ignored_when_the_plan_moves_and_through_toml() {
    let mut settings = Settings::default();
    settings.ignore.push(Ignore::issue(found(&review(FLAWED), "placeholder")[0], "Set by \"ops\"\\\n[rules]"));
    assert_eq!(Settings::from_toml(&settings.to_toml()).unwrap(), settings);
    assert_eq!(planproof::review(&Input::text("", format!("\n\n{FLAWED}")), &settings).unwrap().score, 83);
}

#[test]
fn a_mistake_in_the_settings_names_its_line_and_its_cause() {
    let mistakes = [
        ("\napproval_mark = 120", "Line 2 of the settings: expected a whole number from 0 to 100, found “120”."),
        (
            "[rules]\nplaceholdr = \"off\"",
            "Line 2 of the settings: there is no rule “placeholdr”; the nearest is placeholder.",
        ),
        ("[[ignore]]\nrule = \"secret\"", "Line 1 of the settings: each [[ignore]] needs a rule and a reason."),
        (
            "mark = 3",
            "Line 1 of the settings: there is no setting “mark” here, only approval_mark, require, tasks_from, rules, ignore, report, tests and plans.",
        ),
    ];
    for (toml, message) in mistakes {
        assert_eq!(Settings::from_toml(toml).unwrap_err().message, message);
    }
}

#[test]
fn broken_toml_is_refused_with_its_line_and_its_cause() {
    let mistakes = [
        ("[rules".to_owned(), "unclosed table"),
        ("rules.secret = off".to_owned(), "must be quoted"),
        ("approval_mark: 80".to_owned(), "expected `=`"),
        ("approval_mark =".to_owned(), "must be quoted"),
        ("approval_mark = 80 points".to_owned(), "must be quoted"),
        ("approval_mark = 80.5".to_owned(), "a whole number"),
        ("format_version = 1".to_owned(), "duplicate key"),
        ("rules.secret = \"off\nreport.emoji = \"x\"".to_owned(), "invalid basic string"),
        ("ignore = [".to_owned(), "unclosed array"),
        (r#"ignore = [{ contains = "C:\Users" }]"#.to_owned(), "unicode value"),
        (format!("ignore = {}", "[".repeat(1_000_000)), "recursion depth"),
        (format!("[{}a]", "a.".repeat(1_000_000)), "recursion depth"),
        (
            format!("rules = {{ {} }}", (0..100_000).map(|key| format!("a{key} = 1,")).collect::<String>()),
            "there is no rule “a0”",
        ),
    ];
    for (toml, cause) in mistakes {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("format_version = 1\n# Ours\n{toml}").replace('\n', line_end);
            let message = Settings::from_toml(&text).unwrap_err().message;
            assert!(message.starts_with("Line 3 of the settings") && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn settings_read_the_same_however_they_are_written_and_saved() {
    let clean = "[rules]\nsecret = \"off\"\n[[ignore]]\nrule = \"placeholder\"\nreason = \"a\\nb\"\n";
    let inline = "rules.'secret'='off' # ours\nignore = [\n\t{ rule = 'placeholder', reason = '''\na\nb''' },\n]";
    for text in [inline.to_owned(), format!("\u{feff}{}", inline.replace('\n', "\r\n"))] {
        assert_eq!(Settings::from_toml(&text).unwrap(), Settings::from_toml(clean).unwrap());
    }
}

#[test]
fn a_pasted_no_break_space_is_a_space_and_an_escaped_one_is_kept() {
    let clean = "approval_mark = 70\n[[ignore]]\nrule = 'secret'\ncontains = 'test key'\nreason = \"a\\u00a0b\"\n";
    let settings = Settings::from_toml(clean).unwrap();
    assert_eq!(settings.ignore[0].reason, "a\u{a0}b");
    assert_eq!(Settings::from_toml(&clean.replace(' ', "\u{a0}")).unwrap(), settings);
    assert_eq!(Settings::from_toml(&settings.to_toml()).unwrap(), settings);
}

#[test]
fn a_table_that_is_opened_twice_keeps_the_keys_of_both_and_a_repeated_key_is_refused() {
    let twice = "[rules]\nsecret = 'off'\n[report]\nemoji = false\n[rules]\nno-goal = 'off'\n";
    assert_eq!(Settings::from_toml(twice).unwrap().rules.len(), 2);
    assert!(Settings::from_toml(&format!("{twice}secret = 'on'")).unwrap_err().message.starts_with("Line 7"));
}
