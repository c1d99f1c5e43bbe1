//! The editor: typing, jumping to issues, and applying fixes.

use planproof::{Attachment, File, FileKind, Format, Input, Location, OwnOutput, TasksFrom};

use super::Workbench;
use crate::engine::Job;
use crate::notice::Offer;
use crate::open_plan::OpenPlan;
use crate::screen::Tab;

impl Workbench {
    /// The editor is on the page, and can be given its text.
    pub fn editor_is_ready(&self) {
        self.fill_editor();
    }

    /// Takes the editor's whole text after a change to it.
    pub fn take_typing(&self, text: String) {
        self.update_plan(|plan| plan.take_typing(&*self.host, text));
        self.changed();
    }

    /// Offers text that is being pasted into the editor. The answer is false if it is an ordinary edit.
    pub fn take_paste(&self, text: String, replaces_all: bool) -> bool {
        let file = File::new("", text);
        let is_in_the_plan = self.plan(|plan| plan.shown_file.is_none());
        let is_arrival = (is_in_the_plan && replaces_all)
            || match FileKind::of(&file) {
                Some(FileKind::Answer | FileKind::ReviewFile | FileKind::OwnOutput(OwnOutput::Request)) => true,
                Some(FileKind::Attachment(Attachment::PanelReview)) => is_in_the_plan,
                _ => false,
            };
        if is_arrival {
            self.paste(file.text);
        }
        is_arrival
    }

    /// Shows a further file in the editor or, given `None`, the plan's own.
    pub fn show_file(&self, name: Option<&str>) {
        if self.plan(|plan| plan.shown_file.as_deref() != name) {
            self.update_plan(|plan| plan.show_file(name));
            self.fill_editor();
        }
    }

    pub fn jump_to(&self, location: &Location) {
        self.show_file(location.file.as_deref());
        if self.host.is_narrow() {
            self.show_tab(Tab::Text);
            // It would cover the advice below the editor.
            self.update_plan(|plan| plan.notice.take_if(|notice| !notice.offer.as_ref().is_some_and(Offer::is_undo)));
        }
        self.host.reveal(location.offset, location.end_offset);
    }

    pub fn read_as(&self, format: Option<Format>) {
        self.edit(|plan| plan.change_draft(|draft| draft.format = format));
    }

    /// `None` goes back to the reading that fits best.
    pub fn read_tasks_from(&self, tasks_from: Option<TasksFrom>) {
        self.edit(|plan| plan.change_draft(|draft| draft.tasks_from = tasks_from));
    }

    pub fn apply_fix(&self, fingerprint: &str) {
        let Some(review) = self.plan(|plan| plan.current_review().cloned()) else { return };
        let Some(issue) = review.find(fingerprint) else { return };
        let (name, mut fixed) = (issue.location.file.as_deref(), self.plan(|plan| Input::clone(&plan.draft)));
        if let (Some(fix), Some(file)) = (&issue.fix, fixed.file_mut(name)) {
            fix.apply(file);
            self.show_file(name);
            self.take_fixed(fixed, vec![format!("{} ({})", fix.title, issue.place())]);
        }
    }

    pub fn apply_safe_fixes(&self) {
        let (version, request) = (self.plan(|plan| plan.version), self.request(Job::SafeFixes));
        self.spawn(async move |bench| {
            let fixed = bench.ask::<(Input, Vec<String>)>(request).await;
            // They would undo what was typed meanwhile.
            if bench.plan(|plan| plan.version != version) {
                return;
            }
            match fixed {
                Ok((_, applied)) if applied.is_empty() => bench.say("No fix could be applied safely."),
                Ok((fixed, applied)) => bench.take_fixed(fixed, applied),
                Err(reason) => bench.complain(reason),
            }
        });
    }

    fn take_fixed(&self, fixed: Input, applied: Vec<String>) {
        let text = format!("Fixed: {}.", applied.join("; "));
        self.edit(|plan| plan.take_fixed(fixed, applied));
        self.offer(text, Offer::UndoFix);
    }

    pub(super) fn undo_fix(&self) {
        if let Some(text) = self.plan(OpenPlan::text_before_fix) {
            self.host.undo_to(&text);
        }
        self.edit(OpenPlan::undo_fix);
    }
}
