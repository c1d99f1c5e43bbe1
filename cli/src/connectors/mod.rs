//! Linear, Jira, GitHub and Slack. Each has a folder that knows nothing of the others.

mod client;
pub mod github;
pub mod jira;
mod json;
pub mod linear;
mod markup;
pub mod slack;
mod ticket;

use std::path::Path;

pub use self::client::{Listed, MOST_ITEMS};
use self::github::GitHub;
use self::jira::Jira;
use self::linear::Linear;
pub use self::markup::{as_line, fenced};
use self::slack::Slack;
use self::ticket::Address;
pub use self::ticket::{Ticket, is_issue_key};
use crate::error::{Error, Result};

/// What a key or an address stands for. Only what the user names is ever read this way, and never a text's own links.
#[derive(Debug)]
pub enum Reference {
    /// `ENG-123`, which is Linear's or Jira's.
    Key(String),
    Linear(String, Option<Address>),
    Jira(String, Option<Address>),
    GitHub(github::Item),
    Slack(slack::Thread),
    UnknownAddress(String),
}

impl Reference {
    /// `None` if it is the name of a file, even of one that is not there.
    pub fn in_place_of(path: &Path) -> Option<Self> {
        let reference = Self::of(path.to_str().filter(|_| path.symlink_metadata().is_err())?)?;
        // With no tracker set up, `TASK-1` is far more likely to be a file that is missing.
        let has_a_tracker = Linear::is_configured() || Jira::is_configured();
        (has_a_tracker || !matches!(reference, Self::Key(_))).then_some(reference)
    }

    pub fn of(text: &str) -> Option<Self> {
        let text = text.trim();
        let key_after = |prefix: &str| text.strip_prefix(prefix).filter(|key| is_issue_key(key)).map(str::to_uppercase);
        if let Some(address) = Address::parse(text) {
            let known = (linear::key_in(&address).map(|key| Self::Linear(key, Some(address.clone()))))
                .or_else(|| jira::key_in(&address).map(|key| Self::Jira(key, Some(address.clone()))))
                .or_else(|| github::Item::at(&address).map(Self::GitHub))
                .or_else(|| slack::Thread::at(&address).map(Self::Slack));
            return Some(known.unwrap_or(Self::UnknownAddress(address.host)));
        }
        (key_after("linear:").map(|key| Self::Linear(key, None)))
            .or_else(|| key_after("jira:").map(|key| Self::Jira(key, None)))
            .or_else(|| key_after("").map(Self::Key))
            .or_else(|| slack::Thread::named(text).map(Self::Slack))
            .or_else(|| github::Item::named(text).map(Self::GitHub))
    }

    pub fn fetch(&self) -> Result<Ticket> {
        let (ticket, address) = match self {
            Self::Key(key) => return Self::of_the_one_tracker(key)?.fetch(),
            Self::Linear(key, address) => (Linear::connect()?.story(key)?.ticket(), address),
            Self::Jira(key, address) => (Jira::connect()?.ticket(key)?, address),
            Self::GitHub(item) => return GitHub::connect()?.ticket(item),
            Self::Slack(thread) => return Slack::connect()?.ticket(thread),
            Self::UnknownAddress(host) => {
                return Err(Error::Usage(format!(
                    "That address at {host} is not one of a Linear or Jira issue, a GitHub issue or pull request, or \
                     a Slack message. Save the page, and give the file."
                )));
            }
        };
        if let Some(address) = address {
            address.check_is_site_of(&ticket.url)?;
        }
        Ok(ticket)
    }

    fn of_the_one_tracker(key: &str) -> Result<Self> {
        match (Linear::is_configured(), Jira::is_configured()) {
            (true, false) => Ok(Self::Linear(key.to_owned(), None)),
            (false, true) => Ok(Self::Jira(key.to_owned(), None)),
            (true, true) => {
                Err(Error::Usage(format!("Linear and Jira are both set up. Write linear:{key} or jira:{key}.")))
            }
            (false, false) => Err(Error::usage("Neither Linear nor Jira is set up. Set LINEAR_API_KEY, or JIRA_URL.")),
        }
    }
}

/// The ticket that `text` names.
pub fn fetch(text: &str) -> Result<Ticket> {
    let unknown = "Give an issue's address, or a key such as ENG-123, owner/repository#12 or slack:CHANNEL/TIMESTAMP.";
    Reference::of(text).ok_or_else(|| Error::usage(unknown))?.fetch()
}

/// The text of the file at `path`, or the Markdown of the ticket that it names.
pub fn read_text(path: &Path) -> Result<String> {
    match Reference::in_place_of(path) {
        Some(reference) => Ok(reference.fetch()?.markdown()),
        None => crate::files::read_text(path),
    }
}
