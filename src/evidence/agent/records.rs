//! The containers that agents write: Claude Code's object, array, stream and transcript, Codex's and Gemini's events,
//! and plain `messages`.

use serde_json::Value;

use crate::source::mask_secrets;
use crate::text::{count, quote, split_at_fences, without_bom};

const CLAUDE: Option<&str> = Some("Claude Code");
const CODEX: Option<&str> = Some("Codex");
const GEMINI: Option<&str> = Some("Gemini CLI");

/// What the records of a run add up to.
#[derive(Debug, Default)]
pub(super) struct Run {
    pub is_recognised: bool,
    pub agent: Option<&'static str>,
    /// The agent's own messages, in order: not the user's, a tool's or a subagent's, and no thinking.
    pub texts: Vec<String>,
    pub structured: Option<Value>,
    pub failure: Option<String>,
    pub cost_usd: Option<f64>,
    pub duration_ms: Option<u64>,
    pub turns: Option<u64>,
    pub is_incomplete: bool,
    pub warnings: Vec<String>,
    /// Whether the last text is one that a further delta continues.
    is_mid_message: bool,
}

/// The records in `output`, and the numbers of the lines that are not JSON.
pub(super) fn records(output: &str) -> (Vec<Value>, Vec<usize>) {
    let output = without_bom(output);
    let output = match split_at_fences(output.trim()) {
        Some(["", code, ""]) => code,
        _ => output,
    };
    // A banner may stand above an indented object.
    let after_banner =
        || output.find("\n{\n").or(output.find("\n{\r\n")).and_then(|at| serde_json::from_str(&output[at..]).ok());
    match serde_json::from_str(output).ok().or_else(after_banner) {
        Some(Value::Array(records)) => (records, Vec::new()),
        Some(record) => (vec![record], Vec::new()),
        None => {
            let (mut records, mut unreadable) = (Vec::new(), Vec::new());
            for (number, line) in (1..)
                .zip(output.split(if output.contains('\n') { '\n' } else { '\r' }))
                .filter(|(_, line)| !line.trim().is_empty())
            {
                serde_json::from_str(line).map_or_else(|_| unreadable.push(number), |record| records.push(record));
            }
            (records, unreadable)
        }
    }
}

pub(super) fn why_unreadable(output: &str) -> String {
    match serde_json::from_str::<Value>(without_bom(output)) {
        _ if output.trim().is_empty() => "It is empty.".to_owned(),
        Err(error) if records(output).0.is_empty() => {
            format!("It is not JSON or JSON Lines: {error}. Run the agent with its JSON output on.")
        }
        _ => "It has no record of Claude Code, Codex or Gemini CLI, and no `messages`.".to_owned(),
    }
}

/// Whether `text` is an agent's output, and not a plan.
pub fn is_agent_run(text: &str) -> bool {
    const SIGNS: [&str; 8] = [
        "\"session_id\"", "\"sessionId\"", "\"thread_id\"", "\"assistant\"", "\"total_cost_usd\"", "\"agent_message\"",
        "\"subtype\"", "\"stats\"",
    ];
    // A plan's own text may quote a record, on a line of its own.
    let starts_like_data =
        text.lines().take(5).any(|line| without_bom(line).starts_with(['{', '['])) && !text.starts_with('#');
    starts_like_data && SIGNS.iter().any(|sign| text.contains(sign)) && Run::read(text).is_recognised
}

pub(super) fn is_from_subagent(record: &Value) -> bool {
    !record["parent_tool_use_id"].is_null() || record["isSidechain"] == true
}

/// A message's content, which is a string or a list of blocks.
fn texts_in(content: &Value) -> impl Iterator<Item = &str> {
    let blocks = content.as_array().into_iter().flatten().filter(|block| block["type"] == "text");
    content.as_str().into_iter().chain(blocks.filter_map(|block| block["text"].as_str()))
}

fn message_of(error: &Value) -> String {
    error["message"].as_str().or(error.as_str()).unwrap_or("The run failed, and gave no reason.").to_owned()
}

/// A warning that the agent was kept from using a tool. A headless run is always kept from leaving plan mode.
fn denied_tools(result: &Value) -> Option<String> {
    let denials = result["permission_denials"].as_array()?.iter().map(|denial| &denial["tool_name"]);
    let tools: Vec<&str> = denials.filter(|tool| !leaves_plan_mode(tool)).filter_map(Value::as_str).collect();
    let first = quote(&mask_secrets(tools.first()?));
    let calls = count(tools.len(), "tool call");
    Some(format!("Permission was denied for {calls}, first for {first}, so the work may be incomplete."))
}

pub(super) fn leaves_plan_mode(name: &Value) -> bool {
    name == "ExitPlanMode" || name == "exit_plan_mode"
}

impl Run {
    pub fn read(output: &str) -> Self {
        let (records, unreadable) = records(output);
        let mut run = Self::default();
        for record in records.iter().filter(|record| record.is_object() && !is_from_subagent(record)) {
            run.add(record);
        }
        if let Some(first) = unreadable.first() {
            run.warnings.push(format!("{} could not be read, from line {first} on.", count(unreadable.len(), "line")));
        }
        run
    }

    fn say(&mut self, text: &str) {
        if !text.trim().is_empty() && self.texts.last().is_none_or(|last| last != text) {
            self.texts.push(text.to_owned());
        }
    }

    fn add(&mut self, record: &Value) {
        let has = |key: &str| record.get(key).is_some();
        let was_mid_message = std::mem::take(&mut self.is_mid_message);
        let agent = match record["type"].as_str() {
            None if has("tasks") => return,
            None if record["messages"]
                .as_array()
                .is_some_and(|messages| messages.iter().any(|message| message["role"].is_string())) =>
            {
                let own = record["messages"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter(|message| message["role"] == "assistant");
                for text in own.flat_map(|message| texts_in(&message["content"])).chain(record["result"].as_str()) {
                    self.say(text);
                }
                self.add_figures(record);
                self.failure = (record["is_error"] == true).then(|| message_of(&record["result"]));
                None
            }
            None if record["response"].is_string() || record["error"]["message"].is_string() => {
                self.say(record["response"].as_str().unwrap_or_default());
                self.failure = record["error"].is_object().then(|| message_of(&record["error"]));
                GEMINI
            }
            Some("result") if has("status") && !has("subtype") => {
                self.failure = (record["status"] == "error").then(|| {
                    record.get("error").map(message_of).or(self.failure.take()).unwrap_or(message_of(&Value::Null))
                });
                (self.duration_ms, self.is_incomplete) = (record["stats"]["duration_ms"].as_u64(), false);
                GEMINI
            }
            Some("init" | "message") if has("timestamp") || has("role") => {
                let text = if record["role"] == "assistant" { record["content"].as_str() } else { None };
                match (text, self.texts.last_mut()) {
                    (Some(text), Some(last)) if was_mid_message && record["delta"] == true => last.push_str(text),
                    (text, _) => self.texts.extend(text.map(str::to_owned)),
                }
                (self.is_mid_message, self.is_incomplete) = (text.is_some(), true);
                GEMINI
            }
            Some("error") if has("message") => {
                // Codex reports a reconnection this way too, so a turn that then completes clears it.
                if record["severity"] != "warning" {
                    self.failure = Some(message_of(record));
                }
                if has("severity") { GEMINI } else { CODEX }
            }
            Some(kind) if ["thread.", "turn.", "item."].iter().any(|start| kind.starts_with(start)) => {
                self.add_codex(kind, record);
                CODEX
            }
            Some(kind @ ("result" | "assistant" | "user" | "system"))
                if ["message", "subtype", "result", "sessionId", "session_id"].into_iter().any(has) =>
            {
                self.add_claude(kind, record);
                CLAUDE
            }
            _ => return,
        };
        (self.is_recognised, self.agent) = (true, self.agent.or(agent));
    }

    fn add_codex(&mut self, kind: &str, record: &Value) {
        self.is_incomplete = !matches!(kind, "turn.completed" | "turn.failed");
        match kind {
            "turn.completed" => self.failure = None,
            "turn.failed" => self.failure = Some(message_of(&record["error"])),
            "item.completed" if record["item"]["type"] == "agent_message" => {
                self.say(record["item"]["text"].as_str().unwrap_or_default());
            }
            _ => {}
        }
    }

    fn add_claude(&mut self, kind: &str, record: &Value) {
        // A saved transcript never has a closing event.
        if kind != "system" || record["subtype"] == "init" {
            self.is_incomplete = kind != "result" && record.get("sessionId").is_none();
        }
        if kind == "assistant" {
            let texts = || texts_in(&record["message"]["content"]);
            let is_an_error = record["error"].is_string() || record["isApiErrorMessage"] == true;
            self.failure =
                is_an_error.then(|| texts().next().map_or_else(|| message_of(&record["error"]), str::to_owned));
            if !is_an_error {
                for text in texts() {
                    self.say(text);
                }
            }
        } else if kind == "result" {
            let subtype = record["subtype"].as_str().filter(|subtype| subtype.starts_with("error"));
            let said =
                record["errors"].as_array().into_iter().flatten().chain([&record["result"]]).filter_map(Value::as_str);
            let said = said.collect::<Vec<_>>().join("\n");
            self.failure = (subtype.is_some() || record["is_error"] == true).then(|| {
                if said.is_empty() {
                    format!("The run ended with {}.", subtype.unwrap_or("an error"))
                } else {
                    said.clone()
                }
            });
            self.say(&said);
            self.structured = record.get("structured_output").cloned();
            self.warnings.extend(denied_tools(record));
            self.add_figures(record);
        }
    }

    fn add_figures(&mut self, record: &Value) {
        self.cost_usd = record["total_cost_usd"].as_f64().or(record["cost_usd"].as_f64());
        (self.duration_ms, self.turns) = (record["duration_ms"].as_u64(), record["num_turns"].as_u64());
    }
}
