//! The files beside a plan's own: adding, replacing and removing them.

use planproof::{Attachment, File};

use super::Workbench;
use crate::notice::Offer;
use crate::open_plan::OpenPlan;

impl Workbench {
    /// Takes a further file out of the plan.
    pub fn remove_file(&self, name: &str) {
        self.edit(|plan| {
            plan.keep_revision(&*self.host);
            plan.change_draft(|draft| _ = draft.remove_file(name));
        });
        self.say(format!("Removed {name}. History still has it."));
    }

    /// Adds a further file to the open plan. One that it replaces is kept in a revision.
    pub(super) fn add_file(&self, file: File) {
        let name = file.name.clone();
        let replaced = self.plan(|plan| plan.draft.file(Some(&name)).cloned());
        self.put_file(file);
        match replaced {
            Some(earlier) => self.offer(format!("Replaced this plan's {name}."), Offer::RestoreFile(earlier)),
            None => self.say(format!("Added {name} to this plan. To edit it, choose that file above the editor.")),
        }
    }

    pub(super) fn put_file(&self, file: File) {
        self.edit(|plan| {
            if plan.draft.file(Some(&file.name)).is_some() {
                plan.keep_revision(&*self.host);
            }
            plan.change_draft(|draft| draft.add_file(file));
        });
    }

    pub(super) fn add_written_review(&self, text: &str) -> Result<(), String> {
        if self.plan(OpenPlan::is_blank) {
            return Err("That is a written review. Open the plan that it is about, and then paste it again.".to_owned());
        }
        let earlier = self.plan(|plan| plan.draft.attachment(Attachment::PanelReview).map(|file| file.text.clone()));
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.show_changes(false);
        let text = match earlier {
            Some(earlier) if words(&earlier).contains(&words(text)) => {
                self.say("This plan has that written review already.");
                return Ok(());
            }
            Some(earlier) => format!("{}\n\n{text}", earlier.trim_end()),
            None => text.to_owned(),
        };
        let notice = "The written review is now in the Plan view and the report. \
                      To edit or clear it, choose panel-review.md above the editor.";
        self.change_draft_with_undo(notice, |draft| draft.set_attachment(Attachment::PanelReview, text));
        Ok(())
    }
}
