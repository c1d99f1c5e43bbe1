//! An issue, a pull request or a thread as Markdown, and the keys and addresses that name one.

use std::fmt::Write;

use ureq::http::Uri;

use super::markup::as_line;
use crate::error::{Error, Result};

#[derive(Debug, Default)]
pub struct Ticket {
    /// What its service calls it, such as `ENG-123`.
    pub key: String,
    pub title: String,
    pub url: String,
    /// Its state, its labels and the like. Empty ones are left out.
    pub facts: Vec<(&'static str, String)>,
    pub body: String,
    /// Further parts, each under its heading.
    pub parts: Vec<(String, String)>,
    /// Oldest first.
    pub comments: Vec<Comment>,
}

#[derive(Debug, Default)]
pub struct Comment {
    pub author: String,
    pub time: String,
    pub body: String,
}

impl Ticket {
    /// All of it.
    pub fn markdown(&self) -> String {
        let mut text = self.under_its_title();
        for (heading, part) in self.parts.iter().filter(|(_, part)| !part.trim().is_empty()) {
            let _ = write!(text, "\n## {}\n\n{}\n", as_line(heading), closed(part));
        }
        text += "\n## Metadata\n\n";
        let facts = [("Key", &self.key), ("Address", &self.url)].into_iter();
        for (name, value) in facts.chain(self.facts.iter().map(|(name, value)| (*name, value))) {
            if !value.is_empty() {
                let _ = writeln!(text, "- {name}: {}", as_line(value));
            }
        }
        for Comment { author, time, body } in &self.comments {
            let _ = write!(text, "\n## Comment by {}, {}\n\n{}\n", as_line(author), as_line(time), closed(body));
        }
        text
    }

    /// Its own text. What others said of a plan is no part of it, and a whole file that was pasted needs no title.
    pub fn as_a_plan(&self) -> String {
        let is_a_whole_file = ["---", "# ", "{"].iter().any(|start| self.body.trim_start().starts_with(start));
        if is_a_whole_file { closed(self.body.trim_start()) + "\n" } else { self.under_its_title() }
    }

    fn under_its_title(&self) -> String {
        format!("# {}\n\n{}\n", as_line(&self.title), closed(&self.body))
    }

    /// The name of a file that would hold it.
    pub fn file_name(&self) -> String {
        self.key.replace(|c: char| !c.is_ascii_alphanumeric(), "-") + ".md"
    }
}

/// `markdown` with a code fence that it leaves open closed, so that it does not swallow what follows.
fn closed(markdown: &str) -> String {
    let mut open: Option<&str> = None;
    for line in markdown.lines().map(str::trim) {
        let Some(mark) = line.chars().next().filter(|mark| ['`', '~'].contains(mark)) else { continue };
        let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
        match open {
            None if fence.len() >= 3 && !rest.contains('`') => open = Some(fence),
            Some(opening) if fence.starts_with(opening) && rest.is_empty() => open = None,
            _ => {}
        }
    }
    let text = markdown.replace("\r\n", "\n");
    format!("{}{}", text.trim_end(), open.map(|fence| format!("\n{fence}")).unwrap_or_default())
}

/// `ENG-123`, in any letter case.
pub fn is_issue_key(text: &str) -> bool {
    text.split_once('-').is_some_and(|(project, number)| {
        project.starts_with(|c: char| c.is_ascii_alphabetic())
            && project.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && is_a_number(number)
    })
}

pub(super) fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// An address that the user gave. It is only taken apart: the call goes to the service's configured address.
#[derive(Debug, Clone)]
pub struct Address {
    pub host: String,
    pub segments: Vec<String>,
    query: String,
    pub fragment: String,
}

impl Address {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (before, fragment) = text.split_once('#').unwrap_or((text, ""));
        let uri: Uri = before.parse().ok()?;
        uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
        Some(Self {
            host: uri.host()?.trim_start_matches("www.").to_ascii_lowercase(),
            segments: uri.path().split('/').filter(|segment| !segment.is_empty()).map(str::to_owned).collect(),
            query: uri.query().unwrap_or_default().to_owned(),
            fragment: fragment.to_owned(),
        })
    }

    pub(super) fn parameter(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    /// The host, and on Linear's the workspace too.
    fn site(&self) -> String {
        match self.segments.first() {
            Some(workspace) if self.host == "linear.app" => format!("{}/{}", self.host, workspace.to_lowercase()),
            _ => self.host.clone(),
        }
    }

    /// An error if what was found under its key belongs to another site, and so is another issue.
    pub fn check_is_site_of(&self, found: &str) -> Result<()> {
        match Self::parse(found).map(|found| found.site()) {
            Some(site) if site != self.site() => Err(Error::Usage(format!(
                "That address is at {}, and the service that is set up is {site}. Set its variables for that site.",
                self.site()
            ))),
            _ => Ok(()),
        }
    }
}
