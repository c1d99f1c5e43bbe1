//! What can be done in the Tests view: attaching texts, editing scores and cases, and keeping suites.

use std::collections::BTreeSet;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::store::{QaProject, RequirementVersion, VersionedProject};
use planproof::testing::suite::{self, TestCase};
use planproof::testing::{self, Scenario};
use planproof::{Input, ScenarioEdit, report};

use super::{Dialog, Tab, Workbench};
use crate::engine::{Job, Tests};
use crate::host;
use crate::intake::{self, Arrival};
use crate::record::Record;

const NOT_STORED: &str = "This browser's storage is full or blocked";

impl Workbench {
    /// The test plan and the suite that are shown, if there are any.
    pub fn shown_tests(self) -> Option<Arc<Tests>> {
        self.tests.with(|tests| tests.as_ref()?.as_ref().ok().cloned())
    }

    /// Works them out for the draft as it stands. Answers come in the order of asking, so the last is the newest.
    pub async fn refresh_tests(self) -> Result<Arc<Tests>, String> {
        let Record { id: plan, cases: written, left_out, .. } = self.record.get_untracked();
        let tests = self.ask(Job::Tests { written, left_out }).await.into_tests().map(Arc::new);
        if self.record.with_untracked(|record| record.id == plan) {
            self.tests.set(Some(tests.clone()));
        }
        tests
    }

    /// Takes text that was typed or pasted for the test plan. What is nothing else is a story.
    pub fn add_for_tests(self, text: String) -> Result<(), String> {
        if text.trim().is_empty() {
            return Err("There is no text to add.".to_owned());
        }
        let arrival = match intake::for_tests(&text) {
            Some(arrival) => arrival,
            None if text.trim_start().starts_with(['{', '[']) => suite::read_cases(&text).map(Arrival::TestCases),
            None => Ok(Arrival::ForTests(Input::STORY_FILE, text)),
        };
        let arrival = arrival.map_err(|error| error.message)?;
        self.dialog.set(None);
        spawn_local(self.receive(vec![arrival]));
        Ok(())
    }

    pub(super) async fn attach(self, name: &'static str, text: String) {
        let has_nothing_to_join =
            self.is_blank() || self.draft.with_untracked(|draft| testing::is_manual_results(&draft.files[0].text));
        if has_nothing_to_join && name == Input::MANUAL_RESULTS_FILE {
            self.add_plan(Input::text(name, text), name.to_owned()).await;
        } else if self.is_blank() {
            return self.complain("That is a test task. Open its plan or story, and then add it again to replan.");
        } else {
            // What it replaces is kept as a revision.
            if self.draft.with_untracked(|draft| draft.files[1..].iter().any(|file| file.name == name)) {
                self.keep_edits().await;
            }
            self.draft.update(|draft| draft.attach(name, text));
            if self.file.get_untracked() != 0 {
                self.show_file(self.file.get_untracked());
            }
            self.changed(false);
            self.say(format!("Added as {name}. To edit it, choose that file above the editor."));
        }
        self.shows_suite.set(false);
        self.tab.set(Tab::Tests);
    }

    pub fn detach(self, name: String) {
        spawn_local(async move {
            self.keep_edits().await;
            self.show_file(0);
            self.draft.update(|draft| _ = draft.files.extract_if(1.., |file| file.name == name).count());
            self.changed(false);
            self.say(format!("Removed {name}. History still has it."));
        });
    }

    pub fn edit_scenario(self, scenario: &Scenario, change: &dyn Fn(&mut ScenarioEdit)) {
        self.change_settings(|settings| {
            let edits = &mut settings.tests.edits;
            // The shown plan may be older than the settings, so its index is only the second choice.
            let known = edits
                .iter()
                .position(|edit| edit.scenario == scenario.statement)
                .or(scenario.edit.filter(|_| !untrack(|| self.is_stale())));
            let mut edit =
                known.filter(|&index| index < edits.len()).map(|index| edits.remove(index)).unwrap_or_default();
            edit.scenario.clone_from(&scenario.statement);
            change(&mut edit);
            edits.extend(Some(edit).filter(|edit| edit.impact.or(edit.probability).is_some() || edit.test.is_some()));
        });
    }

    /// Changes a case, which from then on is no longer made afresh from its scenario.
    pub fn edit_case(self, shown: &TestCase, change: &dyn Fn(&mut TestCase)) {
        self.change_cases(&|cases| {
            let mut case = cases
                .iter()
                .position(|case| case.id == shown.id)
                .map_or_else(|| shown.clone(), |index| cases.remove(index));
            change(&mut case);
            cases.push(case.marked());
        });
    }

    pub fn leave_out(self, ids: BTreeSet<String>) {
        self.record.update(|record| record.left_out = ids);
        self.changed(false);
    }

    pub fn change_cases(self, change: &dyn Fn(&mut Vec<TestCase>)) {
        self.record.update(|record| change(&mut record.cases));
        self.changed(false);
    }

    /// A case with the id of one that is already here replaces it only if it has the same title or scenario.
    pub(super) fn take_cases(self, arrived: Vec<TestCase>) {
        if self.is_blank() {
            return self.complain("Those are test cases. Open their plan or story, and then add them again.");
        }
        self.change_cases(&|cases| {
            for mut case in arrived.iter().cloned() {
                cases.retain(|own| {
                    own.id != case.id
                        || own.title != case.title && (own.scenario.is_none() || own.scenario != case.scenario)
                });
                if cases.iter().any(|own| own.id == case.id) {
                    case.id = suite::free_ids(&[&cases[..], &arrived].concat()).next().unwrap_or_default();
                }
                cases.push(case);
            }
        });
        self.leave_out(Default::default());
        self.dialog.set(None);
        self.shows_suite.set(true);
        self.tab.set(Tab::Tests);
        self.say(format!("Test cases added to the suite: {}.", arrived.len()));
    }

    pub fn download_test_task(self, as_json: bool) {
        let Some(tests) = untrack(|| self.shown_tests()) else { return };
        let name = |extension: &str| self.report_name(extension).replace("-review.", "-test-plan.");
        match as_json {
            true => host::download(&name("json"), "application/json", tests.plan.task_json().as_bytes()),
            false => host::download(&name("md"), "text/markdown", tests.plan.task_markdown().as_bytes()),
        }
    }

    pub async fn projects(self) -> Vec<VersionedProject> {
        let mut projects = match self.store.get_value() {
            Some(store) => store.projects().await,
            None => Vec::new(),
        };
        if let Some(unsaved) = self.unsaved_project.get_value() {
            projects.retain(|project| project.project.project_id != unsaved.project.project_id);
            projects.push((*unsaved).clone());
        }
        projects
    }

    /// The project that the open plan's suites go to, unless the user names another.
    pub fn usual_project(self) -> String {
        self.record.with_untracked(Record::usual_project)
    }

    pub fn export_project(project: &VersionedProject) {
        let name = report::file_name(&format!("{}.", project.project.project_id.replace(['/', '\\'], " ")), "json");
        host::download(&name.replace("-review.", "-tests."), "application/json", project.to_json().as_bytes());
    }

    /// Keeps the selected cases as the next suite version of a project, which is made if it is new.
    pub async fn save_suite(self, project_id: &str) -> Result<String, String> {
        let (input, left_out) = (self.draft.get_untracked(), self.record.get_untracked().left_out);
        let tests = self.refresh_tests().await?;
        let cases: Vec<TestCase> = tests.cases.iter().filter(|case| !left_out.contains(&case.id)).cloned().collect();
        let new = VersionedProject::new(QaProject::named(project_id)).map_err(|_| "Give the project a name.")?;
        let add = |stored: Option<VersionedProject>| {
            let mut project = stored.unwrap_or_else(|| new.clone());
            project
                .save(&input, cases.clone(), tests.review.clone(), [host::stamp(), host::stamp()])
                .map_err(|error| error.message)?;
            Ok(project)
        };
        let Some(project) = self.change_project(&new.project.project_id, &add).await.transpose()? else {
            Self::export_project(&add(None)?);
            return Err(format!("{NOT_STORED}, so the suite was downloaded as a project of its own."));
        };
        if self.usual_project() != project.project.project_id {
            self.record.update(|record| record.project_id.clone_from(&project.project.project_id));
            self.save();
        }
        let version = project.suite_versions.last().map_or(0, |suite| suite.version);
        Ok(format!("Saved suite version {version} of “{}”.", project.project.name))
    }

    pub(super) async fn import_project(self, project: VersionedProject) -> Result<(), String> {
        let id = &project.project.project_id;
        let add = |stored: Option<VersionedProject>| match stored {
            Some(stored) => stored.merged(&project).map_err(|error| error.message),
            None => Ok(project.clone()),
        };
        self.change_project(id, &add).await.ok_or(format!("{NOT_STORED}, so nothing was imported."))??;
        if *id == self.usual_project() && !project.executions.is_empty() {
            self.use_project(id.clone());
            self.show_evidence(false);
        } else {
            self.dialog.set(Some(Dialog::TestProjects));
        }
        Ok(())
    }

    pub(super) async fn change_project(
        self,
        id: &str,
        change: &dyn Fn(Option<VersionedProject>) -> Result<VersionedProject, String>,
    ) -> Option<Result<VersionedProject, String>> {
        self.store.get_value()?.change_project(id, change).await
    }

    /// Opens a suite version's requirement as a plan, with its cases to go on from.
    pub async fn open_suite(self, project: &VersionedProject, index: usize) {
        let suite = &project.suite_versions[index];
        let Some(requirement) =
            project.requirement_versions.iter().find(|version| version.version_id == suite.requirement_version_id)
        else {
            return;
        };
        let origin = format!("{}, suite {}", project.project.name, suite.version);
        self.add_plan(RequirementVersion::input_of(&requirement.requirement), origin).await;
        self.record.update(|record| record.project_id.clone_from(&suite.project_id));
        self.take_cases(suite.cases().to_vec());
        if let Ok(tests) = self.refresh_tests().await {
            let is_saved = |id: &String| suite.cases().iter().any(|case| case.id == *id);
            self.leave_out(tests.cases.iter().map(|case| case.id.clone()).filter(|id| !is_saved(id)).collect());
        }
    }
}
