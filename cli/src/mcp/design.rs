//! The tools that go from a requirement to scenarios, a test task and test cases.

use planproof::store::RequirementVersion;
use planproof::testing::suite::{self, TestCase};
use planproof::testing::{self, TestPlan};
use planproof::{Attachment, Input, Settings, TestSettings};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::tool::Tool;
use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::loader::Loader;
use crate::project;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("health", "Says that the server is running, and its version.", |_: Nothing| {
            Ok(json!({"status": "ok", "service": "planproof", "version": planproof::VERSION}))
        }),
        Tool::new(
            "analyze_requirement",
            "Sorts a requirement, story or plan into actors, rules and scenarios, and lists what it leaves out.",
            |args: Requirement| Ok(args.plan()?.analysis),
        ),
        Tool::new(
            "generate_test_cases",
            "Makes a test case of each scenario in a requirement. One marked `draft` lacks steps or a result, which \
             you write.",
            |args: Requirement| Ok(json!({"test_cases": suite::cases(&args.plan_with_scenarios()?, &[])})),
        ),
        Tool::new(
            "generate_qa_suite",
            "Gives a requirement's analysis, its test cases and their review.",
            |args: Requirement| {
                let plan = args.plan_with_scenarios()?;
                let application = args.application.as_deref().unwrap_or("Unknown");
                Ok(crate::testing::suite::result(&args.requirement, application, &plan, &suite::cases(&plan, &[])))
            },
        ),
        Tool::new(
            "review_test_cases",
            "Checks test cases against a requirement: duplicates, weak cases, gaps, priorities and a coverage score.",
            |args: ReviewArgs| Ok(suite::review(&args.requirement.plan_with_scenarios()?, &args.test_cases.read()?)),
        ),
        Tool::new(
            "plan_tests",
            "Ranks the scenarios of a plan, story or \"Manual Testing Results\" comment by risk, and gives the test \
             task with the few tests that matter.",
            plan_tests,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Nothing {}

#[derive(Deserialize, JsonSchema)]
struct Requirement {
    /// The text of a requirement, a story or a plan.
    requirement: String,
    application: Option<String>,
}

impl Requirement {
    fn plan(&self) -> Result<TestPlan> {
        let input = RequirementVersion::input_of(&self.requirement);
        testing::plan(&input, &Settings::default()).map_err(|cause| Error::refused("requirement", cause))
    }

    fn plan_with_scenarios(&self) -> Result<TestPlan> {
        crate::testing::sources::with_scenarios(self.plan()?, "requirement")
    }
}

/// A list of test cases, alone or under `test_cases`. Each has `id`, `title`, `priority` (High, Medium or Low),
/// `test_type` (Functional, Negative, Boundary, Integration, Security, Accessibility, Performance or API), the lists
/// `preconditions` and `steps`, and `expected_result`.
#[derive(Deserialize, JsonSchema)]
#[schemars(inline, extend("type" = ["array", "object", "string"], "items" = {"type": "object"}))]
pub struct GivenCases(Value);

impl GivenCases {
    pub fn read(&self) -> Result<Vec<TestCase>> {
        let json = self.0.as_str().map_or_else(|| self.0.to_string(), str::to_owned);
        Ok(suite::read_cases(&json)?)
    }
}

#[derive(Deserialize, JsonSchema)]
struct ReviewArgs {
    #[serde(flatten)]
    requirement: Requirement,
    test_cases: GivenCases,
}

#[derive(Deserialize, JsonSchema)]
struct PlanArgs {
    /// A plan, a story or a comment. Give this or `plan_file_path`.
    text: Option<String>,
    /// The absolute path of the repository, whose settings and test set-up then apply.
    project_path: Option<String>,
    /// The plan's file or folder, inside the repository.
    plan_file_path: Option<String>,
    /// A story that goes with the plan.
    story: Option<String>,
    /// A "Manual Testing Results" comment that goes with it.
    manual_results: Option<String>,
    /// An earlier test task in Markdown or JSON, to plan again.
    earlier_test_task: Option<String>,
    /// The most tests to plan. The default is 7.
    #[schemars(range(min = *TestSettings::LIMITS.start(), max = *TestSettings::LIMITS.end()))]
    limit: Option<u32>,
}

fn plan_tests(args: PlanArgs) -> Result<Value> {
    let boundary = args.project_path.as_deref().map(Boundary::new).transpose()?;
    let (mut input, mut settings) = match (args.text, args.plan_file_path, &boundary) {
        (Some(text), None, None) => (Input::text("", text), Settings::default()),
        (Some(text), None, Some(boundary)) => {
            (Input::text("", text), Loader::inside(boundary).settings_for(boundary.root())?)
        }
        (None, Some(path), Some(boundary)) => {
            Loader::inside(boundary).load(path.as_ref()).map(|plan| (plan.input, plan.settings))?
        }
        _ => return Err(Error::usage("Give either text, or project_path and plan_file_path.")),
    };
    let attachments = [
        (Attachment::Story, args.story),
        (Attachment::ManualResults, args.manual_results),
        (Attachment::EarlierTestTask, args.earlier_test_task),
    ];
    for (kind, text) in attachments {
        if let Some(text) = text {
            input.set_attachment(kind, text);
        }
    }
    input.project = boundary.map(|boundary| project::open(boundary.root())).transpose()?;
    settings.tests.limit = args.limit.unwrap_or(settings.tests.limit);
    if !TestSettings::LIMITS.contains(&settings.tests.limit) {
        let (least, most) = TestSettings::LIMITS.into_inner();
        return Err(Error::Usage(format!("limit has to be from {least} to {most}.")));
    }
    let plan = crate::testing::sources::with_scenarios(testing::plan(&input, &settings)?, "The text")?;
    Ok(json!({
        "headline": plan.headline(),
        "warnings": plan.warnings,
        "replan": plan.replan,
        "task_markdown": plan.task_markdown(),
    }))
}
