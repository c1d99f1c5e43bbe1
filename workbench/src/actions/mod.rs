//! Everything that can be done on the page. Each file here adds one concern's methods to [`Workbench`].
//!
//! Two habits keep work on its own plan. An action that may open another plan waits its turn in one queue. And an
//! action first gathers what it has to wait for, and then changes the state in one step that no key can come between.

mod arrivals;
mod colleagues;
mod comments;
mod drafts;
mod editing;
mod evidence;
mod exports;
mod further_files;
mod joining;
mod offers;
mod opinions;
mod plans;
mod project;
mod reviewing;
mod saving;
mod settings;
mod sign_off;
mod test_projects;
mod testing;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use futures::lock::Mutex;
use planproof::evidence::automation::AutomationCase;
use planproof::{Input, Settings};
use serde::de::DeserializeOwned;

pub use self::arrivals::Dropped;
pub use self::opinions::OpinionRequest;
pub use self::project::ProjectFolder;
use crate::State;
use crate::engine::{self, Job, Request};
use crate::host::Host;
use crate::library::{Change, Library, StoredPlan};
use crate::open_plan::OpenPlan;
use crate::record::Record;
use crate::screen::{Dialog, Screen, Tab};
use crate::storage::Storage;

/// A handle on the state of one tab. Clones share it.
#[derive(Clone)]
pub struct Workbench {
    host: Rc<dyn Host>,
    library: Rc<Library>,
    state: Rc<RefCell<State>>,
    turns: Rc<Turns>,
}

/// What keeps actions in order.
struct Turns {
    /// Done once every action in the queue is.
    end_of_queue: RefCell<Shared<LocalBoxFuture<'static, ()>>>,
    reviewing: Mutex<()>,
    notices: Cell<u32>,
    /// Counts the project folders that were opened or closed, so that the reading of an earlier one can stop.
    folders: Cell<u32>,
    /// Automation cases that wait for a pause in typing, by their project's id and their own.
    typed_cases: RefCell<BTreeMap<(String, String), AutomationCase>>,
}

impl fmt::Debug for Workbench {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(formatter)
    }
}

impl Workbench {
    /// A workbench with no plan. [`Workbench::start`] opens what was open before.
    pub fn new(host: Rc<dyn Host>, storage: Box<dyn Storage>) -> Self {
        let blank = StoredPlan::new(Record::new(&*host, String::new(), Settings::default()), Input::text("", ""));
        let state = State { plan: OpenPlan::new(blank, 0), screen: Screen::default() };
        let turns = Turns {
            end_of_queue: RefCell::new(async {}.boxed_local().shared()),
            reviewing: Mutex::new(()),
            notices: Cell::new(0),
            folders: Cell::new(0),
            typed_cases: RefCell::default(),
        };
        Self { host, library: Library::new(storage).into(), state: RefCell::new(state).into(), turns: turns.into() }
    }

    pub fn read<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.state.borrow())
    }

    pub fn show_tab(&self, tab: Tab) {
        self.update_plan(|plan| plan.tab = tab);
    }

    pub fn show_dialog(&self, dialog: Dialog) {
        self.update_screen(|screen| screen.dialog = Some(dialog));
    }

    pub fn close_dialog(&self) {
        self.update_screen(|screen| screen.dialog = None);
        self.put_form_away();
    }

    fn plan<T>(&self, read: impl FnOnce(&OpenPlan) -> T) -> T {
        read(&self.state.borrow().plan)
    }

    /// Changes what is shown of the open plan. For a change to someone's work, use [`Workbench::edit`].
    fn update_plan<T>(&self, change: impl FnOnce(&mut OpenPlan) -> T) -> T {
        let result = change(&mut self.state.borrow_mut().plan);
        self.host.redraw();
        result
    }

    fn update_screen(&self, change: impl FnOnce(&mut Screen)) {
        change(&mut self.state.borrow_mut().screen);
        self.host.redraw();
    }

    /// Changes the open plan, and then shows, reviews and saves it.
    fn edit<T>(&self, change: impl FnOnce(&mut OpenPlan) -> T) -> T {
        let before = self.plan(|plan| Arc::clone(&plan.draft));
        let result = self.update_plan(|plan| {
            plan.was_typed = false;
            change(plan)
        });
        if self.plan(|plan| !Arc::ptr_eq(&plan.draft, &before)) {
            self.fill_editor();
        }
        self.changed();
        result
    }

    fn changed(&self) {
        self.update_plan(|plan| {
            plan.version.change += 1;
            plan.record.changed_at = self.host.now();
            plan.changes = None;
            plan.notice.take_if(|notice| notice.offer.as_ref().is_some_and(|offer| offer.ends_with_the_next_change()));
        });
        // First, so that the worker is under way while the page does the rest.
        self.review_soon();
        self.save(Change::Work);
    }

    fn fill_editor(&self) {
        // Copied out first, since the editor may call back.
        let (opening, name, draft) =
            self.plan(|plan| (plan.version.opening, plan.shown_file.clone(), Arc::clone(&plan.draft)));
        let file = draft.file(name.as_deref()).unwrap_or(draft.plan_file());
        self.host.show_text(opening, name.as_deref().unwrap_or_default(), &file.text);
    }

    fn spawn(&self, action: impl AsyncFnOnce(Self) + 'static) {
        self.host.spawn(action(self.clone()).boxed_local());
    }

    /// Runs `action` after every action that was queued before it. No other plan is opened while it runs.
    fn queue(&self, action: impl AsyncFnOnce(Self) + 'static) {
        self.queue_boxed(action(self.clone()).boxed_local());
    }

    fn queue_boxed(&self, action: LocalBoxFuture<'static, ()>) {
        let earlier = self.turns.end_of_queue.borrow().clone();
        let queued = earlier.then(|()| action).boxed_local().shared();
        *self.turns.end_of_queue.borrow_mut() = queued.clone();
        self.host.spawn(queued.boxed_local());
    }

    /// Waits for every action that is in the queue now.
    pub async fn queue_is_done(&self) {
        let end = self.turns.end_of_queue.borrow().clone();
        end.await;
    }

    /// Like [`Workbench::queue`], for an action on the plan that is open now. If it has been left by then, nothing is
    /// done.
    fn queue_for_plan(&self, action: impl AsyncFnOnce(Self) + 'static) {
        let opening = self.opening();
        self.queue(async move |bench| {
            if bench.opening() == opening {
                action(bench).await;
            }
        });
    }

    /// Lets a key or a frame come before the next step, if that has to go through so many `bytes` that it is felt.
    async fn pause_for(&self, bytes: usize) {
        const FELT: usize = 500_000;
        if bytes > FELT {
            self.host.sleep(0).await;
        }
    }

    async fn pause_for_the_draft(&self) {
        self.pause_for(self.plan(|plan| plan.draft.plan_file().text.len())).await;
    }

    fn opening(&self) -> u32 {
        self.plan(|plan| plan.version.opening)
    }

    /// A request about the draft as it stands.
    fn request(&self, job: Job) -> Request {
        self.plan(|plan| Request { input: Arc::clone(&plan.draft), settings: plan.record.settings.clone(), job })
    }

    async fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T, String> {
        engine::read_answer(self.send(request.to_bytes(&[])).await)
    }

    async fn send(&self, request: Vec<u8>) -> Option<Vec<u8>> {
        self.update_screen(|screen| screen.unanswered += 1);
        let answer = self.host.ask(request).await;
        self.pause_for(answer.as_ref().map_or(0, Vec::len)).await;
        self.update_screen(|screen| screen.unanswered -= 1);
        if answer.is_none() && self.read(|state| state.screen.folder.is_some()) {
            self.forget_folder();
        }
        answer
    }
}
