//! A plan's drafts: taking the next one, going back to an earlier one, and comparing them.

use std::sync::Arc;

use planproof::{Comparison, FileRole, Input, Settings};

use super::Workbench;
use crate::decisions::with_decisions_of;
use crate::engine::{Job, Request};
use crate::library::{Change, StoredPlan};
use crate::open_plan::OpenPlan;
use crate::screen::Tab;

pub(super) const NO_REVISION: &str = "This revision is no longer stored in this browser.";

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

    /// Goes to the Plan view, with only what has changed since the user last looked, or with the whole plan.
    pub fn show_changes(&self, shows_changes: bool) {
        self.update_plan(|plan| (plan.tab, plan.shows_changes) = (Tab::Plan, shows_changes));
        if !self.update_plan(|plan| std::mem::replace(&mut plan.record.has_caught_up, true)) {
            self.save(Change::Derived);
        }
    }

    /// Compares two revisions, given by id. `None` is the text as it stands.
    pub async fn compare(&self, earlier: Option<&str>, later: Option<&str>) -> Result<Comparison, String> {
        let current = self.request(Job::Review);
        let (earlier, input) = (self.text_of(earlier, &current).await?, self.text_of(later, &current).await?);
        self.ask(Request { input, job: Job::Compare(earlier), ..current }).await
    }

    /// The same word by word, as HTML. Only the text as it stands has comments that can be changed.
    pub async fn text_changes(&self, earlier: Option<&str>, later: Option<&str>) -> Result<String, String> {
        let current = self.request(Job::Review);
        let reader = self.read(|state| later.is_none().then(|| state.screen.name.clone()));
        let (earlier, mut input) = (self.text_of(earlier, &current).await?, self.text_of(later, &current).await?);
        if !input.has_feedback_of(&current.input) {
            Arc::make_mut(&mut input).take_feedback_of(&current.input);
        }
        self.ask(Request { input, job: Job::TextChanges { earlier, reader }, ..current }).await
    }

    async fn text_of(&self, revision: Option<&str>, current: &Request) -> Result<Arc<Input>, &'static str> {
        match revision {
            Some(id) => self.library.text(id).await.ok_or(NO_REVISION),
            None => Ok(Arc::clone(&current.input)),
        }
    }

    /// The latest changed plan that came from the file or folder `origin`, and of which `input` is a new draft.
    pub(super) async fn earlier_plan(&self, origin: &str, input: &Input) -> Option<StoredPlan> {
        if origin.is_empty() {
            return None;
        }
        let input = Arc::new(input.clone());
        for record in self.records().await {
            if record.origin == origin
                && record.deleted_at.is_none()
                && let Some(stored) = self.library.plan(&record.id).await
                && self.holds(&input, Job::IsDraftOf(Arc::clone(&stored.draft))).await
            {
                return Some(stored);
            }
        }
        None
    }

    pub(super) async fn revise(&self, arrived: Input) {
        self.revise_from(arrived, "", None).await;
    }

    /// Makes `arrived` the draft and the next revision, and says what it changed. It came from the file or folder
    /// `origin`, and perhaps with `settings`.
    pub(super) async fn revise_from(&self, arrived: Input, origin: &str, settings: Option<Settings>) {
        let (draft, latest) = self.plan(|plan| (Arc::clone(&plan.draft), plan.latest_revision.clone()));
        let is_blank = self.plan(OpenPlan::is_blank);
        let before = if is_blank { latest.unwrap_or(Arc::clone(&draft)) } else { Arc::clone(&draft) };
        let next = Arc::new(next_draft(&draft, arrived));
        let take_what_came_with_it = |plan: &mut OpenPlan| {
            if !origin.is_empty() {
                origin.clone_into(&mut plan.record.origin);
            }
            if let Some(settings) = settings {
                plan.record.settings = with_decisions_of(settings, &plan.record.settings);
            }
        };
        if next == before {
            self.edit(|plan| {
                plan.set_draft(next);
                take_what_came_with_it(plan);
            });
            return self.say("That is the same text as before, so there is no new revision.");
        }
        self.edit(|plan| {
            plan.revise(&*self.host, next);
            plan.record.redacted = false;
            take_what_came_with_it(plan);
        });
        self.fill_editor();
        let (version, request) = (self.plan(|plan| plan.version), self.request(Job::Compare(before)));
        self.review().await;
        let changes = self.ask(request).await.ok();
        if self.plan(|plan| plan.version == version) {
            self.update_plan(|plan| plan.changes = changes);
        }
        match self.plan(|plan| plan.tab) {
            Tab::Plan => self.show_changes(true),
            Tab::Tests | Tab::Text => self.say("This draft is the plan's next revision. Plan shows what changed."),
            _ => {}
        }
    }
}

/// `arrived`, with what it takes over from the draft before it: its project, all that was said of it, and the files
/// that it came without.
pub(super) fn next_draft(before: &Input, mut arrived: Input) -> Input {
    let came_alone = arrived.further_files().next().is_none();
    arrived.project.clone_from(&before.project);
    arrived.take_feedback_of(before);
    arrived.tasks_from = arrived.tasks_from.or(before.tasks_from);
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
