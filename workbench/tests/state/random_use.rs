//! Two tabs are used at random, mostly without waiting for the last action to end. Nothing may be lost, or move.
//!
//! Each plan has a topic of its own, and each piece of work has a tag that names the topic that it was done on.

use fastrand::Rng;
use planproof::Ignore;
use planproof_workbench::{Record, Shelf};

use crate::browser::Browser;
use crate::tab::{Tab, dropped, link};

const SEEDS: u64 = 150;
const ACTIONS: usize = 50;

const TOPICS: [(&str, [&str; 2]); 3] = [
    ("Orders", ["Stream the customer's invoices as CSV rows", "Quote commas inside exported product names"]),
    ("Login", ["Email a password reset link that expires", "Lock the account after five failed attempts"]),
    ("Theme", ["Define dark colour tokens for every surface", "Remember the header toggle between visits"]),
];

fn plan_about(topic: usize) -> String {
    let (name, [first, second]) = TOPICS[topic];
    format!("# {name}\n\n- [ ] T001 {first}. Limit: TBD\n- [ ] T002 {second}\n")
}

fn topic_of(text: &str) -> Option<usize> {
    TOPICS.iter().position(|(name, _)| text.starts_with(&format!("# {name}")))
}

/// The settings of somebody's link. Like those of a dropped file, they show which topic they came with.
fn settings_about(topic: usize) -> String {
    format!("approval_mark = {topic}")
}

struct Session {
    random: Rng,
    browser: Browser,
    tabs: [Tab; 2],
    /// The tag of each piece of work.
    work: Vec<String>,
    /// What was done, for the message of a failure.
    log: Vec<String>,
}

impl Session {
    fn tag(&mut self, topic: usize) -> String {
        let tag = format!("<!-- w{topic}n{} -->", self.work.len());
        self.work.push(tag.clone());
        self.log.push(tag.clone());
        tag
    }

    fn new_draft(&mut self, topic: usize) -> String {
        format!("{}\n{}\n", plan_about(topic), self.tag(topic))
    }

    fn act(&mut self) {
        let (index, topic) = (self.random.usize(..2), self.random.usize(..TOPICS.len()));
        let bench = self.tabs[index].bench.clone();
        let text = self.tabs[index].text();
        let records = self.browser.records();
        let record = self.random.choice(&records);
        let actions = [
            "type", "type", "type", "ignore", "paste", "drop", "drop with settings", "drop two", "link", "switch",
            "switch", "new", "keep", "restore revision", "delete", "undo", "reset", "reload", "wait", "fill storage",
            "answer", "comment",
        ];
        let action = self.random.choice(actions).unwrap();
        self.log.push(format!("{index}: {action} {topic}"));
        match (action, topic_of(&text), record) {
            ("type", Some(shown), _) => {
                let tag = self.tag(shown);
                self.tabs[index].type_text(format!("{text}{tag}\n"));
            }
            ("ignore", Some(shown), _) => {
                if let Some(issue) = bench.read(|state| state.plan.review()?.issues.first().cloned()) {
                    bench.ignore_issue(Ignore::issue(&issue, self.tag(shown)));
                    // So that "undo" does not take it back.
                    bench.dismiss_notice();
                }
            }
            // Once the tab is at rest, since a reply for a plan that has just been left is refused.
            ("answer", Some(_), _) => {
                self.browser.settle();
                if let Some(shown) = topic_of(&self.tabs[index].text()) {
                    let concern =
                        serde_json::json!({"quote": "Limit", "severity": "minor", "concern": self.tag(shown)});
                    bench.paste(serde_json::json!({"concerns": [concern]}).to_string());
                }
            }
            ("comment", Some(_), _) => {
                self.browser.settle();
                if let Some(shown) = topic_of(&self.tabs[index].text()) {
                    let tag = self.tag(shown);
                    self.tabs[index].write_comment("Limit", planproof::feedback::CommentKind::Comment, &tag);
                    bench.send_comment("Reviewer");
                    bench.dismiss_notice();
                }
            }
            ("paste", ..) => bench.paste(self.new_draft(topic)),
            ("drop", ..) => bench.open_files(dropped(&[("plan.md", &self.new_draft(topic))])),
            ("drop with settings", ..) => {
                let files = [("plan.md", &*self.new_draft(topic)), ("planproof.toml", &settings_about(topic))];
                bench.open_files(dropped(&files));
            }
            ("drop two", ..) => bench.open_files(dropped(&[("a.md", &self.new_draft(0)), ("b.md", &plan_about(1))])),
            ("link", ..) => bench.open_link(link(&self.new_draft(topic), &settings_about(topic))),
            ("switch", _, Some(record)) if record.deleted_at.is_none() => bench.open_plan(record.id.clone()),
            ("new", ..) => bench.new_plan(),
            ("keep", ..) => bench.keep_revision(),
            ("restore revision", ..) => {
                if let Some(revision) = self.random.choice(self.tabs[index].record().revisions) {
                    bench.restore_revision(revision.id);
                }
            }
            ("delete", _, Some(record)) => bench.delete_plan(record),
            ("undo", ..) => _ = bench.undo(),
            ("reset", ..) => bench.reset_settings(),
            // With work to lose, the browser asks first.
            ("reload", ..) if !bench.has_work_to_lose() => {
                let tab = &mut self.tabs[index];
                tab.page.close();
                *tab = Tab::load(&self.browser, tab.page.remembered.take());
            }
            ("wait", ..) => self.browser.wait(10),
            ("fill storage", ..) => self.browser.set_full(self.random.bool()),
            _ => {}
        }
        for _ in 0..self.random.choice([0, 1, 3, 10, 100]).unwrap() {
            self.browser.step();
        }
        self.check_editors();
    }

    fn check_editors(&self) {
        for tab in &self.tabs {
            assert_eq!(tab.text(), tab.bench.read(|state| state.plan.file().text.clone()), "{:?}", self.log);
        }
    }

    fn finish(&self) {
        self.browser.settle();
        self.browser.set_full(false);
        for tab in &self.tabs {
            // Any change makes a tab try storage again.
            tab.act(|bench| bench.change_settings(|_| {}));
            assert!(!tab.bench.has_work_to_lose(), "{:?}", self.log);
        }
    }

    /// All that is stored of a plan, as one text.
    fn stored_of(&self, record: &Record) -> String {
        let draft = &self.browser.stored()[&(Shelf::Texts, record.id.clone())];
        format!("{}\n{}\n{draft}", self.browser.texts_of(record).join("\n"), record.settings.to_toml())
    }

    fn check_storage(&self) {
        let mut everything = String::new();
        for record in self.browser.records() {
            let stored = self.stored_of(&record);
            let topic = topic_of(&stored).unwrap_or_else(|| panic!("a junk plan: {stored} {:?}", self.log));
            for other in (0..TOPICS.len()).filter(|other| *other != topic) {
                let has_moved = stored.contains(&format!("<!-- w{other}")) || stored.contains(TOPICS[other].0);
                assert!(!has_moved && record.settings.approval_mark != other as u32, "{stored} {:?}", self.log);
            }
            everything += &stored;
        }
        for tag in &self.work {
            assert!(everything.contains(tag), "{tag} is lost: {:?}", self.log);
        }
    }
}

#[test]
fn nothing_is_lost_and_nothing_moves_to_another_plan() {
    for seed in 0..SEEDS {
        let browser = Browser::new(seed);
        let tabs = [Tab::open(&browser), Tab::open(&browser)];
        let log = vec![format!("seed {seed}")];
        let mut session = Session { random: Rng::with_seed(seed), browser, tabs, work: Vec::new(), log };
        for _ in 0..ACTIONS {
            session.act();
        }
        session.finish();
        session.check_storage();
    }
}
