//! The tools that go from a requirement to scenarios, a test task and test cases.

use std::sync::Arc;

use planproof::store::RequirementVersion;
use planproof::testing::suite::{self, TestCase};
use planproof::testing::{self, TestPlan};
use planproof::{Attachment, Input, Settings, TestSettings, design};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::inputs::{plan_in, text_of};
use super::tool::Tool;
use crate::ask::Asker;
use crate::boundary::Boundary;
use crate::error::{Error, Result};
use crate::project;
use crate::testing::sources::with_scenarios;

pub fn tools(model: Option<&Arc<Asker>>) -> Vec<Tool> {
    let mut tools = vec![
        Tool::with_model(
            model,
            "analyze_requirement",
            "Sorts a requirement, story or plan into actors, rules and scenarios, and lists what it leaves out.",
            |model, args: Requirement| Ok(args.plan(model)?.analysis),
        ),
        Tool::with_model(
            model,
            "generate_test_cases",
            "Makes a test case of each scenario in a requirement. One marked `draft` lacks steps or a result, which \
             you write.",
            |model, args: Requirement| Ok(json!({"test_cases": suite::cases(&args.plan_with_scenarios(model)?, &[])})),
        ),
        Tool::with_model(
            model,
            "generate_qa_suite",
            "Gives a requirement's analysis, its test cases and their review.",
            |model, args: Requirement| {
                let plan = args.plan_with_scenarios(model)?;
                let application = args.application.as_deref().unwrap_or("Unknown");
                Ok(crate::testing::suite::result(&args.requirement, application, &plan, &suite::cases(&plan, &[])))
            },
        ),
        Tool::with_model(
            model,
            "review_test_cases",
            "Checks test cases against a requirement: duplicates, weak cases, gaps, priorities and a coverage score.",
            |model, args: ReviewArgs| {
                let cases = args.test_cases.read()?;
                Ok(suite::review(&args.requirement.plan_with_scenarios(model)?, &cases))
            },
        ),
        Tool::with_model(
            model,
            "plan_tests",
            "Ranks the scenarios of a plan, story or \"Manual Testing Results\" comment by risk, and gives the test \
             task with the few tests that matter.",
            plan_tests,
        ),
        Tool::new(
            "request_test_cases",
            "Gives the request for scenarios, scores and test cases that rules cannot write. Answer it, or have \
             another model do so, and pass the reply in `answers` to plan_tests or generate_qa_suite.",
            request,
        ),
    ];
    tools.extend(model.cloned().map(|model| {
        let try_out = move |args: Prompt| {
            let (model, response) = model.try_out(&args.prompt)?;
            Ok(json!({"provider": model.split('/').next(), "model": model, "response": response}))
        };
        Tool::new("test_llm", "Sends a prompt to the configured model, to see that it answers.", try_out)
            .calling_a_service()
    }));
    tools
}

#[derive(Deserialize, JsonSchema)]
struct Prompt {
    prompt: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Replies {
    /// The replies to request_test_cases so far, oldest first: each as its text, or as its JSON.
    #[serde(default)]
    #[schemars(extend("items" = {"type": ["string", "object"]}))]
    answers: Vec<Value>,
}

impl Replies {
    /// Adds them to `input`, and gives what could not be used. With none, `model` is asked.
    pub(super) fn add_to(&self, input: &mut Input, settings: &Settings, model: Option<&Asker>) -> Result<Vec<String>> {
        let mut faults = Vec::new();
        for (index, reply) in self.answers.iter().enumerate() {
            let added = design::add_answer(input, settings, &text_of(reply), None);
            let added = added.map_err(|cause| Error::refused(format!("answers[{index}]"), cause))?;
            faults.extend(added.faults.iter().map(|fault| format!("Not used: answers[{index}].{fault}.")));
        }
        if let Some(model) = model.filter(|_| input.attachment(Attachment::ModelTests).is_none()) {
            model.add_test_cases(input, settings)?;
        }
        Ok(faults)
    }
}

#[derive(Deserialize, JsonSchema)]
struct Requirement {
    /// The text of a requirement, a story or a plan.
    requirement: String,
    application: Option<String>,
    #[serde(flatten)]
    replies: Replies,
}

impl Requirement {
    fn plan(&self, model: Option<&Asker>) -> Result<TestPlan> {
        let (mut input, settings) = (RequirementVersion::input_of(&self.requirement), Settings::default());
        self.replies.add_to(&mut input, &settings, model)?;
        testing::plan(&input, &settings).map_err(|cause| Error::refused("requirement", cause))
    }

    fn plan_with_scenarios(&self, model: Option<&Asker>) -> Result<TestPlan> {
        with_scenarios(self.plan(model)?, "requirement")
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
        Ok(suite::read_cases(&text_of(&self.0))?)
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
    #[serde(flatten)]
    replies: Replies,
}

fn request(args: PlanArgs) -> Result<Value> {
    let (mut input, settings) = load(&args)?;
    args.replies.add_to(&mut input, &settings, None)?;
    Ok(json!({"request": design::request(&input, &settings, design::USUAL_BATCH)?}))
}

fn plan_tests(model: Option<&Asker>, args: PlanArgs) -> Result<Value> {
    let (mut input, settings) = load(&args)?;
    let faults = args.replies.add_to(&mut input, &settings, model)?;
    let plan = with_scenarios(testing::plan(&input, &settings)?, "The text")?;
    let mut result = json!({
        "headline": plan.headline(),
        "warnings": ([&plan.warnings[..], &faults].concat()),
        "replan": plan.replan,
        "task_markdown": plan.task_markdown(),
    });
    if input.attachment(Attachment::ModelTests).is_some() {
        result["answers_lack"] = json!(design::shortfall(&plan));
    }
    Ok(result)
}

fn load(args: &PlanArgs) -> Result<(Input, Settings)> {
    let boundary = args.project_path.as_deref().map(Boundary::new).transpose()?;
    let (mut input, mut settings) = plan_in(args.text.as_deref(), args.plan_file_path.as_deref(), boundary.as_ref())?;
    let attachments = [
        (Attachment::Story, &args.story),
        (Attachment::ManualResults, &args.manual_results),
        (Attachment::EarlierTestTask, &args.earlier_test_task),
    ];
    for (kind, text) in attachments {
        if let Some(text) = text {
            input.set_attachment(kind, text);
        }
    }
    input.project = boundary.map(|boundary| project::open(boundary.root())).transpose()?;
    settings.tests.limit = args.limit.unwrap_or(settings.tests.limit);
    settings.tests.check_limit()?;
    Ok((input, settings))
}
