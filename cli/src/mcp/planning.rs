//! The tools that start, review and report on a plan.

use std::path::Path;

use planproof::report::{HtmlOptions, Theme};
use planproof::{Analysis, Input, OwnOutput, Review, Settings, template};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::inputs::{add_ticket, with_replies, yes};
use super::survey;
use super::tool::Tool;
use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::loader::{Loaded, Loader};
use crate::{host, project, save};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("get_planning_template", "Gives a plan to start from, one section of it, or guidance.", get_template),
        Tool::new(
            "analyze_project_for_planning",
            "Surveys a repository before planning: its documents, stack, layout, code patterns and gaps.",
            survey::analyze,
        )
        .writing(),
        Tool::new(
            "validate_implementation_plan",
            "Reviews a plan file or plan folder: the score, whether it is approved, and each issue with its place and \
             remedy.",
            validate,
        ),
        Tool::new(
            "review_plan",
            "Reviews the text of a plan in Markdown, JSON or YAML: the score, whether it is approved, and each issue.",
            review_text,
        ),
        Tool::new(
            "generate_plan_review_report",
            "Gives the Markdown report of a plan's review, and saves it if output_path is given.",
            generate_report,
        )
        .writing(),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct TemplateArgs {
    /// The default is `all`.
    #[schemars(extend("enum" = template::SECTIONS), with = "String")]
    #[serde(default)]
    section: Option<String>,
}

fn get_template(args: TemplateArgs) -> Result<Value> {
    let section = args.section.unwrap_or("all".to_owned());
    let text = template::section(&section)?;
    Ok(json!({"section": section, "content": serde_json::from_str::<Value>(&text).unwrap_or(Value::String(text))}))
}

#[derive(Deserialize, JsonSchema)]
struct PlanArgs {
    /// The absolute path of the repository.
    project_path: String,
    /// The plan's file or folder, inside the repository.
    plan_file_path: String,
    /// Whether to check the plan against the repository's code too. The default is true.
    #[serde(default = "yes")]
    check_files: bool,
    /// The text of the ticket that asked for the plan, whose criteria its tasks have to cover.
    ticket: Option<String>,
}

impl PlanArgs {
    fn load(&self, boundary: &Boundary) -> Result<Loaded> {
        let mut plan = Loader::inside(boundary).load(Path::new(&self.plan_file_path))?;
        if self.check_files {
            plan.input.project = Some(project::open(boundary.root())?);
        }
        add_ticket(&mut plan.input, self.ticket.as_deref());
        Ok(plan)
    }
}

fn validate(args: PlanArgs) -> Result<Review> {
    Ok(args.load(&Boundary::new(&args.project_path)?)?.review()?.analysis.into_review())
}

#[derive(Deserialize, JsonSchema)]
struct TextArgs {
    /// The whole plan.
    text: String,
    /// The absolute path of a repository to check the plan against, whose planproof.toml applies.
    project_path: Option<String>,
    /// Whether to check the plan against the repository's code too. The default is true.
    #[serde(default = "yes")]
    check_files: bool,
    /// The text of the ticket that asked for the plan, whose criteria its tasks have to cover.
    ticket: Option<String>,
}

fn review_text(args: TextArgs) -> Result<Review> {
    let (mut input, mut settings) = (Input::text("", args.text), Settings::default());
    if let Some(boundary) = args.project_path.as_deref().map(Boundary::new).transpose()? {
        settings = Loader::inside(&boundary).settings_for(boundary.root())?;
        input.project = args.check_files.then(|| project::open(boundary.root())).transpose()?;
    }
    add_ticket(&mut input, args.ticket.as_deref());
    let reading = planproof::identify(input).into_plan()?;
    Ok(Analysis::of(reading, settings)?.into_review())
}

#[derive(Deserialize, JsonSchema)]
struct ReportArgs {
    #[serde(flatten)]
    plan: PlanArgs,
    /// A result to format as it is, in place of reviewing the plan: an object, or its JSON text.
    #[schemars(extend("type" = ["object", "string", "null"]))]
    validation_result: Option<Value>,
    /// The replies to request_second_opinion, oldest first, to show in the report.
    #[serde(default)]
    #[schemars(extend("items" = {"type": ["string", "object"]}))]
    answers: Vec<Value>,
    /// Where to save the report, inside the repository. A name that ends in .html gets the HTML report.
    output_path: Option<String>,
}

fn generate_report(args: ReportArgs) -> Result<Value> {
    let boundary = Boundary::new(&args.plan.project_path)?;
    let plan_path = boundary.resolve(&args.plan.plan_file_path)?;
    let (analysis, read) = match args.validation_result {
        Some(result) => {
            let analysis = Analysis::new(given_result(&plan_path, result)?, Settings::default());
            (analysis.map_err(|cause| Error::refused(&args.plan.plan_file_path, cause))?, vec![plan_path])
        }
        None => {
            let plan = args.plan.load(&boundary)?.review()?;
            (plan.analysis, plan.origin.paths)
        }
    };
    let analysis = with_replies(analysis, &args.answers)?;
    let time = host::now()?;
    let markdown = analysis.markdown(time);
    // The verdict goes before the long text.
    let mut answer = json!({"approval_status": markdown.approval_status, "summary": markdown.summary});
    answer["report_markdown"] = markdown.report_markdown.as_str().into();
    if let Some(path) = args.output_path.filter(|path| !path.is_empty()) {
        let target = boundary.resolve(&path)?;
        save::check_not_an_input(&target, read)?;
        let (kind, text) = if path.ends_with(".html") {
            (OwnOutput::HtmlReport, analysis.html(&HtmlOptions::new(time, Theme::Default).with_tests()))
        } else {
            (OwnOutput::MarkdownReport, markdown.report_markdown)
        };
        save::output_in_new_folder(&target, kind, &text)?;
        answer["saved_to"] = json!(target);
    }
    Ok(answer)
}

fn given_result(plan_path: &Path, result: Value) -> Result<Input> {
    let result = match result {
        Value::String(text) => serde_json::from_str(&text)
            .map_err(|error| Error::Usage(format!("validation_result is not JSON: {error}.")))?,
        other => other,
    };
    let keys = ["score", "validation_result", "issues", "checklist_results", "approved"];
    match keys.iter().find(|key| result.get(key).is_none()) {
        _ if !result.is_object() => {
            Err(Error::Usage(format!("validation_result must be an object with the keys {}.", keys.join(", "))))
        }
        Some(key) => Err(Error::Usage(format!("validation_result has no key \"{key}\"."))),
        None => Ok(Input::text(plan_path.file_name().unwrap_or_default().to_string_lossy(), format!("{result:#}"))),
    }
}
