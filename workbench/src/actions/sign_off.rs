//! Signing a plan off, the name that it is done under, and the file that takes it to the repository.

use planproof::feedback::{Decision, ReviewFile, SignOff};

use super::Workbench;
use crate::engine::Job;

/// The key under which the user's name is stored.
const NAME: &str = "name";

impl Workbench {
    pub(super) async fn recall_name(&self) {
        let name = self.library.text(NAME).await.unwrap_or_default();
        self.update_screen(|screen| screen.name = name);
    }

    pub(super) fn remember_name(&self, name: &str) {
        self.library.hold_text(NAME, &name.trim());
        self.update_screen(|screen| name.trim().clone_into(&mut screen.name));
    }

    pub fn type_remark(&self, remark: String) {
        self.update_plan(|plan| plan.remark = remark);
    }

    /// Records a decision on the text as it stands, with the remark that was typed.
    pub fn sign_off(&self, name: &str, decision: Decision) {
        if name.trim().is_empty() {
            return self.complain("Give a name, so that others can tell whose decision this is.");
        }
        self.remember_name(name);
        let remark = self.plan(|plan| plan.remark.clone());
        let request = self.request(Job::SignOff { name: name.to_owned(), decision, remark, time: self.host.now() });
        self.queue_for_plan(async move |bench| {
            bench.catch_up().await;
            let sign_off = match bench.ask::<SignOff>(request).await {
                Ok(sign_off) => sign_off,
                Err(reason) => return bench.complain(reason),
            };
            let notice = match decision {
                Decision::Approve => "You have approved this text.",
                Decision::RequestChanges => "You have requested changes.",
                _ => "Your decision is withdrawn.",
            };
            bench.close_dialog();
            bench.update_plan(|plan| (plan.remark, plan.record.has_caught_up) = (String::new(), true));
            bench.change_draft_with_undo(notice, |draft| draft.add_sign_off(sign_off));
        });
    }

    pub fn save_review_file(&self) {
        let (plan_name, request) =
            (self.name_to_save(self.plan(|plan| plan.draft.name().to_owned())), self.request(Job::ReviewFile));
        self.spawn(async move |bench| match bench.ask::<String>(request).await {
            Ok(json) => {
                let name = format!("{plan_name}{}", ReviewFile::ENDING);
                bench.host.download(&name, "application/json", json.as_bytes());
                bench.say(format!("Commit {name} beside {plan_name}. The command reads it there."));
            }
            Err(reason) => bench.complain(reason),
        });
    }
}
