//! What can be done in the Tests view: editing scores and cases, and keeping suites.

use std::collections::BTreeSet;
use std::sync::Arc;

use planproof::ScenarioEdit;
use planproof::store::{RequirementVersion, VersionedProject};
use planproof::testing::Scenario;
use planproof::testing::suite::{self, TestCase};

use super::Workbench;
use crate::engine::{Job, Tests};
use crate::library::Kept;
use crate::notice::Offer;
use crate::open_plan::OpenPlan;
use crate::record::Record;
use crate::screen::{Dialog, Tab};

impl Workbench {
    pub fn show_tests(&self, shows_suite: bool) {
        self.update_plan(|plan| {
            plan.shows_suite = shows_suite;
            plan.tab = Tab::Tests;
        });
    }

    /// Works out the test plan and the suite for the draft as it stands.
    pub fn refresh_tests(&self) {
        self.spawn(async |bench| _ = bench.current_tests().await);
    }

    async fn current_tests(&self) -> Result<Arc<Tests>, String> {
        let opening = self.opening();
        let job =
            self.plan(|plan| Job::Tests { written: plan.record.cases.clone(), left_out: plan.record.left_out.clone() });
        let tests = self.ask(self.request(job)).await;
        // Answers come in the order of asking, so the last is the newest.
        if self.opening() == opening {
            self.update_plan(|plan| plan.tests = Some(tests.clone()));
        }
        tests
    }

    /// Takes a further file out of the plan.
    pub fn remove_file(&self, name: &str) {
        self.edit(|plan| {
            plan.keep_revision(&*self.host);
            plan.change_draft(|draft| _ = draft.remove_file(name));
        });
        self.say(format!("Removed {name}. History still has it."));
    }

    pub fn edit_scenario(&self, scenario: &Scenario, change: &dyn Fn(&mut ScenarioEdit)) {
        // The index is into the settings that the shown plan was made with, which may have changed since.
        let shown_index = if self.plan(OpenPlan::is_stale) { None } else { scenario.edit };
        self.change_settings(|settings| {
            let edits = &mut settings.tests.edits;
            let mut edit = match edits.iter().position(|edit| edit.scenario == scenario.statement).or(shown_index) {
                Some(index) if index < edits.len() => edits.remove(index),
                _ => ScenarioEdit::default(),
            };
            edit.scenario.clone_from(&scenario.statement);
            change(&mut edit);
            if edit.impact.is_some() || edit.probability.is_some() || edit.test.is_some() {
                edits.push(edit);
            }
        });
    }

    /// Adds a blank case, and gives its id.
    pub fn add_case(&self) -> Option<String> {
        let taken = self.plan(|plan| Some([&plan.shown_tests()?.cases[..], &plan.record.cases].concat()))?;
        let id = suite::free_ids(&taken).next()?;
        self.edit(|plan| plan.record.cases.push(TestCase::blank(id.clone())));
        Some(id)
    }

    /// Changes a case, which from then on is no longer made afresh from its scenario.
    pub fn edit_case(&self, shown: &TestCase, change: &dyn Fn(&mut TestCase)) {
        self.edit(|plan| {
            let mut case = take_case(&mut plan.record, &shown.id).unwrap_or_else(|| shown.clone());
            change(&mut case);
            plan.record.cases.push(case.marked());
        });
    }

    /// Deletes a written case, or the edits to one that comes from a scenario.
    pub fn discard_case(&self, id: &str) {
        if let Some(case) = self.edit(|plan| take_case(&mut plan.record, id)) {
            let text = match case.scenario {
                Some(_) => format!("Your edits to {id} are discarded."),
                None => format!("{id} is deleted."),
            };
            self.offer(text, Offer::RestoreCase(case.into()));
        }
    }

    pub fn toggle_case(&self, id: &str) {
        self.edit(|plan| {
            if !plan.record.left_out.remove(id) {
                plan.record.left_out.insert(id.to_owned());
            }
        });
    }

    /// Selects the cases that `is_chosen` takes, and no others.
    pub fn select_cases(&self, is_chosen: &dyn Fn(&Tests, &TestCase) -> bool) {
        let Some(tests) = self.plan(|plan| plan.shown_tests().cloned()) else { return };
        let left_out = tests.cases.iter().filter(|case| !is_chosen(&tests, case)).map(|case| case.id.clone());
        self.edit(|plan| plan.record.left_out = left_out.collect());
    }

    pub(super) fn take_cases(&self, arrived: &[TestCase]) -> Result<(), String> {
        if self.plan(OpenPlan::is_blank) {
            return Err("Those are test cases. Open their plan or story, and then add them again.".to_owned());
        }
        self.edit(|plan| {
            plan.record.add_cases(arrived);
            plan.record.left_out = BTreeSet::new();
        });
        self.close_dialog();
        self.show_tests(true);
        self.say(format!("Test cases added to the suite: {}.", arrived.len()));
        Ok(())
    }

    pub async fn projects(&self) -> Vec<VersionedProject> {
        self.library.projects().await
    }

    /// Keeps the selected cases as the next suite version of a project, which is made if it is new.
    pub fn save_suite(&self, project_id: String) {
        self.queue_for_plan(async move |bench| match bench.add_suite_version(&project_id).await {
            Ok(saved) => bench.say(saved),
            Err(reason) => bench.complain(reason),
        });
    }

    async fn add_suite_version(&self, project_id: &str) -> Result<String, String> {
        let (input, left_out) = self.plan(|plan| (Arc::clone(&plan.draft), plan.record.left_out.clone()));
        let tests = self.current_tests().await?;
        let cases: Vec<TestCase> = tests.cases.iter().filter(|case| !left_out.contains(&case.id)).cloned().collect();
        let add = |project: &mut VersionedProject| {
            let stamps = [self.host.stamp(), self.host.stamp()];
            project.save(&input, cases.clone(), tests.review.clone(), stamps).map(drop).map_err(|error| error.message)
        };
        let (project, kept) = self.change_project(project_id.trim(), &add).await?;
        if self.plan(|plan| plan.record.usual_project()) != project.project.project_id {
            self.use_project(project.project.project_id.clone());
        }
        if kept == Kept::OnlyInMemory {
            self.export_project(&project);
            return Err("This browser's storage is full or blocked, so the suite was downloaded.".to_owned());
        }
        let version = project.suite_versions.last().map_or(0, |suite| suite.version);
        Ok(format!("Saved suite version {version} of “{}”.", project.project.name))
    }

    pub(super) async fn import_project(&self, project: &VersionedProject) -> Result<(), String> {
        self.library.merge_project(project).await?;
        self.projects_changed();
        let id = &project.project.project_id;
        if self.plan(|plan| plan.record.usual_project()) == *id && !project.executions.is_empty() {
            self.use_project(id.clone());
            self.show_evidence(false);
        } else {
            self.show_dialog(Dialog::TestProjects);
        }
        Ok(())
    }

    /// Opens the requirement of the suite at `index` as a plan, with its cases to go on from.
    pub fn open_suite(&self, project: &VersionedProject, index: usize) {
        let suite = project.suite_versions[index].clone();
        let mut requirements = project.requirement_versions.iter();
        let Some(requirement) = requirements.find(|version| version.version_id == suite.requirement_version_id) else {
            return;
        };
        let input = RequirementVersion::input_of(&requirement.requirement);
        let origin = format!("{}, suite {}", project.project.name, suite.version);
        self.queue(async move |bench| {
            let record = Record::new(&*bench.host, origin, bench.settings_for_new_plan().await);
            bench.add_record(record, input).await;
            bench.use_project(suite.project_id.clone());
            // A suite that was opened before has cases that may have been edited since.
            if bench.plan(|plan| !plan.record.cases.is_empty()) {
                bench.close_dialog();
                return bench.show_tests(true);
            }
            if let Err(reason) = bench.take_cases(suite.cases()) {
                return bench.complain(reason);
            }
            if bench.current_tests().await.is_ok() {
                bench.select_cases(&|_, case| suite.cases().iter().any(|saved| saved.id == case.id));
            }
        });
    }
}

fn take_case(record: &mut Record, id: &str) -> Option<TestCase> {
    let index = record.cases.iter().position(|case| case.id == id)?;
    Some(record.cases.remove(index))
}
