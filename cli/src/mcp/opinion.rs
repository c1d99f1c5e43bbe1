//! The tools that give the request for a second opinion, and take the answer. The server keeps nothing between calls.

use planproof::{Analysis, Review, opinion};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::inputs::{add_ticket, plan_in, with_replies, yes};
use super::tool::Tool;
use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::project;

const NEXT_STEP: &str = "Give `request`, unchanged and with nothing else, to a reader with a fresh context, such as a \
    subagent. Do not answer it yourself: you would repeat your own assumptions. Then pass the reader's reply, \
    unchanged, to add_second_opinion, after any earlier answers.";

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "request_second_opinion",
            "Gives the request for a second opinion on a plan, to hand to a reader with a fresh context.",
            request,
        ),
        Tool::new(
            "add_second_opinion",
            "Reviews a plan with the replies to request_second_opinion. Each concern is placed by its quotation, and \
             counts towards the score.",
            add,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct PlanArgs {
    /// The whole plan. Give this, or plan_file_path.
    text: Option<String>,
    /// The absolute path of the repository, whose planproof.toml applies.
    project_path: Option<String>,
    /// The plan's file or folder, inside the repository.
    plan_file_path: Option<String>,
    /// Whether to check the plan against the repository's code too. The default is true.
    #[serde(default = "yes")]
    check_files: bool,
    /// The text of the ticket that asked for the plan, whose criteria its tasks have to cover.
    ticket: Option<String>,
    /// Every reply so far, oldest first and those about earlier drafts too: each as its text, or as its JSON.
    #[serde(default)]
    #[schemars(extend("items" = {"type": ["string", "object"]}))]
    answers: Vec<Value>,
}

impl PlanArgs {
    fn analyse(self) -> Result<Analysis> {
        let boundary = self.project_path.as_deref().map(Boundary::new).transpose()?;
        let (mut input, settings) = plan_in(self.text.as_deref(), self.plan_file_path.as_deref(), boundary.as_ref())?;
        if let Some(boundary) = boundary.filter(|_| self.check_files) {
            input.project = Some(project::open(boundary.root())?);
        }
        add_ticket(&mut input, self.ticket.as_deref());
        with_replies(Analysis::of(planproof::identify(input).into_plan()?, settings)?, &self.answers)
    }
}

#[derive(Deserialize, JsonSchema)]
struct RequestArgs {
    #[serde(flatten)]
    plan: PlanArgs,
    /// Those of the project_files of an earlier result that the user has agreed to show to the reader.
    #[serde(default)]
    include_files: Vec<String>,
}

fn request(args: RequestArgs) -> Result<Value> {
    let analysis = args.plan.analyse()?;
    let request = opinion::request_with_files(&analysis, &args.include_files)?;
    Ok(json!({"next_step": NEXT_STEP, "project_files": opinion::project_files(analysis.reading()), "request": request}))
}

fn add(args: PlanArgs) -> Result<Review> {
    if args.answers.is_empty() {
        return Err(Error::usage("Give the reader's reply in answers, which is a list."));
    }
    Ok(args.analyse()?.into_review())
}
