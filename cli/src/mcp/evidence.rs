//! The tools for automation, its history, and findings.

use std::sync::Arc;

use planproof::evidence::automation::{self, Artifact, AutomationCase, Execution, ExecutionReport, FailureAnalysis};
use planproof::evidence::{self, Finding};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::design::GivenCases;
use super::tool::Tool;
use crate::ask::Asker;
use crate::database::{DEFAULT_PROJECT, Database, Place};
use crate::error::{Error, Result};
use crate::evidence::args::Runner;

const DEFAULT_LIMIT: usize = 50;

pub fn tools(place: &Place, runner: &Runner, model: Option<&Arc<Asker>>) -> Vec<Tool> {
    let (runner, for_runs) = (runner.clone(), place.clone());
    vec![
        Tool::new(
            "parse_agent_finding",
            "Reads the JSON output of Claude Code, Codex or Gemini CLI into one finding.",
            |args: Output| Ok::<Finding, _>(evidence::finding(&args.output)),
        ),
        Tool::new(
            "select_automation_candidates",
            "Splits test cases into those to automate and manual ones, with reasons.",
            |args: Selection| Ok(automation::candidates(&args.test_cases.read()?, &args.promote)?),
        ),
        Tool::with_model(
            model,
            "generate_automation",
            "Makes an automation case of a test case. Its `limitations` name the lines that are still prose: rewrite \
             steps as `goto: URL`, `fill: SELECTOR = VALUE`, `click: SELECTOR` or `press: SELECTOR = KEY`, and \
             assertions as `visible: SELECTOR`, `text: SELECTOR = TEXT` or `url: URL`.",
            |model, args: OneCase| match (&args.test_case.read()?[..], model) {
                ([case], Some(model)) => model.add_steps(AutomationCase::of(case)),
                ([case], None) => Ok(AutomationCase::of(case)),
                _ => Err(Error::usage("test_case has to be one test case.")),
            },
        ),
        Tool::with_model(
            model,
            "generate_automation_for_candidates",
            "Does what generate_automation does, for each candidate.",
            |model, args: Selection| {
                crate::testing::suite::automate(&args.test_cases.read()?, &args.promote, model).map(|(_, cases)| cases)
            },
        ),
        Tool::with_database(
            place,
            "generate_automation_code",
            "Checks an automation case, and keeps and gives its Playwright test.",
            generate,
        )
        .writing(),
        Tool::new(
            "execute_automation_code",
            "Runs a test that generate_automation_code gave, in a real browser, and keeps the run.",
            move |args| execute(&Database::open(&for_runs)?, &runner, args),
        )
        .reaching_out(),
        Tool::with_database(place, "get_automation_execution", "Gives one run.", |db, args: ExecutionId| {
            let found = db
                .records::<Execution>("executions")?
                .into_iter()
                .find(|(_, run)| run.execution_id == args.execution_id);
            found.map(|(_, run)| run).ok_or_else(|| {
                Error::Usage(format!(
                    "There is no execution {:?}. list_automation_executions names them.",
                    args.execution_id
                ))
            })
        }),
        Tool::with_database(place, "list_automation_executions", "Lists runs, newest first.", |db, args: Filter| {
            Ok(args.executions(&db)?.into_iter().take(args.limit.unwrap_or(DEFAULT_LIMIT)).collect::<Vec<_>>())
        }),
        Tool::with_database(
            place,
            "get_automation_execution_report",
            "Sums up the runs. A timeout counts as a failure.",
            |db, args: Filter| Ok(ExecutionReport::of(&args.executions(&db)?)),
        ),
        Tool::with_database(
            place,
            "analyze_automation_failures",
            "Lists the runs that failed, timed out or could not start.",
            |db, args: Filter| Ok(FailureAnalysis::of(&args.executions(&db)?, args.limit.unwrap_or(DEFAULT_LIMIT))),
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Output {
    /// All that the agent wrote to standard output, or its transcript.
    output: String,
}

#[derive(Deserialize, JsonSchema)]
struct Selection {
    test_cases: GivenCases,
    /// The ids of cases to automate although the rule leaves them manual.
    #[serde(default)]
    promote: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
struct OneCase {
    test_case: GivenCases,
}

#[derive(Deserialize, JsonSchema)]
struct ToGenerate {
    /// What generate_automation gave, with `steps` and `assertions` in the step language.
    automation_case: Map<String, Value>,
    /// The project that keeps it. The default is `default`.
    project_id: Option<String>,
}

fn generate(database: Database, args: ToGenerate) -> Result<Artifact> {
    let case = AutomationCase::from_json(&json!(args.automation_case).to_string())?;
    crate::evidence::run::generate(&database, args.project_id.as_deref().unwrap_or(DEFAULT_PROJECT).trim(), &case)
}

#[derive(Deserialize, JsonSchema)]
struct ToExecute {
    /// What generate_automation_code gave, unchanged. Its `id` is enough.
    artifact: Map<String, Value>,
}

fn execute(database: &Database, runner: &Runner, args: ToExecute) -> Result<Execution> {
    let is_as_given = |(_, artifact): &(String, Artifact)| {
        let stored = json!(artifact);
        args.artifact.get("id") == Some(&stored["id"])
            && ["code", "file_name", "framework"]
                .iter()
                .all(|key| args.artifact.get(*key).is_none_or(|given| *given == stored[key]))
    };
    let refusal = Error::usage(
        "Only code that was generated from checked steps is run. \
         Change the steps, and call generate_automation_code again.",
    );
    let (project_id, artifact) = database.records("artifacts")?.into_iter().find(is_as_given).ok_or(refusal)?;
    runner.execute_and_keep(database, &project_id, &artifact)
}

#[derive(Deserialize, JsonSchema)]
struct ExecutionId {
    execution_id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Filter {
    automation_case_id: Option<String>,
    /// The most runs to list. The default is 50.
    limit: Option<usize>,
}

impl Filter {
    fn executions(&self, database: &Database) -> Result<Vec<Execution>> {
        let all = database.records::<Execution>("executions")?.into_iter().map(|(_, execution)| execution);
        let mut executions: Vec<Execution> =
            all.filter(|run| self.automation_case_id.as_ref().is_none_or(|id| *id == run.automation_case_id)).collect();
        executions.sort_by(|a, b| b.created_at.cmp(&a.created_at));
        Ok(executions)
    }
}
