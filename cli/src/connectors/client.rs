//! What calling any of the services takes: its token, a time limit, waiting out rate limits, and paging.

use std::collections::HashSet;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use planproof::opinion::providers::{Response, said};
use serde_json::Value;

use crate::environment::variable;
use crate::error::{Error, Result};
use crate::{cancellation, http, output};

/// The most items that a tool may be asked for.
pub const MOST_ITEMS: usize = 1000;
const MOST_PAGES: usize = 100;
const MOST_TRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const USUAL_TIMEOUT: Duration = Duration::from_secs(30);

/// Why a response is of no use.
#[derive(Debug)]
pub(super) enum Trouble {
    /// With a sentence that says what to do.
    Refused(String),
    /// The token is sound, and may not do this.
    Forbidden(String),
    /// With how long to wait, if the service says.
    RateLimit(Option<Duration>),
    /// The service has failed, and may not the next time.
    Passing(String),
    /// What was asked for is at this address now.
    Moved(String),
}

/// A service's own ways to say that something is wrong. `body` is null if it is not JSON.
pub(super) type Judge = fn(&Response, &Value) -> Option<Trouble>;

pub(super) struct Client {
    name: &'static str,
    /// Without a slash at its end.
    base: String,
    headers: Vec<(&'static str, String)>,
    secrets: Vec<String>,
    timeout: Duration,
    judge: Judge,
}

/// Without the token.
impl std::fmt::Debug for Client {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(formatter)
    }
}

#[derive(Debug)]
pub(super) struct Call<'c> {
    pub method: &'static str,
    /// What follows the configured address.
    pub path: &'c str,
    /// Its media type, and its text.
    pub body: Option<(&'static str, String)>,
    /// Only a read is tried again. A write may have taken effect although no answer came.
    pub is_a_read: bool,
}

impl<'c> Call<'c> {
    pub fn get(path: &'c str) -> Self {
        Self { method: "GET", path, body: None, is_a_read: true }
    }

    /// A read that has to be sent as a POST.
    pub fn query(path: &'c str, body: &Value) -> Self {
        Self { is_a_read: true, ..Self::write("POST", path, body) }
    }

    pub fn write(method: &'static str, path: &'c str, body: &Value) -> Self {
        Self { method, path, body: Some(("application/json", body.to_string())), is_a_read: false }
    }
}

/// The value of a variable that a service cannot do without.
pub(super) fn required(name: &str, service: &str) -> Result<String> {
    let value = variable(name).ok_or_else(|| Error::Environment(format!("{service} is not set up. Set {name}.")))?;
    if value.contains(|c: char| c.is_control() || !c.is_ascii()) {
        return Err(Error::Environment(format!(
            "{name} has a line break or another odd character in it. Copy it again."
        )));
    }
    Ok(value)
}

impl Client {
    /// `base` comes from the variable `base_variable`. `authorization` is that header's value, and holds `token`.
    pub fn new(
        name: &'static str,
        (base_variable, base): (&str, &str),
        [authorization, token]: [String; 2],
        judge: Judge,
    ) -> Result<Self> {
        let is_private =
            base.starts_with("https://") || (base.starts_with("http://") && http::is_on_this_machine(base));
        if !is_private || http::host_of(base).is_none() || base.contains(['@', '?', '#']) {
            return Err(Error::Environment(format!(
                "{base_variable} has to start with https://, and have no user name, query or space."
            )));
        }
        let timeout = match variable("PLANPROOF_SERVICE_TIMEOUT").map(|seconds| seconds.parse()) {
            None => USUAL_TIMEOUT,
            Some(Ok(seconds @ 1..=3600)) => Duration::from_secs(seconds),
            Some(_) => {
                return Err(Error::Environment("PLANPROOF_SERVICE_TIMEOUT has to be 1 to 3600 seconds.".to_owned()));
            }
        };
        let secrets = vec![authorization.rsplit(' ').next().unwrap_or_default().to_owned(), token];
        let headers = vec![("authorization", authorization), ("accept", "application/json".to_owned())];
        Ok(Self { name, base: base.trim_end_matches('/').to_owned(), headers, secrets, timeout, judge })
    }

    pub fn base(&self) -> &str {
        &self.base
    }

    pub fn error(&self, sentence: &str) -> Error {
        Error::Environment(format!("{}: {sentence}", self.name))
    }

    /// The error for a reply that lacks what it has to hold.
    pub fn odd_reply(&self) -> Error {
        self.error(&format!("The reply from {} is not in this service's shape. Check its address.", self.base))
    }

    /// `value` if it is a list, since anything else must not pass for an empty one.
    pub fn list(&self, value: &Value) -> Result<Vec<Value>> {
        value.as_array().cloned().ok_or_else(|| self.odd_reply())
    }

    pub fn json(&self, call: &Call<'_>) -> Result<Value> {
        self.send(call).map(|(_, body)| body).map_err(|trouble| self.explain(trouble))
    }

    /// The response, and its JSON.
    pub fn send(&self, call: &Call<'_>) -> std::result::Result<(Response, Value), Trouble> {
        let mut url = format!("{}{}", self.base, call.path);
        let mut tries = 1;
        loop {
            let trouble = match self.send_once(call, &url) {
                Ok(answer) => return Ok(answer),
                Err(trouble) => trouble,
            };
            let usual_wait = FIRST_WAIT * 4_u32.pow(tries - 1);
            match &trouble {
                _ if !call.is_a_read || tries == MOST_TRIES => return Err(trouble),
                Trouble::Moved(place) if place.starts_with(&format!("{}/", self.base)) => url.clone_from(place),
                Trouble::RateLimit(wait) if wait.is_none_or(|wait| wait <= LONGEST_WAIT) => {
                    self.wait("asks to slow down", wait.unwrap_or(usual_wait));
                }
                Trouble::Passing(_) => self.wait("has failed", usual_wait),
                _ => return Err(trouble),
            }
            tries += 1;
        }
    }

    fn wait(&self, why: &str, wait: Duration) {
        output::say(&format!("{} {why}. Trying again in {:.1} s.", self.name, wait.as_secs_f64()));
        std::thread::sleep(wait);
    }

    fn send_once(&self, call: &Call<'_>, url: &str) -> std::result::Result<(Response, Value), Trouble> {
        if cancellation::is_cancelled() {
            return Err(Trouble::Refused("The call was cancelled. Run it again to finish.".to_owned()));
        }
        let mut headers: Vec<(&str, &str)> = self.headers.iter().map(|(name, value)| (*name, value.as_str())).collect();
        headers.extend(call.body.as_ref().map(|(media_type, _)| ("content-type", *media_type)));
        let secrets: Vec<&str> = self.secrets.iter().map(String::as_str).collect();
        let body = call.body.as_ref().map(|(_, text)| text.as_str());
        let request = http::Request {
            method: call.method,
            url,
            headers: &headers,
            body,
            secrets: &secrets,
            timeout: self.timeout,
        };
        let response = http::send(&request).map_err(|error| match error {
            ureq::Error::Timeout(_) => Trouble::Refused(format!(
                "No answer came within {} s. Run this again, or allow more with PLANPROOF_SERVICE_TIMEOUT.",
                self.timeout.as_secs()
            )),
            ureq::Error::BodyExceedsLimit(_) => Trouble::Refused("The reply is over the limit of 32 MB.".to_owned()),
            error => Trouble::Passing(format!(
                "The call to {} failed: {error}. Check the address and the network.",
                self.base
            )),
        })?;
        let body = serde_json::from_str(&response.body).unwrap_or_default();
        match (self.judge)(&response, &body).or_else(|| usual_trouble(&response, &body)) {
            Some(trouble) => Err(trouble),
            None => Ok((response, body)),
        }
    }

    pub fn explain(&self, trouble: Trouble) -> Error {
        self.error(&match trouble {
            Trouble::Refused(sentence) | Trouble::Forbidden(sentence) | Trouble::Passing(sentence) => sentence,
            Trouble::RateLimit(Some(wait)) => {
                format!("Its rate limit is reached. Try again in {} s.", wait.as_secs().max(1))
            }
            Trouble::RateLimit(None) => "Its rate limit is reached. Try again later.".to_owned(),
            Trouble::Moved(_) => {
                "The address leads elsewhere, and the token is not sent on. Give the new address.".to_owned()
            }
        })
    }

    /// Up to `most` items. `page` is given the cursor that the page before it gave, and gives its items and the next.
    pub fn pages(
        &self,
        most: usize,
        mut page: impl FnMut(Option<&str>) -> Result<(Vec<Value>, Option<String>)>,
    ) -> Result<Listed> {
        let (mut items, mut seen, mut cursor) = (Vec::new(), HashSet::new(), None::<String>);
        loop {
            let (found, next) = page(cursor.as_deref())?;
            items.extend(found);
            cursor = next.filter(|next| !next.is_empty());
            if cursor.as_ref().is_some_and(|cursor| !seen.insert(cursor.clone())) {
                return Err(self.error("It gave the same page twice, so the list may not be whole. Try again."));
            }
            if cursor.is_none() || items.len() >= most || seen.len() >= MOST_PAGES {
                let is_cut = cursor.is_some() || items.len() > most;
                items.truncate(most);
                let warning = is_cut.then(|| format!("There are more than the {} that are given here.", items.len()));
                return Ok(Listed { items, warning });
            }
        }
    }

    /// Every item, or an error. `what` names them.
    pub fn all(
        &self,
        what: &str,
        page: impl FnMut(Option<&str>) -> Result<(Vec<Value>, Option<String>)>,
    ) -> Result<Vec<Value>> {
        let listed = self.pages(usize::MAX, page)?;
        match listed.warning {
            None => Ok(listed.items),
            Some(_) => Err(self.error(&format!("There are more {what} than the limit of {MOST_PAGES} pages holds."))),
        }
    }
}

#[derive(Debug, Default)]
pub struct Listed {
    pub items: Vec<Value>,
    /// Says why the list is not whole, if it is not.
    pub warning: Option<String>,
}

fn usual_trouble(response: &Response, body: &Value) -> Option<Trouble> {
    let status = response.status;
    let is_a_page = response.body.trim_start().starts_with('<');
    let words = said(body["message"].as_str());
    Some(match status {
        429 => Trouble::RateLimit(retry_after(response)),
        300..=399 => Trouble::Moved(response.headers.get("location").cloned().unwrap_or_default()),
        408 | 500.. => Trouble::Passing(format!("It has failed, or is too busy (HTTP {status}). Try again later.")),
        _ if is_a_page => Trouble::Refused(format!(
            "A web page came in place of JSON (HTTP {status}). Check its address, and any proxy in the way."
        )),
        200..=299 if !body.is_null() => return None,
        200..=299 => Trouble::Refused("The reply is not JSON. Check its address.".to_owned()),
        _ => {
            Trouble::Refused(format!("It turned the request down (HTTP {status}). Check its address and token.{words}"))
        }
    })
}

pub(super) fn retry_after(response: &Response) -> Option<Duration> {
    response.headers.get("retry-after")?.trim().parse().ok().map(Duration::from_secs)
}

/// The wait until the time in the header `name`, which services give in seconds or in milliseconds since 1970.
pub(super) fn wait_until(response: &Response, name: &str) -> Option<Duration> {
    /// In seconds, this would be the year 5138.
    const LEAST_MILLISECONDS: u64 = 100_000_000_000;
    let time: u64 = response.headers.get(name)?.trim().parse().ok()?;
    let time = if time >= LEAST_MILLISECONDS { Duration::from_millis(time) } else { Duration::from_secs(time) };
    Some(time.saturating_sub(SystemTime::now().duration_since(UNIX_EPOCH).ok()?))
}
