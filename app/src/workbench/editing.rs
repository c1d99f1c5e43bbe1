//! The editor: typing, jumping to issues, and applying fixes.

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::{Format, Location, Project, Settings, report};
use wasm_bindgen::prelude::Closure;

use super::{Notice, Tab, Workbench};
use crate::engine::{Job, Outcome};
use crate::host::{Editor, focus_soon, to_js};
use crate::store::SETTINGS_KEY;

impl Workbench {
    pub fn mount_editor(self, parent: &web_sys::Element) {
        let on_change = Closure::<dyn Fn()>::new(move || self.take_typing());
        let on_paste = Closure::<dyn Fn(String, bool) -> bool>::new(move |text: String, replaces_all: bool| {
            let is_arrival = self.file.get_untracked() == 0 && (replaces_all || report::panel_review(&text).is_some());
            if is_arrival {
                self.paste(text);
            }
            is_arrival
        });
        let on_fix = Closure::<dyn Fn(String)>::new(move |fingerprint: String| self.apply_fix(&fingerprint));
        // While the review is stale, the editor's own marks have moved with the text, and are the better ones.
        let on_scroll_away = Closure::<dyn Fn()>::new(move || {
            if !untrack(|| self.is_stale()) {
                self.mark_editor();
            }
        });
        self.editor.set_value(Some(Editor::new(
            parent,
            &on_change.into_js_value(),
            &on_paste.into_js_value(),
            &on_fix.into_js_value(),
            &on_scroll_away.into_js_value(),
        )));
        self.show_file(0);
    }

    pub fn show_file(self, index: usize) {
        self.file.set(index);
        self.before_fixes.update_value(Vec::clear);
        let file = self.draft.with_untracked(|draft| draft.files[index].clone());
        self.line_ending.set_value(file.line_ending());
        self.with_editor(|editor| editor.open(&file.text));
        self.mark_editor();
    }

    pub(super) fn file_of(self, location: &Location) -> usize {
        let named =
            |name: &String| self.draft.with_untracked(|draft| draft.files.iter().position(|file| file.name == *name));
        location.file.as_ref().and_then(named).unwrap_or(0)
    }

    fn take_typing(self) {
        let Some(text) = self.editor.get_value().map(|editor| editor.text()) else { return };
        let text =
            if self.line_ending.get_value() == "\n" { text } else { text.replace('\n', self.line_ending.get_value()) };
        // Undoing a fix, by whatever means, takes it off the report's list.
        let undone = self.before_fixes.try_update_value(|fixes| fixes.pop_if(|(before, _)| *before == text)).flatten();
        if let Some((_, kept)) = undone {
            self.record.update(|record| record.fixes_applied.truncate(kept));
        }
        self.draft.update(|draft| draft.files[self.file.get_untracked()].text = text);
        self.changed(undone.is_none());
    }

    /// Saves and reviews after any change to the draft or its settings.
    pub(super) fn changed(self, was_typed: bool) {
        // First, so that the worker is under way while the page does the rest.
        self.refresh(was_typed);
        self.record.update_untracked(|record| record.changed_at = crate::host::now());
        self.withdraw_undo();
        self.changes.set(None);
        self.save();
    }

    /// An offer to undo holds only until something else changes.
    pub(super) fn withdraw_undo(self) {
        self.notice.update(|notice| _ = notice.take_if(|notice| notice.can_undo));
    }

    pub fn read_as(self, format: Option<Format>) {
        self.draft.update(|draft| draft.format = format);
        self.changed(false);
    }

    /// Asks for a folder, and checks the plan's paths against the names of its files.
    pub fn add_project(self) {
        let picked = wasm_bindgen_futures::JsFuture::from(crate::host::pick_project());
        spawn_local(async move {
            let paths = picked.await.ok().and_then(|paths| paths.as_string()).unwrap_or_default();
            match Project::new(paths.lines().map(str::to_owned)) {
                Ok(project) => {
                    self.set_project(Some(project));
                    self.say(
                        "The plan's paths are now checked against that folder. Only the names of its files were read.",
                    );
                }
                Err(error) => self.complain(error.message),
            }
        });
    }

    pub fn set_project(self, project: Option<Project>) {
        self.draft.update(|draft| draft.project = project);
        self.changed(false);
    }

    /// Changes the open plan's settings, which new plans then start from.
    pub fn change_settings(self, change: impl FnOnce(&mut Settings)) {
        self.record.update(|record| change(&mut record.settings));
        if let Some(store) = self.store.get_value() {
            // What was decided about one issue or scenario of this plan is no business of the next.
            let mut settings = self.record.with_untracked(|record| record.settings.clone());
            settings.ignore.retain(|ignore| ignore.fingerprint.is_none());
            settings.tests = Default::default();
            store.save_text(SETTINGS_KEY, &settings);
        }
        self.changed(false);
    }

    pub fn jump_to(self, location: &Location) {
        if self.file_of(location) != self.file.get_untracked() {
            self.show_file(self.file_of(location));
        }
        if is_narrow() {
            self.tab.set(Tab::Text);
        }
        // On a narrow screen the editor has to be drawn before it can scroll.
        let (from, to) = (location.offset, location.end_offset);
        self.with_editor(|editor| editor.reveal(from, to));
        if is_narrow() {
            request_animation_frame(move || self.with_editor(|editor| editor.reveal(from, to)));
        }
    }

    /// Moves to the next or the previous issue in the list as it is filtered.
    pub fn step(self, forward: bool) {
        let Some(review) = self.review() else { return };
        let issues = self.filter.with(|filter| filter.apply(&review));
        let current = issues
            .iter()
            .position(|issue| self.selected.with(|selected| selected.as_ref() == Some(&issue.fingerprint)));
        let next = match (current, forward) {
            (Some(current), true) => issues.get(current + 1).or(issues.first()),
            (Some(current @ 1..), false) => issues.get(current - 1),
            (None, true) => issues.first(),
            (_, false) => issues.last(),
        };
        if let Some(issue) = next {
            self.selected.set(Some(issue.fingerprint.clone()));
            self.jump_to(&issue.location);
        }
    }

    pub fn apply_fix(self, fingerprint: &str) {
        // The edits of a stale review would land on the wrong characters.
        let Some(review) = untrack(|| self.review().filter(|_| !self.is_stale())) else { return };
        let issue = review.issues.iter().chain(&review.notes).find(|issue| issue.fingerprint == fingerprint);
        let Some((issue, fix)) = issue.and_then(|issue| Some((issue, issue.fix.as_ref()?))) else { return };
        if self.file_of(&issue.location) != self.file.get_untracked() {
            self.show_file(self.file_of(&issue.location));
        }
        self.fixing(vec![format!("{} ({})", fix.title, issue.place())], |editor| editor.apply_edits(to_js(&fix.edits)));
    }

    pub fn apply_safe_fixes(self) {
        spawn_local(async move {
            let response = self.ask(Job::SafeFixes).await;
            if let (Ok(Outcome::Fixed(fixed, applied)), true) =
                (response.outcome, response.revision == self.revision.get_untracked())
            {
                if self.file.get_untracked() != 0 {
                    self.show_file(0);
                }
                self.fixing(applied, |editor| {
                    editor.replace(&fixed.files[0].text);
                    self.take_typing();
                });
            }
        });
    }

    /// Makes an edit that mends `fixes`, and offers to undo it.
    fn fixing(self, fixes: Vec<String>, edit: impl FnOnce(&Editor)) {
        let before = self.draft.with_untracked(|draft| draft.files[self.file.get_untracked()].text.clone());
        let kept = self.record.with_untracked(|record| record.fixes_applied.len());
        let text = format!("Fixed: {}.", fixes.join("; "));
        self.record.update(|record| record.fixes_applied.extend(fixes));
        self.with_editor(edit);
        self.before_fixes.update_value(|fixes| fixes.push((before, kept)));
        self.notice.set(Some(Notice { text, is_error: false, can_undo: true }));
        // The button that was pressed is about to vanish.
        focus_soon(".notice button");
    }

    pub fn undo(self) {
        self.with_editor(Editor::undo);
        focus_soon(".results");
    }
}

/// Matches the width at which the style sheet shows one pane at a time.
fn is_narrow() -> bool {
    window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width <= 800.0)
}
