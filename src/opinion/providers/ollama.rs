//! Ollama's own chat API. Unlike its OpenAI form, this can be told to refuse a prompt that does not fit.

use serde_json::{Value, json};

use super::Failure;

pub(super) fn body(model: &str, request: &str, schema: &Value) -> Value {
    const FEWEST_BYTES_IN_A_TOKEN: usize = 3;
    const ROOM_FOR_THE_REPLY: usize = 8192;
    // In steps, since Ollama loads the model anew whenever this changes.
    let context = (request.len() / FEWEST_BYTES_IN_A_TOKEN + ROOM_FOR_THE_REPLY).next_multiple_of(ROOM_FOR_THE_REPLY);
    json!({
        "model": model,
        "messages": [{"role": "user", "content": request}],
        "format": schema,
        "stream": false,
        "truncate": false,
        "shift": false,
        "options": {"num_ctx": context},
    })
}

pub(super) fn reply(body: &Value) -> Result<String, Failure> {
    match body["done_reason"].as_str() {
        Some("stop") => Ok(body["message"]["content"].as_str().unwrap_or_default().to_owned()),
        Some("length") => Err(Failure::cut_short()),
        other => Err(Failure::stopped(other)),
    }
}
