//! Asks the command of a coding agent that the user is logged in to, with its tools turned off.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use planproof::opinion::providers::{Failure, said};
use serde_json::Value;

use super::codex_tools;
use super::waiting::timed_out;
use crate::error::{Error, Result};
use crate::process::{self, Finished};

/// Codex repeats the whole reply in its events.
const MOST_OUTPUT: usize = 4 * 1024 * 1024;
const SYSTEM_PROMPT: &str =
    "You review implementation plans and their tests. Answer in the shape that the request gives.";
const NO_TOOLS_POLICY: &str = "[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 999\n";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Claude,
    Codex,
    Gemini,
}

#[derive(Debug)]
pub struct Agent {
    kind: Kind,
    program: PathBuf,
    model: Option<String>,
}

impl Kind {
    fn command_name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
        }
    }
}

impl Agent {
    pub fn new(kind: Kind, model: Option<String>) -> Result<Self> {
        let name = kind.command_name();
        // Unlike `which`, this never takes a program from the current folder, which may be a stranger's repository.
        let program = which::which_global(name).map_err(|_| {
            Error::Environment(format!(
                "There is no `{name}` command on the PATH. Install it and log in, or ask another."
            ))
        })?;
        Ok(Self { kind, program, model })
    }

    pub fn name(&self) -> String {
        let name = self.kind.command_name();
        self.model.as_ref().map_or(name.to_owned(), |model| format!("{name}/{model}"))
    }

    pub fn ask(&self, request: &str, schema: &Value, timeout: Duration) -> std::result::Result<String, Failure> {
        let finished = self.run(request, schema, timeout);
        process::exit_if_interrupted();
        let finished = finished.map_err(|error| Failure::lasting(format!("It could not be run: {error}.")))?;
        if finished.timed_out {
            return Err(timed_out(timeout));
        }
        match self.kind {
            Kind::Claude => claude_reply(&finished),
            Kind::Codex => codex_reply(&finished),
            Kind::Gemini => gemini_reply(&finished),
        }
    }

    /// In an empty folder, since an agent runs the hooks and reads the instructions of the one that it starts in.
    fn run(&self, request: &str, schema: &Value, timeout: Duration) -> std::io::Result<Finished> {
        let own = tempfile::tempdir()?;
        let (empty, prompt) = (own.path().join("empty"), own.path().join("request.txt"));
        fs::create_dir(&empty)?;
        // `@path` would send that file to the model, even with all tools off.
        fs::write(&prompt, request.replace('@', "\\@"))?;

        let mut command = Command::new(&self.program);
        self.add_arguments(&mut command, schema, own.path())?;
        command.current_dir(&empty).stdin(fs::File::open(&prompt)?);
        process::run_keeping(&mut command, timeout, MOST_OUTPUT)
    }

    fn add_arguments(&self, command: &mut Command, schema: &Value, folder: &Path) -> std::io::Result<()> {
        let saved = |name: &str, text: &str| fs::write(folder.join(name), text).map(|()| folder.join(name));
        let model = self.model.iter().map(|model| format!("--model={model}"));
        match self.kind {
            Kind::Claude => {
                command
                    .args(["-p", "--output-format", "json", "--tools", "", "--safe-mode", "--no-session-persistence"]);
                command.args(["--system-prompt", SYSTEM_PROMPT, "--json-schema", &schema.to_string()]).args(model);
                // Under the hook, this would make it take itself for a session inside another.
                command.env_remove("CLAUDECODE");
            }
            Kind::Codex => {
                command.args(["exec", "--json", "--ephemeral", "--skip-git-repo-check", "-s", "read-only"]);
                command.args(codex_tools::arguments_to_turn_off());
                command.arg("--output-schema").arg(saved("schema.json", &schema.to_string())?).args(model).arg("-");
            }
            Kind::Gemini => {
                command.args(["-o", "json", "--skip-trust", "--policy"]).arg(saved("policy.toml", NO_TOOLS_POLICY)?);
                // After an error it leaves a report with the whole request in the temporary folder.
                command.args(model).env("TMPDIR", folder);
            }
        }
        Ok(())
    }
}

fn claude_reply(finished: &Finished) -> std::result::Result<String, Failure> {
    let output: Value = serde_json::from_str(&finished.stdout).unwrap_or_default();
    // With `verbose` in its settings, it prints every message, and the result last.
    let result = output.as_array().and_then(|messages| messages.last()).unwrap_or(&output);
    let text = result["result"].as_str();
    if result["stop_reason"] == "refusal" {
        Err(Failure::refused(text))
    } else if finished.exit_code != Some(0) || result["is_error"] == true || result.is_null() {
        Err(failed(finished, text.or(result["subtype"].as_str())))
    } else if result["structured_output"].is_object() {
        Ok(result["structured_output"].to_string())
    } else {
        Ok(text.unwrap_or_default().to_owned())
    }
}

fn codex_reply(finished: &Finished) -> std::result::Result<String, Failure> {
    let events: Vec<Value> = finished.stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let last = |kind: &str| events.iter().rfind(|event| event["type"] == kind);
    if finished.exit_code != Some(0) || last("turn.completed").is_none() {
        return Err(failed(finished, last("turn.failed").and_then(|event| event["error"]["message"].as_str())));
    }
    let message = events.iter().map(|event| &event["item"]).rfind(|item| item["type"] == "agent_message");
    Ok(message.and_then(|item| item["text"].as_str()).unwrap_or_default().to_owned())
}

fn gemini_reply(finished: &Finished) -> std::result::Result<String, Failure> {
    // An error of the API comes as JSON on standard error, after lines of log.
    let logged = finished.stderr.rfind("\n{").map_or(finished.stderr.as_str(), |at| &finished.stderr[at..]);
    let output: Value = serde_json::from_str(&finished.stdout).or(serde_json::from_str(logged)).unwrap_or_default();
    match output["response"].as_str() {
        Some(reply) if finished.exit_code == Some(0) && output["error"].is_null() => Ok(reply.to_owned()),
        _ => Err(failed(finished, output["error"]["message"].as_str())),
    }
}

fn failed(finished: &Finished, words: Option<&str>) -> Failure {
    let last_line = |text| str::lines(text).rfind(|line| !line.trim().is_empty());
    let words = words.or(last_line(&finished.stderr)).or(last_line(&finished.stdout));
    let status = finished.exit_code.map_or("a signal".to_owned(), |code| format!("status {code}"));
    Failure::lasting(format!("It ended with {status}, and without an answer.{}", said(words)))
}
