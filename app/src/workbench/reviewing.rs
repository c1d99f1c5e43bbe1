//! Keeps the review in step with the text.

use std::sync::Arc;

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::{Review, Syntax};
use serde::Serialize;

use super::{Outcome, Workbench};
use crate::engine::Job;
use crate::host::to_js;
use crate::record::Summary;

/// How long half-typed text keeps the last good review on screen, in milliseconds.
const PATIENCE: u32 = 1000;

/// One endless line is all in view. Past this many issues there, only the worst are underlined.
const MOST_MARKS: usize = 1000;

#[derive(Serialize)]
struct Mark<'a> {
    from: u32,
    to: u32,
    severity: &'a str,
    message: String,
    fingerprint: &'a str,
    fix: Option<&'a str>,
}

fn syntax_errors(review: &Review) -> usize {
    review.issues.iter().filter(|issue| issue.rule.starts_with("malformed-")).count()
}

impl Workbench {
    /// Reviews the draft again. One review runs at a time, and whatever changes meanwhile gets one more after it.
    pub(super) fn refresh(self, was_typed: bool) {
        self.revision.update(|revision| *revision += 1);
        self.was_typed.set_value(was_typed);
        if self.is_reviewing.get_value() {
            return;
        }
        self.is_reviewing.set_value(true);
        spawn_local(async move {
            let mut reviewed = None;
            while reviewed != Some(self.revision.get_untracked()) {
                if self.is_blank() {
                    self.show(None);
                    break;
                }
                let unread = self.send(self.request(self.draft.get_untracked(), Job::Review)).await;
                reviewed = Some(unread.revision);
                let is_current = || reviewed == Some(self.revision.get_untracked());
                if !is_current() {
                    continue;
                }
                let (is_large, outcome) = (unread.is_large(), unread.read().into_review().map(Arc::new));
                if is_large {
                    // A key that was pressed meanwhile gets its turn between reading and drawing.
                    TimeoutFuture::new(0).await;
                }
                if is_current() {
                    self.show_calmly(outcome);
                }
            }
            self.is_reviewing.set_value(false);
        });
    }

    pub(super) fn is_blank(self) -> bool {
        self.draft.with_untracked(|draft| draft.files[0].text.trim().is_empty())
    }

    /// Shows `outcome` at once, unless typing has just broken the syntax: the next key usually mends that.
    fn show_calmly(self, outcome: Outcome) {
        let is_newly_broken = untrack(|| self.review())
            .is_some_and(|shown| outcome.as_ref().map_or(true, |review| syntax_errors(review) > syntax_errors(&shown)));
        if !is_newly_broken || !self.was_typed.get_value() {
            return self.show(Some(outcome));
        }
        let revision = self.revision.get_untracked();
        spawn_local(async move {
            TimeoutFuture::new(PATIENCE).await;
            if revision == self.revision.get_untracked() {
                self.show(Some(outcome));
            }
        });
    }

    fn show(self, outcome: Option<Outcome>) {
        let review = outcome.as_ref().and_then(|outcome| outcome.as_ref().ok().cloned());
        let known = self.record.with_untracked(|record| record.summary.clone());
        let summary = review.as_deref().map_or(Summary { name: known.name.clone(), ..Summary::default() }, Summary::of);
        if summary != known {
            self.record.update(|record| record.summary = summary);
            self.save();
        }
        self.last_review
            .update_value(|last| *last = review.map(|review| (review, self.draft.get_untracked())).or(last.take()));
        self.outcome.set(outcome);
        self.outcome_revision.set(self.revision.get_untracked());
        self.mark_editor();
    }

    /// Underlines the issues in and near the part of the file that the editor shows.
    pub(super) fn mark_editor(self) {
        let review = untrack(|| self.review().filter(|_| !self.is_stale()));
        let issues = review.iter().flat_map(|review| review.issues.iter().chain(&review.notes));
        let Some(editor) = self.editor.get_value() else { return };
        let [from, to] = editor.stretch_to_mark()[..] else { return };
        let marks: Vec<Mark<'_>> = issues
            .filter(|issue| issue.location.offset <= to && from <= issue.location.end_offset)
            .filter(|issue| self.file_of(&issue.location) == self.file.get_untracked())
            .take(MOST_MARKS)
            .map(|issue| Mark {
                from: issue.location.offset,
                to: issue.location.end_offset,
                severity: issue.severity.as_str(),
                message: format!("{}\n{}", issue.issue, issue.suggestion),
                fingerprint: &issue.fingerprint,
                fix: issue.fix.as_ref().map(|fix| fix.title.as_str()),
            })
            .collect();
        let syntax = if self.file.get_untracked() > 0 {
            Some(Syntax::Markdown)
        } else {
            review.as_ref().map(|review| review.plan.syntax)
        };
        syntax.iter().for_each(|syntax| editor.set_syntax(to_js(syntax)));
        editor.set_marks(to_js(&marks));
    }
}
