//! From a story in Linear to its test task there: what is to be done, and then the doing of it.

mod board;
mod operations;
mod preconditions;

use std::fmt::Write;
use std::path::Path;

use planproof::testing::TestPlan;
use planproof::{Input, Settings};
use serde_json::{Value, json};

use self::board::Board;
pub use self::board::USUAL_PLACE as USUAL_BOARD;
use self::operations::{Act, Operation};
use crate::connectors::Reference;
use crate::connectors::linear::{Issue, Linear, NewTask, Story, Team};
use crate::error::{Error, Result};

const LABEL: &str = "tests";

/// A story that is ready for its test task.
#[derive(Debug)]
pub struct Tracked {
    linear: Linear,
    story: Story,
    team: Team,
    board: Option<Board>,
    warnings: Vec<String>,
}

/// What would be written. Making one writes nothing.
#[derive(Debug)]
pub struct Proposal {
    tracked: Tracked,
    pub plan: TestPlan,
    operations: Vec<Operation>,
}

impl Tracked {
    /// `named` is a key or an address or, with a board, a number or what the board calls the story. The input is what
    /// the tests are planned from.
    pub fn load(named: &str, team: Option<&str>, board: &Path) -> Result<(Self, Input)> {
        let (linear, board) = (Linear::connect()?, Board::open(board)?);
        let (team, mut warnings) = (find_team(&linear, team, board.as_ref())?, Vec::new());
        let story = linear.story(&key_of(named, team.as_ref(), board.as_ref())?)?;
        if let Some(Reference::Linear(_, Some(address))) = Reference::of(named) {
            address.check_is_site_of(&story.issue.url)?;
        }
        if team.is_none() && board.as_ref().is_some_and(|board| !board.team_names().is_empty()) {
            warnings.push("The board names no team that Linear knows, so the story's own is used.".to_owned());
        }
        let input = preconditions::input_of(&story)?;
        Ok((Self { team: team.unwrap_or(story.team.clone()), linear, story, board, warnings }, input))
    }

    pub fn propose(mut self, input: &Input, settings: &Settings) -> Result<Proposal> {
        let plan =
            planproof::testing::plan(input, settings).map_err(|cause| preconditions::refusal(&self.story, &cause))?;
        let operations = operations::decide(&self.story, &plan, input, settings, &mut self.warnings);
        if self.board.as_ref().is_some_and(|board| !board.has_a_place_under(&self.story.issue)) {
            self.warnings
                .push("The board has neither a list item for the story nor a Backlog heading, so it stays.".to_owned());
            self.board = None;
        }
        Ok(Proposal { tracked: self, plan, operations })
    }
}

/// One that the user names has to be there. A board's may be a placeholder still.
fn find_team(linear: &Linear, named: Option<&str>, board: Option<&Board>) -> Result<Option<Team>> {
    let words = named.map_or_else(|| board.map(Board::team_names).unwrap_or_default(), |name| vec![name.to_owned()]);
    if words.is_empty() {
        return Ok(None);
    }
    let teams = linear.teams()?;
    match (words.iter().find_map(|word| teams.iter().find(|team| team.is_called(word))), named) {
        (None, Some(name)) => Err(Error::Usage(format!("Linear has no team {name:?}. Give its key, name or id."))),
        (team, _) => Ok(team.cloned()),
    }
}

fn key_of(named: &str, team: Option<&Team>, board: Option<&Board>) -> Result<String> {
    let is_a_uuid = named.len() == 36 && named.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let key = match (Reference::of(named), team) {
        _ if is_a_uuid => Some(named.to_owned()),
        (Some(Reference::Key(key) | Reference::Linear(key, _)), _) => Some(key),
        (None, Some(team)) if named.parse::<u32>().is_ok() => Some(format!("{}-{named}", team.key)),
        _ => board.and_then(|board| board.key_of(named)),
    };
    key.ok_or_else(|| Error::usage("Give the story's key in Linear, such as ENG-123, or its address."))
}

impl Proposal {
    /// The board with the tasks of `operations` that are in Linear by now, if that changes it.
    fn board_after(&self) -> Option<Board> {
        let before = self.tracked.board.as_ref()?;
        let mut board = before.clone();
        for Operation { task, act, .. } in &self.operations {
            match (task, act) {
                (Some(task), Act::Cancel { .. } | Act::NoteCanceled) => board.mark_canceled(task),
                (Some(task), Act::Leave | Act::Rewrite { .. } | Act::Create { .. }) => {
                    board.add(&self.tracked.story.issue, task);
                }
                _ => {}
            }
        }
        (board != *before).then_some(board)
    }

    pub fn has_writes(&self) -> bool {
        self.operations.iter().any(|operation| operation.act.is_a_write()) || self.board_after().is_some()
    }

    fn shown(&self) -> impl Iterator<Item = &Operation> {
        self.operations.iter().filter(|operation| operation.act != Act::NoteCanceled)
    }

    /// What will be done, line by line.
    pub fn preview(&self) -> String {
        let Tracked { story, team, board, warnings, .. } = &self.tracked;
        let creates = self.operations.iter().any(|operation| matches!(operation.act, Act::Create { .. }));
        let team = if creates { format!(" and in the team {}", team.name) } else { String::new() };
        let mut text = format!("In Linear, under {}{team}:\n", story.issue.key);
        for operation in self.shown() {
            let key =
                operation.task.as_ref().map(|task| format!("{} ({}): ", task.key, task.title)).unwrap_or_default();
            let _ = writeln!(text, "  {:<9}{key}{}", operation.kind.label(), operation.sentence);
        }
        if let Some(board) = board.as_ref().filter(|_| creates || self.board_after().is_some()) {
            let _ = writeln!(text, "{} is brought up to date.", board.path().display());
        }
        for warning in warnings {
            let _ = writeln!(text, "warning: {warning}");
        }
        text
    }

    /// Each step can be repeated, so whatever stops this, the next run finishes it.
    pub fn carry_out(&mut self) -> Result<()> {
        let Tracked { linear, story, team, .. } = &self.tracked;
        for operation in &mut self.operations {
            match (&operation.act, &operation.task) {
                (Act::Rewrite { description, comment }, Some(task)) => linear.rewrite(task, description, comment)?,
                (Act::Cancel { comment }, Some(task)) => linear.cancel(task, comment)?,
                (Act::Create { title, description }, _) => {
                    let task = NewTask {
                        team,
                        parent: &story.issue,
                        siblings: &story.children,
                        label: LABEL,
                        title,
                        description,
                    };
                    operation.task = Some(linear.create(&task)?);
                }
                _ => {}
            }
        }
        // It is read again, since it may have been edited while the preview was shown.
        if let Some(board) = &self.tracked.board {
            self.tracked.board = Board::open(board.path())?;
        }
        self.board_after().map_or(Ok(()), |board| board.save())
    }

    /// The test task that holds the plan, once there is one.
    pub fn task(&self) -> Option<&Issue> {
        let is_current =
            |operation: &&Operation| matches!(operation.act, Act::Leave | Act::Rewrite { .. } | Act::Create { .. });
        self.operations.iter().rfind(is_current)?.task.as_ref()
    }

    /// `is_written` says whether it has been carried out.
    pub fn json(&self, is_written: bool) -> Value {
        let operation = |operation: &Operation| {
            let (key, url) = operation.task.as_ref().map(|task| (&task.key, &task.url)).unzip();
            json!({"operation": operation.kind.label(), "task": key, "url": url, "action": operation.sentence})
        };
        let existing = self.tracked.story.children.iter().filter(|child| child.has_label(LABEL));
        json!({
            "written": is_written,
            "up_to_date": is_written || !self.has_writes(),
            "url": self.task().map(|task| &task.url),
            "story": self.tracked.story.issue.key,
            "teamId": self.tracked.team.id,
            "existingTaskIds": existing.map(|child| &child.key).collect::<Vec<_>>(),
            "operations": self.shown().map(operation).collect::<Vec<_>>(),
            "warnings": ([&self.plan.warnings[..], &self.tracked.warnings].concat()),
            "headline": self.plan.headline(),
            "task_markdown": self.plan.task_markdown(),
        })
    }
}
