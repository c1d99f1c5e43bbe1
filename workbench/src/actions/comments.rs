//! Comments: writing one on selected words, and what can be done to it afterwards.

use std::sync::Arc;

use planproof::feedback::{Comment, CommentKind, CommentState, Selection};
use planproof::{Input, Timestamp};

use super::Workbench;
use crate::comment_form::{CommentForm, Subject};
use crate::engine::Job;
use crate::notice::Offer;
use crate::open_plan::Version;
use crate::screen::Dialog;

impl Workbench {
    /// Opens the form for the words between two offsets of `file`, as they stood in `version` of the plan.
    pub fn begin_comment(&self, version: Version, file: Option<String>, from: u32, to: u32) {
        if self.plan(|plan| plan.version != version) {
            return self.say("The text has just changed. Select the words again.");
        }
        let request = self.request(Job::Select { file, from, to });
        self.queue_for_plan(async |bench| {
            bench.catch_up().await;
            match bench.ask::<Selection>(request).await {
                Ok(selection) => bench.show_form(CommentForm::new(selection)),
                Err(reason) => bench.complain(reason),
            }
        });
    }

    pub fn edit_comment(&self, id: &str) {
        if let Some(form) = self.plan(|plan| plan.draft.comments.iter().find(|one| one.id() == id).map(CommentForm::of))
        {
            self.show_form(form);
        }
    }

    /// What was written for the same words, and not saved, comes back.
    pub(super) fn show_form(&self, mut form: CommentForm) {
        self.put_form_away();
        self.update_plan(|plan| {
            let is_kept =
                |offer: &Offer| matches!(offer, Offer::ResumeComment(unsent) if unsent.subject != form.subject);
            let notice = plan.notice.take_if(|notice| !notice.offer.as_ref().is_some_and(is_kept));
            if let Some(Offer::ResumeComment(unsent)) = notice.and_then(|notice| notice.offer) {
                form = *unsent;
            }
            plan.comment_form = Some(form);
        });
        self.show_dialog(Dialog::Comment);
    }

    pub fn change_form(&self, change: impl FnOnce(&mut CommentForm)) {
        self.update_plan(|plan| plan.comment_form.as_mut().map(change));
    }

    /// A stray Escape must not cost anyone their words.
    pub(super) fn put_form_away(&self) {
        if let Some(form) = self.update_plan(|plan| plan.comment_form.take()).filter(CommentForm::has_unsent_words) {
            self.offer("The comment is not saved.", Offer::ResumeComment(form.into()));
        }
    }

    /// Keeps what the form holds, under `name`.
    pub fn send_comment(&self, name: &str) {
        let Some(form) = self.plan(|plan| plan.comment_form.clone()) else { return };
        if let Some(lack) = form.lack() {
            return self.complain(lack);
        }
        if name.trim().is_empty() {
            return self.complain("Give a name, so that others can tell whose comment this is.");
        }
        self.remember_name(name);
        self.update_plan(|plan| (plan.comment_form, plan.record.has_caught_up) = (None, true));
        self.close_dialog();
        let (kind, text) = (form.kind, form.text().trim());
        match &form.subject {
            Subject::Words(words) => {
                let comment =
                    Comment::new(self.host.new_id(), name, Timestamp(self.host.now()), *words.clone(), kind, text);
                self.change_draft_with_undo("The comment is added.", |draft| draft.comments.push(comment));
            }
            Subject::Comment(id) => self.change_comment(id, "The comment is changed.", |one| one.edit(kind, text)),
        }
    }

    pub fn set_comment_state(&self, id: &str, state: CommentState) {
        let notice = match state {
            CommentState::Resolved => "The comment is resolved.",
            CommentState::Deleted => "The comment is deleted.",
            _ => "The comment is open again.",
        };
        self.change_comment(id, notice, |comment| comment.set_state(state));
    }

    /// Carries out a replacement or a removal, and resolves its comment.
    pub fn apply_comment(&self, id: String) {
        self.queue_for_plan(async move |bench| {
            // The one before it may just have been applied, and the places are those of the latest review.
            bench.review().await;
            let Some(comment) = bench.plan(|plan| plan.current_review()?.comment(&id).cloned()) else { return };
            let (Some(fix), Some(location)) = (&comment.fix, &comment.location) else {
                return bench.complain("The words have changed since, so this has to be done by hand.");
            };
            let mut draft = bench.plan(|plan| Input::clone(&plan.draft));
            let Some(file) = draft.file_mut(location.file.as_deref()) else { return };
            fix.apply(file);
            let what = if comment.kind == CommentKind::Remove { "removal" } else { "replacement" };
            bench.show_file(location.file.as_deref());
            let applied = format!("Applied the {what} by {} (line {})", comment.author, location.line);
            bench.edit(|plan| plan.take_applied_comment(draft, &id, applied));
            bench.offer(format!("The {what} is applied, and its comment resolved."), Offer::UndoFix);
        });
    }

    pub fn show_comment(&self, id: &str) {
        if let Some(location) = self.plan(|plan| plan.review()?.comment(id)?.location.clone()) {
            self.jump_to(&location);
        }
    }

    fn change_comment(&self, id: &str, notice: &str, change: impl FnOnce(&mut Comment)) {
        self.change_draft_with_undo(notice, |draft| {
            _ = draft.comments.iter_mut().find(|one| one.id() == id).map(change);
        });
    }

    pub(super) fn change_draft_with_undo(&self, notice: impl Into<String>, change: impl FnOnce(&mut Input)) {
        let before = self.plan(|plan| Arc::clone(&plan.draft));
        self.edit(|plan| plan.change_draft(change));
        self.offer(notice, Offer::UndoDraft(before));
    }
}
