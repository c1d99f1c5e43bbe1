//! Deleting, which only marks a plan, and erasing, which hands back what it took so that it can be undone.

use std::rc::Rc;

use super::{Library, Unsaved, from_json, to_json};
use crate::record::Record;
use crate::storage::{Commit, Entry, Shelf, Unavailable};

/// For how long a deleted plan can be restored.
pub const DAYS_TO_RESTORE: i64 = 30;
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

/// What was taken out of storage and memory.
#[derive(Debug, Default)]
pub struct Erased {
    stored: Vec<Entry>,
    unsaved: Unsaved,
}

impl Library {
    /// Marks a plan as deleted at this time or, given `None`, restores it. Its stamp stays: this is not an edit.
    pub(crate) async fn set_deleted(&self, id: &str, deleted_at: Option<i64>) -> Result<(), Unavailable> {
        let _turn = self.writing.lock().await;
        let mut is_held = false;
        if let Some(plan) = self.unsaved.borrow_mut().plans.get_mut(id) {
            Rc::make_mut(plan).record.deleted_at = deleted_at;
            is_held = true;
        }
        match self.mark_stored(id, deleted_at).await {
            Err(Unavailable) if is_held => Ok(()),
            marked => marked,
        }
    }

    async fn mark_stored(&self, id: &str, deleted_at: Option<i64>) -> Result<(), Unavailable> {
        loop {
            let found = self.read_entry(Shelf::Records, id).await?;
            let Some(record) = from_json::<Record>(found.json.as_deref()) else { return Ok(()) };
            let marked = Entry::new(Shelf::Records, id, Some(to_json(&Record { deleted_at, ..record })));
            if self.storage.commit(Some(&found), &[marked]).await? == Commit::Done {
                return Ok(());
            }
        }
    }

    pub(crate) async fn erase_expired(&self, now: i64) {
        for record in self.records().await {
            if record.deleted_at.is_some_and(|deleted_at| now - deleted_at > DAYS_TO_RESTORE * SECONDS_IN_A_DAY) {
                // If storage refuses, the next visit tries again.
                let _ = self.erase_plan(&record).await;
            }
        }
    }

    /// Erases a plan, with the revisions that no other plan shares. If it has been restored since it was `seen`, it is
    /// left alone.
    pub(crate) async fn erase_plan(&self, seen: &Record) -> Result<Erased, Unavailable> {
        let id = seen.id.as_str();
        let _turn = self.writing.lock().await;
        let found = self.read_entry(Shelf::Records, id).await.unwrap_or(Entry::new(Shelf::Records, id, None));
        let (own, others): (Vec<Record>, Vec<Record>) =
            self.records().await.into_iter().partition(|record| record.id == id);
        let is_restored = |record: &Record| seen.deleted_at.is_some() && record.deleted_at.is_none();
        let Some(record) = own.first().filter(|record| !is_restored(record)) else {
            return Ok(Erased::default());
        };
        let is_shared = |key: &str| others.iter().flat_map(|other| &other.revisions).any(|other| other.id == key);
        let revisions = record.revisions.iter().map(|revision| revision.id.as_str());
        let keys: Vec<&str> = revisions.filter(|key| !is_shared(key)).chain([id]).collect();

        let mut erased = Erased::default();
        if found.json.is_some() {
            erased.stored.push(found.clone());
            for key in &keys {
                erased.stored.push(self.read_entry(Shelf::Texts, key).await?);
            }
            if self.storage.commit(Some(&found), &deletions_of(&erased.stored)).await? == Commit::Outdated {
                return Ok(Erased::default());
            }
        }
        let mut unsaved = self.unsaved.borrow_mut();
        erased.unsaved.plans.extend(unsaved.plans.remove_entry(id));
        erased.unsaved.texts.extend(keys.iter().filter_map(|&key| unsaved.texts.remove_entry(key)));
        Ok(erased)
    }

    pub(crate) async fn erase_everything(&self) -> Result<Erased, Unavailable> {
        let _turn = self.writing.lock().await;
        let mut stored = Vec::new();
        for shelf in Shelf::ALL {
            // Storage that is blocked holds nothing that this page could erase.
            stored.extend(self.storage.read_all(shelf).await.unwrap_or_default());
        }
        if !stored.is_empty() {
            self.storage.commit(None, &deletions_of(&stored)).await?;
        }
        Ok(Erased { stored, unsaved: self.unsaved.take() })
    }

    /// Puts back what was erased. Whatever has been stored under the same key since then stays.
    pub(crate) async fn restore(&self, erased: &Erased) -> Result<(), Unavailable> {
        // Records last, so that no tab lists a plan whose text is not back yet.
        for entry in erased.stored.iter().filter(|entry| entry.shelf == Shelf::Texts) {
            self.put_back(entry).await?;
        }
        for entry in erased.stored.iter().filter(|entry| entry.shelf != Shelf::Texts) {
            let is_taken = self.put_back(entry).await? == Commit::Outdated;
            if is_taken
                && entry.shelf == Shelf::Projects
                && let Some(project) = from_json(entry.json.as_deref())
            {
                self.merge_project(&project).await.map_err(|_| Unavailable)?;
            }
        }
        let mut unsaved = self.unsaved.borrow_mut();
        unsaved.plans.extend(erased.unsaved.plans.clone());
        unsaved.texts.extend(erased.unsaved.texts.clone());
        unsaved.projects.extend(erased.unsaved.projects.clone());
        Ok(())
    }

    async fn put_back(&self, entry: &Entry) -> Result<Commit, Unavailable> {
        let nothing = Entry::new(entry.shelf, &entry.key, None);
        self.storage.commit(Some(&nothing), std::slice::from_ref(entry)).await
    }
}

fn deletions_of(entries: &[Entry]) -> Vec<Entry> {
    entries.iter().map(|entry| Entry::new(entry.shelf, &entry.key, None)).collect()
}
