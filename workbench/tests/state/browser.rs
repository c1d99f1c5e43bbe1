//! A stand-in for a browser. Its tabs share one storage, and a seed decides which of the things that they wait for
//! comes next.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use async_trait::async_trait;
use futures::FutureExt;
use futures::channel::oneshot;
use futures::executor::{LocalPool, LocalSpawner};
use futures::future::{AbortHandle, abortable};
use futures::lock::Mutex;
use futures::task::LocalSpawnExt;
use planproof::Input;
use planproof_workbench::engine::Engine;
use planproof_workbench::{Clock, Commit, Entry, Host, Record, Shelf, Storage, Task, Unavailable};

pub const ADDRESS: &str = "http://127.0.0.1/";
/// The core stops on an open plan with these words, as it does when it runs out of memory.
pub const TOO_HEAVY: &str = "too heavy to review";

#[derive(Clone)]
pub struct Browser(Rc<Shared>);

struct Shared {
    pool: RefCell<LocalPool>,
    spawner: LocalSpawner,
    random: RefCell<fastrand::Rng>,
    now: Cell<i64>,
    /// Reads, writes and reviews that are under way.
    under_way: RefCell<Vec<oneshot::Sender<()>>>,
    timers: RefCell<Vec<oneshot::Sender<()>>>,
    stored: RefCell<BTreeMap<(Shelf, String), String>>,
    is_full: Cell<bool>,
}

impl Browser {
    pub fn new(seed: u64) -> Self {
        let pool = LocalPool::new();
        Self(Rc::new(Shared {
            spawner: pool.spawner(),
            pool: pool.into(),
            random: fastrand::Rng::with_seed(seed).into(),
            now: Cell::new(1_800_000_000),
            under_way: RefCell::default(),
            timers: RefCell::default(),
            stored: RefCell::default(),
            is_full: Cell::new(false),
        }))
    }

    /// Finishes one of the things that are under way. The answer is false if there was none.
    pub fn step(&self) -> bool {
        self.0.pool.borrow_mut().run_until_stalled();
        let count = self.0.under_way.borrow().len();
        if count > 0 {
            let next = self.0.random.borrow_mut().usize(..count);
            let _ = self.0.under_way.borrow_mut().remove(next).send(());
            self.0.pool.borrow_mut().run_until_stalled();
        }
        count > 0
    }

    /// Runs until only timers are left.
    pub fn settle(&self) {
        while self.step() {}
    }

    /// Lets time pass, so that every timer fires.
    pub fn wait(&self, seconds: i64) {
        self.0.now.set(self.0.now.get() + seconds);
        for timer in self.0.timers.take() {
            let _ = timer.send(());
        }
        self.settle();
    }

    pub fn finish<T: 'static>(&self, future: impl Future<Output = T> + 'static) -> T {
        let result = self.0.spawner.spawn_local_with_handle(future).unwrap();
        self.settle();
        result.now_or_never().unwrap()
    }

    pub fn set_full(&self, is_full: bool) {
        self.0.is_full.set(is_full);
    }

    pub fn stored(&self) -> BTreeMap<(Shelf, String), String> {
        self.0.stored.borrow().clone()
    }

    pub fn store(&self, shelf: Shelf, key: &str, json: String) {
        self.0.stored.borrow_mut().insert((shelf, key.to_owned()), json);
    }

    /// The stored records, deleted ones too.
    pub fn records(&self) -> Vec<Record> {
        let records = self.stored().into_iter().filter(|((shelf, _), _)| *shelf == Shelf::Records);
        records.map(|(_, json)| serde_json::from_str(&json).unwrap()).collect()
    }

    /// The stored texts of a plan's revisions, and then that of its draft.
    pub fn texts_of(&self, record: &Record) -> Vec<String> {
        let stored = self.0.stored.borrow();
        let text = |key: &String| {
            let input: Input = serde_json::from_str(&stored[&(Shelf::Texts, key.clone())]).unwrap();
            input.plan_file().text.clone()
        };
        record.revisions.iter().map(|revision| &revision.id).chain([&record.id]).map(text).collect()
    }

    async fn take_a_while(&self) {
        let (sender, receiver) = oneshot::channel();
        self.0.under_way.borrow_mut().push(sender);
        let _ = receiver.await;
    }
}

#[async_trait(?Send)]
impl Storage for Browser {
    async fn read(&self, shelf: Shelf, key: &str) -> Result<Option<String>, Unavailable> {
        self.take_a_while().await;
        Ok(self.0.stored.borrow().get(&(shelf, key.to_owned())).cloned())
    }

    async fn read_all(&self, wanted: Shelf) -> Result<Vec<Entry>, Unavailable> {
        self.take_a_while().await;
        let entries = self.stored().into_iter().map(|((shelf, key), json)| Entry { shelf, key, json: Some(json) });
        Ok(entries.filter(|entry| entry.shelf == wanted).collect())
    }

    async fn commit(&self, expected: Option<&Entry>, writes: &[Entry]) -> Result<Commit, Unavailable> {
        self.take_a_while().await;
        if self.0.is_full.get() && writes.iter().any(|write| write.json.is_some()) {
            return Err(Unavailable);
        }
        let mut stored = self.0.stored.borrow_mut();
        if expected.is_some_and(|entry| stored.get(&(entry.shelf, entry.key.clone())) != entry.json.as_ref()) {
            return Ok(Commit::Outdated);
        }
        for Entry { shelf, key, json } in writes.iter().cloned() {
            match json {
                Some(json) => stored.insert((shelf, key), json),
                None => stored.remove(&(shelf, key)),
            };
        }
        Ok(Commit::Done)
    }
}

/// One page, from its loading to its closing.
pub struct Page {
    browser: Browser,
    /// The lock is fair, so answers come in the order of asking, as a worker's do.
    engine: Mutex<Engine>,
    tasks: RefCell<Vec<AbortHandle>>,
    pub editor: RefCell<String>,
    pub selection: Cell<(u32, u32)>,
    pub remembered: RefCell<Option<String>>,
    pub downloads: RefCell<Vec<Vec<u8>>>,
}

impl Page {
    pub fn new(browser: &Browser, remembered: Option<String>) -> Self {
        Self {
            browser: browser.clone(),
            engine: Mutex::new(Engine::new(planproof::decode)),
            tasks: RefCell::default(),
            editor: RefCell::default(),
            selection: Cell::default(),
            remembered: remembered.into(),
            downloads: RefCell::default(),
        }
    }

    pub fn close(&self) {
        for task in self.tasks.take() {
            task.abort();
        }
    }
}

impl Clock for Page {
    fn now(&self) -> i64 {
        let now = &self.browser.0.now;
        now.replace(now.get() + 1)
    }

    fn random_bytes(&self) -> [u8; 16] {
        self.browser.0.random.borrow_mut().u128(..).to_be_bytes()
    }
}

/// The page has a shorter way to some answers while it loads, which must make no difference.
fn answer_both_ways(engine: &mut Engine, request: &[u8]) -> Vec<u8> {
    // A project can be opened only once from the files that were added.
    let opens_a_project = request.starts_with(br#"{"job":{"OpenProject""#);
    match engine.answer_for_first_review(request) {
        Some(early) if opens_a_project => early,
        Some(early) => {
            assert_eq!(String::from_utf8_lossy(&early), String::from_utf8_lossy(&engine.answer(request)));
            early
        }
        None => engine.answer(request),
    }
}

#[async_trait(?Send)]
impl Host for Page {
    fn spawn(&self, task: Task) {
        let (task, handle) = abortable(task);
        self.tasks.borrow_mut().push(handle);
        self.browser.0.spawner.spawn_local(task.map(drop)).unwrap();
    }

    async fn sleep(&self, _milliseconds: u32) {
        let (sender, receiver) = oneshot::channel();
        self.browser.0.timers.borrow_mut().push(sender);
        let _ = receiver.await;
    }

    async fn ask(&self, request: Vec<u8>) -> Option<Vec<u8>> {
        let mut engine = self.engine.lock().await;
        self.browser.take_a_while().await;
        let stops = String::from_utf8_lossy(&request).split('\0').next().is_some_and(|json| json.contains(TOO_HEAVY));
        (!stops).then(|| answer_both_ways(&mut engine, &request))
    }

    fn redraw(&self) {}

    fn show_text(&self, _opening: u32, _file: &str, text: &str) {
        self.editor.replace(text.replace("\r\n", "\n"));
    }

    fn undo_to(&self, _text: &str) {}

    fn reveal(&self, from: u32, to: u32) {
        self.selection.set((from, to));
    }

    fn is_narrow(&self) -> bool {
        false
    }

    fn remembered_plan(&self) -> Option<String> {
        self.remembered.borrow().clone()
    }

    fn remember_plan(&self, id: &str) {
        self.remembered.replace(Some(id.to_owned()));
    }

    fn decoder(&self) -> planproof::Decoder {
        planproof::decode
    }

    fn download(&self, _name: &str, _media_type: &str, bytes: &[u8]) {
        self.downloads.borrow_mut().push(bytes.to_vec());
    }

    async fn copy(&self, _text: &str) -> bool {
        false
    }

    fn address(&self) -> Option<String> {
        Some(ADDRESS.to_owned())
    }

    /// Not compressed, but free of spaces as a real link is.
    async fn pack(&self, text: &str) -> Option<String> {
        Some(text.replace(' ', "␣"))
    }

    async fn unpack(&self, packed: &str) -> Result<String, String> {
        Ok(packed.replace('␣', " "))
    }
}
