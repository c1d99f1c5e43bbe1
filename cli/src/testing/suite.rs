//! `planproof suite`

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::Path;

use planproof::evidence::automation::{self, AutomationCase, Candidates};
use planproof::store::{QaProject, VersionedProject};
use planproof::testing::TestPlan;
use planproof::testing::suite::{self, SuiteReview, TestCase};
use serde_json::{Value, json};

use super::args::{Cases, SuiteArgs, SuiteCommand};
use crate::ask::Asker;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::loader::Loaded;
use crate::status::Status;
use crate::{files, save};
use crate::{host, output};
use planproof::OwnOutput;

impl Cases {
    fn load(&self) -> Result<(Loaded, TestPlan, Vec<TestCase>)> {
        let mut loaded = self.sources.load()?;
        if let Some(asker) = super::sources::asker(&self.asking)?.filter(|_| self.cases.is_none()) {
            asker.add_test_cases(&mut loaded.input, &loaded.settings)?;
        }
        let plan = super::sources::plan(&loaded)?;
        for warning in &plan.warnings {
            output::say(&format!("warning: {warning}"));
        }
        let mut cases = match &self.cases {
            Some(path) => {
                suite::read_cases(&files::read_text(path)?).map_err(|cause| Error::refused(path.display(), cause))?
            }
            None => suite::cases(&plan, &[]),
        };
        if let Some(unknown) = self.select.iter().find(|id| cases.iter().all(|case| case.id != **id)) {
            return Err(Error::Usage(format!(
                "There is no test case {unknown:?}. `planproof suite generate` lists them."
            )));
        }
        cases.retain(|case| self.select.is_empty() || self.select.contains(&case.id));
        Ok((loaded, plan, cases))
    }
}

/// The "suite result" that existing clients know, in which the list of cases is wrapped twice.
pub fn result(requirement: &str, application: &str, plan: &TestPlan, cases: &[TestCase]) -> Value {
    json!({
        "requirement": {"requirement": planproof::mask_secrets(requirement), "application": application},
        "analysis": plan.analysis,
        "test_cases": {"test_cases": cases},
        "review": suite::review(plan, cases),
    })
}

/// With an `asker`, the steps that are still prose are put into the step language.
pub fn automate(
    cases: &[TestCase],
    promoted: &[String],
    asker: Option<&Asker>,
) -> Result<(Candidates, Vec<AutomationCase>)> {
    const MOST_ASKED_FOR: usize = 20;
    let split = automation::candidates(cases, promoted)?;
    let chosen: HashSet<&String> = split.candidate_ids.iter().collect();
    let mut automated: Vec<_> = cases.iter().filter(|case| chosen.contains(&case.id)).map(AutomationCase::of).collect();
    if let Some(asker) = asker {
        let in_prose = automated.iter().filter(|case| !case.limitations.is_empty()).count();
        if in_prose > MOST_ASKED_FOR {
            return Err(Error::Usage(format!(
                "{in_prose} candidates are in prose, and each takes a request. Select {MOST_ASKED_FOR} at most."
            )));
        }
        automated = automated.into_iter().map(|case| asker.add_steps(case)).collect::<Result<_>>()?;
    }
    Ok((split, automated))
}

pub fn run(args: &SuiteArgs) -> Result<Status> {
    let open = || Database::open(&args.place);
    let text = match &args.command {
        SuiteCommand::Generate(cases) => {
            let (loaded, plan, cases) = cases.load()?;
            output::indented_json(&result(&loaded.input.plan_file().text, "Unknown", &plan, &cases))
        }
        SuiteCommand::Review(cases) => {
            let review = cases.load().map(|(_, plan, cases)| suite::review(&plan, &cases))?;
            return output::print(&describe(&review)).map(|()| Status::of(review.has_passed()));
        }
        SuiteCommand::Automate { cases, promote } => {
            let (candidates, cases) = automate(&cases.load()?.2, promote, Asker::new(&cases.asking)?.as_ref())?;
            output::indented_json(&json!({"candidates": candidates, "automation_cases": cases}))
        }
        SuiteCommand::Save { cases, project_id } => {
            let (loaded, plan, cases) = cases.load()?;
            let (review, stamps) = (suite::review(&plan, &cases), [host::stamp()?, host::stamp()?]);
            let project = QaProject::named(project_id);
            let saved = open()?.change(&project.project_id.clone(), Some(project), |project| {
                project.keep_decisions(&loaded.settings.tests);
                project.save(&loaded.input, cases, review, stamps).cloned()
            })?;
            output::say(&format!(
                "Saved suite version {} of {}. {}",
                saved.version, saved.project_id, saved.review.summary
            ));
            saved.suite_id + "\n"
        }
        SuiteCommand::List { project_id: None } => output::printable(
            &open()?
                .projects()?
                .iter()
                .map(|project| format!("{}\t{}\n", project.project_id, project.name))
                .collect::<String>(),
        ),
        SuiteCommand::List { project_id: Some(id) } => versions(&open()?.project(id)?),
        SuiteCommand::Show { version_id } => {
            let database = open()?;
            let version = database
                .suite(version_id)
                .map(|suite| json!(suite))
                .or_else(|_| database.requirement(version_id).map(|version| json!(version)));
            output::indented_json(&version?)
        }
        SuiteCommand::Export { project_id, output: path } => {
            let json = open()?.project(project_id)?.to_json();
            VersionedProject::check_export_size(json.len() as u64)?;
            match path.as_deref().filter(|path| !files::is_dash(path)) {
                Some(path) => {
                    save::check_not_an_input(path, [args.place.path()?])?;
                    return save::output(path, OwnOutput::TestProject, &json).map(|()| Status::Approved);
                }
                None => json,
            }
        }
        SuiteCommand::Import { file, merge } => {
            let project = VersionedProject::from_json(&read_export(file)?)
                .map_err(|cause| Error::refused(file.display(), cause))?;
            open()?.import(&project, *merge)?;
            versions(&project)
        }
    };
    output::print(&text).map(|()| Status::Approved)
}

fn read_export(path: &Path) -> Result<String> {
    let size = path.metadata().map_or(0, |file| file.len());
    if size <= planproof::MAX_BYTES as u64 {
        return files::read_text(path);
    }
    VersionedProject::check_export_size(size).map_err(|cause| Error::refused(path.display(), cause))?;
    std::fs::read_to_string(path).map_err(|cause| Error::io("read", path, cause))
}

fn describe(review: &SuiteReview) -> String {
    let mut text = format!("Coverage {}/100: {}. {}\n", review.coverage_score, review.overall_quality, review.summary);
    for (title, faults) in review.faults().into_iter().filter(|(_, faults)| !faults.is_empty()) {
        let _ = writeln!(text, "\n{title}:\n  - {}", faults.join("\n  - "));
    }
    output::printable(&text)
}

fn versions(project: &VersionedProject) -> String {
    let mut text = String::new();
    let mut suites: HashMap<&str, Vec<_>> = HashMap::new();
    for suite in &project.suite_versions {
        suites.entry(&suite.requirement_version_id).or_default().push(suite);
    }
    for requirement in &project.requirement_versions {
        let _ = writeln!(
            text,
            "requirement {}\t{}\t{}",
            requirement.version, requirement.version_id, requirement.created_at
        );
        for suite in suites.remove(requirement.version_id.as_str()).unwrap_or_default() {
            let (cases, coverage) = (suite.cases().len(), suite.review.coverage_score);
            let _ = writeln!(
                text,
                "  suite {}\t{}\t{}\tcases: {cases}, coverage: {coverage}",
                suite.version, suite.suite_id, suite.created_at
            );
        }
    }
    for case in &project.automation_cases {
        let _ = writeln!(text, "automation\t{}\t{}\t{}", case.id, case.test_case_id, case.title);
    }
    output::printable(&text)
}
