//! The plans in the workbench: adding, switching, deleting and restoring.

use planproof::{Attachment, FileKind, Input, Settings};

use super::Workbench;
use crate::decisions::preferences_of;
use crate::library::{Change, DAYS_TO_RESTORE, Erased, StoredPlan};
use crate::notice::Offer;
use crate::open_plan::OpenPlan;
use crate::record::Record;
use crate::screen::{Dialog, Tab};

pub(super) const NOT_STORED: &str = "That plan is no longer stored in this browser.";
const CANNOT_DELETE: &str = "The browser refused to delete what it has stored. Clear this site's data in its settings.";
const CANNOT_RESTORE: &str = "This browser's storage is full or blocked, so that could not be restored.";

impl Workbench {
    /// Opens the plan that was open in this tab, or else the one that was changed last.
    pub fn start(&self) {
        self.queue(async |bench| {
            let is_in_use = |record: &Record| record.deleted_at.is_none();
            let id = match bench.host.remembered_plan() {
                Some(id) => Some(id),
                None => bench.records().await.into_iter().find(is_in_use).map(|record| record.id),
            };
            let earlier = match id {
                Some(id) => bench.library.plan(&id).await.filter(|plan| is_in_use(&plan.record)),
                None => None,
            };
            let blank = bench.blank_plan().await;
            bench.recall_name().await;
            // Someone quick may have typed something by now.
            if bench.plan(|plan| plan.version.change == 0) {
                bench.switch_to(earlier.unwrap_or(blank));
            } else {
                bench.host.remember_plan(&bench.plan(|plan| plan.record.id.clone()));
            }
            bench.spawn(async |bench| bench.library.erase_expired(bench.host.now()).await);
        });
    }

    /// Every plan, deleted ones too, the latest changed first.
    pub async fn records(&self) -> Vec<Record> {
        self.library.records().await
    }

    pub fn open_plan(&self, id: String) {
        self.queue(async move |bench| {
            // What is open may be newer than what is stored.
            if bench.plan(|plan| plan.record.id == id) {
                return;
            }
            match bench.library.plan(&id).await {
                Some(plan) => bench.switch_to(plan),
                None => bench.complain(NOT_STORED),
            }
        });
    }

    pub fn new_plan(&self) {
        self.queue(async |bench| bench.switch_to(bench.blank_plan().await));
    }

    /// Opens `input` as a plan of its own. The one that was open stays under Plans.
    pub fn add_plan(&self, input: Input, origin: String) {
        self.queue(async |bench| {
            let record = Record::new(&*bench.host, origin, bench.settings_for_new_plan().await);
            bench.add_record(record, input).await;
        });
    }

    /// Moves a plan to the recently deleted ones.
    pub fn delete_plan(&self, record: &Record) {
        let record = record.clone();
        self.queue(async move |bench| {
            let (id, name) = (record.id.clone(), record.name());
            let was_open = bench.plan(|plan| plan.record.id == id);
            if was_open {
                bench.switch_to(bench.blank_plan().await);
            }
            if bench.set_deleted(&id, Some(bench.host.now())).await {
                let text = format!("“{name}” is deleted. Plans can restore it for {DAYS_TO_RESTORE} days.");
                bench.offer(text, Offer::RestorePlan { id, was_open });
            } else {
                // Even marking it takes room, and making room may be why it was deleted.
                let text = format!("This browser's storage is full or blocked, so “{name}” cannot be set aside.");
                bench.give_notice(text, true, Some(Offer::Erase(record.into())));
            }
        });
    }

    pub fn restore_plan(&self, id: String) {
        self.queue(async move |bench| {
            if !bench.set_deleted(&id, None).await {
                bench.complain(CANNOT_RESTORE);
            }
        });
    }

    /// Takes a plan out of storage.
    pub fn erase_plan(&self, record: &Record) {
        let record = record.clone();
        self.queue(async move |bench| {
            let name = record.name();
            match bench.library.erase_plan(&record).await {
                Ok(erased) => bench.offer(format!("“{name}” is erased."), Offer::RestoreErased { erased, open: None }),
                Err(_) => bench.complain(CANNOT_DELETE),
            }
            bench.look_at_storage_again();
        });
    }

    pub fn forget_everything(&self) {
        self.queue(async |bench| {
            let open = bench.plan(|plan| plan.was_saved || !plan.record.stamp.is_empty());
            let open = open.then(|| bench.plan(|plan| plan.record.id.clone()));
            let record = Record::new(&*bench.host, String::new(), Settings::default());
            bench.switch_to(StoredPlan::new(record, Input::text("", "")));
            match bench.library.erase_everything().await {
                Ok(erased) => bench.offer(
                    "Every plan, revision, test project and setting is forgotten.",
                    Offer::RestoreErased { erased, open },
                ),
                Err(_) => bench.complain(CANNOT_DELETE),
            }
            bench.recall_name().await;
            bench.look_at_storage_again();
            bench.write_soon();
        });
    }

    pub(super) async fn restore_erased(&self, erased: Erased, open: Option<String>) {
        if self.library.restore(&erased).await.is_err() {
            // The offer stands, since it holds the only copy.
            self.give_notice(CANNOT_RESTORE.to_owned(), true, Some(Offer::RestoreErased { erased, open }));
        } else if let Some(id) = open {
            self.open_plan(id);
        }
        self.recall_name().await;
        self.look_at_storage_again();
        self.write_soon();
    }

    /// The answer is false if storage refused.
    pub(super) async fn set_deleted(&self, id: &str, deleted_at: Option<i64>) -> bool {
        let is_done = self.library.set_deleted(id, deleted_at).await.is_ok();
        self.write_soon();
        is_done
    }

    async fn blank_plan(&self) -> StoredPlan {
        StoredPlan::new(Record::new(&*self.host, String::new(), self.library.defaults().await), Input::text("", ""))
    }

    /// Settings that were loaded while no plan was open are meant for the next one.
    pub(super) async fn settings_for_new_plan(&self) -> Settings {
        let defaults = self.library.defaults().await;
        let has_waiting_settings = |plan: &OpenPlan| plan.awaits_a_plan() && plan.version.change > 0;
        self.plan(|plan| if has_waiting_settings(plan) { plan.record.settings.clone() } else { defaults })
    }

    /// Opens a new plan, and waits for its review.
    pub(super) async fn add_record(&self, mut record: Record, input: Input) {
        if let Some(known) = self.find_twin(&record, &input).await {
            self.switch_unless_open(known);
            return self.review().await;
        }
        self.plan(|open| {
            // Evidence that was dropped before its plan goes with it.
            if open.awaits_a_plan() {
                record.id.clone_from(&open.record.id);
                record.stamp.clone_from(&open.record.stamp);
                record.findings.clone_from(&open.record.findings);
                record.project_id.clone_from(&open.record.project_id);
            }
        });
        self.switch_to(StoredPlan::new(record, input));
        self.update_plan(|plan| plan.keep_revision(&*self.host));
        self.pause_for_the_draft().await;
        self.save(Change::Work);
        self.review().await;
    }

    /// The plan that is already here, when the same file comes a second time with nothing new in its settings.
    async fn find_twin(&self, record: &Record, input: &Input) -> Option<StoredPlan> {
        let (preferences, arrived) = (preferences_of(&record.settings), &record.settings);
        let is_alike = |known: &Record| {
            let has_settings = known.settings == *arrived
                || (preferences == *arrived && preferences_of(&known.settings) == preferences);
            known.deleted_at.is_none() && known.origin == record.origin && has_settings
        };
        for known in self.records().await.into_iter().filter(is_alike) {
            if let Some(plan) = self.library.plan(&known.id).await
                && is_all_in(input, &plan.draft)
            {
                return Some(plan);
            }
        }
        None
    }

    /// What is open may be newer than what is stored.
    pub(super) fn switch_unless_open(&self, stored: StoredPlan) {
        if self.plan(|plan| plan.record.id != stored.record.id) {
            self.switch_to(stored);
        }
    }

    pub(super) fn switch_to(&self, stored: StoredPlan) {
        self.replace_plan(OpenPlan::new(stored, self.opening() + 1));
    }

    pub(super) fn replace_plan(&self, mut plan: OpenPlan) {
        plan.tab = first_tab(&plan, self.plan(|earlier| earlier.tab));
        self.host.remember_plan(&plan.record.id);
        let is_about_one_plan =
            |dialog: &mut Dialog| matches!(dialog, Dialog::Comment | Dialog::SignOff | Dialog::Copy { .. });
        self.update_screen(|screen| _ = screen.dialog.take_if(is_about_one_plan));
        self.update_plan(|open| *open = plan);
        self.fill_editor();
        self.review_soon();
    }
}

/// Whether `known` is `arrived`, perhaps with comments and opinions that have been added to it since.
fn is_all_in(arrived: &Input, known: &Input) -> bool {
    let is_bare = arrived.has_feedback_of(&Input::text("", ""));
    let is_read_alike =
        (arrived.format, arrived.tasks_from, &arrived.project) == (known.format, known.tasks_from, &known.project);
    arrived.files == known.files && is_read_alike && (is_bare || arrived.has_feedback_of(known))
}

/// The view that `plan` opens in, when the plan before it was left in `earlier`.
fn first_tab(plan: &OpenPlan, earlier: Tab) -> Tab {
    let record = &plan.record;
    if plan.is_blank() {
        return if record.has_evidence() { Tab::Evidence } else { Tab::Review };
    }
    // A story gets no review, so the work on it is under Tests.
    let is_story =
        record.summary.score.is_none() && !(record.cases.is_empty() && record.settings.tests.edits.is_empty());
    if is_story || is_manual_results(&plan.draft) {
        Tab::Tests
    } else if matches!(earlier, Tab::Plan | Tab::Tests) {
        earlier
    } else {
        Tab::Review
    }
}

pub(super) fn is_manual_results(input: &Input) -> bool {
    /// A comment is short, and a long text is not worth looking through on the page's own thread.
    const LONGEST_COMMENT: usize = 200_000;
    let file = input.plan_file();
    file.text.len() <= LONGEST_COMMENT && FileKind::of(file) == Some(FileKind::Attachment(Attachment::ManualResults))
}
