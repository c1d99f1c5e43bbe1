//! A plan's drafts: taking the next one, going back to an earlier one, and joining or splitting plans where the guess
//! about what is a draft of what was wrong.

use std::sync::Arc;

use planproof::{Comparison, FileRole, Input, Review};

use super::Workbench;
use super::plans::NOT_STORED;
use crate::decisions::{preferences_of, with_decisions_of};
use crate::engine::{Job, Request};
use crate::library::{Change, StoredPlan};
use crate::open_plan::OpenPlan;
use crate::record::{Record, Summary};
use crate::screen::Tab;

const NO_REVISION: &str = "This revision is no longer stored in this browser.";

impl Workbench {
    /// Keeps the text as it stands as a revision.
    pub fn keep_revision(&self) {
        if self.update_plan(|plan| plan.keep_revision(&*self.host)) {
            self.save(Change::Work);
        } else {
            self.say("The latest revision already holds this text.");
        }
    }

    pub fn restore_revision(&self, id: String) {
        self.queue_for_plan(async move |bench| match bench.library.text(&id).await {
            Some(input) => bench.revise(input).await,
            None => bench.complain(NO_REVISION),
        });
    }

    /// Compares two revisions, given by id. `None` is the text as it stands.
    pub async fn compare(&self, earlier: Option<&str>, later: Option<&str>) -> Result<Comparison, String> {
        let current = self.request(Job::Review);
        let text = async |id: Option<&str>| match id {
            Some(id) => self.library.text(id).await.ok_or(NO_REVISION),
            None => Ok(Arc::clone(&current.input)),
        };
        let (job, input) = (Job::Compare(text(earlier).await?), text(later).await?);
        self.ask(Request { input, job, ..current }).await
    }

    /// Makes `arrived` the draft and the next revision, and says what it changed.
    pub(super) async fn revise(&self, arrived: Input) {
        let (draft, latest) = self.plan(|plan| (Arc::clone(&plan.draft), plan.latest_revision.clone()));
        let is_blank = self.plan(OpenPlan::is_blank);
        let before = if is_blank { latest.unwrap_or(Arc::clone(&draft)) } else { Arc::clone(&draft) };
        let next = Arc::new(next_draft(&draft, arrived));
        if next == before {
            self.edit(|plan| plan.set_draft(next));
            return self.say("That is the same text as before, so there is no new revision.");
        }
        self.edit(|plan| {
            plan.revise(&*self.host, next);
            plan.record.redacted = false;
        });
        self.fill_editor();
        let (version, request) = (self.plan(|plan| plan.version), self.request(Job::Compare(before)));
        self.review().await;
        let changes = self.ask(request).await.ok();
        if self.plan(|plan| plan.version == version) {
            self.update_plan(|plan| plan.changes = changes);
        }
        if matches!(self.plan(|plan| plan.tab), Tab::Plan | Tab::Tests | Tab::Text) {
            self.say("This draft is the plan's next revision. History shows what changed.");
        }
    }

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
            bench.say(format!("It is now the latest draft of “{name}”. History can split them again."));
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
            let request = Request { input: Arc::clone(&earlier_text), ..bench.request(Job::Review) };
            let earlier_review = bench.ask::<Review>(request).await;
            bench.review().await;

            let later = bench.update_plan(|plan| {
                let later = split_off(&bench, plan, first, &earlier_text);
                plan.record.summary = earlier_review.as_ref().map(Summary::of).unwrap_or_default();
                plan.set_draft(earlier_text);
                later
            });
            bench.save(Change::Work);
            let name = bench.plan(|plan| plan.record.name().to_owned());
            bench.switch_to(later);
            bench.save(Change::Work);
            bench.say(format!("This is now a plan of its own. “{name}” is kept under Plans, as it was before."));
        });
    }
}

/// `arrived`, with what it takes over from the draft before it: its project, and the files that it came without.
fn next_draft(before: &Input, mut arrived: Input) -> Input {
    let came_alone = arrived.further_files().next().is_none();
    arrived.project.clone_from(&before.project);
    if came_alone {
        arrived.format = arrived.format.or(before.format);
    }
    if let Some(file) = arrived.file_mut(None)
        && file.name.is_empty()
    {
        file.name = before.name().to_owned();
    }
    for (role, file) in before.further_files() {
        // A folder that comes without one of its specs has lost it.
        let is_kept = came_alone || role != FileRole::Companion;
        if is_kept && arrived.file(Some(&file.name)).is_none() {
            arrived.add_file(file.clone());
        }
    }
    arrived
}

fn take_over(joined: &mut OpenPlan, later: &OpenPlan) {
    let record = &mut joined.record;
    for revision in &later.record.revisions {
        // A copy from a second tab shares its first revisions with the original.
        record.revisions.retain(|own| own.id != revision.id);
        record.revisions.push(revision.clone());
    }
    record.settings = with_decisions_of(record.settings.clone(), &later.record.settings);
    record.add_cases(&later.record.cases);
    for finding in &later.record.findings {
        record.add_finding(finding.clone());
    }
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
    joined.set_draft(Arc::new(draft));
}

/// Takes the revisions from `first` on out of `plan`, and makes a plan of them and of its draft. Cases, evidence and
/// whatever else came from the text `earlier` stay behind.
fn split_off(bench: &Workbench, plan: &mut OpenPlan, first: usize, earlier: &Input) -> StoredPlan {
    let mut settings = preferences_of(&plan.record.settings);
    for ignored in plan.current_review().iter().flat_map(|review| &review.ignored) {
        if let Some(ignore) = plan.record.settings.ignore.get(ignored.ignore)
            && !settings.ignore.contains(ignore)
        {
            settings.ignore.push(ignore.clone());
        }
    }
    let mut draft = Input::clone(&plan.draft);
    for (_, file) in earlier.further_files() {
        if draft.file(Some(&file.name)) == Some(file) {
            draft.remove_file(&file.name);
        }
    }
    let record = Record {
        revisions: plan.record.revisions.split_off(first),
        fixes_applied: std::mem::take(&mut plan.record.fixes_applied),
        summary: plan.record.summary.clone(),
        ..Record::new(&*bench.host, draft.name().to_owned(), settings)
    };
    StoredPlan { record, draft: Arc::new(draft), latest_revision: plan.latest_revision.clone() }
}
