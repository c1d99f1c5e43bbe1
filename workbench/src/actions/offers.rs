//! Gives notices, and carries out what they offer.

use planproof::evidence::TestRun;
use planproof::store::VersionedProject;

use super::Workbench;
use crate::notice::{Notice, Offer};

/// For how long a plain notice stays, in milliseconds. Errors and offers stay until they are dismissed.
const TIME_TO_READ: u32 = 8000;

impl Workbench {
    pub(super) fn say(&self, text: impl Into<String>) {
        self.dismiss_later(self.give_notice(text.into(), false, None));
    }

    /// Like [`Workbench::say`], with an offer that is also to be had elsewhere.
    pub(super) fn offer_for_a_while(&self, text: String, offer: Offer) {
        self.dismiss_later(self.give_notice(text, false, Some(offer)));
    }

    fn dismiss_later(&self, number: u32) {
        self.spawn(async move |bench| {
            bench.host.sleep(TIME_TO_READ).await;
            bench.update_plan(|plan| plan.notice.take_if(|notice| notice.number == number));
        });
    }

    pub fn complain(&self, text: impl Into<String>) {
        self.give_notice(text.into(), true, None);
    }

    pub(super) fn offer(&self, text: impl Into<String>, offer: Offer) {
        self.give_notice(text.into(), false, Some(offer));
    }

    pub(super) fn give_notice(&self, text: String, is_error: bool, offer: Option<Offer>) -> u32 {
        let number = self.turns.notices.get() + 1;
        self.turns.notices.set(number);
        self.update_plan(|plan| plan.notice = Some(Notice { number, text, is_error, offer }));
        number
    }

    pub fn dismiss_notice(&self) {
        self.update_plan(|plan| plan.notice = None);
    }

    /// Takes back what the notice reports. The answer is false if it offers no undo.
    pub fn undo(&self) -> bool {
        let can_undo = self.plan(|plan| plan.notice.as_ref()?.offer.as_ref().map(Offer::is_undo)) == Some(true);
        if can_undo {
            self.accept_offer();
        }
        can_undo
    }

    pub fn accept_offer(&self) {
        let Some(offer) = self.update_plan(|plan| plan.notice.take()?.offer) else { return };
        match offer {
            Offer::UndoFix => self.undo_fix(),
            Offer::UndoDraft(draft) => self.edit(|plan| plan.change_answers(|own| own.clone_from(&draft))),
            Offer::ResumeComment(form) => self.show_form(*form),
            Offer::TakeDraft { input, redacted } => self.take_their_draft(input, redacted),
            Offer::UndoSettings { own, defaults } => self.restore_settings(*own, defaults),
            Offer::RestoreFile(file) => self.put_file(file),
            Offer::RestoreAnswer(index, answer) => self.restore_answer(index, answer),
            Offer::RestoreCase(case) => self.edit(|plan| plan.record.add_cases(&[*case])),
            Offer::RestoreFinding(finding) => self.edit(|plan| plan.record.add_finding(*finding)),
            Offer::RestoreWork(work) => _ = self.set_work(Some(work)),
            Offer::RestoreResults { project, run } => {
                self.spawn(async move |bench| bench.restore_results(&project, &run).await);
            }
            Offer::RestorePlan { id, was_open } => {
                self.restore_plan(id.clone());
                if was_open {
                    self.open_plan(id);
                }
            }
            Offer::RestoreErased { erased, open } => self.queue(async |bench| bench.restore_erased(erased, open).await),
            Offer::Erase(record) => self.erase_plan(&record),
            Offer::OpenAnyway { input, origin } => self.add_plan(input, origin),
            Offer::JoinTo(id) => self.join_to(id),
        }
    }

    async fn restore_results(&self, project_id: &str, run: &TestRun) {
        let restore = |project: &mut VersionedProject| {
            project.restore_run(run);
            Ok(())
        };
        if let Err(reason) = self.change_project(project_id, &restore).await {
            self.complain(reason);
        }
    }
}
