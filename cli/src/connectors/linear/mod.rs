//! Linear, through its GraphQL API. Users' text travels only in variables.

mod story;
mod writing;

use planproof::opinion::providers::{Response, said};
use serde_json::{Value, json};

pub use self::story::{Issue, Progress, Story};
pub use self::writing::{NewTask, Team};
use super::client::{Call, Client, Trouble, required, retry_after, wait_until};
use super::json::{each, text};
use super::ticket::{Address, is_issue_key};
use crate::environment::variable;
use crate::error::Result;

#[derive(Debug)]
pub struct Linear(Client);

/// The key in `linear.app/WORKSPACE/issue/KEY/…`.
pub(super) fn key_in(address: &Address) -> Option<String> {
    let [_, issue, key, ..] = &address.segments[..] else { return None };
    (address.host == "linear.app" && issue == "issue" && is_issue_key(key)).then(|| key.to_uppercase())
}

/// Errors may come with a 200, and beside some data.
fn judge(response: &Response, body: &Value) -> Option<Trouble> {
    let error = each(&body["errors"]).next()?;
    let details = &error["extensions"];
    let words = said(details["userPresentableMessage"].as_str().or(error["message"].as_str()));
    let kind = format!("{} {}", text(&details["type"]), text(&details["code"])).to_lowercase();
    let advice = match () {
        () if kind.contains("ratelimited") => {
            let is_of_requests = response.headers.get("x-ratelimit-requests-remaining").is_some_and(|left| left == "0");
            let reset = if is_of_requests { "x-ratelimit-requests-reset" } else { "x-ratelimit-complexity-reset" };
            return Some(Trouble::RateLimit(retry_after(response).or_else(|| wait_until(response, reset))));
        }
        () if kind.contains("lock timeout") || kind.contains("internal") || response.status >= 500 => {
            return Some(Trouble::Passing(format!("It has failed. Try again later.{words}")));
        }
        () if kind.contains("authentication") => "The key was not accepted. Renew LINEAR_API_KEY.",
        () if kind.contains("forbidden") => "The key may not do this. It needs to read, and for a test task to write.",
        () if text(&error["message"]).starts_with("Entity not found") => {
            "It is not there, or the key cannot see its team."
        }
        () => "It turned the request down. Correct what it names, and run this again.",
    };
    Some(Trouble::Refused(format!("{advice}{words}")))
}

impl Linear {
    pub fn is_configured() -> bool {
        variable("LINEAR_API_KEY").is_some()
    }

    pub fn connect() -> Result<Self> {
        let key = required("LINEAR_API_KEY", "Linear")?;
        let base = variable("LINEAR_URL").unwrap_or("https://api.linear.app/graphql".to_owned());
        // A personal key goes bare, and only one from OAuth as a bearer's.
        let authorization = if key.starts_with("lin_oauth_") { format!("Bearer {key}") } else { key.clone() };
        Client::new("Linear", ("LINEAR_URL", &base), [authorization, key], judge).map(Self)
    }

    /// The value of the one field that `document` asks for.
    fn run(&self, document: &str, variables: &Value) -> Result<Value> {
        let request = json!({"query": document, "variables": variables});
        let call = if document.starts_with("mutation") {
            Call::write("POST", "", &request)
        } else {
            Call::query("", &request)
        };
        let reply = self.0.json(&call)?;
        let value = reply["data"].as_object().and_then(|data| data.values().next()).filter(|value| value.is_object());
        value.cloned().ok_or_else(|| self.0.odd_reply())
    }

    /// Every node of the connection at `pointer`. `document` takes the cursor as `$after`.
    fn all(&self, what: &str, document: &str, mut variables: Value, pointer: &str) -> Result<Vec<Value>> {
        self.0.all(what, |cursor| {
            variables["after"] = cursor.into();
            let reply = self.run(document, &variables)?;
            let page = reply.pointer(pointer).unwrap_or(&Value::Null);
            let next = page["pageInfo"]["endCursor"].as_str().filter(|_| page["pageInfo"]["hasNextPage"] == true);
            Ok((self.0.list(&page["nodes"])?, next.map(str::to_owned)))
        })
    }
}
