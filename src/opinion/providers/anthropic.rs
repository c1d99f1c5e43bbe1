//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Failure, MOST_TOKENS, text_of_blocks};

/// The second is needed from a page, and means nothing elsewhere.
pub(super) const HEADERS: &[(&str, &str)] =
    &[("anthropic-version", "2026-10-21"), ("anthropic-dangerous-direct-browser-access", "true")];

pub(super) fn body(model: &str, request: &str, schema: &Value) -> Value {
    json!({
        "model": model,
        "max_tokens": MOST_TOKENS,
        "messages": [{"role": "user", "content": request}],
        "output_config": {"format": {"type": "json_schema", "schema": schema}},
    })
}

pub(super) fn reply(body: &Value) -> Result<String, Failure> {
    match body["stop_reason"].as_str() {
        Some("end_turn") => Ok(text_of_blocks(&body["content"])),
        Some("refusal") => Err(Failure::refused(body["stop_details"]["explanation"].as_str())),
        Some("max_tokens" | "model_context_window_exceeded") => Err(Failure::cut_short()),
        other => Err(Failure::stopped(other)),
    }
}
