//! OpenAI's Chat Completions API, which gateways and local servers speak too.

use serde_json::{Value, json};

use super::{Failure, SCHEMA_NAME};

/// It sets no limit on the reply, since these servers do not agree on that key's name.
pub(super) fn body(model: &str, request: &str, schema: &Value) -> Value {
    let shape = json!({"name": SCHEMA_NAME, "schema": schema, "strict": true});
    json!({
        "model": model,
        "messages": [{"role": "user", "content": request}],
        "response_format": {"type": "json_schema", "json_schema": shape},
    })
}

pub(super) fn reply(body: &Value, request: &str) -> Result<String, Failure> {
    let choice = &body["choices"][0];
    if let Some(refusal) = choice["message"]["refusal"].as_str().filter(|refusal| !refusal.is_empty()) {
        return Err(Failure::refused(Some(refusal)));
    }
    if body["usage"]["prompt_tokens"].as_u64().is_some_and(|tokens| has_dropped_a_part(tokens, request)) {
        return Err(Failure::lasting(
            "The server read only a part of the request, since its model's context is too small for this plan. Raise \
             that, or ask Ollama as the provider ollama, which sets it.",
        ));
    }
    match choice["finish_reason"].as_str() {
        Some("stop") => Ok(choice["message"]["content"].as_str().unwrap_or_default().to_owned()),
        Some("length") => Err(Failure::cut_short()),
        Some("content_filter") => Err(Failure::refused(None)),
        other => Err(Failure::stopped(other)),
    }
}

/// Ollama drops the start of a long prompt on this route, and answers all the same. Only its count of tokens tells.
fn has_dropped_a_part(tokens_read: u64, request: &str) -> bool {
    // A lower count is from a server that does not count: no model's context is that small.
    const SMALLEST_CONTEXT: u64 = 2000;
    // Each word takes a token at least.
    tokens_read >= SMALLEST_CONTEXT && tokens_read < request.split_whitespace().count() as u64
}
