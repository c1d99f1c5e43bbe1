//! What can be done in the Evidence view: taking in runs and results, linking tests, and keeping automation.

use std::sync::Arc;

use leptos::prelude::*;
use planproof::evidence::automation::{self, AutomationCase};
use planproof::evidence::{Evidence, Finding, TestRun};
use planproof::store::{QaProject, VersionedProject};
use planproof::{Input, Timestamp};

use super::{Tab, Workbench};
use crate::engine::Job;
use crate::host;
use crate::record::is_same_plan;

impl Workbench {
    /// Reads the open plan's test project from storage, unless the copy in memory has what storage refused.
    pub async fn load_project(self) -> Option<Arc<VersionedProject>> {
        let id = self.usual_project();
        let unsaved = self.unsaved_project.get_value().filter(|project| project.project.project_id == id);
        let project = match (unsaved, self.store.get_value()) {
            (None, Some(store)) => store.project(&id).await.map(Arc::new),
            (unsaved, _) => unsaved,
        };
        if self.usual_project() == id {
            self.project.set(project.clone());
        }
        project
    }

    pub async fn evidence(self) -> Evidence {
        let findings = self.record.with_untracked(|record| record.findings.clone());
        match self.load_project().await {
            Some(project) => project.evidence(findings),
            None => Evidence::new(findings, Vec::new()),
        }
    }

    /// Makes `id` the open plan's project, whatever the plan is called later.
    pub fn use_project(self, id: String) {
        if self.record.with_untracked(|record| record.project_id != id) {
            self.record.update(|record| record.project_id = id);
            self.save();
        }
        self.evidence_changes.update(|changes| *changes += 1);
    }

    /// Changes a project, which is made if it is new. If storage fails, the change is held in memory.
    async fn update_project(
        self,
        id: String,
        change: &dyn Fn(&mut VersionedProject) -> Result<(), String>,
    ) -> Result<(), String> {
        let unsaved = self.unsaved_project.get_value().filter(|project| project.project.project_id == id);
        let apply = |stored: Option<VersionedProject>| {
            let mut project = match (stored, unsaved.as_deref()) {
                (Some(stored), Some(unsaved)) => stored.merged(unsaved),
                (stored, unsaved) => {
                    stored.or(unsaved.cloned()).map_or_else(|| VersionedProject::new(QaProject::named(&id)), Ok)
                }
            }
            .map_err(|error| error.message)?;
            change(&mut project).map(|()| project)
        };
        if self.change_project(&id, &apply).await.transpose()?.is_some() {
            self.unsaved_project
                .update_value(|project| _ = project.take_if(|project| project.project.project_id == id));
        } else {
            let known = self.project.get_untracked().filter(|project| project.project.project_id == id);
            self.unsaved_project.set_value(Some(Arc::new(apply(known.as_deref().cloned())?)));
            self.is_unsaved.set(true);
        }
        self.evidence_changes.update(|changes| *changes += 1);
        Ok(())
    }

    async fn update_own_project(
        self,
        change: &dyn Fn(&mut VersionedProject) -> Result<(), String>,
    ) -> Result<(), String> {
        self.use_project(self.usual_project());
        self.update_project(self.usual_project(), change).await
    }

    pub fn show_evidence(self, shows_automation: bool) {
        self.dialog.set(None);
        self.shows_automation.set(shows_automation);
        self.tab.set(Tab::Evidence);
    }

    pub(super) async fn take_results(self, run: TestRun) -> Result<(), String> {
        self.show_evidence(false);
        let repeat = || {
            format!(
                "Those results are already in the history, so {} was not added again.",
                if run.source.is_empty() { "the text" } else { &run.source }
            )
        };
        self.update_own_project(&|project| {
            project.keep_run(&run, Timestamp(host::now())).then_some(()).ok_or_else(repeat)
        })
        .await
    }

    pub async fn forget_results(self) {
        let forget = |project: &mut VersionedProject| {
            project.test_runs.pop().map(drop).ok_or("There is no result file to remove.".to_owned())
        };
        self.update_own_project(&forget)
            .await
            .map_or_else(|reason| self.complain(reason), |()| self.say("The latest result file is removed."));
    }

    /// Opens the plan that a run wrote, with its earlier versions as revisions.
    pub(super) async fn open_plans_of_a_run(self, plans: Vec<String>, origin: String) {
        let mut versions = Vec::new();
        for text in plans {
            let input = Input::text("plan.md", text);
            versions.push((self.ask_about(input.clone(), Job::Review).await.into_review().ok(), input));
        }
        let open = self.last_review.get_value();
        let last = versions.last().and_then(|(review, _)| review.as_ref());
        let is_open = last.zip(open).is_some_and(|(last, (open, _))| is_same_plan(&open.plan, &last.plan));
        let first = if is_open { versions.len() - 1 } else { 0 };
        for (index, (review, input)) in versions.into_iter().enumerate().skip(first) {
            match index == 0 && !is_open {
                true => self.add_plan(input, origin.clone()).await,
                false => self.revise(input, review.map(|review| review.score)).await,
            }
        }
        self.tab.set(Tab::Review);
        self.say("This is the plan from the agent's run. Evidence has what the run concluded.");
    }

    pub fn change_findings(self, change: &dyn Fn(&mut Vec<Finding>)) {
        self.record.update(|record| change(&mut record.findings));
        self.save();
        self.evidence_changes.update(|changes| *changes += 1);
    }

    /// The project is named when typing starts, since another plan may be open by the time that this runs.
    pub async fn keep_automation_case(self, project_id: String, case: &AutomationCase) {
        let keep = |project: &mut VersionedProject| {
            project.keep_automation_case(case.clone(), Timestamp(host::now()));
            Ok(())
        };
        self.update_project(project_id, &keep).await.unwrap_or_else(|reason| self.complain(reason));
    }

    /// Downloads one file with the tests of `cases`, and keeps each test in the project.
    pub async fn download_tests(self, cases: &[AutomationCase]) -> Result<(), String> {
        let code = automation::python_module(cases).map_err(|error| error.message)?;
        let name = if let [only] = cases { only.function_name() } else { "test_planproof".to_owned() };
        host::download(&format!("{name}.py"), "text/x-python", code.as_bytes());
        let keep = |project: &mut VersionedProject| {
            cases
                .iter()
                .try_for_each(|case| project.keep_artifact(case, Timestamp(host::now())).map(drop))
                .map_err(|error| error.message)
        };
        self.update_own_project(&keep).await
    }
}
