//! Everything that is stored. Each write is held in memory until it has landed, so the page works the same when
//! storage is full or blocked.

mod plans;
mod projects;
mod removal;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::lock::Mutex;
use planproof::Settings;
use planproof::store::VersionedProject;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::plans::UnsavedPlan;
pub(crate) use self::plans::{Change, StoredPlan, Written};
pub(crate) use self::projects::{Kept, ProjectChange};
pub use self::removal::{DAYS_TO_RESTORE, Erased};
use crate::storage::{Entry, Shelf, Storage, Unavailable};

/// The key of the settings that new plans start from.
const DEFAULTS: &str = "settings";

pub(crate) struct Library {
    storage: Box<dyn Storage>,
    unsaved: RefCell<Unsaved>,
    /// The stamp that this tab last gave each plan.
    own_stamps: RefCell<BTreeMap<String, String>>,
    /// Held for each write, so that this tab's writes land in order.
    writing: Mutex<()>,
}

#[derive(Debug, Default)]
struct Unsaved {
    plans: BTreeMap<String, Rc<UnsavedPlan>>,
    /// JSON by key.
    texts: BTreeMap<String, String>,
    projects: BTreeMap<String, VersionedProject>,
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn from_json<T: DeserializeOwned>(json: Option<&str>) -> Option<T> {
    serde_json::from_str(json?).ok()
}

impl Library {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, unsaved: RefCell::default(), own_stamps: RefCell::default(), writing: Mutex::new(()) }
    }

    /// Whether closing the tab now would lose work.
    pub fn has_unsaved_work(&self) -> bool {
        let unsaved = self.unsaved.borrow();
        unsaved.plans.values().any(|plan| plan.change == Change::Work) || !unsaved.projects.is_empty()
    }

    pub fn has_unsaved_projects(&self) -> bool {
        !self.unsaved.borrow().projects.is_empty()
    }

    pub async fn defaults(&self) -> Settings {
        self.text(DEFAULTS).await.unwrap_or_default()
    }

    pub fn hold_defaults(&self, settings: &Settings) {
        self.hold_text(DEFAULTS, settings);
    }

    pub async fn text<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let unsaved = from_json(self.unsaved.borrow().texts.get(key).map(String::as_str));
        if unsaved.is_some() { unsaved } else { self.read(Shelf::Texts, key).await }
    }

    /// Keeps `value` in memory until [`Library::write_texts`] has stored it.
    pub fn hold_text(&self, key: &str, value: &impl Serialize) {
        self.unsaved.borrow_mut().texts.insert(key.to_owned(), to_json(value));
    }

    pub async fn write_texts(&self) -> Result<(), Unavailable> {
        let _turn = self.writing.lock().await;
        let entry = |(key, json): (&String, &String)| Entry::new(Shelf::Texts, key, Some(json.clone()));
        let writes: Vec<Entry> = self.unsaved.borrow().texts.iter().map(entry).collect();
        if writes.is_empty() {
            return Ok(());
        }
        self.storage.commit(None, &writes).await?;
        let texts = &mut self.unsaved.borrow_mut().texts;
        for written in writes {
            // What was changed during the write is still to be stored.
            if texts.get(&written.key) == written.json.as_ref() {
                texts.remove(&written.key);
            }
        }
        Ok(())
    }

    async fn read<T: DeserializeOwned>(&self, shelf: Shelf, key: &str) -> Option<T> {
        from_json(self.storage.read(shelf, key).await.ok()?.as_deref())
    }

    async fn read_entry(&self, shelf: Shelf, key: &str) -> Result<Entry, Unavailable> {
        Ok(Entry::new(shelf, key, self.storage.read(shelf, key).await?))
    }

    async fn read_all<T: DeserializeOwned>(&self, shelf: Shelf) -> Vec<T> {
        let entries = self.storage.read_all(shelf).await.unwrap_or_default();
        entries.iter().filter_map(|entry| from_json(entry.json.as_deref())).collect()
    }
}
