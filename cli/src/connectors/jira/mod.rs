//! Jira Cloud, through version 3 of its REST API.

mod adf;

use base64::Engine;
use planproof::opinion::providers::{Response, said};
use serde_json::{Value, json};

use super::client::{Call, Client, Trouble, required};
use super::json::{each, joined, text};
use super::markup::as_line;
use super::ticket::{Address, Comment, Ticket, is_issue_key};
use crate::environment::variable;
use crate::error::{Error, Result};
use crate::http;

const FIELDS: [&str; 8] =
    ["summary", "description", "issuetype", "status", "priority", "project", "assignee", "reporter"];
const PAGE_SIZE: usize = 100;

#[derive(Debug)]
pub struct Jira(Client);

/// The key in `…/browse/KEY`, or in the address of a board with an issue open.
pub(super) fn key_in(address: &Address) -> Option<String> {
    let browsed = address.segments.iter().skip_while(|segment| *segment != "browse").nth(1).cloned();
    browsed.or(address.parameter("selectedIssue")).filter(|key| is_issue_key(key)).map(|key| key.to_uppercase())
}

fn judge(response: &Response, body: &Value) -> Option<Trouble> {
    // With a token that has expired, Jira answers as it would to a stranger: with an empty list, or a 404.
    let login = response.headers.get("x-seraph-loginreason").map_or("", String::as_str);
    if response.status == 401 || login.contains("FAILED") || login.contains("DENIED") {
        let advice = "The token was not accepted, and may have expired. Check JIRA_EMAIL, and renew JIRA_API_TOKEN.";
        return Some(Trouble::Refused(advice.to_owned()));
    }
    let by_field = body["errors"].as_object().into_iter().flatten().map(|(_, message)| message);
    let messages: Vec<&str> = each(&body["errorMessages"]).chain(by_field).filter_map(Value::as_str).collect();
    let words = said(Some(&messages.join(" ")));
    match response.status {
        429 | 500.. => None,
        _ if body.is_null() => None,
        403 => Some(Trouble::Refused(format!("The token may not read this. It needs read:jira-work.{words}"))),
        404 => Some(Trouble::Refused(format!("There is no such issue, or JIRA_EMAIL's account cannot see it.{words}"))),
        _ if messages.is_empty() => None,
        _ => Some(Trouble::Refused(format!("It turned the request down. Correct the key or the query.{words}"))),
    }
}

impl Jira {
    pub fn is_configured() -> bool {
        variable("JIRA_URL").is_some() && variable("JIRA_API_TOKEN").is_some()
    }

    pub fn connect() -> Result<Self> {
        let [base, email, token] = ["JIRA_URL", "JIRA_EMAIL", "JIRA_API_TOKEN"].map(|name| required(name, "Jira"));
        let (base, email, token) = (base?, email?, token?);
        let basic = base64::engine::general_purpose::STANDARD.encode(format!("{email}:{token}"));
        Client::new("Jira", ("JIRA_URL", &base), [format!("Basic {basic}"), token], judge).map(Self)
    }

    /// Where people open issues. A token with scopes is used at a gateway, which is not that place.
    fn site(&self) -> Result<String> {
        if !self.0.base().contains("/ex/jira/") {
            return Ok(self.0.base().to_owned());
        }
        Ok(text(&self.0.json(&Call::get("/rest/api/3/serverInfo"))?["baseUrl"]))
    }

    fn get(&self, key: &str, query: &[(&str, &str)]) -> Result<Value> {
        if !is_issue_key(key) {
            return Err(Error::usage("A Jira issue's key looks like PROJ-123."));
        }
        let issue = self.0.json(&Call::get(&format!("/rest/api/3/issue/{key}?{}", http::encoded(query))))?;
        if issue["key"].is_string() { Ok(issue) } else { Err(self.0.odd_reply()) }
    }

    pub fn issue(&self, key: &str) -> Result<Value> {
        Ok(summary(&self.get(key.trim(), &[("fields", &FIELDS.join(","))])?, &self.site()?))
    }

    pub fn search(&self, jql: &str, most: usize) -> Result<Value> {
        let mut warnings = Vec::new();
        let listed = self.0.pages(most, |token| {
            let mut request = json!({"jql": jql, "maxResults": most.min(PAGE_SIZE), "fields": FIELDS});
            if let Some(token) = token {
                request["nextPageToken"] = token.into();
            }
            let page = self.0.json(&Call::query("/rest/api/3/search/jql", &request))?;
            if !page["issues"].is_array() && !page["isLast"].is_boolean() {
                return Err(self.0.odd_reply());
            }
            warnings.extend(each(&page["warnings"]).map(|warning| text(warning.get("message").unwrap_or(warning))));
            Ok((each(&page["issues"]).cloned().collect(), page["nextPageToken"].as_str().map(str::to_owned)))
        })?;
        let total = match listed.warning {
            None => listed.items.len().into(),
            Some(_) => {
                self.0.json(&Call::query("/rest/api/3/search/approximate-count", &json!({"jql": jql})))?["count"].take()
            }
        };
        let site = self.site()?;
        let issues: Vec<Value> = listed.items.iter().map(|issue| summary(issue, &site)).collect();
        warnings.extend(listed.warning);
        Ok(json!({"total": total, "warnings": warnings, "issues": issues}))
    }

    pub fn ticket(&self, key: &str) -> Result<Ticket> {
        let issue = self.get(key, &[("fields", "*all"), ("expand", "names")])?;
        let (fields, about) = (&issue["fields"], summary(&issue, &self.site()?));
        let names = [
            ("Type", "issue_type"),
            ("Status", "status"),
            ("Priority", "priority"),
            ("Assignee", "assignee"),
            ("Reporter", "reporter"),
        ];
        let mut facts = names.map(|(name, key)| (name, text(&about[key]))).to_vec();
        facts.extend([("Labels", joined(&fields["labels"], "name")), ("Parent", text(&fields["parent"]["key"]))]);
        facts.extend([
            ("Attachments", joined(&fields["attachment"], "filename")),
            ("Subtasks", related(&fields["subtasks"])),
        ]);
        facts.push(("Links", related(&fields["issuelinks"])));
        Ok(Ticket {
            key: text(&issue["key"]),
            title: text(&fields["summary"]),
            url: text(&about["url"]),
            body: text(&about["description"]),
            parts: further_texts(&issue),
            comments: self.comments(key)?,
            facts,
        })
    }

    fn comments(&self, key: &str) -> Result<Vec<Comment>> {
        let mut read = 0;
        let comments = self.0.all("comments", |start| {
            let query =
                [("startAt", start.unwrap_or("0")), ("maxResults", &PAGE_SIZE.to_string()), ("orderBy", "created")];
            let page =
                self.0.json(&Call::get(&format!("/rest/api/3/issue/{key}/comment?{}", http::encoded(&query))))?;
            let comments = self.0.list(&page["comments"])?;
            read += comments.len() as u64;
            let has_more = !comments.is_empty() && page["total"].as_u64().is_some_and(|total| read < total);
            Ok((comments, has_more.then(|| read.to_string())))
        })?;
        let comment = |comment: &Value| Comment {
            author: text(&comment["author"]["displayName"]),
            time: text(&comment["created"]),
            body: adf::markdown(&comment["body"]),
        };
        Ok(comments.iter().map(comment).collect())
    }
}

fn summary(issue: &Value, site: &str) -> Value {
    let (key, fields) = (text(&issue["key"]), &issue["fields"]);
    json!({
        "key": key,
        "summary": text(&fields["summary"]),
        "description": adf::markdown(&fields["description"]),
        "issue_type": text(&fields["issuetype"]["name"]),
        "status": text(&fields["status"]["name"]),
        "priority": text(&fields["priority"]["name"]),
        "project_key": text(&fields["project"]["key"]),
        "project_name": text(&fields["project"]["name"]),
        "assignee": text(&fields["assignee"]["displayName"]),
        "reporter": text(&fields["reporter"]["displayName"]),
        "url": format!("{site}/browse/{key}"),
    })
}

/// Many teams keep acceptance criteria in a field of their own.
fn further_texts(issue: &Value) -> Vec<(String, String)> {
    let mut parts = Vec::new();
    for (id, value) in issue["fields"].as_object().into_iter().flatten().filter(|(id, _)| *id != "description") {
        let name = issue["names"][id].as_str().unwrap_or(id).to_owned();
        // Jira keeps its own ranks and states in such fields too, and those have no spaces.
        let is_prose = id.starts_with("customfield")
            && value.as_str().is_some_and(|words| words.contains(' ') && !words.starts_with('{'));
        if value["type"] == "doc" {
            parts.push((name, adf::markdown(value)));
        } else if is_prose {
            parts.push((name, as_line(&text(value))));
        }
    }
    parts
}

/// Subtasks, or the issues at the other end of links.
fn related(list: &Value) -> String {
    let line = |item: &Value| {
        let issue = item.get("outwardIssue").or(item.get("inwardIssue")).unwrap_or(item);
        format!("{} ({})", text(&issue["key"]), text(&issue["fields"]["summary"]))
    };
    each(list).map(line).collect::<Vec<_>>().join(", ")
}
