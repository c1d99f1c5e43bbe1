//! The tool that sets a plan against what was changed.

use std::path::Path;

use planproof::verify::Diff;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::inputs::text_of;
use super::tool::Tool;
use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::git::Repository;
use crate::loader::Loader;
use crate::project;
use crate::verify::case::Case;

const NEXT_STEP: &str = "Give `request`, unchanged and with nothing else, to a reader with a fresh context. Then call \
    verify_plan again, with its reply in `answers`.";

pub fn tool() -> Tool {
    Tool::new(
        "verify_plan",
        "After the work, sets the plan against what changed: was it done, and nothing else?",
        verify,
    )
}

#[derive(Deserialize, JsonSchema)]
struct Args {
    /// The absolute path of the repository.
    project_path: String,
    /// The plan's file or folder, inside the repository.
    plan_file_path: String,
    /// The Git commit or branch that the work started from. Give this, or diff.
    base: Option<String>,
    /// The change as a unified diff.
    diff: Option<String>,
    /// Whether to give the request for a second opinion on the change instead.
    #[serde(default)]
    request: bool,
    /// The replies to that request.
    #[serde(default)]
    #[schemars(extend("items" = {"type": ["string", "object"]}))]
    answers: Vec<Value>,
}

fn verify(args: Args) -> Result<Value> {
    let boundary = Boundary::new(&args.project_path)?;
    let plan = Loader::inside(&boundary).load(Path::new(&args.plan_file_path))?.review()?;
    let (diff, repository) = match (args.base, args.diff, Repository::around(boundary.root())) {
        (Some(base), None, repository) => {
            let repository = repository?;
            (repository.diff(&repository.base(&base)?, boundary.root())?, Some(repository))
        }
        (None, Some(diff), repository) => (diff, repository.ok()),
        _ => return Err(Error::usage("Give either base or diff.")),
    };
    let project = project::open(boundary.root())?;
    let mut case = Case::new(plan, Diff::read(&diff)?, repository.as_ref(), Some(&project));
    for (index, reply) in args.answers.iter().enumerate() {
        let answer = case.diff.read_answer(&text_of(reply), &case.plan.analysis);
        case.work.answers.push(answer.map_err(|cause| Error::refused(format!("answers[{index}]"), cause))?);
    }
    Ok(if args.request {
        json!({"next_step": NEXT_STEP, "request": case.request()?})
    } else {
        json!(case.verification()?)
    })
}
