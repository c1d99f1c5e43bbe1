//! Amazon Bedrock's Converse API, with an API key.

use serde_json::{Value, json};

use super::{Failure, MOST_TOKENS, SCHEMA_NAME, text_of_blocks};

/// The model's id may be an ARN, with colons and slashes.
pub(super) fn path(model: &str) -> String {
    let encoded = model.bytes().map(|byte| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    format!("/model/{}/converse", encoded.collect::<String>())
}

pub(super) fn body(request: &str, schema: &Value) -> Value {
    let structure = json!({"jsonSchema": {"name": SCHEMA_NAME, "schema": schema.to_string()}});
    json!({
        "messages": [{"role": "user", "content": [{"text": request}]}],
        "inferenceConfig": {"maxTokens": MOST_TOKENS},
        "outputConfig": {"textFormat": {"type": "json_schema", "structure": structure}},
    })
}

pub(super) fn reply(body: &Value) -> Result<String, Failure> {
    match body["stopReason"].as_str() {
        Some("end_turn") => Ok(text_of_blocks(&body["output"]["message"]["content"])),
        Some("guardrail_intervened" | "content_filtered") => Err(Failure::refused(None)),
        Some("max_tokens" | "model_context_window_exceeded") => Err(Failure::cut_short()),
        other => Err(Failure::stopped(other)),
    }
}
