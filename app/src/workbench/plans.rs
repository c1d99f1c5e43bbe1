//! The plans in the workbench: adding, revising, switching and forgetting.

use gloo::storage::{SessionStorage, Storage};
use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::{Input, Settings};

use super::{Tab, Workbench};
use crate::engine::{Job, Request};
use crate::host;
use crate::record::{Record, Revision, Summary, is_same_plan};
use crate::store::{SETTINGS_KEY, Store, StoreEvent};

/// Each tab remembers its own open plan under this key.
const OPEN_PLAN: &str = "planproof.open";

pub(super) fn new_record(settings: Settings) -> Record {
    Record {
        format_version: planproof::FORMAT_VERSION,
        id: host::new_id(),
        changed_at: host::now(),
        settings,
        ..Record::default()
    }
}

/// Session storage can be blocked, and then even asking for it throws.
fn has_session_storage() -> bool {
    window().session_storage().is_ok_and(|storage| storage.is_some())
}

impl Workbench {
    /// Opens storage, and then a shared plan or the one that was open before.
    pub async fn start(self) {
        let store = Store::open(move |event| match event {
            StoreEvent::Saved => self.is_unsaved.set(self.unsaved_project.with_value(Option::is_some)),
            StoreEvent::Failed => self.is_unsaved.set(true),
            StoreEvent::Forked(old, new) if self.record.with_untracked(|record| record.id == old) => {
                self.record.update(|record| (record.id, record.is_copy) = (new, true));
                self.remember_open_plan();
                self.say("This plan was also changed in another tab. Both versions are kept, under Plans.");
            }
            StoreEvent::Forked(..) => {}
            StoreEvent::Revived => {
                self.say("This plan was deleted in another tab. Your edit here has stored it again.");
            }
        })
        .await;
        self.store.set_value(Some(store.clone()));
        let remembered = has_session_storage().then(|| SessionStorage::get::<String>(OPEN_PLAN).ok()).flatten();
        let latest = store.records().await.into_iter().next().map(|record| record.id);
        let earlier = match remembered.or(latest) {
            Some(id) => store.plan(&id).await,
            None => None,
        };
        let fresh = new_record(self.settings_for_new_plans().await);
        // Someone quick may have typed or dropped something by now.
        if self.revision.get_untracked() == 0 {
            let (record, draft) = earlier.unwrap_or((fresh, Input::text("", "")));
            self.switch_to(record, draft);
        } else {
            self.save();
        }
        self.open_shared_link().await;
    }

    pub fn has_work_to_lose(self) -> bool {
        self.store.get_value().is_some_and(|store| store.has_unsaved()) && self.is_unsaved.get_untracked()
            || self.unsaved_project.with_value(Option::is_some)
    }

    async fn settings_for_new_plans(self) -> Settings {
        self.stored(SETTINGS_KEY).await.unwrap_or_default()
    }

    pub async fn stored<T: serde::de::DeserializeOwned>(self, key: &str) -> Option<T> {
        self.store.get_value()?.text(key).await
    }

    pub async fn records(self) -> Vec<Record> {
        match self.store.get_value() {
            Some(store) => store.records().await,
            None => Vec::new(),
        }
    }

    fn has_no_plan_yet(self) -> bool {
        self.is_blank() && self.record.with_untracked(|open| open.revisions.is_empty() && open.summary.name.is_empty())
    }

    pub(super) fn save(self) {
        let record = self.record.get_untracked();
        let is_untouched = self.has_no_plan_yet() && !record.has_evidence();
        if let Some(store) = self.store.get_value().filter(|_| !is_untouched) {
            store.save_plan(record, self.draft.get_untracked());
        }
    }

    fn remember_open_plan(self) {
        if has_session_storage() {
            let _ = SessionStorage::set(OPEN_PLAN, self.record.with_untracked(|record| record.id.clone()));
        }
    }

    fn switch_to(self, record: Record, draft: Input) {
        self.record.set(record);
        self.file.set(0);
        self.draft.set(draft);
        self.outcome.set(None);
        self.last_review.set_value(None);
        self.changes.set(None);
        self.tests.set(None);
        self.project.set(None);
        self.withdraw_undo();
        self.filter.set(Default::default());
        self.tab.update(|tab| {
            *tab = if matches!(tab, Tab::Plan | Tab::Tests) && !self.is_blank() { *tab } else { Tab::Review }
        });
        // A story gets no review, so the work on it is under Tests.
        let is_for_tests = |record: &Record| {
            record.summary.score.is_none() && (!record.cases.is_empty() || !record.settings.tests.edits.is_empty())
        };
        if self.record.with_untracked(is_for_tests)
            || self.draft.with_untracked(|draft| planproof::testing::is_manual_results(&draft.files[0].text))
        {
            self.tab.set(Tab::Tests);
        }
        if self.is_blank() && self.record.with_untracked(Record::has_evidence) {
            self.tab.set(Tab::Evidence);
        }
        self.remember_open_plan();
        self.refresh(false);
        self.show_file(0);
    }

    pub fn open_plan(self, id: String) {
        spawn_local(async move {
            let Some(store) = self.store.get_value() else { return };
            match store.plan(&id).await {
                Some((record, draft)) => self.switch_to(record, draft),
                None => self.complain("That plan is no longer stored in this browser."),
            }
        });
    }

    pub fn new_plan(self) {
        spawn_local(
            async move { self.switch_to(new_record(self.settings_for_new_plans().await), Input::text("", "")) },
        );
    }

    /// Deletes one plan or, given none, everything.
    pub async fn forget(self, plan: Option<Record>) {
        let Some(store) = self.store.get_value() else { return };
        if plan.as_ref().is_none_or(|plan| self.record.with_untracked(|open| open.id == plan.id)) {
            let settings = if plan.is_some() { self.settings_for_new_plans().await } else { Settings::default() };
            self.switch_to(new_record(settings), Input::text("", ""));
        }
        self.unsaved_project.update_value(|project| _ = project.take_if(|_| plan.is_none()));
        if !store.delete(plan.as_ref()).await {
            self.complain("The browser refused to delete what it has stored. Clear this site's data in its settings.");
        } else if plan.is_none() {
            has_session_storage().then(|| SessionStorage::delete(OPEN_PLAN));
            self.say("Every plan, revision, test project and setting is forgotten.");
        }
    }

    /// Opens `input` as a plan of its own. The one that was open stays under Plans.
    pub async fn add_plan(self, input: Input, origin: String) {
        self.add_record(Record { origin, ..new_record(self.settings_for_new_plans().await) }, input).await;
    }

    pub(super) async fn add_record(self, mut record: Record, input: Input) {
        // The same file a second time is the plan that is already here.
        for known in self
            .records()
            .await
            .into_iter()
            .filter(|known| known.origin == record.origin && known.settings == record.settings)
        {
            let Some(store) = self.store.get_value() else { break };
            if let Some((known, draft)) = store.plan(&known.id).await.filter(|(_, draft)| *draft == input) {
                return self.switch_to(known, draft);
            }
        }
        // Evidence that was dropped before its plan goes with it.
        let open = self.record.get_untracked();
        if self.has_no_plan_yet() && open.has_evidence() {
            (record.id, record.findings, record.project_id) = (open.id, open.findings, open.project_id);
        }
        let request =
            Request { revision: 0, input: input.clone(), settings: record.settings.clone(), job: Job::Review };
        record.summary = self.send(request).await.read().into_review().as_ref().map(Summary::of).unwrap_or_default();
        let score = record.summary.score;
        self.switch_to(record, input);
        self.keep_revision(score);
    }

    /// A new draft of the open plan becomes its next revision; anything else is a plan of its own.
    pub(super) async fn take_plan(self, input: Input, origin: String) {
        // Clearing the editor to make room for a paste is not meant to throw the old text away.
        if let Some((review, text)) = self.last_review.get_value().filter(|_| self.is_blank()) {
            self.draft.set(text);
            self.record.update(|record| record.summary = Summary::of(&review));
            self.save();
        }
        if let Some((open, _)) = self.last_review.get_value()
            && let Ok(arrived) = self.ask_about(input.clone(), Job::Review).await.into_review()
            && is_same_plan(&open.plan, &arrived.plan)
        {
            return self.revise(input, Some(arrived.score)).await;
        }
        let earlier = self.record.with_untracked(|record| record.name().to_owned());
        let had_text = !self.is_blank();
        self.add_plan(input, origin).await;
        if had_text {
            self.say(format!("Opened as a new plan. “{earlier}” is kept under Plans."));
        }
    }

    /// Makes `input` the draft and the next revision. Edits that no revision holds yet get one first.
    pub async fn revise(self, mut input: Input, score: Option<u32>) {
        self.keep_edits().await;
        let before = self.draft.get_untracked();
        input.project.clone_from(&before.project);
        if let [file] = input.files.as_mut_slice() {
            if file.name.is_empty() {
                file.name = before.name().to_owned();
            }
            input.files.extend_from_slice(&before.files[1..]);
            input.format = input.format.or(before.format);
        }
        for file in before.files[1..].iter().filter(|file| Input::is_attachment(&file.name)) {
            if input.files[1..].iter().all(|own| own.name != file.name) {
                input.files.push(file.clone());
            }
        }
        if self.file.get_untracked() != 0 {
            self.show_file(0);
        }
        self.line_ending.set_value(input.files[0].line_ending());
        self.with_editor(|editor| editor.replace(&input.files[0].text));
        let is_new = before != input;
        self.draft.set(input);
        self.changed(false);
        if !is_new {
            return self.say("That is the same text as before, so there is no new revision.");
        }
        self.record.update(|record| (record.fixes_applied, record.redacted) = (Vec::new(), false));
        self.keep_revision(score);
        self.changes.set(self.ask(Job::Compare(before)).await.into_comparison().ok());
        if matches!(self.tab.get_untracked(), Tab::Plan | Tab::Tests | Tab::Text) {
            self.say("This draft is the plan's next revision. History shows what changed.");
        }
    }

    /// Keeps the draft as a revision, unless the latest one already holds it.
    pub async fn keep_edits(self) -> bool {
        let latest = match self.record.with_untracked(|record| record.revisions.last().cloned()) {
            Some(revision) => self.stored::<Input>(&revision.id).await,
            None => None,
        };
        let is_new = !self.is_blank() && latest != Some(self.draft.get_untracked());
        if is_new {
            self.keep_revision(self.record.with_untracked(|record| record.summary.score));
        }
        is_new
    }

    fn keep_revision(self, score: Option<u32>) {
        let revision = Revision { id: host::new_id(), made_at: host::now(), score };
        if let Some(store) = self.store.get_value() {
            store.save_text(&revision.id, &self.draft.get_untracked());
        }
        self.record.update(|record| record.revisions.push(revision));
        self.save();
    }
}
