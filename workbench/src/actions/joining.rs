//! Joins and splits plans, where the guess about what is a draft of what was wrong.

use std::sync::Arc;

use planproof::{Input, Review, Settings};

use super::Workbench;
use super::drafts::{NO_REVISION, next_draft};
use super::plans::NOT_STORED;
use crate::decisions::{with_decisions_of, without_decisions_of};
use crate::engine::{Job, Request};
use crate::library::{Change, StoredPlan};
use crate::open_plan::OpenPlan;
use crate::record::{Handover, Record, Summary};

impl Workbench {
    /// Makes the open plan the latest draft of the plan with this id, which takes over its revisions and its work.
    pub fn join_to(&self, id: String) {
        self.queue_for_plan(async move |bench| {
            let Some(stored) = bench.library.plan(&id).await else { return bench.complain(NOT_STORED) };
            if bench.plan(|plan| plan.record.id == id) {
                return;
            }
            bench.update_plan(|plan| plan.keep_revision(&*bench.host));
            bench.save(Change::Work);

            let mut joined = OpenPlan::new(stored, bench.opening() + 1);
            let name = joined.record.name().to_owned();
            joined.keep_revision(&*bench.host);
            let later_id = bench.plan(|later| {
                take_over(&mut joined, later);
                later.record.id.clone()
            });
            joined.keep_revision(&*bench.host);
            bench.replace_plan(joined);
            bench.changed();
            bench.set_deleted(&later_id, Some(bench.host.now())).await;
            bench.say(format!(
                "It is now the latest draft of “{name}”, and its own entry is under Recently deleted. History can \
                 split them again."
            ));
        });
    }

    /// Makes the revision with this id, and all that came after it, a plan of its own.
    pub fn split_from(&self, id: String) {
        self.queue_for_plan(async move |bench| {
            let revisions = bench.plan(|plan| plan.record.revisions.clone());
            let Some(first @ 1..) = revisions.iter().position(|revision| revision.id == id) else { return };
            let Some(earlier_text) = bench.library.text::<Arc<Input>>(&revisions[first - 1].id).await else {
                return bench.complain(NO_REVISION);
            };
            // Of revisions from typing, and those that an earlier release stored, all the work stays behind.
            let handover =
                revisions[first].handover.clone().unwrap_or_else(|| bench.plan(|plan| Handover::of(&plan.record)));
            let request =
                Request { input: Arc::clone(&earlier_text), settings: handover.settings.clone(), job: Job::Review };
            let earlier_review = bench.ask::<Review>(request).await;
            bench.review().await;

            let later = bench.update_plan(|plan| {
                let later = split_off(&bench, plan, first, &earlier_text, *handover);
                plan.record.summary = earlier_review.as_ref().map(Summary::of).unwrap_or_default();
                plan.set_draft(earlier_text);
                later
            });
            bench.save(Change::Work);
            let name = bench.plan(|plan| plan.record.name().to_owned());
            let has_project = bench.plan(|plan| !plan.record.project_id.is_empty());
            let with = if has_project { ", with its test project and any results that were added to that" } else { "" };
            bench.switch_to(later);
            // So that its latest revision is scored without the other plan's second opinions.
            bench.update_plan(|plan| plan.change_answers(|_| {}));
            bench.save(Change::Work);
            bench.say(format!("This is now a plan of its own. “{name}” is kept under Plans{with}."));
        });
    }
}

fn take_over(joined: &mut OpenPlan, later: &OpenPlan) {
    let record = &mut joined.record;
    let mut handover = Handover::of(record);
    handover.later_project_id.clone_from(&later.record.project_id);
    let mut revisions = later.record.revisions.clone();
    if let Some(first) = revisions.first_mut() {
        first.handover = Some(handover);
    }
    // A copy from a second tab shares its first revisions with the original.
    record.revisions.retain(|own| revisions.iter().all(|revision| revision.id != own.id));
    record.revisions.extend(revisions);
    record.settings = with_decisions_of(later.record.settings.clone(), &record.settings);
    if !later.record.origin.is_empty() {
        record.origin.clone_from(&later.record.origin);
    }
    record.add_cases(&later.record.cases);
    for finding in &later.record.findings {
        record.add_finding(finding.clone());
    }
    record.work = later.record.work.clone().or(record.work.take());
    if record.project_id.is_empty() {
        record.project_id.clone_from(&later.record.project_id);
    }
    record.fixes_applied.clone_from(&later.record.fixes_applied);
    record.summary = later.record.summary.clone();
    record.redacted = later.record.redacted;
    record.deleted_at = None;
    joined.latest_revision.clone_from(&later.latest_revision);
    let mut draft = next_draft(&joined.draft, Input::clone(&later.draft));
    draft.project = later.draft.project.clone().or(draft.project);
    // Past the limit on comments, those of the later plan stay with its own entry, which can be restored.
    let _ = draft.merge_feedback(&later.draft);
    joined.set_draft(Arc::new(draft));
}

/// Takes the revisions from `first` on out of `plan`, and makes a plan of them, of its draft, and of the work that was
/// done since the `handover`. What came from the text `earlier` stays behind.
fn split_off(bench: &Workbench, plan: &mut OpenPlan, first: usize, earlier: &Input, handover: Handover) -> StoredPlan {
    let mut draft = Input::clone(&plan.draft);
    for (_, file) in earlier.further_files() {
        if draft.file(Some(&file.name)) == Some(file) {
            draft.remove_file(&file.name);
        }
    }
    draft.answers.retain(|answer| !earlier.answers.contains(answer));
    draft.comments.retain(|comment| earlier.comments.iter().all(|own| own.id() != comment.id()));
    draft.sign_offs.retain(|sign_off| !earlier.sign_offs.contains(sign_off));
    let settings = later_settings(plan, &handover.settings);
    let kept = &mut plan.record;
    let origin = if kept.origin == handover.origin { draft.name() } else { &kept.origin }.to_owned();
    let record = Record {
        revisions: kept.revisions.split_off(first),
        fixes_applied: std::mem::take(&mut kept.fixes_applied),
        summary: kept.summary.clone(),
        cases: kept.cases.extract_if(.., |case| !handover.case_ids.contains(&case.id)).collect(),
        findings: kept.findings.extract_if(.., |finding| !handover.findings.contains(finding)).collect(),
        work: kept.work.take_if(|work| handover.work.as_ref() != Some(work)),
        project_id: if kept.project_id == handover.project_id {
            handover.later_project_id
        } else {
            kept.project_id.clone()
        },
        ..Record::new(&*bench.host, origin, settings)
    };
    kept.work = kept.work.take().or(handover.work);
    (kept.origin, kept.settings, kept.project_id) = (handover.origin, handover.settings, handover.project_id);
    StoredPlan { record, draft: Arc::new(draft), latest_revision: plan.latest_revision.clone() }
}

/// The plan's settings, without those of the `earlier` decisions that have nothing to do with its text.
fn later_settings(plan: &OpenPlan, earlier: &Settings) -> Settings {
    let mut settings = without_decisions_of(&plan.record.settings, earlier);
    for ignored in plan.current_review().iter().flat_map(|review| &review.ignored) {
        if let Some(ignore) = plan.record.settings.ignore.get(ignored.ignore)
            && !settings.ignore.contains(ignore)
        {
            settings.ignore.push(ignore.clone());
        }
    }
    settings
}
