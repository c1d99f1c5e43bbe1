//! The tool that says how the server is set up.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::tool::Tool;
use crate::ask::Asker;

#[derive(Deserialize, JsonSchema)]
struct Nothing {}

pub fn tool(model: Option<&Asker>) -> Tool {
    let model = model.map(Asker::name);
    let mut state = json!({"status": "ok", "service": "planproof", "version": planproof::VERSION, "model": model});
    for (service, is_configured) in super::connectors::services() {
        state["connectors"][service] = is_configured.into();
    }
    Tool::new("health", "Says that the server is running, its version, and what is configured.", move |_: Nothing| {
        Ok(state.clone())
    })
}
