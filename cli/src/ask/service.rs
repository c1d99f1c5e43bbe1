//! Asks a provider over HTTP.

use std::time::{Duration, Instant};

use planproof::opinion::providers::{Call, Failure, Provider, Response};
use serde_json::Value;

use super::waiting::timed_out;
use crate::environment::variable;
use crate::error::{Error, Result};
use crate::{http, output};

const MOST_TRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Service {
    provider: Provider,
    address: String,
    model: String,
    key: Option<String>,
}

/// Without the key.
impl std::fmt::Debug for Service {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name().fmt(formatter)
    }
}

impl Service {
    pub fn new(provider: Provider, address: Option<String>, model: Option<String>) -> Result<Self> {
        let id = provider.id();
        let address =
            address.or_else(|| address_from_variables(provider)).or(provider.usual_address().map(str::to_owned));
        let address = address.ok_or_else(|| Error::usage("Set AWS_REGION to the region of your Bedrock key."))?;
        let model = model.or(provider.usual_model().map(str::to_owned));
        let model =
            model.ok_or_else(|| Error::Usage(format!("--ask {id} needs --model, with the name of a model there.")))?;
        provider.call(&address, &model, "", &Value::Null)?;

        let key_variable = match provider {
            Provider::Anthropic => "ANTHROPIC_API_KEY",
            Provider::OpenAi => "OPENAI_API_KEY",
            Provider::Ollama => "OLLAMA_API_KEY",
            Provider::Bedrock => "AWS_BEARER_TOKEN_BEDROCK",
        };
        let key = variable(key_variable);
        let is_own_server = provider == Provider::OpenAi && provider.usual_address() != Some(&address);
        if key.is_none() && provider != Provider::Ollama && !is_own_server {
            return Err(Error::Environment(format!("--ask {id} needs a key. Set {key_variable}.")));
        }
        Ok(Self { provider, address, model, key })
    }

    pub fn name(&self) -> String {
        self.provider.name_of(&self.model)
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn ask(&self, request: &str, schema: &Value, timeout: Duration) -> std::result::Result<String, Failure> {
        let call = self
            .provider
            .call(&self.address, &self.model, request, schema)
            .map_err(|error| Failure::lasting(error.message))?;
        let deadline = Instant::now() + timeout;
        let mut tries = 1;
        loop {
            let failure = match self.send(&call, deadline.saturating_duration_since(Instant::now())) {
                Ok(response) => match self.provider.reply(&response, request) {
                    Ok(reply) => return Ok(reply),
                    Err(failure) => failure,
                },
                Err(ureq::Error::Timeout(_)) => timed_out(timeout),
                // The provider may have done the work already, so this is not tried again.
                Err(error) => Failure::lasting(format!("The call to {} failed: {error}.", self.address)),
            };
            let wait = failure.wait_milliseconds.map_or(FIRST_WAIT * 4_u32.pow(tries - 1), Duration::from_millis);
            if !failure.is_worth_retrying || tries == MOST_TRIES {
                return Err(failure);
            }
            if wait > LONGEST_WAIT || Instant::now() + wait >= deadline {
                return Err(Failure::lasting(format!("{} Try again in {} s.", failure.message, wait.as_secs().max(1))));
            }
            output::say(&format!("{} Trying again in {:.1} s.", failure.message, wait.as_secs_f64()));
            std::thread::sleep(wait);
            tries += 1;
        }
    }

    fn send(&self, call: &Call, timeout: Duration) -> std::result::Result<Response, ureq::Error> {
        let authorization = self.key.as_ref().map(|key| format!("Bearer {key}"));
        let mut headers = call.headers.clone();
        headers.extend(authorization.as_deref().map(|value| ("authorization", value)));
        let secrets = Vec::from_iter(self.key.as_deref());
        http::send(&http::Request {
            method: "POST",
            url: &call.url,
            headers: &headers,
            body: Some(&call.body),
            secrets: &secrets,
            timeout,
        })
    }
}

/// As each provider's own SDK has them.
fn address_from_variables(provider: Provider) -> Option<String> {
    match provider {
        Provider::Anthropic => variable("ANTHROPIC_BASE_URL"),
        Provider::OpenAi => variable("OPENAI_BASE_URL"),
        Provider::Ollama => variable("OLLAMA_HOST").map(|host| ollama_address(&host)),
        Provider::Bedrock => {
            variable("AWS_ENDPOINT_URL_BEDROCK_RUNTIME").or(variable("AWS_ENDPOINT_URL")).or_else(|| {
                let region = variable("AWS_REGION").or(variable("AWS_DEFAULT_REGION"))?;
                Some(format!("https://bedrock-runtime.{region}.amazonaws.com"))
            })
        }
    }
}

/// `OLLAMA_HOST` is mostly a bare host, perhaps with a port.
fn ollama_address(host: &str) -> String {
    match host {
        _ if host.contains("://") => host.to_owned(),
        _ if host.contains(':') => format!("http://{host}"),
        _ => format!("http://{host}:11434"),
    }
}
