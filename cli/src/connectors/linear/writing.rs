//! All that is written to Linear. Nothing is deleted.
//!
//! Whatever is created gets an id that follows from what it is for. So a second try, after a timeout or a kill, finds
//! the first, and Linear itself refuses a twin.

use planproof::{Stamp, Timestamp};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Issue, Linear, Progress};
use crate::connectors::json::{each, text};
use crate::error::Result;

#[derive(Debug, Clone)]
pub struct Team {
    pub id: String,
    pub key: String,
    pub name: String,
}

impl Team {
    pub(super) fn of(found: &Value) -> Self {
        Self { id: text(&found["id"]), key: text(&found["key"]), name: text(&found["name"]) }
    }

    pub fn is_called(&self, word: &str) -> bool {
        [&self.id, &self.key, &self.name].iter().any(|own| own.eq_ignore_ascii_case(word))
    }
}

#[derive(Debug)]
pub struct NewTask<'t> {
    pub team: &'t Team,
    pub parent: &'t Issue,
    /// The parent's children when the task was planned.
    pub siblings: &'t [Issue],
    pub label: &'t str,
    pub title: &'t str,
    pub description: &'t str,
}

fn id_for(parts: &[&str]) -> String {
    let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0])).finalize();
    Stamp(std::array::from_fn(|index| hash[index]), Timestamp(0)).uuid()
}

impl Linear {
    pub fn teams(&self) -> Result<Vec<Team>> {
        let document = "query($after: String) { teams(first: 50, after: $after) \
            { pageInfo { hasNextPage endCursor } nodes { id key name } } }";
        Ok(self.all("teams", document, json!({}), "")?.iter().map(Team::of).collect())
    }

    fn mutate(&self, document: &str, variables: &Value) -> Result<Value> {
        let payload = self.run(document, variables)?;
        if payload["success"] == true {
            Ok(payload)
        } else {
            Err(self.0.error("It did not make the change. Run this again."))
        }
    }

    /// Creates it in the backlog.
    pub fn create(&self, task: &NewTask<'_>) -> Result<Issue> {
        const MOST_IDS: usize = 100;
        for number in 0..MOST_IDS {
            let id = id_for(&[&task.parent.id, task.label, &number.to_string()]);
            if task.siblings.iter().any(|sibling| sibling.id == id) {
                continue;
            }
            match self.find_issue(&id)? {
                None => return self.create_with_id(task, &id),
                // Another run has just made it.
                Some((issue, parent)) if parent == task.parent.id => return Ok(issue),
                Some(_) => {}
            }
        }
        Err(self.0.error(&format!("{} has had {MOST_IDS} test tasks already.", task.parent.key)))
    }

    fn create_with_id(&self, task: &NewTask<'_>, id: &str) -> Result<Issue> {
        let input = json!({
            "id": id,
            "teamId": task.team.id,
            "parentId": task.parent.id,
            "title": task.title,
            "description": task.description,
            "labelIds": [self.label(task.team, task.label)?],
            "stateId": self.state(&task.team.id, &["backlog", "unstarted"])?,
        });
        let document = "mutation($input: IssueCreateInput!) { issueCreate(input: $input) { success } }";
        let written = self.mutate(document, &json!({"input": input}));
        // It may be there although no answer came.
        match (self.find_issue(id), written) {
            (Ok(Some((issue, _))), _) => Ok(issue),
            (_, Err(error)) | (Err(error), _) => Err(error),
            (Ok(None), Ok(_)) => Err(self.0.error("The new task does not show yet. Run this again to finish.")),
        }
    }

    /// The id of the team's label or the workspace's, which is made if there is none.
    fn label(&self, team: &Team, name: &str) -> Result<String> {
        let document = "query($name: String!, $after: String) { \
            issueLabels(first: 50, after: $after, filter: { name: { eqIgnoreCase: $name } }) \
            { pageInfo { hasNextPage endCursor } nodes { id isGroup team { id } } } }";
        let can_be_applied =
            |label: &&Value| label["isGroup"] != true && (label["team"].is_null() || label["team"]["id"] == team.id);
        if let Some(label) = self.all("labels", document, json!({"name": name}), "")?.iter().find(can_be_applied) {
            return Ok(text(&label["id"]));
        }
        let document = "mutation($input: IssueLabelCreateInput!) \
            { issueLabelCreate(input: $input) { success issueLabel { id } } }";
        Ok(text(&self.mutate(document, &json!({"input": {"name": name, "teamId": team.id}}))?["issueLabel"]["id"]))
    }

    /// The id of a team's first state of the first of `kinds` that it has.
    fn state(&self, team_id: &str, kinds: &[&str]) -> Result<String> {
        let document = "query($id: String!) { team(id: $id) { states(first: 250) { nodes { id type position } } } }";
        let team = self.run(document, &json!({"id": team_id}))?;
        let position = |state: &Value| state["position"].as_f64().unwrap_or(0.0);
        let first_of = |kind: &&str| {
            let states = each(&team["states"]["nodes"]).filter(|state| state["type"] == *kind);
            states.min_by(|one, other| position(one).total_cmp(&position(other)))
        };
        let state = kinds.iter().find_map(first_of);
        state
            .map(|state| text(&state["id"]))
            .ok_or_else(|| self.0.error(&format!("Add a {} state to the team.", kinds[0])))
    }

    pub fn rewrite(&self, issue: &Issue, description: &str, comment: &str) -> Result<()> {
        self.change(issue, &json!({"description": description}), comment)
    }

    pub fn cancel(&self, issue: &Issue, comment: &str) -> Result<()> {
        self.change(issue, &json!({"stateId": self.state(&issue.team_id, &["canceled"])?}), comment)
    }

    /// The comment goes first. If the run stops between the two, the next one still sees that there is work to do.
    fn change(&self, issue: &Issue, input: &Value, comment: &str) -> Result<()> {
        let is_as_previewed =
            |(now, _): (Issue, String)| now.progress == Progress::NotStarted && now.description == issue.description;
        if !self.find_issue(&issue.id)?.is_some_and(is_as_previewed) {
            return Err(self
                .0
                .error(&format!("{} has changed since the preview, and is left alone. Run this again.", issue.key)));
        }
        let id = id_for(&[&issue.id, comment]);
        let document = "query($id: ID!) { comments(first: 1, includeArchived: true, filter: { id: { eq: $id } }) \
            { nodes { id } } }";
        if self.0.list(&self.run(document, &json!({"id": id}))?["nodes"])?.is_empty() {
            let document = "mutation($input: CommentCreateInput!) { commentCreate(input: $input) { success } }";
            self.mutate(document, &json!({"input": {"id": id, "issueId": issue.id, "body": comment}}))?;
        }
        let document =
            "mutation($id: String!, $input: IssueUpdateInput!) { issueUpdate(id: $id, input: $input) { success } }";
        self.mutate(document, &json!({"id": issue.id, "input": input})).map(drop)
    }
}
