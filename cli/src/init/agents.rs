//! The hook, the MCP server and the skill, where each agent looks for them.

use std::path::Path;

use clap::ValueEnum;
use jsonc_parser::cst::CstObject;
use jsonc_parser::json;
use planproof::template::SKILL;

use super::edit::Edits;
use crate::error::Result;

const HOOK: &str = "planproof hook";
const HOOK_THAT_SHOWS: &str = "planproof hook --show";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Agent {
    Claude,
    Codex,
    Gemini,
    Cursor,
}

impl Agent {
    pub fn found_in(root: &Path) -> Vec<Self> {
        let signs: [(Self, &[&str]); 4] = [
            (Self::Claude, &[".claude", "CLAUDE.md"]),
            (Self::Codex, &[".codex", "AGENTS.md"]),
            (Self::Gemini, &[".gemini", "GEMINI.md"]),
            (Self::Cursor, &[".cursor", ".cursorrules"]),
        ];
        let is_there = |names: &[&str]| names.iter().any(|name| root.join(name).exists());
        signs.into_iter().filter(|(_, names)| is_there(names)).map(|(agent, _)| agent).collect()
    }

    /// Gives what the user should know.
    pub fn set_up(self, edits: &mut Edits) -> Result<&'static str> {
        let skills = if self == Self::Claude { ".claude" } else { ".agents" };
        edits.create(&format!("{skills}/skills/planproof/SKILL.md"), SKILL)?;
        match self {
            Self::Claude => {
                edits.change_json(".claude/settings.json", add_hooks_of_claude)?;
                edits.change_json(".mcp.json", add_server)?;
                Ok("Claude Code: the hook, the MCP server and the skill.")
            }
            Self::Codex => {
                edits.change_json(".codex/hooks.json", |file| add_hook(file, "PostToolUse", "apply_patch", HOOK))?;
                const CONFIG: &str = ".codex/config.toml";
                if !edits.text_of(CONFIG)?.is_some_and(|text| text.contains("planproof")) {
                    let server =
                        "[mcp_servers.planproof]\ncommand = \"planproof\"\nargs = [\"mcp\", \"--tools\", \"review\"]\n";
                    if !edits.append_toml(CONFIG, server)? {
                        return Ok("Codex: the hook and the skill. Add the MCP server to .codex/config.toml yourself.");
                    }
                }
                Ok("Codex: the hook, the MCP server and the skill. It runs the hook once you have trusted it there.")
            }
            Self::Gemini => {
                let add =
                    |file: &CstObject| add_hook(file, "AfterTool", "write_file|replace", HOOK).and(add_server(file));
                edits.change_json(".gemini/settings.json", add)?;
                Ok("Gemini CLI: the hook, the MCP server and the skill. Headless, the server needs \"trust\": true.")
            }
            Self::Cursor => {
                edits.change_json(".cursor/mcp.json", add_server)?;
                Ok("Cursor: the MCP server and the skill.")
            }
        }
    }
}

fn add_hooks_of_claude(file: &CstObject) -> Option<()> {
    // With a hook of the user's own on leaving plan mode, a second one would count each round twice.
    let has_its_own =
        has_hook(file, "PreToolUse", "ExitPlanMode") || has_hook(file, "PermissionRequest", "ExitPlanMode");
    if !has_its_own {
        add_hook(file, "PreToolUse", "ExitPlanMode", HOOK_THAT_SHOWS)?;
        add_hook(file, "PermissionRequest", "ExitPlanMode", HOOK_THAT_SHOWS)?;
    }
    add_hook(file, "PostToolUse", "ExitPlanMode", HOOK)?;
    add_hook(file, "PostToolUse", "Write|Edit", HOOK)
}

fn has_hook(file: &CstObject, event: &str, matcher: &str) -> bool {
    let entries = file.object_value("hooks").and_then(|hooks| hooks.array_value(event)).map(|list| list.elements());
    entries.iter().flatten().map(ToString::to_string).any(|entry| entry.contains(HOOK) && entry.contains(matcher))
}

fn add_hook(file: &CstObject, event: &str, matcher: &str, command: &str) -> Option<()> {
    if !has_hook(file, event, matcher) {
        let entries = file.object_value_or_create("hooks")?.array_value_or_create(event)?;
        entries.append(json!({"matcher": matcher, "hooks": [{"type": "command", "command": command}]}));
    }
    Some(())
}

fn add_server(file: &CstObject) -> Option<()> {
    let servers = file.object_value_or_create("mcpServers")?;
    if !servers.to_string().contains("planproof") {
        servers.append("planproof", json!({"command": "planproof", "args": ["mcp", "--tools", "review"]}));
    }
    Some(())
}
