//! Fixes are minimal, keep the user's layout, converge, and drop nothing.

use planproof::{Encoding, File, FixLevel, Fixed, Input, RULES, Rule, Settings, fix};

use crate::support::*;

fn fixed(text: &str, level: FixLevel) -> Fixed {
    fix(&Input::text("", text), &Settings::default(), level).unwrap()
}

#[test]
fn fixes_give_back_the_clean_file_with_its_own_line_endings() {
    let clean = SOUND.replace('\n', "\r\n").replace("order-export", "order-export 😀");
    let messy = format!(
        "// draft\r\n{}",
        clean
            .replace("\"planning\"", "'planning', // for now")
            .replace("\"Scheduled exports\"", "\"Scheduled exports\",")
    );
    let fixed = fixed(&messy, FixLevel::Guesses);
    assert_eq!((&fixed.input.files[0].text, fixed.applied.len()), (&clean, 3));
}

#[test]
fn guesses_wait_to_be_asked_for_and_then_converge() {
    let damaged = SOUND.replace(r#""depends_on": ["DB-001", "CSV-001"],"#, r#""depend_on": ["db-1", "CSV-001"},"#);
    let cautious = fixed(&damaged, FixLevel::Safe);
    assert_eq!((&cautious.input.files[0].text, cautious.left.len()), (&damaged, 3));
    let bold = fixed(&damaged, FixLevel::Guesses);
    assert_eq!((bold.input.files[0].text.as_str(), bold.left.len()), (SOUND, 0));
}

#[test]
fn in_damaged_json_nothing_is_taken_for_a_comment_unasked() {
    let damaged = r#"{"tasks": [{"id": "A-1", "title": "Add a", "link": https://example.com/a
        }]}"#;
    assert_eq!(fixed(damaged, FixLevel::Safe).input.files[0].text, damaged);
}

#[test]
fn a_fix_never_writes_a_mask_over_a_secret() {
    let text = "{'tasks': [{'id': 'A-1', 'title': 'Use password=q7Lm2Zr9Xw4p here'}]}";
    assert_eq!(fixed(text, FixLevel::Safe).input.files[0].text, text.replace('\'', "\""));
}

#[test]
fn every_fix_of_a_rules_example_removes_the_issue_and_keeps_the_tasks() {
    let mut fixable = 0;
    for rule in RULES {
        let input = Rule::example_input(rule.failing);
        let before = planproof::review(&input, &Settings::default()).unwrap();
        if found(&before, rule.id).iter().any(|issue| issue.fix.is_some()) {
            let after = planproof::review(
                &fix(&input, &Settings::default(), FixLevel::Guesses).unwrap().input,
                &Settings::default(),
            )
            .unwrap();
            assert_eq!(
                (found(&after, rule.id).len(), after.plan.tasks.len()),
                (0, before.plan.tasks.len()),
                "{}",
                rule.id
            );
            fixable += 1;
        }
    }
    assert!(fixable >= 4);
}

const ONE_TASK: &str = r#"{"tasks": [{"id": "T1", "title": "Back up the orders table"}]}"#;

#[test]
fn no_safe_fix_removes_somebodys_words() {
    for text in [format!("// Restore the backup first.\n{ONE_TASK}\n"), format!("Here is the plan:\n\n{ONE_TASK}\n")] {
        let cautious = fixed(&text, FixLevel::Safe);
        assert_eq!((&cautious.input.plan_file().text, cautious.left.len()), (&text, 1));
        assert_eq!(fixed(&text, FixLevel::Guesses).input.plan_file().text, format!("{ONE_TASK}\n"));
    }
    let fenced = format!("```json\n{ONE_TASK}\n```\n");
    assert_eq!(fixed(&fenced, FixLevel::Safe).input.plan_file().text, format!("{ONE_TASK}\n"));
}

#[test]
fn json_in_another_encoding_is_saved_as_plain_utf8() {
    let text = ONE_TASK.replace("orders", "café");
    for encoding in [Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be, Encoding::Windows1252] {
        let mut file = File::new("plan.json", &text);
        file.encoding = encoding;
        let saved = File::from_bytes("plan.json", &file.to_bytes()).unwrap();
        let is_fixed_at = |level: FixLevel| {
            let fixed = fix(&saved.clone().into(), &Settings::default(), level).unwrap();
            fixed.input.plan_file().to_bytes() == text.as_bytes()
        };
        let was_only_assumed = encoding == Encoding::Windows1252;
        assert_eq!([FixLevel::Safe, FixLevel::Guesses].map(is_fixed_at), [!was_only_assumed, true], "{encoding:?}");
    }
}

#[test]
fn a_windows_path_keeps_every_letter() {
    let damaged = ONE_TASK.replace("the orders table", r"App\docs\reports\new_file.md");
    let mended = fixed(&damaged, FixLevel::Guesses).input.plan_file().text.clone();
    let plan: serde_json::Value = serde_json::from_str(&mended).unwrap();
    assert_eq!(plan["tasks"][0]["title"], r"Back up App\docs\reports\new_file.md");
}

#[test]
fn a_plan_that_is_cut_short_is_never_closed() {
    for (end, _) in SOUND.trim_end().match_indices('\n').skip(10) {
        let cut = &SOUND[..end];
        assert_eq!(fixed(cut, FixLevel::Guesses).input.plan_file().text, cut);
    }
}

#[test]
fn a_missing_quote_is_restored_or_left_alone() {
    let (mut restored, mut tried) = (0, 0);
    for (at, _) in SOUND.match_indices('"') {
        let damaged = format!("{}{}", &SOUND[..at], &SOUND[at + 1..]);
        let Ok(fixed) = fix(&Input::text("", &damaged), &Settings::default(), FixLevel::Guesses) else { continue };
        let text = &fixed.input.plan_file().text;
        assert!(text == SOUND || (*text == damaged && fixed.applied.is_empty()), "{:?} at {at}", fixed.applied);
        restored += usize::from(text == SOUND);
        tried += 1;
    }
    assert!(restored * 10 > tried * 9, "{restored} of {tried}");
}

#[test]
fn a_missing_bracket_is_restored_or_left_alone() {
    let value = |text: &str| serde_json::from_str::<serde_json::Value>(text).ok();
    let (mut restored, mut tried) = (0, 0);
    for sound in [SOUND, TASK_MASTER, RALPH] {
        for (at, _) in sound.match_indices(['{', '}', '[', ']']) {
            let damaged = format!("{}{}", &sound[..at], &sound[at + 1..]);
            let Ok(fixed) = fix(&Input::text("", &damaged), &Settings::default(), FixLevel::Guesses) else { continue };
            let is_restored = value(&fixed.input.plan_file().text) == value(sound);
            assert!(
                is_restored || fixed.applied.is_empty(),
                "{:?} after {}",
                fixed.applied,
                &sound[at.saturating_sub(60)..at]
            );
            restored += usize::from(is_restored);
            tried += 1;
        }
    }
    assert!(restored * 3 > tried * 2, "{restored} of {tried}");
}

#[test]
fn two_missing_quotes_are_restored_one_after_the_other() {
    let sound = "{\"tasks\": [\n  {\"id\": \"T1\", \"title\": \"Add a\", \"labels\": [\"ui\", \"web\"],\n   \"files\": [\"a.ts\"]\n  }\n]}";
    let damaged = sound.replace("\"ui\"", "\"ui").replace("\"a.ts", "a.ts");
    assert_eq!(fixed(&damaged, FixLevel::Guesses).input.plan_file().text, sound);
}
