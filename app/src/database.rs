//! IndexedDB, as the workbench's [`Storage`].

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use async_trait::async_trait;
use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, Transaction, TransactionMode};
use planproof_workbench::{Commit, Entry, Shelf, Storage, Unavailable};
use wasm_bindgen::JsValue;

const NAME: &str = "planproof";

#[derive(Default)]
pub struct IndexedDb {
    connection: RefCell<Option<Rc<Database>>>,
    has_asked_to_persist: Cell<bool>,
}

/// Opens the database at `version`, or as it is. A new one, or a new version, gets the stores that it lacks.
async fn open(version: Option<u32>) -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open(NAME, version)?;
    request.on_upgrade_needed(|event| {
        let Ok(database) = event.database() else { return };
        for shelf in missing_shelves(&database) {
            let _ = database.create_object_store(shelf.name(), ObjectStoreParams::new());
        }
    });
    let mut database = request.await?;
    // An open connection would block a newer Planproof in another tab. The next transaction here opens a new one.
    database.on_version_change(|event| {
        if let Ok(database) = event.database() {
            database.close();
        }
    });
    Ok(database)
}

fn missing_shelves(database: &Database) -> Vec<Shelf> {
    let names = database.store_names();
    Shelf::ALL.into_iter().filter(|shelf| !names.iter().any(|name| name == shelf.name())).collect()
}

impl IndexedDb {
    async fn connect(&self) -> Result<Rc<Database>, idb::Error> {
        if let Some(database) = self.connection.borrow().as_ref() {
            return Ok(Rc::clone(database));
        }
        let mut database = open(None).await?;
        if !missing_shelves(&database).is_empty() {
            database.close();
            database = open(Some(database.version()? + 1)).await?;
        }
        // Another request may have connected meanwhile.
        let mut connection = self.connection.borrow_mut();
        if connection.is_some() {
            database.close();
        }
        Ok(Rc::clone(connection.get_or_insert(Rc::new(database))))
    }

    /// Runs `work` in a transaction. Browsers close connections at will, so a failure gets a new one and a second try.
    async fn transact<T>(
        &self,
        mode: TransactionMode,
        work: impl AsyncFn(Transaction) -> Result<T, idb::Error>,
    ) -> Result<T, Unavailable> {
        const TRIES: usize = 2;
        for _ in 0..TRIES {
            let attempt = async || work(self.connect().await?.transaction(&Shelf::ALL.map(Shelf::name), mode)?).await;
            if let Ok(result) = attempt().await {
                return Ok(result);
            }
            if let Some(database) = self.connection.take() {
                database.close();
            }
        }
        Err(Unavailable)
    }
}

async fn get(transaction: &Transaction, shelf: Shelf, key: &str) -> Result<Option<String>, idb::Error> {
    let value = transaction.object_store(shelf.name())?.get(JsValue::from(key))?.await?;
    Ok(value.and_then(|value| value.as_string()))
}

fn put(transaction: &Transaction, entry: &Entry) -> Result<(), idb::Error> {
    let (store, key) = (transaction.object_store(entry.shelf.name())?, JsValue::from(&entry.key));
    match &entry.json {
        Some(json) => store.put(&json.into(), Some(&key)).map(drop),
        None => store.delete(key).map(drop),
    }
}

#[async_trait(?Send)]
impl Storage for IndexedDb {
    async fn read(&self, shelf: Shelf, key: &str) -> Result<Option<String>, Unavailable> {
        self.transact(TransactionMode::ReadOnly, async |transaction| get(&transaction, shelf, key).await).await
    }

    async fn read_all(&self, shelf: Shelf) -> Result<Vec<Entry>, Unavailable> {
        let read = async |transaction: Transaction| {
            let store = transaction.object_store(shelf.name())?;
            let (keys, values) = (store.get_all_keys(None, None)?.await?, store.get_all(None, None)?.await?);
            let entry = |(key, value): (JsValue, JsValue)| {
                Some(Entry { shelf, key: key.as_string()?, json: value.as_string() })
            };
            Ok(keys.into_iter().zip(values).filter_map(entry).collect())
        };
        self.transact(TransactionMode::ReadOnly, read).await
    }

    async fn commit(&self, expected: Option<&Entry>, writes: &[Entry]) -> Result<Commit, Unavailable> {
        if !self.has_asked_to_persist.replace(true) {
            wasm_bindgen_futures::spawn_local(async { _ = crate::script::ask_to_persist().await });
        }
        let write = async |transaction: Transaction| {
            if let Some(expected) = expected
                && get(&transaction, expected.shelf, &expected.key).await? != expected.json
            {
                return Ok(Ok(Commit::Outdated));
            }
            if let Err(error) = writes.iter().try_for_each(|entry| put(&transaction, entry)) {
                // Otherwise the writes before it would land alone.
                transaction.abort()?.await?;
                return Err(error);
            }
            let is_committed = transaction.commit()?.await?.is_committed();
            Ok(if is_committed { Ok(Commit::Done) } else { Err(Unavailable) })
        };
        self.transact(TransactionMode::ReadWrite, write).await?
    }
}
