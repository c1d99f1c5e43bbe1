//! Keeps plans in IndexedDB. Every write is held in memory until it has landed, so the page works the same when
//! storage is full or blocked.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode};
use leptos::task::spawn_local;
use planproof::Input;
use planproof::store::VersionedProject;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use crate::host;
use crate::record::Record;

/// Records by id, and JSON texts: drafts by their plan's id, revisions by their own, and the settings for new plans.
const RECORDS: &str = "records";
const TEXTS: &str = "texts";
/// Test projects by id, each as its export file.
const PROJECTS: &str = "projects";
pub const SETTINGS_KEY: &str = "settings";

#[derive(Debug)]
pub enum StoreEvent {
    Saved,
    Failed,
    /// Another tab had changed the plan with the first id, so this tab's version now has the second.
    Forked(String, String),
    /// Another tab had deleted a plan that this tab has now written again.
    Revived,
}

pub struct Store {
    database: Option<Database>,
    unsaved_plans: RefCell<BTreeMap<String, Rc<(Record, Input)>>>,
    unsaved_texts: RefCell<BTreeMap<String, String>>,
    /// The stamp that each plan had when this tab last read or wrote it.
    stamps: RefCell<BTreeMap<String, String>>,
    is_writing: Cell<bool>,
    report: Box<dyn Fn(StoreEvent)>,
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn from_json<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_json::from_str(&value.as_string()?).ok()
}

impl Store {
    pub async fn open(report: impl Fn(StoreEvent) + 'static) -> Rc<Self> {
        let open = async || {
            let mut request = Factory::new()?.open("planproof", Some(1))?;
            request.on_upgrade_needed(|event| {
                for name in [RECORDS, TEXTS, PROJECTS] {
                    let _ = event
                        .database()
                        .and_then(|database| database.create_object_store(name, ObjectStoreParams::new()));
                }
            });
            request.await
        };
        let (unsaved_plans, unsaved_texts, stamps, is_writing) = Default::default();
        Rc::new(Self {
            database: open().await.ok(),
            unsaved_plans,
            unsaved_texts,
            stamps,
            is_writing,
            report: Box::new(report),
        })
    }

    async fn read<T: DeserializeOwned>(&self, store: &str, key: &str) -> Option<T> {
        let transaction = self.database.as_ref()?.transaction(&[store], TransactionMode::ReadOnly).ok()?;
        from_json(transaction.object_store(store).ok()?.get(JsValue::from(key)).ok()?.await.ok()??)
    }

    async fn all<T: DeserializeOwned>(&self, store: &str) -> Vec<T> {
        let stored = async || {
            let transaction = self.database.as_ref()?.transaction(&[store], TransactionMode::ReadOnly).ok()?;
            transaction.object_store(store).ok()?.get_all(None, None).ok()?.await.ok()
        };
        stored().await.unwrap_or_default().into_iter().filter_map(from_json).collect()
    }

    /// Every plan, the latest changed first.
    pub async fn records(&self) -> Vec<Record> {
        // Taken first, since a write that lands during the read leaves this list.
        let mut records: Vec<Record> = self.unsaved_plans.borrow().values().map(|plan| plan.0.clone()).collect();
        for record in self.all::<Record>(RECORDS).await {
            if records.iter().all(|known| known.id != record.id) {
                records.push(record);
            }
        }
        records.sort_by_key(|record| -record.changed_at);
        records
    }

    pub async fn plan(&self, id: &str) -> Option<(Record, Input)> {
        if let Some(unsaved) = self.unsaved_plans.borrow().get(id) {
            return Some((**unsaved).clone());
        }
        let record: Record = self.read(RECORDS, id).await?;
        let draft = self.read(TEXTS, id).await?;
        self.stamps.borrow_mut().insert(id.to_owned(), record.stamp.clone());
        Some((record, draft))
    }

    pub async fn text<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let unsaved = self.unsaved_texts.borrow().get(key).and_then(|json| serde_json::from_str(json).ok());
        if unsaved.is_some() { unsaved } else { self.read(TEXTS, key).await }
    }

    pub fn save_plan(self: &Rc<Self>, record: Record, draft: Input) {
        self.unsaved_plans.borrow_mut().insert(record.id.clone(), Rc::new((record, draft)));
        self.write_soon();
    }

    pub fn save_text(self: &Rc<Self>, key: &str, value: &impl serde::Serialize) {
        self.unsaved_texts.borrow_mut().insert(key.to_owned(), to_json(value));
        self.write_soon();
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved_plans.borrow().is_empty()
    }

    fn write_soon(self: &Rc<Self>) {
        if self.is_writing.replace(true) {
            return;
        }
        let store = Rc::clone(self);
        spawn_local(async move {
            let mut is_sound = true;
            while is_sound && (store.has_unsaved() || !store.unsaved_texts.borrow().is_empty()) {
                is_sound = store.write().await.is_some();
            }
            store.is_writing.set(false);
            (store.report)(if is_sound { StoreEvent::Saved } else { StoreEvent::Failed });
        });
    }

    /// Writes all that is unsaved in one transaction, in which no other tab can come between the check and the write.
    async fn write(&self) -> Option<()> {
        let (plans, texts) = (self.unsaved_plans.borrow().clone(), self.unsaved_texts.borrow().clone());
        let transaction = self.database.as_ref()?.transaction(&[RECORDS, TEXTS], TransactionMode::ReadWrite).ok()?;
        let (records, contents) = (transaction.object_store(RECORDS).ok()?, transaction.object_store(TEXTS).ok()?);
        let mut written = Vec::new();
        for (id, plan) in &plans {
            let stored: Option<Record> = records.get(JsValue::from(id)).ok()?.await.ok()?.and_then(from_json);
            if stored.is_none() && self.stamps.borrow().contains_key(id) {
                (self.report)(StoreEvent::Revived);
            }
            let is_taken = stored.is_some_and(|stored| self.stamps.borrow().get(id) != Some(&stored.stamp));
            let record = Record {
                id: if is_taken { host::new_id() } else { id.clone() },
                stamp: host::new_id(),
                is_copy: is_taken || plan.0.is_copy,
                ..plan.0.clone()
            };
            contents.put(&to_json(&plan.1).into(), Some(&(&record.id).into())).ok()?;
            records.put(&to_json(&record).into(), Some(&(&record.id).into())).ok()?;
            written.push(record);
        }
        for (key, json) in &texts {
            contents.put(&json.into(), Some(&key.into())).ok()?;
        }
        transaction.commit().ok()?.await.ok().filter(idb::TransactionResult::is_committed)?;

        self.unsaved_texts.borrow_mut().retain(|key, json| texts.get(key) != Some(json));
        for ((id, plan), record) in plans.into_iter().zip(written) {
            // What was typed during the write is still to be saved, under the plan's new id if it has one.
            let newer = self.unsaved_plans.borrow_mut().remove(&id).filter(|latest| !Rc::ptr_eq(latest, &plan));
            if let Some((latest, draft)) = newer.map(Rc::unwrap_or_clone) {
                self.unsaved_plans
                    .borrow_mut()
                    .insert(record.id.clone(), Rc::new((Record { id: record.id.clone(), ..latest }, draft)));
            }
            self.stamps.borrow_mut().insert(record.id.clone(), record.stamp);
            if record.id != id {
                (self.report)(StoreEvent::Forked(id, record.id));
            }
        }
        Some(())
    }

    pub async fn project(&self, id: &str) -> Option<VersionedProject> {
        self.read(PROJECTS, id).await
    }

    pub async fn projects(&self) -> Vec<VersionedProject> {
        self.all(PROJECTS).await
    }

    /// Stores what `change` makes of a test project, in a transaction that no other tab can come between. Unlike a plan,
    /// it is not held in memory: the answer is `None` if it could not be stored.
    pub async fn change_project(
        &self,
        id: &str,
        change: &dyn Fn(Option<VersionedProject>) -> Result<VersionedProject, String>,
    ) -> Option<Result<VersionedProject, String>> {
        let transaction = self.database.as_ref()?.transaction(&[PROJECTS], TransactionMode::ReadWrite).ok()?;
        let projects = transaction.object_store(PROJECTS).ok()?;
        let stored = match projects.get(JsValue::from(id)).ok()?.await.ok()? {
            // One that cannot be read is not written over.
            Some(json) => Some(from_json(json)?),
            None => None,
        };
        let changed = change(stored);
        if let Ok(project) = &changed {
            projects.put(&to_json(project).into(), Some(&id.into())).ok()?;
            transaction.commit().ok()?.await.ok().filter(idb::TransactionResult::is_committed)?;
        }
        Some(changed)
    }

    /// Deletes one plan, with the revisions that no other plan shares; or, given none, everything.
    pub async fn delete(&self, plan: Option<&Record>) -> bool {
        let others = self.records().await;
        let is_shared = |id: &String| {
            others.iter().any(|other| {
                Some(&other.id) != plan.map(|plan| &plan.id)
                    && other.revisions.iter().any(|revision| revision.id == *id)
            })
        };
        let keys: Vec<&String> = plan
            .into_iter()
            .flat_map(|plan| {
                plan.revisions.iter().map(|revision| &revision.id).filter(|id| !is_shared(id)).chain([&plan.id])
            })
            .collect();
        self.unsaved_plans.borrow_mut().retain(|id, _| plan.is_some() && !keys.contains(&id));
        self.unsaved_texts.borrow_mut().retain(|key, _| plan.is_some() && !keys.contains(&key));
        let Some(database) = &self.database else { return true };
        let delete = async || {
            let transaction = database.transaction(&[RECORDS, TEXTS, PROJECTS], TransactionMode::ReadWrite)?;
            if plan.is_none() {
                transaction.object_store(PROJECTS)?.clear()?;
            }
            for name in [RECORDS, TEXTS] {
                let store = transaction.object_store(name)?;
                if plan.is_none() {
                    store.clear()?;
                }
                keys.iter().try_for_each(|&key| store.delete(JsValue::from(key)).map(drop))?;
            }
            transaction.commit()?.await
        };
        delete().await.is_ok_and(|result| result.is_committed())
    }
}
