//! How to ask each provider for a second opinion, and how to read what it sends back. Hosts make the calls.

mod anthropic;
mod bedrock;
mod failure;
mod ollama;
mod openai;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::failure::{Failure, said};
use crate::error::Error;

/// Thinking counts against it too. Anthropic takes little more than this without streaming.
const MOST_TOKENS: u32 = 20_000;
const SCHEMA_NAME: &str = "planproof_opinion";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    Anthropic,
    OpenAi,
    Ollama,
    Bedrock,
}

/// A POST of JSON. It holds no key: the host adds one, as `Authorization: Bearer`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Call {
    pub url: String,
    pub headers: Vec<(&'static str, &'static str)>,
    pub body: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub struct Response {
    pub status: u16,
    /// By their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: String,
}

impl Provider {
    pub fn id(self) -> &'static str {
        match self {
            Self::Anthropic => "anthropic",
            Self::OpenAi => "openai",
            Self::Ollama => "ollama",
            Self::Bedrock => "bedrock",
        }
    }

    /// What an answer from `model` here is labelled with.
    pub fn name_of(self, model: &str) -> String {
        format!("{}/{}", self.id(), model.trim())
    }

    /// Bedrock has one for each region.
    pub fn usual_address(self) -> Option<&'static str> {
        match self {
            Self::Anthropic => Some("https://api.anthropic.com"),
            Self::OpenAi => Some("https://api.openai.com/v1"),
            Self::Ollama => Some("http://127.0.0.1:11434"),
            Self::Bedrock => None,
        }
    }

    /// The one that the provider's own SDK starts people with. The others have only what the user has set up.
    pub fn usual_model(self) -> Option<&'static str> {
        match self {
            Self::Anthropic => Some("claude-opus-5-6"),
            Self::OpenAi => Some("gpt-5.5"),
            Self::Ollama | Self::Bedrock => None,
        }
    }

    /// The call that asks `model` at `address` to answer `request` in the shape of `schema`.
    pub fn call(self, address: &str, model: &str, request: &str, schema: &Value) -> Result<Call, Error> {
        let address = address.trim().trim_end_matches('/');
        let host = address.strip_prefix("https://").or(address.strip_prefix("http://")).unwrap_or_default();
        // Anything after `?` or before `@` may be a key, and addresses are shown and logged.
        if host.is_empty() || host.contains(['@', '?', '#', ' ']) {
            return Err(Error::invalid(
                "The provider's address has to start with https:// or http://, and have no user name, query or space.",
            ));
        }
        let model = model.trim();
        if model.is_empty() {
            return Err(Error::invalid("Name the model to ask."));
        }
        let (path, headers, body) = match self {
            Self::Anthropic => ("/v1/messages".to_owned(), anthropic::HEADERS, anthropic::body(model, request, schema)),
            Self::OpenAi => ("/chat/completions".to_owned(), &[][..], openai::body(model, request, schema)),
            Self::Ollama => ("/api/chat".to_owned(), &[][..], ollama::body(model, request, schema)),
            Self::Bedrock => (bedrock::path(model), &[][..], bedrock::body(request, schema)),
        };
        let headers = [&[("content-type", "application/json")], headers].concat();
        Ok(Call { url: format!("{address}{path}"), headers, body: body.to_string() })
    }

    /// The model's reply to `request`, if it is whole.
    pub fn reply(self, response: &Response, request: &str) -> Result<String, Failure> {
        let body = serde_json::from_str::<Value>(&response.body).ok().filter(Value::is_object);
        let is_success = (200..300).contains(&response.status);
        // Gateways may put an error in a 200.
        let Some(body) = body.as_ref().filter(|body| is_success && body["error"].is_null()) else {
            return Err(Failure::of_response(response, body.as_ref()));
        };
        match self {
            Self::Anthropic => anthropic::reply(body),
            Self::OpenAi => openai::reply(body, request),
            Self::Ollama => ollama::reply(body),
            Self::Bedrock => bedrock::reply(body),
        }
    }
}

/// The `text` of each block, passing over those that hold thinking.
fn text_of_blocks(blocks: &Value) -> String {
    blocks.as_array().into_iter().flatten().filter_map(|block| block["text"].as_str()).collect()
}
