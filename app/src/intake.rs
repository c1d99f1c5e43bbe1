//! Sorts what was dropped, picked or pasted into plans, saved reports, settings, and what goes with a plan.

use std::collections::BTreeMap;

use planproof::evidence::{self, Finding, TestRun};
use planproof::report::{self, Saved};
use planproof::store::VersionedProject;
use planproof::testing;
use planproof::testing::suite::{self, TestCase};
use planproof::{File, Input, Settings};

#[derive(Debug, Clone, PartialEq)]
pub enum Arrival {
    /// A plan, and the file or folder that it came from.
    Plan(Input, String),
    /// A plan from a report or a link, with its own settings.
    Saved(Saved),
    Settings(Settings),
    PanelReview(String),
    /// The name of an attachment for the test plan, and its text.
    ForTests(&'static str, String),
    TestCases(Vec<TestCase>),
    TestProject(Box<VersionedProject>),
    TestResults(TestRun),
    /// What the run concluded, each version of the plan that it wrote, and the file that it came in.
    AgentRun {
        finding: Box<Finding>,
        plans: Vec<String>,
        origin: String,
    },
    /// A message that says what is wrong with it.
    Refused(String),
}

/// `files` are named by their paths. Pasted text is one file without a name.
pub fn sort(files: Vec<File>) -> Vec<Arrival> {
    let paths: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
    let plan_folders: Vec<&str> = paths
        .iter()
        .filter_map(|path| path.strip_suffix("tasks.md"))
        .filter(|folder| folder.is_empty() || folder.ends_with('/'))
        .collect();
    let mut folders: BTreeMap<&str, Vec<File>> = BTreeMap::new();
    let mut arrivals = Vec::new();
    for mut file in files {
        let inside = |folder: &&&str| file.name.strip_prefix(**folder);
        let own = plan_folders
            .iter()
            .filter(|folder| inside(folder).is_some_and(Input::belongs_to_folder))
            .max_by_key(|folder| folder.len());
        match own {
            Some(folder) => {
                file.name.drain(..folder.len());
                folders.entry(folder).or_default().push(file);
            }
            // Research notes and contracts share a plan's folder, and are no plans themselves.
            None if plan_folders.iter().any(|folder| !folder.is_empty() && inside(&folder).is_some()) => {}
            None => arrivals.push(single(file)),
        }
    }
    let folder = |(path, files): (&str, Vec<File>)| {
        let origin = if path.is_empty() { "tasks.md" } else { path };
        Input::folder(files)
            .map_or_else(|error| Arrival::Refused(error.message), |input| Arrival::Plan(input, origin.to_owned()))
    };
    arrivals.extend(folders.into_iter().map(folder));
    arrivals
}

fn single(mut file: File) -> Arrival {
    let path = file.name.clone();
    let refused = |error: planproof::Error| {
        Arrival::Refused(if path.is_empty() { error.message } else { format!("{path}: {error}") })
    };
    if let Some(saved) = report::reopen(&file.text) {
        saved.map_or_else(refused, Arrival::Saved)
    } else if path.ends_with(".toml") {
        Settings::from_toml(&file.text).map_or_else(refused, Arrival::Settings)
    } else if evidence::is_test_results(&file.text) {
        evidence::read_results(&path, &file.text).map_or_else(refused, Arrival::TestResults)
    } else if evidence::is_agent_run(&file.text) {
        evidence::plans_in_run(&file.text).map_or_else(refused, |plans| Arrival::AgentRun {
            finding: evidence::finding(&file.text).into(),
            plans,
            origin: path.clone(),
        })
    } else if let Some(review) = report::panel_review(&file.text) {
        Arrival::PanelReview(review.to_owned())
    } else if let Some(arrival) = for_tests(&file.text) {
        arrival.unwrap_or_else(refused)
    } else if file.text.trim().is_empty() {
        Arrival::Refused(format!(
            "There is nothing to review: {} is empty.",
            if path.is_empty() { "the text" } else { &path }
        ))
    } else {
        file.name.drain(..path.rfind('/').map_or(0, |slash| slash + 1));
        Arrival::Plan(file.into(), path)
    }
}

/// What `text` is to the Tests view, if its content shows that. A story's does not.
pub fn for_tests(text: &str) -> Option<Result<Arrival, planproof::Error>> {
    if testing::is_manual_results(text) {
        Some(Ok(Arrival::ForTests(Input::MANUAL_RESULTS_FILE, text.to_owned())))
    } else if testing::is_test_task(text) {
        Some(Ok(Arrival::ForTests(Input::EARLIER_TEST_TASK_FILE, text.to_owned())))
    } else if VersionedProject::looks_like_export(text) {
        Some(VersionedProject::from_json(text).map(|project| Arrival::TestProject(project.into())))
    } else {
        suite::looks_like_cases(text).then(|| suite::read_cases(text).map(Arrival::TestCases))
    }
}
