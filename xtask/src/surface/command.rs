//! What the built command offers: its flags, rule ids, JSON keys and MCP tools.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::Surface;
use crate::Result;
use crate::built_command::{self, planproof};
use crate::shell::output;

/// Each prints JSON, and between them they show the keys that programs read.
const JSON_OUTPUTS: &[&str] = &[
    "review samples/flawed.json --format json --settings tests/fixtures/saved/settings-v1.toml",
    "review samples/flawed.json samples/failing.json --format json --no-settings",
    "review tests/fixtures/speckit --format json --no-settings",
    "review samples/flawed.json --format sarif --no-settings",
    "verify tests/fixtures/verify/plan.md --diff tests/fixtures/verify/work.diff --format json --no-settings",
    "diff samples/failing.json samples/flawed.json --format json --no-settings",
    "test-plan samples/sound.json --format json --no-settings",
    "suite generate samples/sound.json --no-settings",
    "suite automate samples/sound.json --no-settings",
    "results tests/fixtures/evidence/junit.xml --plan samples/sound.json --format json --no-settings",
    "finding samples/sound.json --format json",
];

pub fn items() -> Result<Surface> {
    built_command::build()?;
    let mut surface = Surface::new();
    for (subcommand, help) in built_command::help_pages()? {
        add_flags(&subcommand, &help, &mut surface);
    }
    for line in output(&mut planproof("explain"))?.lines() {
        surface.insert(format!("rule {}", line.split(' ').next().unwrap_or_default()));
    }
    for arguments in JSON_OUTPUTS {
        add_json_keys(arguments, &mut surface)?;
    }
    add_mcp_tools(&mut surface)?;
    Ok(surface)
}

/// Adds `subcommand`, and its flags with the values that they take.
fn add_flags(subcommand: &str, help: &str, surface: &mut Surface) {
    if !subcommand.is_empty() {
        surface.insert(format!("command{subcommand}"));
    }
    let (mut section, mut flag) = ("", "");
    for line in help.lines() {
        let words = line.split([' ', ',']).filter(|word| !word.is_empty());
        if !line.starts_with(' ') {
            section = line;
        } else if !["Commands:", "Arguments:"].contains(&section) {
            for name in words.take_while(|word| word.starts_with('-') && word.len() > 1) {
                flag = name;
                surface.insert(format!("flag{subcommand} {flag}"));
            }
            let values = line.split_once("[possible values: ").and_then(|(_, rest)| rest.split(']').next());
            for value in values.into_iter().flat_map(|values| values.split(", ")) {
                surface.insert(format!("flag{subcommand} {flag} {value}"));
            }
        }
    }
}

fn add_json_keys(arguments: &str, surface: &mut Surface) -> Result {
    // The exit status is a verdict on the plan, and no failure.
    let printed = planproof(arguments).output().map_err(|error| format!("planproof {arguments}: {error}."))?;
    if printed.stdout.is_empty() {
        return Err(format!("planproof {arguments} printed nothing. {}", String::from_utf8_lossy(&printed.stderr)));
    }
    let name: Vec<&str> = arguments.split(' ').take_while(|word| !word.contains('/')).collect();
    for value in serde_json::Deserializer::from_slice(&printed.stdout).into_iter::<Value>() {
        let value = value.map_err(|error| format!("planproof {arguments} printed no JSON: {error}."))?;
        add_keys(&format!("json {} ", name.join(" ")), &value, surface);
    }
    Ok(())
}

fn add_keys(path: &str, value: &Value, surface: &mut Surface) {
    let kind = match value {
        Value::Object(members) => {
            for (key, member) in members {
                add_keys(&format!("{path}.{key}"), member, surface);
            }
            return;
        }
        Value::Array(items) => {
            for item in items {
                add_keys(&format!("{path}[]"), item, surface);
            }
            "list"
        }
        Value::String(_) => "string",
        Value::Number(_) => "number",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    surface.insert(format!("{path}: {kind}"));
}

fn add_mcp_tools(surface: &mut Surface) -> Result {
    let tools = mcp_tools().map_err(|error| format!("The MCP server did not list its tools: {error}."))?;
    for tool in tools.as_array().into_iter().flatten() {
        let (name, schema) = (tool["name"].as_str().unwrap_or_default(), &tool["inputSchema"]);
        // On one line, since to require one more argument is a break too.
        surface.insert(format!("mcp {name} requires {}", schema.get("required").unwrap_or(&json!([]))));
        for (argument, shape) in schema["properties"].as_object().into_iter().flatten() {
            surface.insert(format!("mcp {name} takes {argument}: {}", shape["type"]));
        }
    }
    Ok(())
}

fn mcp_tools() -> std::io::Result<Value> {
    let client = json!({"name": "xtask", "version": "1"});
    let start = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let messages = [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": start}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"}),
    ];
    let mut server = planproof("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut answer = String::new();
    if let (Some(mut requests), Some(answers)) = (server.stdin.take(), server.stdout.take()) {
        for message in messages {
            writeln!(requests, "{message}")?;
        }
        answer = BufReader::new(answers).lines().nth(1).transpose()?.unwrap_or_default();
    }
    server.wait()?;
    Ok(serde_json::from_str::<Value>(&answer)?["result"]["tools"].take())
}
