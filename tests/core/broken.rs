//! Damage is reported once, where it is, and the rest of the plan is still reviewed.

use serde_json::Value;

use crate::support::*;

#[test]
fn each_kind_of_damage_is_one_issue_on_its_line() {
    let damage = [
        (r#""depends_on": ["API-001"],"#, r#""depends_on": ["API-001"},"#),
        (r#""depends_on": ["API-001"],"#, r#""depends_on": ["API-001","#),
        (r#""id": "UI-001","#, r#""id": "UI-001""#),
        (r#""META_DOCUMENTATION": {"#, r#""META_DOCUMENTATION": {"half-typed"#),
        ("an Export button", r#"an "Export" button"#),
        ("Add an Export button", "Add an\nExport button"),
    ];
    for (sound, damaged) in damage {
        let review = review(&SOUND.replace(sound, damaged));
        let line = SOUND.lines().position(|line| line.contains(sound)).unwrap() as u32 + 1;
        assert_eq!((issue_rules(&review), review.issues[0].location.line), (vec!["malformed-json"], line), "{damaged}");
        assert_eq!((review.plan.tasks.len(), review.plan.dependencies, review.approved), (5, 4, false));
    }
}

#[test]
fn two_wrong_brackets_on_one_line_under_a_title_are_both_found() {
    let line = serde_json::from_str::<Value>(SOUND).unwrap().to_string();
    let text = format!(
        "Shop\n\n{}",
        line.replace(r#"],"files_to_modify""#, r#"},"files_to_modify""#).replace(r#"],"rollback""#, r#"},"rollback""#)
    );
    let review = review(&text);
    assert_eq!(issue_rules(&review), ["malformed-json"; 2]);
    assert!(review.issues.iter().all(|issue| pointed_at(&text, issue) == "}" && issue.suggestion.contains("with `]`")));
    assert_eq!(review.plan.tasks.len(), 5);
}

#[test]
fn a_plan_cut_short_is_not_blamed_for_what_was_cut() {
    let review = review(&SOUND[..SOUND.find("CSV-001\"],").unwrap() + 3]);
    assert_eq!((issue_rules(&review), review.plan.tasks.len()), (vec!["malformed-json"], 3));
    assert!(review.checklist_not_applicable.contains(&"testing_strategy_present".to_owned()));
}

#[test]
fn a_value_of_another_type_is_read_if_its_meaning_is_plain() {
    let plain = r#"{"tasks": [{"id": 1, "description": ["Add a", "then b"]}, {"id": "2", "title": "Add c", "depends_on": 1, "status": null}]}"#;
    assert_eq!((edges(plain).as_str(), fires("wrong-type", plain)), ("2>1", false));
    assert_eq!(edges(&plain.replace("\"depends_on\": 1", "\"depends_on\": 1.0")), "2>1");
    for unclear in [
        r#"{"goal": "Export", "tasks": "see the wiki", "risks": []}"#,
        r#"{"tasks": [{"id": ["A-1"], "title": "Add a"}]}"#,
        r#"{"tasks": ["Add a", true]}"#,
    ] {
        assert!(fires("wrong-type", unclear), "{unclear}");
    }
}

#[test]
fn a_near_miss_key_is_read_and_reported() {
    let text = SOUND.replace("\"depends_on\": [\"API", "\"dependancies\": [\"API");
    let review = review(&text);
    assert_eq!((issue_rules(&review), review.plan.dependencies), (vec!["misspelt-key"], 4));
    assert_eq!(pointed_at(&text, &review.issues[0]), "dependancies");
}

#[test]
fn broken_yaml_keeps_what_came_before_the_error() {
    let review = review(&YAML.replace("depends_on: query", "depends_on: query: first"));
    assert_eq!(
        (issue_rules(&review), review.issues[0].location.line, review.plan.tasks.len()),
        (vec!["malformed-yaml"], 17, 2)
    );
}

#[test]
fn yaml_that_breaks_before_its_first_task_names_the_line_and_the_cause() {
    let message = try_review("title: Export\ntasks:\n  : : a: b: [").unwrap_err().message;
    assert!(message.starts_with("Line ") && message.contains("The YAML cannot be read"), "{message}");
}

#[test]
fn yaml_that_is_indented_with_tabs_is_read_with_a_note() {
    let (tabbed, clean) = (review(&YAML.replace("  ", "\t")), review(YAML));
    assert_eq!((tabbed.score, tabbed.plan.tasks.len()), (clean.score, clean.plan.tasks.len()));
    assert!(tabbed.notes.iter().any(|note| note.issue.contains("indented with tabs") && note.location.line == 4));
}

#[test]
fn a_list_that_has_lost_its_commas_is_not_taken_for_json_lines() {
    let task = |number: usize| format!(r#"{{"id": "T-{number}", "title": "Add part {number} of the export"}}"#);
    let review = review(&format!("{{\"tasks\": [{}\n{}\n{}]}}", task(1), task(2), task(3)));
    assert_eq!((review.plan.tasks.len(), found(&review, "malformed-json").len()), (3, 2));
}
