//! The tool that creates or replans a story's test task in Linear.

use std::path::PathBuf;
use std::sync::Arc;

use planproof::Settings;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::design::Replies;
use super::tool::Tool;
use crate::ask::Asker;
use crate::boundary::Boundary;
use crate::error::Result;
use crate::loader::Loader;
use crate::project;
use crate::tracking::{self, Tracked};

pub fn tool(model: Option<&Arc<Asker>>) -> Tool {
    let description = "Plans the tests of a Linear story from its manual testing results, and previews its test task. \
        Show the user the preview. Only once they agree, call it again with autoApprove, which creates or replans it.";
    Tool::with_model(model, "create_test_task", description, run).reaching_out()
}

#[derive(Deserialize, JsonSchema)]
struct Args {
    /// The story's key, such as ENG-123, or its address.
    #[serde(rename = "storyId")]
    story: String,
    /// Whether to write. Without it, nothing is changed.
    #[serde(default, rename = "autoApprove")]
    auto_approve: bool,
    /// The team's key, name or id. The default is the board's, or else the story's.
    #[serde(rename = "teamId")]
    team: Option<String>,
    /// The absolute path of the repository, whose board, settings and test set-up then apply.
    project_path: Option<String>,
    #[serde(flatten)]
    replies: Replies,
}

fn run(model: Option<&Asker>, args: Args) -> Result<Value> {
    let (mut board, mut settings, mut project) = (PathBuf::new(), Settings::default(), None);
    if let Some(boundary) = args.project_path.as_deref().map(Boundary::new).transpose()? {
        board = boundary.resolve(tracking::USUAL_BOARD)?;
        settings = Loader::inside(&boundary).settings_for(boundary.root())?;
        project = Some(project::open(boundary.root())?);
    }
    let (tracked, mut input) = Tracked::load(&args.story, args.team.as_deref(), &board)?;
    input.project = project;
    let faults = args.replies.add_to(&mut input, &settings, model)?;
    let mut proposal = tracked.propose(&input, &settings)?;
    let (preview, writes) = (proposal.preview(), args.auto_approve && proposal.has_writes());
    if writes {
        proposal.carry_out()?;
    }
    let mut result = proposal.json(writes);
    result["preview"] = preview.into();
    if let Value::Array(warnings) = &mut result["warnings"] {
        warnings.extend(faults.into_iter().map(Value::from));
    }
    Ok(result)
}
