//! The state of the page, and everything that can be done to it. Views only bind to this.

mod arrivals;
mod editing;
mod evidence;
mod exports;
mod plans;
mod reviewing;
mod testing;

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use planproof::report::Theme;
use planproof::store::VersionedProject;
use planproof::{Comparison, Input, Review};

use crate::engine::{self, Job, Request, Response, Tests, Unread};
use crate::filter::Filter;
use crate::host::Editor;
use crate::record::Record;
use crate::store::Store;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    /// Only where the screen is too narrow for two panes.
    Text,
    Review,
    Plan,
    Tests,
    Evidence,
    History,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Dialog {
    Plans,
    Settings,
    Preview,
    Forget,
    AddForTests,
    TestTask,
    TestProjects,
    /// A title, an explanation, and text to copy by hand.
    Copy(&'static str, &'static str, String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// Whether it reports an edit that it can take back.
    pub can_undo: bool,
}

/// A review, or why there is none.
pub type Outcome = Result<Arc<Review>, String>;

#[derive(Clone, Copy)]
pub struct Workbench {
    pub record: RwSignal<Record>,
    /// The open plan's text as it stands, with its own line endings.
    pub draft: RwSignal<Input>,
    /// The index of the file in the editor.
    pub file: RwSignal<usize>,
    /// Counts changes to the draft and the settings.
    pub revision: RwSignal<u32>,
    /// What the review pane shows, which is nothing while there is no text, and the revision that it is about.
    pub outcome: RwSignal<Option<Outcome>>,
    pub outcome_revision: RwSignal<u32>,
    /// What the latest draft to arrive changed.
    pub changes: RwSignal<Option<Comparison>>,
    /// How many requests the core has still to answer.
    pub unanswered: RwSignal<u32>,
    pub tab: RwSignal<Tab>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub notice: RwSignal<Option<Notice>>,
    pub is_unsaved: RwSignal<bool>,
    pub filter: RwSignal<Filter>,
    /// The fingerprint of the issue that was last jumped to.
    pub selected: RwSignal<Option<String>>,
    pub theme: RwSignal<Theme>,
    /// What the Tests view shows. It is worked out only while that view is open.
    pub tests: RwSignal<Option<Result<Arc<Tests>, String>>>,
    pub shows_suite: RwSignal<bool>,
    pub shows_automation: RwSignal<bool>,
    /// The open plan's test project as it was last read, and a count of the changes that call for reading it again.
    pub project: RwSignal<Option<Arc<VersionedProject>>>,
    pub evidence_changes: RwSignal<u32>,
    /// A project with changes that storage refused.
    unsaved_project: StoredValue<Option<Arc<VersionedProject>>>,
    /// The latest review of the open plan and the text that it was of, which outlast half-typed or deleted text.
    last_review: StoredValue<Option<(Arc<Review>, Input)>>,
    is_reviewing: StoredValue<bool>,
    was_typed: StoredValue<bool>,
    line_ending: StoredValue<&'static str>,
    /// The text before each fix, and how many had been applied by then.
    before_fixes: StoredValue<Vec<(String, usize)>>,
    editor: StoredValue<Option<Editor>, LocalStorage>,
    store: StoredValue<Option<Rc<Store>>, LocalStorage>,
}

impl Workbench {
    pub fn new() -> Self {
        Self {
            record: RwSignal::new(plans::new_record(Default::default())),
            draft: RwSignal::new(Input::text("", "")),
            file: RwSignal::new(0),
            revision: RwSignal::new(0),
            outcome: RwSignal::new(None),
            outcome_revision: RwSignal::new(0),
            changes: RwSignal::new(None),
            unanswered: RwSignal::new(0),
            tab: RwSignal::new(Tab::Review),
            dialog: RwSignal::new(None),
            notice: RwSignal::new(None),
            is_unsaved: RwSignal::new(false),
            filter: RwSignal::default(),
            selected: RwSignal::new(None),
            theme: RwSignal::default(),
            tests: RwSignal::new(None),
            shows_suite: RwSignal::new(false),
            shows_automation: RwSignal::new(false),
            project: RwSignal::new(None),
            evidence_changes: RwSignal::new(0),
            unsaved_project: StoredValue::new(None),
            last_review: StoredValue::new(None),
            is_reviewing: StoredValue::new(false),
            was_typed: StoredValue::new(false),
            line_ending: StoredValue::new("\n"),
            before_fixes: StoredValue::default(),
            editor: StoredValue::new_local(None),
            store: StoredValue::new_local(None),
        }
    }

    /// The review that is shown, if there is one.
    pub fn review(self) -> Option<Arc<Review>> {
        self.outcome.with(|outcome| outcome.as_ref()?.as_ref().ok().cloned())
    }

    /// Whether the text has changed since what is shown was worked out.
    pub fn is_stale(self) -> bool {
        self.revision.get() != self.outcome_revision.get()
    }

    pub fn say(self, text: impl Into<String>) {
        self.notice.set(Some(Notice { text: text.into(), is_error: false, can_undo: false }));
    }

    pub fn complain(self, text: impl Into<String>) {
        self.notice.set(Some(Notice { text: text.into(), is_error: true, can_undo: false }));
    }

    /// Asks the core about the draft as it stands.
    pub async fn ask(self, job: Job) -> Response {
        self.ask_about(self.draft.get_untracked(), job).await
    }

    pub async fn ask_about(self, input: Input, job: Job) -> Response {
        self.send(self.request(input, job)).await.read()
    }

    fn request(self, input: Input, job: Job) -> Request {
        let settings = self.record.with_untracked(|record| record.settings.clone());
        Request { revision: self.revision.get_untracked(), input, settings, job }
    }

    async fn send(self, request: Request) -> Unread {
        self.unanswered.update(|count| *count += 1);
        let unread = engine::send(request).await;
        self.unanswered.update(|count| *count -= 1);
        unread
    }

    fn with_editor(self, act: impl FnOnce(&Editor)) {
        // A copy, since the editor calls back into the workbench.
        if let Some(editor) = self.editor.get_value() {
            act(&editor);
        }
    }
}
