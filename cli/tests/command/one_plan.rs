//! Reviewing, fixing and comparing single plans.

use serde_json::Value;

use crate::support::*;

#[test]
fn text_reads_like_a_compilers() {
    let ran = Project::new().run("review plans/flawed.json");
    assert_eq!((ran.status, ran.err.as_str()), (1, ""));
    insta::assert_snapshot!(ran.out);
}

#[test]
fn the_highest_status_wins_and_one_bad_file_stops_nothing() {
    let project = Project::new();
    assert_eq!(project.run("review sound.json").status, 0);
    let ran = project.run("review sound.json gone.json plans/flawed.json --format json");
    let lines: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (ran.status, &lines[1]["file"], &lines[1]["score"], lines.len()),
        (2, &"plans/flawed.json".into(), &78.into(), 2)
    );
    assert!(
        ran.err.contains("Cannot read gone.json") && ran.err.contains("1 approved, 1 not approved, 1 not read"),
        "{ran:?}"
    );
}

#[test]
fn bad_input_gets_a_message_and_no_score() {
    let project = Project::new();
    for (bytes, cause) in
        [(&b""[..], "empty"), (b"\x7fELF\x02\x01\x01\0\0\0\0", "binary"), (br#"{"name": "shop"}"#, "not a plan")]
    {
        project.write("bad.json", bytes);
        let ran = project.run("review bad.json");
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains("bad.json") && ran.err.contains(cause),
            "{ran:?}"
        );
    }
    assert_eq!(project.run("review sound.json --format pdf").status, 2);
}

#[test]
fn html_goes_beside_the_plan_and_can_be_reviewed_again() {
    let project = Project::new();
    assert_eq!(project.run("review plans/flawed.json --format html --theme document").out, "");
    let html = String::from_utf8(project.read("plans/flawed-review.html")).unwrap();
    assert!(html.contains("report theme-document") && html.contains("2026-03-02T09:05:00Z"));
    assert_eq!(project.run("review plans/flawed.json --format html --theme document -o -").out, html);
    assert_eq!(project.json("review plans/flawed-review.html"), project.json("review plans/flawed.json"));
}

#[test]
fn a_failed_write_names_the_path_and_the_plan_is_never_overwritten() {
    let project = Project::new();
    let ran = project.run("review sound.json --format html -o gone/report.html");
    assert!(ran.status == 2 && ran.err.contains("Cannot write gone/report.html: "), "{ran:?}");
    assert_eq!(
        (project.run("review sound.json --format markdown -o ./sound.json").status, project.read("sound.json")),
        (2, SOUND.into())
    );
}

#[test]
fn standard_input_and_folders_are_plans() {
    let project = Project::new();
    assert!(project.pipe(SOUND, "review - --format markdown").out.contains("**Score:** 100/100 (A)"));
    project.write("change/tasks.md", include_str!("../../../tests/fixtures/openspec/tasks.md"));
    project.write("change/proposal.md", "## Why\n\nSupport is busy.");
    project.write("change/specs/digest/spec.md", "### Requirement: Weekly digest");
    assert_eq!(project.json("review change")["issues"][0]["location"]["file"], "specs/digest/spec.md");
    assert_eq!(project.json("review change/tasks.md")["notes"][0]["rule"], "spec-not-read");
    assert_eq!(project.json("review change/tasks.md --as kiro")["plan"]["format"], "kiro");
}

#[test]
fn the_nearest_settings_file_applies() {
    let project = Project::new();
    project.write("planproof.toml", "approval_mark = 80\n[rules]\nunknown-dependency = \"off\"");
    assert_eq!(
        ["", " --no-settings"].map(|flag| project.run(&format!("review plans/flawed.json{flag}")).status),
        [0, 1]
    );
    project.write("plans/planproof.toml", "approval_mark = high");
    let ran = project.run("review plans/flawed.json");
    assert!(ran.status == 2 && ran.err.contains("planproof.toml: Line 1"), "{ran:?}");
}

#[test]
fn fix_prints_a_diff_and_writes_only_when_told_with_the_files_own_line_endings() {
    let project = Project::new();
    let utf16 = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    project.write("wide.json", utf16(FLAWED));
    let ran = project.run("fix wide.json");
    assert!(
        ran.out.contains("@@")
            && ran.out.contains("for everyone\"]")
            && ran.err.contains("--guesses: Change it to DB-001"),
        "{ran:?}"
    );
    assert_eq!(project.read("wide.json"), utf16(FLAWED));
    project.run("fix wide.json --write --guesses");
    let fixed = FLAWED.replace("everyone\",]", "everyone\"]").replace("DB-01\"", "DB-001\"");
    assert_eq!(project.read("wide.json"), fixed.replace('\n', "\r\n").as_bytes(), "strict JSON is UTF-8");

    let markdown = "- [ ] T001 Add the export route\n- [ ] T002 Add the café's button (depends on T01)\n";
    project.write("wide.md", utf16(markdown));
    project.run("fix wide.md --write --guesses");
    assert_eq!(project.read("wide.md"), utf16(&markdown.replace("T01)", "T001)")));
}

#[test]
fn a_diff_of_fixes_masks_secrets() {
    let ran = Project::new().pipe(r#"{"tasks": ["Use password=q7Lm2Zr9Xw4p here",]}"#, "fix -");
    assert!(ran.out.contains("password=MASKED") && !ran.out.contains("q7Lm"), "{ran:?}");
}

#[test]
fn a_diff_of_fixes_keeps_its_line_endings_and_cannot_steer_a_terminal() {
    let ran = Project::new().pipe("{\"tasks\": [\"Ring \u{9b}2J\",]}\r\n", "fix -");
    assert!(ran.out.contains("Ring \u{fffd}2J\"]}\r\n"), "{ran:?}");
}

#[test]
fn diff_explain_and_template() {
    let project = Project::new();
    let ran = project.run("diff plans/flawed.json sound.json");
    assert!(
        ran.status == 0 && ran.out.starts_with("78/100 → 100/100") && ran.out.contains("Issues fixed (5)"),
        "{ran:?}"
    );
    assert!(project.run("explain placeholder").out.contains("**Why:**"));
    assert_eq!(
        (project.run("explain").out.lines().count(), project.run("explain nothing").status),
        (planproof::RULES.len() + 1 + planproof::WORK_RULES.len(), 2)
    );
    assert_eq!(project.pipe(&project.run("template").out, "review -").status, 1);
    assert!(project.run("template 2_risk_assessment").out.starts_with("{\n  \"overall_risk\""));
}
