//! What a user does in one tab, and what they see there.

use std::rc::Rc;
use std::sync::Arc;

use futures::FutureExt;
use planproof::report::Saved;
use planproof::{Ignore, Input, Issue, Review, Settings};
use planproof_workbench::{Dropped, Record, Workbench};

use crate::browser::{Browser, Page};

pub const SOUND: &str = include_str!("../../../samples/sound.json");
pub const FLAWED: &str = include_str!("../../../samples/flawed.json");
pub const FAILING: &str = include_str!("../../../samples/failing.json");
pub const TASKS: &str = include_str!("../../../tests/fixtures/speckit/tasks.md");
pub const SPEC: &str = include_str!("../../../tests/fixtures/speckit/spec.md");

pub struct Tab {
    pub browser: Browser,
    pub page: Rc<Page>,
    pub bench: Workbench,
}

pub fn dropped(files: &[(&str, &str)]) -> Vec<Dropped> {
    let file = |&(path, text): &(&str, &str)| Dropped {
        path: path.to_owned(),
        bytes: std::future::ready(Ok(text.as_bytes().to_vec())).boxed_local(),
    };
    files.iter().map(file).collect()
}

/// The packed part of a link to `text`, from somebody with these settings.
pub fn link(text: &str, settings: &str) -> String {
    let saved = Saved::new(&Input::text("shared.md", text), &Settings::from_toml(settings).unwrap()).unwrap();
    saved.to_json().replace(' ', "␣")
}

impl Tab {
    /// The first tab of a new browser.
    pub fn new() -> Self {
        Self::open(&Browser::new(0))
    }

    pub fn with(text: &str) -> Self {
        let tab = Self::new();
        tab.drop_files(&[("plan.json", text)]);
        tab
    }

    pub fn open(browser: &Browser) -> Self {
        let tab = Self::load(browser, None);
        browser.settle();
        tab
    }

    /// A tab that has not finished starting.
    pub fn load(browser: &Browser, remembered: Option<String>) -> Self {
        let page = Rc::new(Page::new(browser, remembered));
        let bench = Workbench::new(page.clone(), Box::new(browser.clone()));
        bench.start();
        bench.editor_is_ready();
        Self { browser: browser.clone(), page, bench }
    }

    pub fn reload(&mut self) {
        self.page.close();
        *self = Self::load(&self.browser, self.page.remembered.take());
        self.browser.settle();
    }

    /// Does something, and waits for all that follows from it.
    pub fn act<T>(&self, action: impl FnOnce(&Workbench) -> T) -> T {
        let result = action(&self.bench);
        self.browser.settle();
        result
    }

    pub fn drop_files(&self, files: &[(&str, &str)]) {
        self.act(|bench| bench.open_files(dropped(files)));
    }

    pub fn paste(&self, text: &str) {
        assert!(self.act(|bench| bench.take_paste(text.to_owned(), true)));
    }

    /// Makes `text` the editor's, without waiting.
    pub fn type_text(&self, text: String) {
        self.page.editor.replace(text.clone());
        self.bench.take_typing(text);
    }

    pub fn replace(&self, old: &str, new: &str) {
        assert!(self.text().contains(old), "{old}");
        self.type_text(self.text().replacen(old, new, 1));
        self.browser.settle();
    }

    pub fn ignore(&self, rule: &str, reason: &str) {
        let ignore = Ignore::issue(&self.issue(rule), reason);
        self.act(|bench| bench.ignore_issue(ignore));
    }

    pub fn undo(&self) {
        assert!(self.act(Workbench::undo), "nothing to undo: {}", self.notice());
    }

    pub fn switch_to(&self, name: &str) {
        let record = self.plans().into_iter().find(|record| record.name() == name).unwrap();
        self.act(|bench| bench.open_plan(record.id));
    }

    pub fn text(&self) -> String {
        self.page.editor.borrow().clone()
    }

    pub fn selection(&self) -> String {
        let (from, to) = self.page.selection.get();
        let units: Vec<u16> = self.text().encode_utf16().collect();
        String::from_utf16(&units[from as usize..to as usize]).unwrap()
    }

    pub fn review(&self) -> Arc<Review> {
        self.bench.read(|state| state.plan.current_review().cloned()).expect("a current review")
    }

    pub fn score(&self) -> u32 {
        self.review().score
    }

    pub fn issue(&self, rule: &str) -> Issue {
        let review = self.review();
        review.issues.iter().chain(&review.notes).find(|issue| issue.rule == rule).expect(rule).clone()
    }

    pub fn record(&self) -> Record {
        self.bench.read(|state| state.plan.record.clone())
    }

    pub fn notice(&self) -> String {
        self.bench.read(|state| state.plan.notice.as_ref().map(|notice| notice.text.clone())).unwrap_or_default()
    }

    /// The plans that are listed as in use.
    pub fn plans(&self) -> Vec<Record> {
        let bench = self.bench.clone();
        let mut records = self.browser.finish(async move { bench.records().await });
        records.retain(|record| record.deleted_at.is_none());
        records
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.plans().iter().map(|record| record.name().to_owned()).collect();
        names.sort();
        names
    }

    pub fn file_names(&self) -> Vec<String> {
        self.bench.read(|state| state.plan.draft.roles().map(|(_, file)| file.name.clone()).collect())
    }

    pub fn last_download(&self) -> String {
        String::from_utf8(self.page.downloads.borrow_mut().pop().unwrap()).unwrap()
    }
}
