//! Stores the open plan after each change, and tells the user when another tab had a hand in it.

use std::sync::Arc;

use super::Workbench;
use crate::library::{Change, Written};
use crate::notice::Offer;
use crate::open_plan::OpenPlan;

impl Workbench {
    /// Whether closing the tab now would lose something.
    pub fn has_work_to_lose(&self) -> bool {
        // Such as a paste that is still being read.
        let has_queued_action = self.turns.end_of_queue.borrow().peek().is_none();
        let is_writing = self.plan(|plan| plan.comment_form.as_ref().is_some_and(|form| form.has_unsent_words()));
        has_queued_action
            || is_writing
            || self.library.has_unsaved_work()
            || !self.turns.typed_cases.borrow().is_empty()
    }

    /// Another tab may have stored something.
    pub(super) fn look_at_storage_again(&self) {
        self.update_screen(|screen| {
            screen.plan_changes += 1;
            screen.project_changes += 1;
        });
    }

    /// The user has come back to this tab. A colleague's link opens in a tab of its own, and is merged there.
    pub fn come_back(&self) {
        self.look_at_storage_again();
        self.queue_for_plan(async |bench| bench.catch_up().await);
    }

    /// Takes up the comments and sign-offs that another tab has added, so that this tab's next one makes no copy.
    pub(super) async fn catch_up(&self) {
        let (id, version) = self.plan(|plan| (plan.record.id.clone(), plan.version));
        let Some(stored) = self.library.plan(&id).await else { return };
        let has_only_gained_feedback = self.plan(|plan| {
            let has_same_text = plan.version == version && stored.draft.files == plan.draft.files;
            has_same_text && !stored.draft.has_feedback_of(&plan.draft)
        });
        if has_only_gained_feedback && stored.record.deleted_at.is_none() && !self.library.has_unsaved_work() {
            self.update_plan(|plan| {
                (plan.record, plan.latest_revision) = (stored.record, stored.latest_revision);
                plan.set_draft(stored.draft);
                plan.version.change += 1;
                // An undo would take the other tab's work back too.
                plan.notice.take_if(|notice| notice.offer.as_ref().is_some_and(Offer::ends_with_the_next_change));
            });
            self.review_soon();
        }
    }

    pub(super) fn save(&self, change: Change) {
        self.hold(&mut self.state.borrow_mut().plan, change);
        self.write_soon();
    }

    /// Gives `plan` to the library, unless there is nothing in it yet.
    fn hold(&self, plan: &mut OpenPlan, change: Change) {
        let was_ever_saved = plan.was_saved || !plan.record.stamp.is_empty();
        if plan.awaits_a_plan() && !plan.record.has_evidence() && !was_ever_saved {
            return;
        }
        plan.was_saved = true;
        for (id, text) in plan.new_revisions.drain(..) {
            self.library.hold_text(&id, &text);
        }
        self.library.hold_plan(plan.record.clone(), Arc::clone(&plan.draft), change);
    }

    pub(super) fn write_soon(&self) {
        self.spawn(async |bench| bench.write().await);
    }

    async fn write(&self) {
        self.pause_for_the_draft().await;
        let mut was_refused = self.library.write_texts().await.is_err();
        for id in self.library.unsaved_plans() {
            match self.library.write_plan(&*self.host, &id).await {
                Ok(written) => self.follow(&id, written),
                Err(_) => was_refused = true,
            }
        }
        let has_unstored_work = was_refused || self.library.has_unsaved_projects();
        self.update_screen(|screen| {
            screen.has_unstored_work = has_unstored_work;
            screen.plan_changes += 1;
        });
    }

    fn follow(&self, id: &str, written: Written) {
        let is_open = self.plan(|plan| plan.record.id == id);
        match written {
            Written::InPlace => {}
            Written::AsCopy(new_id) => {
                if is_open {
                    self.host.remember_plan(&new_id);
                    self.update_plan(|plan| {
                        plan.record.id = new_id;
                        plan.record.is_copy = true;
                    });
                }
                // What was typed during the write is now held under the new id.
                self.write_soon();
                self.say("This plan was also changed in another tab. Both versions are kept, under Plans.");
            }
            Written::Restored => self.say("This plan was deleted in another tab. Your edit here has restored it."),
            Written::Anew => self.say(
                "This plan was erased in another tab. Your edit here has stored its text again, but not its revisions.",
            ),
        }
    }
}
