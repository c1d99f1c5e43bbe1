//! `planproof init`

use serde_json::Value;

use crate::support::*;

const OWN_SETTINGS: &str =
    "{\n\t\"z\": 1,\n\t\"hooks\": {\"PreToolUse\": [{\"matcher\": \"Bash\", \"hooks\": []}]}\n}\n";

#[test]
fn it_shows_all_writes_on_consent_keeps_what_is_there_and_leaves_a_gate_that_passes() {
    let project = Project::new();
    project.write(".claude/settings.json", OWN_SETTINGS);
    project.write(".gemini/settings.json", "{\n  // Ours\n  \"mcpServers\": {\"own\": {\"command\": \"own\"}}\n}\n");
    project.write("AGENTS.md", "");
    project.write("planproof.toml", "approval_mark = 85 # agreed\r\n[rules]\r\nundecided = \"off\"");
    project.write("plans/old [1].json", FLAWED);
    project.commit();
    let shown = project.run("init");
    assert!(shown.out.contains("+++ .mcp.json") && shown.err.contains("Nothing was written"), "{shown:?}");
    assert_eq!(project.git("status --short"), "");

    assert_eq!(project.run("init --yes").out, shown.out);
    let settings: Value = serde_json::from_str(&project.text(".claude/settings.json")).unwrap();
    assert!(project.text(".claude/settings.json").starts_with("{\n\t\"z\": 1,"));
    assert_eq!([0, 1].map(|at| settings["hooks"]["PreToolUse"][at]["matcher"].clone()), ["Bash", "ExitPlanMode"]);
    assert!(
        ["// Ours", "\"own\"", "AfterTool"].iter().all(|words| project.text(".gemini/settings.json").contains(words))
    );
    assert!(project.text("planproof.toml").starts_with("approval_mark = 85 # agreed\r\n"));
    assert_eq!(project.read(".agents/skills/planproof/SKILL.md"), project.read(".claude/skills/planproof/SKILL.md"));
    assert!(project.run("init --yes").err.contains("set up already"));

    assert_eq!(project.run("review .").status, 0);
    project.write("docs/plans/new.json", FLAWED);
    assert_eq!(project.run("review --changed main").status, 1);
}

#[test]
fn a_file_that_cannot_be_added_to_stops_all_writing() {
    for broken in ["{\"hooks\": ", "{\"hooks\": []}", "[]"] {
        let project = Project::new();
        project.write(".claude/settings.json", broken);
        let ran = project.run("init --yes");
        assert!(ran.status == 2 && ran.err.contains(".claude/settings.json cannot be added to"), "{ran:?}");
        assert!(!project.0.path().join("planproof.toml").exists());
    }
    assert_eq!(Project::new().run("init --yes --action a/b@v1\nrun:").status, 2);
}

#[test]
fn what_cannot_be_written_or_committed_is_said_and_the_action_can_be_named_later() {
    let (project, config) = (Project::new(), "mcp_servers = { own = { command = \"own\" } }\n");
    project.write(".codex/config.toml", config);
    project.write(".gitignore", ".codex/\n");
    let ran = project.run("init --yes");
    assert!(ran.err.contains("Add the MCP server") && ran.err.contains("Git ignores .codex/hooks.json"), "{ran:?}");
    assert_eq!(project.text(".codex/config.toml"), config);
    project.run("init --yes --action example/planproof@v1");
    assert!(project.text(".github/workflows/planproof.yml").ends_with("- uses: example/planproof@v1\n"));
}
