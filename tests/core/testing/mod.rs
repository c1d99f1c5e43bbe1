//! From scenarios to tests, the test task, and suites.

mod design;
mod honesty;
mod manual_results;
mod own_tests;
mod selection;
mod sources;
mod suites;
mod task;

use planproof::testing::{self, TestPlan};
use planproof::{Error, Input, Settings};
use serde_json::{Value, json};

const RESULTS_A: &str = include_str!("../../fixtures/testing/results-a.md");
const RESULTS_B: &str = include_str!("../../fixtures/testing/results-b.md");

fn with(text: &str, attachments: &[(&str, &str)]) -> Input {
    let mut input = Input::text("", text);
    for (name, text) in attachments {
        input.attach(name, *text);
    }
    input
}

fn try_plan(text: &str) -> Result<TestPlan, Error> {
    testing::plan(&with(text, &[]), &Settings::default())
}

#[track_caller]
fn plan(text: &str) -> TestPlan {
    try_plan(text).unwrap()
}

#[track_caller]
fn plan_with(text: &str, toml: &str) -> TestPlan {
    testing::plan(&with(text, &[]), &Settings::from_toml(toml).unwrap()).unwrap()
}

fn task(plan: &TestPlan) -> Value {
    serde_json::from_str(&plan.task_json()).unwrap()
}

/// Each test as `scenario:level:priority`.
fn selection(plan: &TestPlan) -> String {
    let test = |test| match plan.scenario_of(test) {
        Some(scenario) => format!("{}:{}:{}", scenario.id, scenario.level.label(), scenario.priority),
        None => "placeholder".to_owned(),
    };
    plan.tests.iter().map(test).collect::<Vec<_>>().join(" ")
}
