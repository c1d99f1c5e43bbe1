//! Helpers that keep a test to a line or two.

use planproof::report::{HtmlOptions, html};
use planproof::{Analysis, Error, File, Input, Issue, Review, Settings};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use serde_json::Value;

pub const SOUND: &str = include_str!("../../samples/sound.json");
pub const FLAWED: &str = include_str!("../../samples/flawed.json");
pub const FAILING: &str = include_str!("../../samples/failing.json");
pub const TASK_MASTER: &str = include_str!("../fixtures/taskmaster.json");
pub const RALPH: &str = include_str!("../fixtures/ralph.json");
pub const YAML: &str = include_str!("../fixtures/custom.yaml");
pub const SPEC_KIT: &str = include_str!("../fixtures/speckit/tasks.md");
pub const KIRO: &str = include_str!("../fixtures/kiro/tasks.md");
pub const OPEN_SPEC: &str = include_str!("../fixtures/openspec/tasks.md");
pub const FREE_FORM: &str = include_str!("../fixtures/free-form.md");
pub const PANEL: &str = include_str!("../fixtures/panel-review.md");

/// One plan of each format.
pub const PLANS: [&str; 8] = [FLAWED, TASK_MASTER, RALPH, YAML, SPEC_KIT, KIRO, OPEN_SPEC, FREE_FORM];

pub fn analysis(text: &str) -> Analysis {
    Analysis::new(Input::text("plan.md", text), Settings::default()).unwrap()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn try_review(text: &str) -> Result<Review, Error> {
    planproof::review(&Input::text("", text), &Settings::default())
}

#[track_caller]
pub fn review(text: &str) -> Review {
    try_review(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn review_folder(files: &[(&str, &str)]) -> Review {
    let input = Input::folder(files.iter().map(|&(name, text)| File::new(name, text)).collect()).unwrap();
    planproof::review(&input, &Settings::default()).unwrap()
}

pub fn report(text: &str) -> String {
    html(&Input::text("plan.json", text), &Settings::default(), &HtmlOptions::default()).unwrap()
}

/// The ids of the tasks, with `-` for a task that has none.
#[track_caller]
pub fn ids(text: &str) -> String {
    review(text).plan.tasks.iter().map(|task| task.id.as_deref().unwrap_or("-")).collect::<Vec<_>>().join(" ")
}

/// Each dependency as `task>needed`.
#[track_caller]
pub fn edges(text: &str) -> String {
    let tasks = review(text).plan.tasks;
    let edges = tasks.iter().flat_map(|task| {
        task.depends_on.iter().map(|needed| format!("{}>{needed}", task.id.as_deref().unwrap_or("-")))
    });
    edges.collect::<Vec<_>>().join(" ")
}

/// The issues and notes of one rule.
pub fn found<'r>(review: &'r Review, rule: &str) -> Vec<&'r Issue> {
    review.issues.iter().chain(&review.notes).filter(|issue| issue.rule == rule).collect()
}

#[track_caller]
pub fn fires(rule: &str, text: &str) -> bool {
    !found(&review(text), rule).is_empty()
}

pub fn issue_rules(review: &Review) -> Vec<&str> {
    review.issues.iter().map(|issue| issue.rule.as_str()).collect()
}

/// The characters that `issue` points at, by its line and columns.
pub fn pointed_at(text: &str, issue: &Issue) -> String {
    let line = text.lines().nth(issue.location.line as usize - 1).unwrap();
    line.chars().take(issue.location.end_column as usize - 1).skip(issue.location.column as usize - 1).collect()
}

/// The sound sample after `change`, which is handed its ten sections.
pub fn sound_with(change: impl FnOnce(&mut Value)) -> String {
    let mut plan: Value = serde_json::from_str(SOUND).unwrap();
    change(&mut plan["UNIVERSAL_PLANNING_STRUCTURE"]);
    format!("{plan:#}")
}
