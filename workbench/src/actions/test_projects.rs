//! Saves, opens, exports and imports the projects that hold suites and evidence.

use std::cell::Cell;
use std::sync::Arc;

use planproof::report;
use planproof::store::{RequirementVersion, VersionedProject};
use planproof::testing::suite::TestCase;

use super::Workbench;
use super::exports::as_file_name;
use crate::library::Kept;
use crate::record::Record;
use crate::screen::Dialog;

impl Workbench {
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
        let earlier = self.library.project(&self.plan(|plan| plan.record.project_id.clone())).await;
        let is_a_repeat = Cell::new(false);
        let add = |project: &mut VersionedProject| {
            // The plan goes on under this name, so its evidence has to come along.
            if let Some(earlier) = &earlier {
                project.add_records_of(earlier);
            }
            let stamps = [self.host.stamp(), self.host.stamp()];
            project.save(&input, cases.clone(), tests.review.clone(), stamps).map_err(|error| error.message)?;
            is_a_repeat.set(match &project.suite_versions[..] {
                [.., before, new] => {
                    before.requirement_version_id == new.requirement_version_id && before.cases() == new.cases()
                }
                _ => false,
            });
            if is_a_repeat.get() {
                project.suite_versions.pop();
            }
            Ok(())
        };
        let (project, kept) = self.change_project(project_id.trim(), &add).await?;
        self.use_project(project.project.project_id.clone());
        if kept == Kept::OnlyInMemory {
            self.export_project(&project);
            return Err("This browser's storage is full or blocked, so the suite was downloaded.".to_owned());
        }
        let version = project.suite_versions.last().map_or(0, |suite| suite.version);
        let remark = if is_a_repeat.get() { " Nothing has changed since." } else { "" };
        Ok(format!("Saved suite version {version} of “{}”.{remark}", project.project.name))
    }

    /// Downloads it with the score edits, links and agent runs of the plans that use it.
    pub fn export_project(&self, project: &VersionedProject) {
        let mut project = project.clone();
        self.spawn(async move |bench| {
            let open = bench.plan(|plan| plan.record.clone());
            let mut records = bench.library.records().await;
            records.retain(|record| record.id != open.id && record.deleted_at.is_none());
            records.push(open);
            let id = project.project.project_id.clone();
            for record in records.iter().filter(|record| record.project_id == id) {
                project.keep_decisions(&record.settings.tests);
                project.keep_findings(&record.findings);
            }
            let (name, json) = (report::file_name(&as_file_name(&id), "json"), project.to_json());
            match VersionedProject::check_export_size(json.len() as u64) {
                Ok(()) => {
                    bench.host.download(&name.replace("-review.", "-tests."), "application/json", json.as_bytes());
                }
                Err(error) => bench.complain(error.message),
            }
        });
    }

    /// Makes `project` the open plan's, with the decisions and agent runs that came with it.
    pub fn adopt_project(&self, project: &VersionedProject) {
        self.use_project(project.project.project_id.clone());
        self.edit(|plan| {
            project.give_decisions(&mut plan.record.settings.tests);
            for finding in &project.findings {
                plan.record.add_finding(finding.clone());
            }
        });
    }

    pub(super) async fn import_project(&self, project: &VersionedProject) -> Result<(), String> {
        self.library.merge_project(project).await?;
        self.projects_changed();
        let id = &project.project.project_id;
        let is_of_the_open_plan = self.plan(|plan| plan.record.usual_project()) == *id;
        if is_of_the_open_plan {
            self.adopt_project(project);
        }
        if is_of_the_open_plan && !(project.executions.is_empty() && project.test_runs.is_empty()) {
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
        let project = project.clone();
        self.queue(async move |bench| {
            let record = Record::new(&*bench.host, origin, bench.settings_for_new_plan().await);
            bench.add_record(record, input).await;
            bench.adopt_project(&project);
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
