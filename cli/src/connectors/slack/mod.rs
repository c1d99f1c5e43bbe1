//! Slack, through its Web API.

mod message;

use planproof::Timestamp;
use planproof::opinion::providers::{Response, said};
use serde_json::{Value, json};

use super::client::{Call, Client, Listed, Trouble, required, retry_after};
use super::json::text;
use super::ticket::{Address, Comment, Ticket, is_a_number};
use crate::environment::variable;
use crate::error::{Error, Result};
use crate::http;

const PAGE_SIZE: usize = 100;

#[derive(Debug)]
pub struct Slack(Client);

#[derive(Debug)]
pub struct Thread {
    /// Empty for the default one.
    channel: String,
    /// That of its first message.
    timestamp: String,
}

impl Thread {
    /// `…/archives/CHANNEL/p1700000000000100`. That of a reply names its thread in the query.
    pub(super) fn at(address: &Address) -> Option<Self> {
        const DECIMALS: usize = 6;
        let [archives, channel, message] = &address.segments[..] else { return None };
        let digits = message.strip_prefix('p').filter(|digits| archives == "archives" && is_a_number(digits))?;
        let (seconds, fraction) = digits.split_at(digits.len().checked_sub(DECIMALS)?);
        let timestamp = address.parameter("thread_ts").unwrap_or_else(|| format!("{seconds}.{fraction}"));
        Some(Self { channel: channel.clone(), timestamp })
    }

    /// `slack:CHANNEL/1700000000.000100`, or without the channel.
    pub(super) fn named(text: &str) -> Option<Self> {
        let rest = text.strip_prefix("slack:")?;
        let (channel, timestamp) = rest.split_once('/').unwrap_or(("", rest));
        Some(Self { channel: channel.to_owned(), timestamp: timestamp.to_owned() })
    }
}

/// Slack answers nearly every failure with a 200.
fn judge(response: &Response, body: &Value) -> Option<Trouble> {
    let code = body["error"].as_str().filter(|_| body["ok"] == false)?;
    let advice = match code {
        "ratelimited" => return Some(Trouble::RateLimit(retry_after(response))),
        "internal_error" | "service_unavailable" | "fatal_error" | "request_timeout" => {
            return Some(Trouble::Passing(format!("It has failed ({code}). Try again later.")));
        }
        "invalid_auth" | "not_authed" | "token_revoked" | "token_expired" | "account_inactive" => {
            "The token was not accepted. Renew SLACK_TOKEN.".to_owned()
        }
        "missing_scope" => format!("Add the scope {} to the app, and install it again.", text(&body["needed"])),
        "not_allowed_token_type" => "This takes a user's token, and not a bot's. A search always does.".to_owned(),
        "not_in_channel" => "Invite the app to that channel.".to_owned(),
        "channel_not_found" => {
            "Give the channel's id, such as C012AB3CD, and invite the app if it is private.".to_owned()
        }
        "thread_not_found" => "There is no such thread. Copy the link of its first message.".to_owned(),
        _ => "It turned the request down. Slack's reference explains the code.".to_owned(),
    };
    Some(Trouble::Refused(advice + &said(Some(code))))
}

impl Slack {
    pub fn is_configured() -> bool {
        variable("SLACK_TOKEN").is_some()
    }

    pub fn connect() -> Result<Self> {
        let token = required("SLACK_TOKEN", "Slack")?;
        let base = variable("SLACK_URL").filter(|base| base.trim_end_matches('/') != "https://slack.com");
        let base = base.unwrap_or("https://slack.com/api".to_owned());
        Client::new("Slack", ("SLACK_URL", &base), [format!("Bearer {token}"), token], judge).map(Self)
    }

    fn call(&self, method: &str, arguments: &[(&str, &str)]) -> Result<Value> {
        let body = Some(("application/x-www-form-urlencoded", http::encoded(arguments)));
        let reply = self.0.json(&Call { method: "POST", path: &format!("/{method}"), body, is_a_read: true })?;
        if reply["ok"] == true { Ok(reply) } else { Err(self.0.odd_reply()) }
    }

    /// One page of `conversations.history` or `conversations.replies`, and the cursor of the next.
    fn page(
        &self,
        method: &str,
        arguments: &[(&str, &str)],
        cursor: Option<&str>,
    ) -> Result<(Vec<Value>, Option<String>)> {
        let page = self
            .call(method, &[arguments, Vec::from_iter(cursor.map(|cursor| ("cursor", cursor))).as_slice()].concat())?;
        Ok((self.0.list(&page["messages"])?, page["response_metadata"]["next_cursor"].as_str().map(str::to_owned)))
    }

    pub fn channel(&self, channel: &str) -> Result<Value> {
        let found = self.call("conversations.info", &[("channel", &channel_or_default(channel)?)])?["channel"].take();
        let id = found["id"].as_str().ok_or_else(|| self.0.odd_reply())?;
        Ok(json!({
            "id": id,
            "name": text(&found["name"]),
            "is_private": found["is_private"] == true,
            "is_archived": found["is_archived"] == true,
            "url": format!("https://slack.com/archives/{id}"),
        }))
    }

    /// The newest first, without replies.
    pub fn messages(&self, channel: &str, most: usize) -> Result<Listed> {
        let (channel, size) = (channel_or_default(channel)?, most.min(PAGE_SIZE).to_string());
        let arguments = [("channel", channel.as_str()), ("limit", &size)];
        let listed = self.0.pages(most, |cursor| self.page("conversations.history", &arguments, cursor))?;
        Ok(Listed { items: listed.items.iter().map(|found| summary(found, &channel)).collect(), ..listed })
    }

    pub fn search(&self, query: &str, most: usize) -> Result<Value> {
        let (mut total, mut number, size) = (Value::Null, 0_u64, most.min(PAGE_SIZE).to_string());
        let listed = self.0.pages(most, |_| {
            number += 1;
            let arguments = [("query", query), ("count", &size), ("page", &number.to_string())];
            let found = self.call("search.messages", &arguments)?["messages"].take();
            total = found["total"].clone();
            let pages = found["paging"]["pages"].as_u64().or(found["pagination"]["page_count"].as_u64());
            Ok((self.0.list(&found["matches"])?, (Some(number) < pages).then(|| number.to_string())))
        })?;
        let messages: Vec<Value> =
            listed.items.iter().map(|found| summary(found, &text(&found["channel"]["id"]))).collect();
        let total = total.as_u64().unwrap_or(messages.len() as u64);
        Ok(json!({"total": total, "warnings": Vec::from_iter(listed.warning), "messages": messages}))
    }

    /// Its first message, and then the replies.
    fn replies(&self, channel: &str, timestamp: &str) -> Result<Vec<Value>> {
        let arguments = [("channel", channel), ("ts", timestamp), ("limit", "200")];
        let mut messages = self.0.all("replies", |cursor| self.page("conversations.replies", &arguments, cursor))?;
        // Each page may start with the first message again.
        let mut seen = std::collections::HashSet::new();
        messages.retain(|message| seen.insert(text(&message["ts"])));
        Ok(messages)
    }

    pub fn thread(&self, channel: &str, timestamp: &str) -> Result<Value> {
        let channel = channel_or_default(channel)?;
        let messages: Vec<Value> =
            self.replies(&channel, timestamp)?.iter().map(|found| summary(found, &channel)).collect();
        Ok(json!({"channel": channel, "thread_ts": timestamp, "messages": messages}))
    }

    pub fn ticket(&self, thread: &Thread) -> Result<Ticket> {
        const LONGEST_TITLE: usize = 100;
        let channel = channel_or_default(&thread.channel)?;
        let comment = |found: &Value| {
            let seconds = text(&found["ts"]).split('.').next().and_then(|seconds| seconds.parse().ok());
            Comment {
                author: author(found),
                time: Timestamp(seconds.unwrap_or(0)).iso(),
                body: message::markdown(found),
            }
        };
        let mut comments =
            self.replies(&channel, &thread.timestamp)?.iter().map(comment).collect::<Vec<_>>().into_iter();
        let first = comments
            .next()
            .ok_or_else(|| self.0.error("There is no such thread. Copy the link of its first message."))?;
        let title = first.body.lines().next().unwrap_or_default().chars().filter(|c| !"*\\".contains(*c));
        Ok(Ticket {
            key: format!("slack:{channel}/{}", thread.timestamp),
            title: title.take(LONGEST_TITLE).collect(),
            url: link(&channel, &thread.timestamp),
            facts: vec![("Author", first.author), ("Written", first.time)],
            body: first.body,
            comments: comments.collect(),
            parts: Vec::new(),
        })
    }
}

fn channel_or_default(channel: &str) -> Result<String> {
    let given = Some(channel.trim().to_owned()).filter(|channel| !channel.is_empty());
    given
        .or_else(|| variable("SLACK_DEFAULT_CHANNEL"))
        .ok_or_else(|| Error::usage("Give a channel's id, or set SLACK_DEFAULT_CHANNEL."))
}

fn author(message: &Value) -> String {
    ["user", "username", "bot_id"].into_iter().find_map(|key| message[key].as_str()).unwrap_or_default().to_owned()
}

fn link(channel: &str, timestamp: &str) -> String {
    format!("https://slack.com/archives/{channel}/p{}", timestamp.replace('.', ""))
}

fn summary(found: &Value, channel: &str) -> Value {
    let timestamp = text(&found["ts"]);
    json!({
        "ts": timestamp,
        "text": message::markdown(found),
        "user": author(found),
        "channel": channel,
        "thread_ts": text(&found["thread_ts"]),
        "url": found["permalink"].as_str().map_or_else(|| link(channel, &timestamp), str::to_owned),
    })
}
