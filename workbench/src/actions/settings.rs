//! Changes the open plan's settings. Only a choice in the Settings dialog also reaches the plans that come later.

use planproof::{Ignore, Settings, TestLink};

use super::Workbench;
use crate::decisions::with_decisions_of;
use crate::notice::Offer;

impl Workbench {
    /// Changes the settings of the open plan alone.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        self.edit(|plan| change(&mut plan.record.settings));
    }

    /// Makes one change to the open plan's settings, and the same to those that new plans start from. The rest of the
    /// plan's settings, which may have come with somebody's link, stay its own.
    pub fn change_preference(&self, change: impl Fn(&mut Settings) + 'static) {
        self.change_settings(&change);
        self.queue(async move |bench| {
            let mut defaults = bench.library.defaults().await;
            change(&mut defaults);
            bench.set_defaults(&defaults);
        });
    }

    pub fn ignore_issue(&self, ignore: Ignore) {
        let own = self.own_settings();
        let text = match ignore.rule == planproof::CONCERN.id {
            true => "Dismissed. The report and the next request give your reason, and Settings takes it back.",
            false => "Ignored. The report shows your reason, and Settings takes it back.",
        };
        self.change_settings(|settings| settings.ignore.push(ignore));
        self.offer(text, Offer::UndoSettings { own, defaults: None });
    }

    pub fn stop_ignoring(&self, ignore: Ignore) {
        self.change_with_undo("No longer ignored.", move |settings| settings.ignore.retain(|own| *own != ignore));
    }

    /// Ties a test to a row, or with `removed` takes that tie away.
    pub fn link_test(&self, link: TestLink) {
        let (own, is_a_removal) = (self.own_settings(), link.removed);
        self.change_settings(|settings| {
            settings.tests.links.retain(|other| (&other.test, &other.to) != (&link.test, &link.to));
            settings.tests.links.push(link);
        });
        if is_a_removal {
            self.offer("The tie is removed.", Offer::UndoSettings { own, defaults: None });
        }
    }

    /// `tie` is the JSON of a link, as the trace gives it.
    pub fn remove_tie(&self, tie: &str) {
        if let Ok(mut link) = serde_json::from_str::<TestLink>(tie) {
            link.removed = true;
            self.link_test(link);
        }
    }

    pub fn unlink_test(&self, link: &TestLink) {
        let own = self.own_settings();
        self.change_settings(|settings| settings.tests.links.retain(|own| own != link));
        self.offer(
            if link.removed { "The tie is back." } else { "The link is removed." },
            Offer::UndoSettings { own, defaults: None },
        );
    }

    pub fn reset_settings(&self) {
        let text = "The approval mark, the rules and the report are as they were at first. Ignored issues are kept.";
        self.change_with_undo(text, |settings| *settings = with_decisions_of(Settings::default(), settings));
    }

    /// Takes a settings file for the open plan. What was decided about its issues and scenarios stays.
    pub(super) fn load_settings(&self, loaded: Settings) {
        let own = self.own_settings();
        self.change_settings(|settings| *settings = with_decisions_of(loaded, settings));
        let text = match self.plan(|plan| plan.awaits_a_plan()) {
            true => "The settings are loaded, for the plan that you open next.",
            false => "The settings are loaded, for this plan.",
        };
        self.offer(text, Offer::UndoSettings { own, defaults: None });
    }

    pub(super) fn restore_settings(&self, own: Settings, defaults: Option<Box<Settings>>) {
        self.change_settings(|settings| *settings = own);
        if let Some(defaults) = defaults {
            self.queue(async move |bench| bench.set_defaults(&defaults));
        }
    }

    fn change_with_undo(&self, text: &'static str, change: impl Fn(&mut Settings) + 'static) {
        self.queue_for_plan(async move |bench| {
            let defaults = bench.library.defaults().await;
            let mut changed = defaults.clone();
            change(&mut changed);
            bench.set_defaults(&changed);
            let own = bench.own_settings();
            bench.change_settings(change);
            bench.offer(text, Offer::UndoSettings { own, defaults: Some(defaults.into()) });
        });
    }

    fn own_settings(&self) -> Box<Settings> {
        self.plan(|plan| plan.record.settings.clone().into())
    }

    fn set_defaults(&self, defaults: &Settings) {
        self.library.hold_defaults(defaults);
        self.write_soon();
    }
}
