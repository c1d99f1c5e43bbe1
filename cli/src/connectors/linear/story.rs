//! Reads an issue with its children and its comments.

use serde_json::{Value, json};

use super::{Linear, Team};
use crate::connectors::json::{each, joined, text};
use crate::connectors::ticket::{Comment, Ticket};
use crate::error::Result;

const FIELDS: &str = "id identifier title description url archivedAt team { id key name } state { name type } \
    labels(first: 50) { nodes { name } }";
const PAGE: &str = "pageInfo { hasNextPage endCursor }";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    NotStarted,
    Started,
    Done,
    Canceled,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Issue {
    /// A UUID.
    pub id: String,
    pub key: String,
    pub title: String,
    pub description: String,
    pub url: String,
    /// What its team calls its state.
    pub state: String,
    pub progress: Progress,
    pub(super) team_id: String,
    labels: Vec<String>,
}

impl Issue {
    fn of(found: &Value) -> Self {
        let progress = match found["state"]["type"].as_str() {
            Some("completed") => Progress::Done,
            Some("canceled" | "duplicate") => Progress::Canceled,
            // One that is archived or in the bin, and was never finished, has been given up.
            _ if !found["archivedAt"].is_null() => Progress::Canceled,
            Some("triage" | "backlog" | "unstarted") => Progress::NotStarted,
            // Any state that is not known counts as work in progress, which is left alone.
            _ => Progress::Started,
        };
        Self {
            id: text(&found["id"]),
            key: text(&found["identifier"]),
            title: text(&found["title"]),
            description: text(&found["description"]),
            url: text(&found["url"]),
            state: text(&found["state"]["name"]),
            labels: each(&found["labels"]["nodes"]).map(|label| text(&label["name"])).collect(),
            team_id: text(&found["team"]["id"]),
            progress,
        }
    }

    pub fn has_label(&self, name: &str) -> bool {
        self.labels.iter().any(|label| label.eq_ignore_ascii_case(name))
    }
}

#[derive(Debug)]
pub struct Story {
    pub issue: Issue,
    pub team: Team,
    /// Archived ones too, by their keys.
    pub children: Vec<Issue>,
    /// Oldest first.
    comments: Vec<Comment>,
    facts: Vec<(&'static str, String)>,
}

impl Story {
    /// The texts of its comments, the newest first.
    pub fn newest_comments(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().rev().map(|comment| comment.body.as_str())
    }

    pub fn ticket(self) -> Ticket {
        let Issue { key, title, description, url, state, labels, .. } = self.issue;
        let children: Vec<String> =
            self.children.iter().map(|child| format!("{} ({}; {})", child.key, child.title, child.state)).collect();
        let mut facts = vec![("State", state), ("Labels", labels.join(", ")), ("Sub-issues", children.join(", "))];
        facts.extend(self.facts);
        Ticket { key, title, url, facts, body: description, parts: Vec::new(), comments: self.comments }
    }
}

impl Linear {
    /// `id` is a key or a UUID.
    pub fn story(&self, id: &str) -> Result<Story> {
        let about = "priorityLabel assignee { name } project { name } parent { identifier } \
            attachments(first: 50) { nodes { url } }";
        let found =
            self.run(&format!("query($id: String!) {{ issue(id: $id) {{ {FIELDS} {about} }} }}"), &json!({"id": id}))?;
        let issue = Issue::of(&found);
        if issue.id.is_empty() {
            return Err(self.0.odd_reply());
        }
        let list = |name: &str, arguments: &str, fields: &str| {
            let connection = format!("{name}(first: 50, after: $after{arguments}) {{ {PAGE} nodes {{ {fields} }} }}");
            let document = format!("query($id: String!, $after: String) {{ issue(id: $id) {{ {connection} }} }}");
            self.all(name, &document, json!({"id": issue.id}), &format!("/{name}"))
        };
        let mut children: Vec<Issue> =
            list("children", ", includeArchived: true", FIELDS)?.iter().map(Issue::of).collect();
        children.sort_by(|one, other| (one.key.len(), &one.key).cmp(&(other.key.len(), &other.key)));
        let comment = |found: &Value| Comment {
            author: found["user"]["name"].as_str().unwrap_or("a bot").to_owned(),
            time: text(&found["createdAt"]),
            body: text(&found["body"]),
        };
        let mut comments: Vec<Comment> =
            list("comments", "", "body createdAt user { name }")?.iter().map(comment).collect();
        comments.sort_by(|one, other| one.time.cmp(&other.time));
        let facts = vec![
            ("Priority", text(&found["priorityLabel"])),
            ("Assignee", text(&found["assignee"]["name"])),
            ("Project", text(&found["project"]["name"])),
            ("Parent", text(&found["parent"]["identifier"])),
            ("Attachments", joined(&found["attachments"]["nodes"], "url")),
        ];
        Ok(Story { team: Team::of(&found["team"]), issue, children, comments, facts })
    }

    /// The issue with this UUID, and the UUID of its parent. Asking for it by `issue` would be an error if it is none.
    pub fn find_issue(&self, id: &str) -> Result<Option<(Issue, String)>> {
        let issues = "issues(first: 1, includeArchived: true, filter: { id: { eq: $id } })";
        let document = format!("query($id: ID!) {{ {issues} {{ nodes {{ {FIELDS} parent {{ id }} }} }} }}");
        let found = self.0.list(&self.run(&document, &json!({"id": id}))?["nodes"])?;
        Ok(found.first().map(|found| (Issue::of(found), text(&found["parent"]["id"]))))
    }
}
