//! Ties the workbench to Leptos. Its state is plain data, so a component watches just the part that it draws.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use planproof::Review;
use planproof_workbench::engine::Tests;
use planproof_workbench::{State, Version, Workbench};

use crate::browser::Browser;
use crate::database::IndexedDb;
use crate::script::Editor;

#[derive(Clone, Copy)]
pub struct Page {
    source: Source,
    browser: StoredValue<Rc<Browser>, LocalStorage>,
    /// The review that is shown.
    pub review: Memo<Option<Arc<Review>>>,
    /// The version of the plan that the review pane is about.
    pub reviewed: Memo<Option<Version>>,
    /// The version that the Plan view has drawn, which a selection in it is about.
    pub drawn: StoredValue<Option<Version>>,
    /// The test plan and the suite that are shown.
    pub tests: Memo<Option<Arc<Tests>>>,
}

#[derive(Clone, Copy)]
struct Source {
    bench: StoredValue<Workbench, LocalStorage>,
    state_changed: Trigger,
}

impl Source {
    fn track<T>(self, pick: impl FnOnce(&State) -> T) -> T {
        self.state_changed.track();
        self.bench.with_value(|bench| bench.read(pick))
    }

    fn watch_shared<T: Send + Sync + 'static>(self, pick: fn(&State) -> Option<&Arc<T>>) -> Memo<Option<Arc<T>>> {
        Memo::new_with_compare(move |_| self.track(|state| pick(state).cloned()), has_moved)
    }
}

/// Makes the effect or view that calls this run again when `memo` changes. `memo.track()` would not do: a memo that
/// nothing has read yet does not know its sources.
pub fn depend_on<T: Send + Sync + 'static>(memo: Memo<T>) {
    memo.with(|_| ());
}

fn has_moved<T>(before: Option<&Option<Arc<T>>>, after: Option<&Option<Arc<T>>>) -> bool {
    let address = |value: &Option<Arc<T>>| value.as_ref().map(Arc::as_ptr);
    before.map(address) != after.map(address)
}

impl Page {
    pub fn new() -> Self {
        let state_changed = Trigger::new();
        let browser = Rc::new(Browser { state_changed, editor: OnceCell::new() });
        let bench = Workbench::new(browser.clone(), Box::<IndexedDb>::default());
        let source = Source { bench: StoredValue::new_local(bench), state_changed };
        Self {
            source,
            browser: StoredValue::new_local(browser),
            review: source.watch_shared(|state| state.plan.review()),
            reviewed: Memo::new(move |_| source.track(|state| state.plan.outcome_version)),
            drawn: StoredValue::new(None),
            tests: source.watch_shared(|state| state.plan.shown_tests()),
        }
    }

    pub fn bench(self) -> Workbench {
        self.source.bench.get_value()
    }

    /// A part of the state. Whatever reads it is drawn again when that part changes.
    pub fn watch<T>(self, pick: impl Fn(&State) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.source.track(&pick))
    }

    /// Like [`Page::watch`], for a part that is too large to compare at every key.
    pub fn watch_shared<T: Send + Sync + 'static>(self, pick: fn(&State) -> Option<&Arc<T>>) -> Memo<Option<Arc<T>>> {
        self.source.watch_shared(pick)
    }

    /// A part of the state as it is now. Nothing is drawn again when it changes.
    pub fn peek<T>(self, pick: impl FnOnce(&State) -> T) -> T {
        self.bench().read(pick)
    }

    pub fn set_editor(self, editor: Editor) {
        let _ = self.browser.get_value().editor.set(editor);
        self.bench().editor_is_ready();
    }

    pub fn editor(self) -> Option<Editor> {
        self.browser.get_value().editor.get().cloned()
    }
}
