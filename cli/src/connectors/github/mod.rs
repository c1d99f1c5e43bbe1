//! GitHub, through its REST API.

mod changes;
mod writing;

use std::time::Duration;

use planproof::opinion::providers::{Response, said};
use serde_json::{Value, json};

pub use self::writing::NewIssue;
use super::client::{Call, Client, Listed, Trouble, required, retry_after, wait_until};
use super::json::{each, joined, text};
use super::ticket::{Address, Comment, Ticket};
use crate::environment::variable;
use crate::error::{Error, Result};
use crate::http;

const PAGE_SIZE: usize = 100;

#[derive(Debug)]
pub struct GitHub(Client);

/// `owner/name`, checked so that it can stand in an address.
#[derive(Debug, Clone)]
pub struct Repository(String);

impl Repository {
    /// An empty `owner` stands for `GITHUB_OWNER`.
    pub fn new(owner: &str, name: &str) -> Result<Self> {
        let owner =
            Some(owner.trim().to_owned()).filter(|owner| !owner.is_empty()).or_else(|| variable("GITHUB_OWNER"));
        let owner = owner.ok_or_else(|| Error::usage("Give the repository's owner too, or set GITHUB_OWNER."))?;
        let is_a_name = |part: &str| {
            part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)) && !part.trim_matches('.').is_empty()
        };
        if !is_a_name(&owner) || !is_a_name(name.trim()) {
            return Err(Error::usage("A repository and its owner are named with letters, digits, -, _ and dots."));
        }
        Ok(Self(format!("{owner}/{}", name.trim())))
    }

    pub fn named(text: &str) -> Result<Self> {
        let (owner, name) = text.split_once('/').unwrap_or(("", text));
        Self::new(owner, name)
    }
}

impl std::fmt::Display for Repository {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

/// An issue or a pull request.
#[derive(Debug, Clone)]
pub struct Item {
    repository: Repository,
    number: u64,
    /// The address that named it, if one did.
    address: Option<Address>,
}

impl Item {
    pub(super) fn at(address: &Address) -> Option<Self> {
        let [owner, name, kind, number, ..] = &address.segments[..] else { return None };
        let number = number.parse().ok().filter(|_| ["issues", "pull"].contains(&kind.as_str()))?;
        Some(Self { repository: Repository::new(owner, name).ok()?, number, address: Some(address.clone()) })
    }

    /// `owner/repository#12`
    pub(super) fn named(text: &str) -> Option<Self> {
        let (repository, number) = text.split_once('#')?;
        Some(Self { repository: Repository::named(repository).ok()?, number: number.parse().ok()?, address: None })
    }

    /// For a command line.
    pub fn parse(text: &str) -> std::result::Result<Self, String> {
        let item = Address::parse(text).as_ref().and_then(Self::at).or_else(|| Self::named(text));
        item.ok_or("give its address, or owner/repository#12".to_owned())
    }

    fn path(&self, kind: &str) -> String {
        format!("/repos/{}/{kind}/{}", self.repository, self.number)
    }
}

impl std::fmt::Display for Item {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}#{}", self.repository, self.number)
    }
}

fn judge(response: &Response, body: &Value) -> Option<Trouble> {
    const AFTER_A_SECONDARY_LIMIT: Duration = Duration::from_secs(60);
    let header = |name: &str| response.headers.get(name).map(String::as_str);
    let details = each(&body["errors"]).filter_map(|error| error["message"].as_str());
    let message = body["message"].as_str().into_iter().chain(details).collect::<Vec<_>>().join(": ");
    let words = said(Some(&message));
    Some(match response.status {
        403 | 429 if header("retry-after").is_some() => Trouble::RateLimit(retry_after(response)),
        403 | 429 if header("x-ratelimit-remaining") == Some("0") => {
            Trouble::RateLimit(wait_until(response, "x-ratelimit-reset"))
        }
        403 | 429 if message.contains("secondary rate limit") => Trouble::RateLimit(Some(AFTER_A_SECONDARY_LIMIT)),
        _ if body.is_null() => return None,
        401 => Trouble::Refused(format!("The token was not accepted. Renew GITHUB_TOKEN.{words}")),
        403 => {
            let needed = header("x-accepted-github-permissions").unwrap_or("more permissions");
            Trouble::Forbidden(format!(
                "The token may not do this. It needs {needed}, which a fork's workflow lacks.{words}"
            ))
        }
        404 | 410 => Trouble::Refused(format!("It is not there, or it is private and the token cannot see it.{words}")),
        422 => Trouble::Refused(format!("It turned the request down. Correct what it names.{words}")),
        _ => return None,
    })
}

impl GitHub {
    pub fn is_configured() -> bool {
        variable("GITHUB_TOKEN").is_some()
    }

    pub fn connect() -> Result<Self> {
        let token = required("GITHUB_TOKEN", "GitHub")?;
        // The second is what a workflow is given.
        let base = variable("GITHUB_URL").or_else(|| variable("GITHUB_API_URL"));
        let base = base.filter(|base| base.trim_end_matches('/') != "https://github.com");
        let base = base.unwrap_or("https://api.github.com".to_owned());
        Client::new("GitHub", ("GITHUB_URL", &base), [format!("Bearer {token}"), token], judge).map(Self)
    }

    /// One page of a list, and the number of the next. The `Link` header only says whether there is one.
    fn page(&self, path: &str, query: &[(&str, &str)], number: Option<&str>) -> Result<(Value, Option<String>)> {
        let number: usize = number.and_then(|number| number.parse().ok()).unwrap_or(1);
        let paging = [("per_page", &*PAGE_SIZE.to_string()), ("page", &*number.to_string())];
        let path = format!("{path}?{}", http::encoded(&[query, &paging].concat()));
        let (response, page) = self.0.send(&Call::get(&path)).map_err(|trouble| self.0.explain(trouble))?;
        let has_more = response.headers.get("link").is_some_and(|links| links.contains("rel=\"next\""));
        Ok((page, has_more.then(|| (number + 1).to_string())))
    }

    fn all(&self, what: &str, path: &str) -> Result<Vec<Value>> {
        self.0.all(what, |number| self.page(path, &[], number).and_then(|(page, next)| Ok((self.0.list(&page)?, next))))
    }

    /// `kind` is `issues` or `pulls`. A pull request is among both.
    fn get(&self, item: &Item, kind: &str) -> Result<Value> {
        let found = self.0.json(&Call::get(&item.path(kind)))?;
        if !found["number"].is_u64() {
            return Err(self.0.odd_reply());
        }
        if let Some(address) = &item.address {
            address.check_is_site_of(&text(&found["html_url"]))?;
        }
        Ok(found)
    }

    pub fn repository(&self, repository: &Repository) -> Result<Value> {
        let found = self.0.json(&Call::get(&format!("/repos/{repository}")))?;
        Ok(json!({
            "full_name": found["full_name"].as_str().ok_or_else(|| self.0.odd_reply())?,
            "name": text(&found["name"]),
            "owner": text(&found["owner"]["login"]),
            "description": text(&found["description"]),
            "url": text(&found["html_url"]),
            "default_branch": text(&found["default_branch"]),
        }))
    }

    pub fn issue(&self, repository: Repository, number: u64) -> Result<Value> {
        Ok(summary(&self.get(&Item { repository, number, address: None }, "issues")?))
    }

    pub fn pull_request(&self, repository: Repository, number: u64) -> Result<Value> {
        let found = self.get(&Item { repository, number, address: None }, "pulls")?;
        let mut about = summary(&found);
        (about["head_branch"], about["base_branch"]) =
            (text(&found["head"]["ref"]).into(), text(&found["base"]["ref"]).into());
        Ok(about)
    }

    pub fn search(&self, query: &str, most: usize) -> Result<Listed> {
        let mut is_incomplete = false;
        let listed = self.0.pages(most, |number| {
            let (page, next) = self.page("/search/issues", &[("q", query)], number)?;
            is_incomplete |= page["incomplete_results"] == true;
            Ok((self.0.list(&page["items"])?, next))
        })?;
        let gave_up = is_incomplete.then(|| "GitHub ran out of time, so matches may be missing.".to_owned());
        Ok(Listed { items: listed.items.iter().map(summary).collect(), warning: listed.warning.or(gave_up) })
    }

    /// An address that ends in `#issuecomment-12` gives that comment alone.
    pub fn ticket(&self, item: &Item) -> Result<Ticket> {
        let found = self.get(item, "issues")?;
        let mut comments = self.all("comments", &format!("{}/comments", item.path("issues")))?;
        let mut body = text(&found["body"]);
        if let Some(id) = item.address.as_ref().and_then(|address| address.fragment.strip_prefix("issuecomment-")) {
            let named = comments.iter().find(|comment| comment["id"].as_u64() == id.parse().ok());
            body = text(&named.ok_or_else(|| self.0.error(&format!("{item} has no such comment.")))?["body"]);
            comments.clear();
        } else if found["pull_request"].is_object() {
            comments.extend(self.all("reviews", &format!("{}/reviews", item.path("pulls")))?);
            comments.extend(self.all("review comments", &format!("{}/comments", item.path("pulls")))?);
        }
        let mut comments: Vec<Comment> =
            comments.iter().map(comment).filter(|comment| !comment.body.is_empty()).collect();
        comments.sort_by(|one, other| one.time.cmp(&other.time));
        Ok(Ticket {
            key: item.to_string(),
            title: text(&found["title"]),
            url: text(&found["html_url"]),
            facts: vec![
                ("State", text(&found["state"])),
                ("Author", text(&found["user"]["login"])),
                ("Assignees", joined(&found["assignees"], "login")),
                ("Labels", joined(&found["labels"], "name")),
                ("Milestone", text(&found["milestone"]["title"])),
            ],
            parts: Vec::new(),
            body,
            comments,
        })
    }
}

fn comment(found: &Value) -> Comment {
    let place = found["path"].as_str().map(|path| format!(" on {path}")).unwrap_or_default();
    let time = text(found.get("created_at").unwrap_or(&found["submitted_at"]));
    Comment { author: text(&found["user"]["login"]) + &place, time, body: text(&found["body"]) }
}

fn summary(found: &Value) -> Value {
    let url = text(&found["html_url"]);
    let repository = Address::parse(&url).and_then(|address| Some(address.segments.get(..2)?.join("/")));
    json!({
        "number": found["number"],
        "title": text(&found["title"]),
        "state": text(&found["state"]),
        "body": text(&found["body"]),
        "url": url,
        "repository": repository.unwrap_or_default(),
        "author": text(&found["user"]["login"]),
    })
}
