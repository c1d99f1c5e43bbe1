//! All that belongs to the plan that is open. A switch replaces it whole, so nothing can pass to another plan.

use std::sync::Arc;

use planproof::feedback::CommentState;
use planproof::store::VersionedProject;
use planproof::{Comparison, File, Input, Issue, Review};
use serde::Serialize;

use crate::comment_form::CommentForm;
use crate::engine::Tests;
use crate::host::Clock;
use crate::issue_list::IssueList;
use crate::library::StoredPlan;
use crate::notice::Notice;
use crate::record::{Handover, Record, Revision, Summary};
use crate::screen::Tab;

/// A review, or why there is none.
pub type Outcome = Result<Arc<Review>, String>;

/// Tells an answer about the plan as it stands from one about older text, or about another plan.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Version {
    /// Counts the plans that this tab has opened.
    pub opening: u32,
    /// Counts the changes to the draft and the settings since then.
    pub change: u32,
}

#[derive(Debug)]
pub struct OpenPlan {
    pub record: Record,
    /// The text as it stands, with its own line endings.
    pub draft: Arc<Input>,
    pub version: Version,
    /// The further file that is in the editor, or `None` for the plan's own.
    pub shown_file: Option<String>,
    /// What the review pane shows, which is nothing while there is no text, and the version that it is about.
    pub outcome: Option<Outcome>,
    pub outcome_version: Option<Version>,
    /// What the latest draft to arrive changed.
    pub changes: Option<Arc<Comparison>>,
    /// What the Tests view shows. It is worked out only while that view is open.
    pub tests: Option<Result<Arc<Tests>, String>>,
    /// Its test project as it was last read.
    pub project: Option<Arc<VersionedProject>>,
    pub issue_list: IssueList,
    pub notice: Option<Notice>,
    pub tab: Tab,
    /// Whether the request for a second opinion has been copied, and its answer has still to come.
    pub awaits_answer: bool,
    /// The files of the project that the user has agreed to show to a model.
    pub shared_files: Vec<String>,
    pub comment_form: Option<CommentForm>,
    /// What has been typed for a sign-off that is not given yet.
    pub remark: String,
    /// Whether the Plan view shows only what has changed since the [baseline](Record::baseline).
    pub shows_changes: bool,
    pub shows_suite: bool,
    pub shows_automation: bool,
    /// The version that the engine was last asked to review.
    pub(crate) asked_version: Option<Version>,
    pub(crate) was_typed: bool,
    /// Whether the library has been given it since it was opened.
    pub(crate) was_saved: bool,
    /// The text of the latest revision.
    pub(crate) latest_revision: Option<Arc<Input>>,
    /// The ids and texts of revisions that the library has not been given yet.
    pub(crate) new_revisions: Vec<(String, Arc<Input>)>,
    /// The fixes that can be undone, oldest first.
    fixes: Vec<BeforeFix>,
    /// The shown file's line ending, which outlasts its last line break.
    line_ending: &'static str,
}

#[derive(Debug)]
struct BeforeFix {
    draft: Arc<Input>,
    /// The length of [`Record::fixes_applied`].
    fixes_applied: usize,
    /// The id of the comment that it carried out.
    comment: Option<String>,
}

/// An underline in the editor.
#[derive(Debug, Serialize)]
pub struct Mark<'a> {
    from: u32,
    to: u32,
    severity: &'a str,
    message: String,
    fingerprint: &'a str,
    fix: Option<&'a str>,
}

impl OpenPlan {
    pub(crate) fn new(stored: StoredPlan, opening: u32) -> Self {
        let StoredPlan { record, draft, latest_revision } = stored;
        let version = Version { opening, change: 0 };
        let is_blank = is_blank(&draft);
        Self {
            line_ending: draft.plan_file().line_ending(),
            record,
            draft,
            version,
            shown_file: None,
            outcome: None,
            outcome_version: is_blank.then_some(version),
            changes: None,
            tests: None,
            project: None,
            issue_list: IssueList::default(),
            notice: None,
            tab: Tab::Review,
            awaits_answer: false,
            shared_files: Vec::new(),
            comment_form: None,
            remark: String::new(),
            shows_changes: false,
            shows_suite: false,
            shows_automation: false,
            asked_version: None,
            was_typed: false,
            was_saved: false,
            latest_revision,
            new_revisions: Vec::new(),
            fixes: Vec::new(),
        }
    }

    /// The review that is shown, if there is one.
    pub fn review(&self) -> Option<&Arc<Review>> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    /// The review that is shown, unless the text has changed since. The places in a stale one are wrong.
    pub fn current_review(&self) -> Option<&Arc<Review>> {
        if self.is_stale() { None } else { self.review() }
    }

    pub fn shown_tests(&self) -> Option<&Arc<Tests>> {
        self.tests.as_ref()?.as_ref().ok()
    }

    pub fn is_stale(&self) -> bool {
        self.outcome_version != Some(self.version)
    }

    /// Whether its latest change was a key.
    pub fn is_being_typed(&self) -> bool {
        self.was_typed
    }

    pub(crate) fn is_blank(&self) -> bool {
        is_blank(&self.draft)
    }

    /// Whether it has never held a plan. It may hold settings or evidence that wait for one.
    pub(crate) fn awaits_a_plan(&self) -> bool {
        self.is_blank() && self.record.revisions.is_empty() && self.record.summary.name.is_empty()
    }

    /// The file that is in the editor.
    pub fn file(&self) -> &File {
        self.draft.file(self.shown_file.as_deref()).unwrap_or(self.draft.plan_file())
    }

    pub(crate) fn show_file(&mut self, name: Option<&str>) {
        self.shown_file = if self.draft.file(name).is_some() { name.map(str::to_owned) } else { None };
        self.line_ending = self.file().line_ending();
    }

    pub(crate) fn set_draft(&mut self, draft: Arc<Input>) {
        self.draft = draft;
        let shown = self.shown_file.take();
        self.show_file(shown.as_deref());
    }

    pub(crate) fn change_draft(&mut self, change: impl FnOnce(&mut Input)) {
        let mut draft = Input::clone(&self.draft);
        change(&mut draft);
        self.set_draft(Arc::new(draft));
    }

    /// Goes back to the text of `earlier`. What models and people have said since then stays.
    pub(crate) fn go_back_to(&mut self, mut earlier: Arc<Input>) {
        if !earlier.has_feedback_of(&self.draft) {
            Arc::make_mut(&mut earlier).take_feedback_of(&self.draft);
        }
        self.set_draft(earlier);
    }

    pub(crate) fn change_answers(&mut self, change: impl FnOnce(&mut Input)) {
        self.change_draft(change);
        self.share_feedback_with_revision();
    }

    /// A revision's text never changes, but what is said of that text may come later, and an opinion changes its score.
    fn share_feedback_with_revision(&mut self) {
        let lacks_it =
            |latest: &&Arc<Input>| has_same_texts(latest, &self.draft) && !latest.has_feedback_of(&self.draft);
        if let Some(latest) = self.latest_revision.as_ref().filter(lacks_it)
            && let Some(revision) = self.record.revisions.last_mut()
        {
            revision.score = revision.score.filter(|_| latest.answers == self.draft.answers);
            self.new_revisions.push((revision.id.clone(), Arc::clone(&self.draft)));
            self.latest_revision = Some(Arc::clone(&self.draft));
        }
    }

    /// Takes the editor's text, in which every line ends in `\n`.
    pub(crate) fn take_typing(&mut self, clock: &dyn Clock, text: String) {
        // Clearing the editor is mostly to make room for a paste, and not to throw the old text away.
        if self.shown_file.is_none() && text.trim().is_empty() && self.review().is_some() {
            self.keep_revision(clock);
        }
        let text = if self.line_ending == "\n" { text } else { text.replace('\n', self.line_ending) };
        if let Some(file) = Arc::make_mut(&mut self.draft).file_mut(self.shown_file.as_deref()) {
            file.text = text;
        }
        self.was_typed = true;
        // The editor's own undo can take a fix back too.
        if self.fixes.last().is_some_and(|before| has_same_texts(&before.draft, &self.draft)) {
            self.undo_fix();
            self.was_typed = false;
        }
    }

    /// Takes the draft as `applied` have left it.
    pub(crate) fn take_fixed(&mut self, fixed: Input, applied: Vec<String>) {
        let (draft, fixes_applied) = (Arc::clone(&self.draft), self.record.fixes_applied.len());
        self.fixes.push(BeforeFix { draft, fixes_applied, comment: None });
        self.record.fixes_applied.extend(applied);
        self.set_draft(Arc::new(fixed));
    }

    /// Like [`OpenPlan::take_fixed`], for the comment with this id, which stays resolved until the fix is undone.
    pub(crate) fn take_applied_comment(&mut self, fixed: Input, id: &str, applied: String) {
        self.take_fixed(fixed, vec![applied]);
        self.set_comment_state(id, CommentState::Resolved);
        if let Some(before) = self.fixes.last_mut() {
            before.comment = Some(id.to_owned());
        }
    }

    fn set_comment_state(&mut self, id: &str, state: CommentState) {
        if let Some(comment) = Arc::make_mut(&mut self.draft).comments.iter_mut().find(|comment| comment.id() == id) {
            comment.set_state(state);
        }
    }

    /// The shown file's text before the latest fix.
    pub(crate) fn text_before_fix(&self) -> Option<String> {
        Some(self.fixes.last()?.draft.file(self.shown_file.as_deref())?.text.clone())
    }

    pub(crate) fn undo_fix(&mut self) {
        if let Some(before) = self.fixes.pop() {
            self.record.fixes_applied.truncate(before.fixes_applied);
            self.go_back_to(before.draft);
            if let Some(id) = before.comment {
                self.set_comment_state(&id, CommentState::Open);
            }
        }
    }

    /// Keeps the draft as a revision. The answer is false if it is blank, or the latest revision already holds it.
    pub(crate) fn keep_revision(&mut self, clock: &dyn Clock) -> bool {
        let is_kept = self.latest_revision.as_ref().is_some_and(|latest| has_same_texts(latest, &self.draft));
        if self.is_blank() || is_kept {
            self.share_feedback_with_revision();
            return false;
        }
        let id = clock.new_id();
        self.new_revisions.push((id.clone(), Arc::clone(&self.draft)));
        let score = self.record.summary.score;
        self.record.revisions.push(Revision { id, made_at: clock.now(), score, handover: None });
        self.latest_revision = Some(Arc::clone(&self.draft));
        true
    }

    /// Makes `draft` the text and the next revision. Edits that no revision holds yet get one first.
    pub(crate) fn revise(&mut self, clock: &dyn Clock, draft: Arc<Input>) {
        self.keep_revision(clock);
        // Drafts that come one after another, unread, are all compared with the last one that was read.
        if self.record.has_caught_up || self.record.last_read.is_empty() {
            self.record.last_read = self.record.revisions.last().map(|latest| latest.id.clone()).unwrap_or_default();
        }
        self.record.has_caught_up = false;
        self.shown_file = None;
        self.set_draft(draft);
        self.fixes.clear();
        self.issue_list = IssueList::default();
        self.record.fixes_applied.clear();
        // Its review will give the score.
        self.record.summary.score = None;
        let handover = Handover::of(&self.record);
        if self.keep_revision(clock)
            && let Some(revision) = self.record.revisions.last_mut()
        {
            revision.handover = Some(handover);
        }
    }

    /// Shows what the engine made of the draft as it stands.
    pub(crate) fn show(&mut self, outcome: Option<Outcome>) {
        self.outcome = outcome;
        self.outcome_version = Some(self.version);
        let Some(review) = self.review().cloned() else {
            self.record.summary = Summary { name: self.record.summary.name.clone(), ..Summary::default() };
            return;
        };
        self.record.summary = Summary::of(&review);
        review.renew_fingerprints(&mut self.record.settings);
        if let Some(latest) = self.record.revisions.last_mut()
            && latest.score.is_none()
            && self.latest_revision.as_ref() == Some(&self.draft)
        {
            latest.score = Some(review.score);
        }
    }

    /// The underlines for the stretch of the shown file between two offsets.
    pub fn marks(&self, from: u32, to: u32) -> Vec<Mark<'_>> {
        /// One endless line is all in view. Past this many issues there, only the worst are underlined.
        const MOST_MARKS: usize = 1000;
        let Some(review) = self.current_review() else { return Vec::new() };
        let is_in_view = |issue: &&Issue| {
            issue.location.file == self.shown_file && issue.location.offset <= to && from <= issue.location.end_offset
        };
        review.issues.iter().chain(&review.notes).filter(is_in_view).take(MOST_MARKS).map(Mark::of).collect()
    }
}

impl<'a> Mark<'a> {
    fn of(issue: &'a Issue) -> Self {
        Self {
            from: issue.location.offset,
            to: issue.location.end_offset,
            severity: if issue.comment.is_some() { "comment" } else { issue.severity.as_str() },
            message: format!("{}\n{}", issue.labelled(), issue.suggestion).trim_end().to_owned(),
            fingerprint: &issue.fingerprint,
            fix: issue.fix.as_ref().map(|fix| fix.title.as_str()),
        }
    }
}

fn is_blank(input: &Input) -> bool {
    input.plan_file().text.trim().is_empty()
}

fn has_same_texts(one: &Input, other: &Input) -> bool {
    one.roles().map(|(_, file)| &file.text).eq(other.roles().map(|(_, file)| &file.text))
}
