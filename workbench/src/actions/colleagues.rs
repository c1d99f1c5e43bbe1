//! Takes in a report, a link or a review file. What others have said of a plan that is here joins that plan.

use std::sync::Arc;

use planproof::evidence::Evidence;
use planproof::feedback::{Merged, ReviewFile};
use planproof::report::Saved;
use planproof::store::VersionedProject;
use planproof::{Input, Settings};

use super::Workbench;
use crate::decisions::with_decisions_of;
use crate::engine::{Job, Request};
use crate::library::{Change, StoredPlan};
use crate::notice::Offer;
use crate::open_plan::OpenPlan;
use crate::record::Record;

/// So many of the latest plans, and of a plan's latest revisions, are compared with what arrives.
const MOST_COMPARED: usize = 50;

impl Workbench {
    /// `given` are settings that came with it in a file of their own.
    pub(super) async fn take_saved(&self, saved: Saved, given: Option<Settings>) {
        let evidence = saved.evidence();
        let has_people = !(saved.input.comments.is_empty() && saved.input.sign_offs.is_empty());
        self.restore_cleared_text().await;
        if has_people && let Some(ours) = self.plan_that_has(&saved.input).await {
            self.switch_unless_open(ours);
            self.restore_evidence(evidence.as_ref().ok()).await;
            self.merge_copy(saved.input, saved.redacted).await;
        } else {
            let Saved { input, mut settings, redacted, fixes_applied, .. } = saved;
            if let Some(given) = given {
                settings = with_decisions_of(given, &settings);
            }
            let record =
                Record { redacted, fixes_applied, ..Record::new(&*self.host, input.name().to_owned(), settings) };
            self.add_record(record, input).await;
            self.restore_evidence(evidence.as_ref().ok()).await;
        }
        if let Err(error) = evidence {
            self.complain(error.message);
        }
    }

    /// The plan of which `theirs` is a draft: the open one if it is, or else the one that was changed last.
    async fn plan_that_has(&self, theirs: &Input) -> Option<StoredPlan> {
        let theirs = Arc::new(theirs.clone());
        let open = self.plan(|plan| plan.record.id.clone());
        let mut records = self.records().await;
        records.retain(|record| record.deleted_at.is_none());
        if let Some(position) = records.iter().position(|record| record.id == open) {
            records[..=position].rotate_right(1);
        }
        for record in records.iter().take(MOST_COMPARED) {
            let Some(ours) = self.library.plan(&record.id).await else { continue };
            // A draft may be rewritten past recognition, and still carry a comment that both have.
            let shares_a_comment =
                ours.draft.comments.iter().any(|own| theirs.comments.iter().any(|their| their.id() == own.id()));
            if shares_a_comment || self.holds(&theirs, Job::IsDraftOf(Arc::clone(&ours.draft))).await {
                return Some(ours);
            }
        }
        None
    }

    pub(super) async fn holds(&self, input: &Arc<Input>, job: Job) -> bool {
        self.ask(Request { input: Arc::clone(input), settings: Settings::default(), job }).await == Ok(true)
    }

    /// Our text stays. Theirs is offered if it is none that we have had, since nothing shows which is the later.
    async fn merge_copy(&self, theirs: Input, redacted: bool) {
        let theirs = Arc::new(theirs);
        let (draft, revisions) = self.plan(|plan| (Arc::clone(&plan.draft), plan.record.revisions.clone()));
        let mut is_known = self.holds(&theirs, Job::HasTextOf(draft)).await;
        for revision in revisions.iter().rev().take(MOST_COMPARED) {
            if !is_known && let Some(text) = self.library.text(&revision.id).await {
                is_known = self.holds(&theirs, Job::HasTextOf(text)).await;
            }
        }
        let (mut draft, settings) = self.plan(|plan| (Input::clone(&plan.draft), plan.record.settings.clone()));
        let said = match draft.merge_feedback(&theirs) {
            Ok(merged) => self.take_merged(&merged, draft, settings),
            Err(error) => return self.complain(error.message),
        };
        if !is_known {
            let text = format!("{said} Their copy of the plan has another text than yours.");
            self.offer(text, Offer::TakeDraft { input: theirs, redacted });
        }
    }

    /// `is_vouched_for` where it came with the plan that is open, so that nothing in it has to show that.
    pub(super) async fn take_review_file(&self, file: ReviewFile, is_vouched_for: bool) -> Result<(), String> {
        self.restore_cleared_text().await;
        if self.plan(OpenPlan::is_blank) {
            return Err("That is a review file. Open its plan, and then add it again.".to_owned());
        }
        if !is_vouched_for {
            self.ask::<()>(self.request(Job::CheckReviewFile(file.clone().into()))).await?;
        }
        let (mut draft, mut settings) = self.plan(|plan| (Input::clone(&plan.draft), plan.record.settings.clone()));
        let merged = file.merge_into(&mut draft, &mut settings).map_err(|error| error.message)?;
        self.take_merged(&merged, draft, settings);
        Ok(())
    }

    /// Gives what the user was told.
    fn take_merged(&self, merged: &Merged, draft: Input, settings: Settings) -> String {
        let (before, name) = self.plan(|plan| (Arc::clone(&plan.draft), plan.record.name().to_owned()));
        if self.plan(|plan| *plan.draft != draft || plan.record.settings != settings) {
            self.edit(|plan| {
                plan.record.settings = settings;
                plan.change_answers(|own| *own = draft);
            });
        }
        if merged.is_nothing() {
            let said = format!("“{name}” has all of that already.");
            self.say(said.clone());
            return said;
        }
        let said = format!("Merged {} into “{name}”.", merged.summary());
        self.offer(said.clone(), Offer::UndoDraft(before));
        said
    }

    pub(super) fn take_their_draft(&self, input: Arc<Input>, redacted: bool) {
        self.queue_for_plan(async move |bench| {
            bench.revise(Input::clone(&input)).await;
            bench.update_plan(|plan| plan.record.redacted = redacted);
            bench.save(Change::Work);
        });
    }

    async fn restore_evidence(&self, evidence: Option<&Evidence>) {
        let Some(evidence) = evidence else { return };
        if !evidence.findings().is_empty() {
            self.edit(|plan| {
                for finding in evidence.findings() {
                    plan.record.add_finding(finding.clone());
                }
            });
        }
        if evidence.work.is_some() && self.plan(|plan| plan.record.work.is_none()) {
            self.edit(|plan| plan.record.work.clone_from(&evidence.work));
        }
        let restore = |project: &mut VersionedProject| {
            project.restore_evidence(evidence);
            Ok(())
        };
        if evidence.has_results()
            && let Err(reason) = self.change_project(&self.claim_project(), &restore).await
        {
            self.complain(reason);
        }
    }
}
