//! Reads and writes plans, so that no tab ever writes over another's work.

use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

use planproof::Input;

use super::{Library, from_json, to_json};
use crate::host::Clock;
use crate::record::Record;
use crate::storage::{Commit, Entry, Shelf, Unavailable};

/// What it takes to open a plan.
#[derive(Debug, Clone)]
pub(crate) struct StoredPlan {
    pub record: Record,
    pub draft: Arc<Input>,
    pub latest_revision: Option<Arc<Input>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    /// Only what any tab can work out again, such as the score. It gives way to another tab's work.
    Derived,
    Work,
}

#[derive(Debug, Clone)]
pub(super) struct UnsavedPlan {
    pub record: Record,
    pub draft: Arc<Input>,
    pub change: Change,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Written {
    InPlace,
    /// Another tab had changed the plan, so this tab's version now has this id.
    AsCopy(String),
    /// Another tab had deleted it.
    Restored,
    /// Another tab had erased it, with its revisions.
    Anew,
}

impl StoredPlan {
    /// A plan that has no revision yet.
    pub fn new(record: Record, draft: Input) -> Self {
        Self { record, draft: Arc::new(draft), latest_revision: None }
    }
}

impl Library {
    /// Every plan, deleted ones too, the latest changed first.
    pub async fn records(&self) -> Vec<Record> {
        // Taken first, since a write that lands during the read leaves this list.
        let mut records: Vec<Record> = self.unsaved.borrow().plans.values().map(|plan| plan.record.clone()).collect();
        for record in self.read_all::<Record>(Shelf::Records).await {
            if records.iter().all(|known| known.id != record.id) {
                records.push(record);
            }
        }
        records.sort_by_key(|record| Reverse(record.changed_at));
        records
    }

    pub async fn plan(&self, id: &str) -> Option<StoredPlan> {
        let unsaved = self.unsaved.borrow().plans.get(id).cloned();
        let (record, draft): (Record, Arc<Input>) = match unsaved {
            Some(plan) => (plan.record.clone(), Arc::clone(&plan.draft)),
            None => (self.read(Shelf::Records, id).await?, self.read(Shelf::Texts, id).await?),
        };
        let latest_revision = match record.revisions.last() {
            Some(revision) => self.text(&revision.id).await,
            None => None,
        };
        Some(StoredPlan { record, draft, latest_revision })
    }

    /// Keeps the plan in memory until [`Library::write_plan`] has stored it.
    pub fn hold_plan(&self, record: Record, draft: Arc<Input>, change: Change) {
        let plans = &mut self.unsaved.borrow_mut().plans;
        let change = plans.get(&record.id).map_or(change, |earlier| earlier.change.max(change));
        plans.insert(record.id.clone(), Rc::new(UnsavedPlan { record, draft, change }));
    }

    pub fn unsaved_plans(&self) -> Vec<String> {
        self.unsaved.borrow().plans.keys().cloned().collect()
    }

    pub async fn write_plan(&self, clock: &dyn Clock, id: &str) -> Result<Written, Unavailable> {
        let _turn = self.writing.lock().await;
        let Some(plan) = self.unsaved.borrow().plans.get(id).cloned() else { return Ok(Written::InPlace) };
        loop {
            let found = self.read_entry(Shelf::Records, id).await?;
            let stored: Option<Record> = from_json(found.json.as_deref());
            if let Some(stored) = &stored
                && self.has_the_same_change(stored, &plan).await?
            {
                self.release(&plan, id);
                self.own_stamps.borrow_mut().insert(id.to_owned(), stored.stamp.clone());
                return Ok(Written::InPlace);
            }
            let Some((record, written)) = self.reconcile(clock, &plan, stored) else {
                self.release(&plan, id);
                return Ok(Written::InPlace);
            };
            let mut writes = vec![Entry::new(Shelf::Records, &record.id, Some(to_json(&record)))];
            if plan.change == Change::Work {
                writes.push(Entry::new(Shelf::Texts, &record.id, Some(to_json(&plan.draft))));
            }
            if self.storage.commit(Some(&found), &writes).await? == Commit::Done {
                self.release(&plan, &record.id);
                self.own_stamps.borrow_mut().insert(record.id, record.stamp);
                return Ok(written);
            }
        }
    }

    /// Whether another tab has stored the very work that `plan` holds, so that a copy would keep nothing.
    async fn has_the_same_change(&self, stored: &Record, plan: &UnsavedPlan) -> Result<bool, Unavailable> {
        let is_our_own =
            stored.stamp == plan.record.stamp || self.own_stamps.borrow().get(&stored.id) == Some(&stored.stamp);
        if is_our_own {
            return Ok(false);
        }
        let ours = Record { stamp: stored.stamp.clone(), changed_at: stored.changed_at, ..plan.record.clone() };
        Ok(ours == *stored && self.read_entry(Shelf::Texts, &stored.id).await?.json == Some(to_json(&plan.draft)))
    }

    /// The record to write, given what is `stored` under the plan's id. `None` means that nothing is to be written.
    fn reconcile(&self, clock: &dyn Clock, plan: &UnsavedPlan, stored: Option<Record>) -> Option<(Record, Written)> {
        let mut record = plan.record.clone();
        let own_stamp = self.own_stamps.borrow().get(&record.id).cloned();
        let was_stored = own_stamp.is_some() || !record.stamp.is_empty();
        let is_unchanged =
            |stored: &Record| stored.stamp == plan.record.stamp || Some(&stored.stamp) == own_stamp.as_ref();

        if plan.change == Change::Derived {
            let stored = stored.filter(is_unchanged)?;
            return Some((Record { stamp: stored.stamp, deleted_at: stored.deleted_at, ..record }, Written::InPlace));
        }
        record.stamp = clock.new_id();
        let written = match stored {
            Some(stored) if !is_unchanged(&stored) => {
                record.id = clock.new_id();
                record.is_copy = true;
                Written::AsCopy(record.id.clone())
            }
            Some(stored) if stored.deleted_at.is_some() && record.deleted_at.is_none() => Written::Restored,
            None if was_stored => Written::Anew,
            _ => Written::InPlace,
        };
        Some((record, written))
    }

    /// Lets go of `written`. What was changed during the write is still to be stored, under `new_id`.
    fn release(&self, written: &Rc<UnsavedPlan>, new_id: &str) {
        let plans = &mut self.unsaved.borrow_mut().plans;
        if let Some(latest) = plans.remove(&written.record.id)
            && !Rc::ptr_eq(&latest, written)
        {
            let mut latest = Rc::unwrap_or_clone(latest);
            latest.record.is_copy |= latest.record.id != new_id;
            latest.record.id = new_id.to_owned();
            plans.insert(new_id.to_owned(), Rc::new(latest));
        }
    }
}
