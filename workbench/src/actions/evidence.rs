//! What can be done in the Evidence view: taking in runs and results, and keeping automation.

use std::cell::RefCell;
use std::sync::Arc;

use planproof::evidence::automation::{self, AutomationCase};
use planproof::evidence::{Evidence, TestRun};
use planproof::store::VersionedProject;
use planproof::verify::Work;
use planproof::{Input, Timestamp};

use super::Workbench;
use crate::engine::{Job, Traced};
use crate::library::{Change, Kept, ProjectChange};
use crate::notice::Offer;
use crate::open_plan::OpenPlan;
use crate::record::Record;
use crate::screen::Tab;

/// Storing an automation case writes its whole project, so it waits this many milliseconds for a pause in typing.
const PAUSE: u32 = 300;
/// The text that was signed off is looked for among so many of the latest revisions.
const MOST_DRAFTS: usize = 20;

impl Workbench {
    pub fn show_evidence(&self, shows_automation: bool) {
        self.close_dialog();
        self.update_plan(|plan| {
            plan.shows_automation = shows_automation;
            plan.tab = Tab::Evidence;
        });
    }

    /// Reads the open plan's test project again, and gives it with the plan's findings and its change.
    pub async fn evidence(&self) -> Evidence {
        let (id, findings) = self.plan(|plan| (plan.record.project_id.clone(), plan.record.findings.clone()));
        let work = self.plan(|plan| plan.record.work.clone());
        // Not the project that merely has the plan's name, which may be that of a plan that was deleted.
        let project = self.library.project(&id).await.map(Arc::new);
        if self.plan(|plan| plan.record.project_id == id) {
            self.update_plan(|plan| plan.project.clone_from(&project));
        }
        let mut evidence = match project {
            Some(project) => project.evidence(findings),
            None => Evidence::new(findings, Vec::new()),
        };
        evidence.work = work;
        evidence
    }

    /// The evidence, traced to the plan.
    pub async fn trace(&self) -> Result<Traced, String> {
        let mut request = self.request(Job::Review);
        request.job = Job::Evidence(self.evidence().await);
        self.ask(request).await
    }

    /// Makes `id` the open plan's project, whatever the plan is called later.
    pub(super) fn use_project(&self, id: String) {
        if self.plan(|plan| plan.record.project_id != id) {
            self.update_plan(|plan| plan.record.project_id = id);
            self.save(Change::Work);
            self.projects_changed();
        }
    }

    /// The id of the open plan's project, which it keeps from now on.
    pub(super) fn claim_project(&self) -> String {
        let id = self.plan(|plan| plan.record.usual_project());
        self.use_project(id.clone());
        id
    }

    pub(super) async fn change_project(
        &self,
        id: &str,
        change: ProjectChange<'_>,
    ) -> Result<(VersionedProject, Kept), String> {
        let changed = self.library.change_project(id, change).await?;
        self.projects_changed();
        Ok(changed)
    }

    pub(super) fn projects_changed(&self) {
        self.update_screen(|screen| screen.project_changes += 1);
        // This also brings the warning about storage up to date.
        self.write_soon();
    }

    pub(super) async fn take_results(&self, run: &TestRun) -> Result<(), String> {
        self.show_evidence(false);
        let keep = |project: &mut VersionedProject| {
            if project.keep_run(run, Timestamp(self.host.now())) {
                return Ok(());
            }
            let what = if run.source.is_empty() { "the text" } else { &run.source };
            Err(format!("Those results are already in the history, so {what} was not added again."))
        };
        self.avoid_a_deleted_plans_project().await;
        self.change_project(&self.claim_project(), &keep).await.map(drop)
    }

    /// Gives a plan that has no project yet one of its own, if its name is that of a deleted plan's.
    async fn avoid_a_deleted_plans_project(&self) {
        let own = self.plan(|plan| plan.record.clone());
        let name = own.usual_project();
        let is_its_heir = |other: &Record| other.deleted_at.is_some() && other.project_id == name;
        if own.project_id.is_empty() && self.library.records().await.iter().any(is_its_heir) {
            self.use_project(own.project_of_its_own());
        }
    }

    /// Sets the open plan against `diff`, in place of any earlier one.
    pub(super) async fn take_diff(&self, diff: String) -> Result<(), String> {
        self.restore_cleared_text().await;
        if self.plan(OpenPlan::is_blank) {
            return Err("That is a diff. Open the plan that it carries out, and then add it again.".to_owned());
        }
        let (opening, revisions) = (self.opening(), self.plan(|plan| plan.record.revisions.clone()));
        let mut drafts = Vec::new();
        let was_signed = self.plan(|plan| !plan.draft.sign_offs.is_empty());
        for revision in revisions.iter().rev().take(MOST_DRAFTS).filter(|_| was_signed) {
            drafts.extend(self.library.text::<Input>(&revision.id).await);
        }
        let work: Box<Work> = self.ask(self.request(Job::ReadDiff { diff, drafts })).await?;
        if self.opening() != opening {
            return Err("Another plan was opened meanwhile, so the diff was not added.".to_owned());
        }
        self.show_evidence(false);
        if let Some(earlier) = self.set_work(Some(work)) {
            self.offer("This diff takes the place of the earlier one.", Offer::RestoreWork(earlier));
        }
        Ok(())
    }

    pub fn remove_diff(&self) {
        if let Some(earlier) = self.set_work(None) {
            self.offer("The diff is removed.", Offer::RestoreWork(earlier));
        }
    }

    /// Gives the one that the plan had.
    pub(super) fn set_work(&self, work: Option<Box<Work>>) -> Option<Box<Work>> {
        let earlier = self.edit(|plan| std::mem::replace(&mut plan.record.work, work));
        self.projects_changed();
        earlier
    }

    pub fn remove_latest_results(&self) {
        self.queue_for_plan(async |bench| {
            let (project, removed) = (bench.claim_project(), RefCell::new(None));
            let remove = |project: &mut VersionedProject| {
                let run = project.test_runs.pop().ok_or("There is no result file to remove.")?;
                removed.replace(Some(Box::new(run)));
                Ok(())
            };
            if let Err(reason) = bench.change_project(&project, &remove).await {
                bench.complain(reason);
            } else if let Some(run) = removed.take() {
                bench.offer("The latest result file is removed.", Offer::RestoreResults { project, run });
            }
        });
    }

    pub fn remove_latest_finding(&self) {
        if let Some(finding) = self.edit(|plan| plan.record.findings.pop()) {
            self.offer("The latest agent run is removed.", Offer::RestoreFinding(finding.into()));
        }
    }

    /// Takes an automation case as it is being typed.
    pub fn type_automation_case(&self, case: AutomationCase) {
        // The project is named now, since another plan may be open after the pause.
        let key = (self.claim_project(), case.id.clone());
        self.turns.typed_cases.borrow_mut().insert(key.clone(), case.clone());
        self.spawn(async move |bench| {
            bench.host.sleep(PAUSE).await;
            let is_latest = || bench.turns.typed_cases.borrow().get(&key) == Some(&case);
            if !is_latest() {
                return;
            }
            let keep = |project: &mut VersionedProject| {
                project.keep_automation_case(case.clone(), Timestamp(bench.host.now()));
                Ok(())
            };
            if let Err(reason) = bench.change_project(&key.0, &keep).await {
                bench.complain(reason);
            } else if is_latest() {
                bench.turns.typed_cases.borrow_mut().remove(&key);
            }
        });
    }

    /// Downloads one file with the tests of `cases`, and keeps each test in the project.
    pub fn download_tests(&self, cases: Vec<AutomationCase>) {
        let code = match automation::python_module(&cases) {
            Ok(code) => code,
            Err(error) => return self.complain(error.message),
        };
        let name = if let [only] = &cases[..] { only.function_name() } else { "test_planproof".to_owned() };
        self.host.download(&format!("{name}.py"), "text/x-python", code.as_bytes());
        let project_id = self.claim_project();
        self.spawn(async move |bench| {
            let keep = |project: &mut VersionedProject| {
                for case in &cases {
                    project.keep_artifact(case, Timestamp(bench.host.now())).map_err(|error| error.message)?;
                }
                Ok(())
            };
            if let Err(reason) = bench.change_project(&project_id, &keep).await {
                bench.complain(reason);
            }
        });
    }
}
