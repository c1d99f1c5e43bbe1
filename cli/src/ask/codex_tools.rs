//! Codex has no one switch for its tools. `--ignore-user-config` would also drop the user's provider and model.

use std::path::PathBuf;

use toml::de::DeTable;

use crate::environment::variable;

const FEATURES: &[&str] = &[
    "shell_tool", "unified_exec", "code_mode_host", "view_image", "multi_agent", "apps", "plugins", "browser_use",
    "computer_use", "image_generation", "goals", "sleep_tool", "hooks",
];
const SETTINGS: &[&str] = &[r#"web_search="disabled""#, "agents.enabled=false"];

pub fn arguments_to_turn_off() -> Vec<String> {
    let servers = mcp_servers().unwrap_or_default().into_iter().map(|name| format!("mcp_servers.{name}.enabled=false"));
    let settings = SETTINGS.iter().map(|&setting| setting.to_owned()).chain(servers);
    let features = FEATURES.iter().flat_map(|&feature| ["--disable".to_owned(), feature.to_owned()]);
    features.chain(settings.flat_map(|setting| ["-c".to_owned(), setting])).collect()
}

/// The names of the user's MCP servers, which can be turned off only one by one.
fn mcp_servers() -> Option<Vec<String>> {
    let home = variable("CODEX_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".codex")))?;
    let text = std::fs::read_to_string(home.join("config.toml")).ok()?;
    let config = DeTable::parse(&text).ok()?.into_inner();
    let (_, servers) = config.iter().find(|(key, _)| key.get_ref() == "mcp_servers")?;
    Some(servers.get_ref().as_table()?.keys().map(|name| name.get_ref().to_string()).collect())
}
