//! Settings hold two things: preferences, which suit any plan, and decisions about one plan's issues and scenarios.
//! Preferences may be replaced or handed on. Decisions are someone's work, and stay with their plan.

use planproof::Settings;

/// `settings` without its decisions.
pub(crate) fn preferences_of(settings: &Settings) -> Settings {
    let mut preferences = settings.clone();
    preferences.ignore.retain(|ignore| ignore.fingerprint.is_none());
    preferences.tests.edits.clear();
    preferences.tests.links.clear();
    preferences
}

/// All of `settings`, and the ignores, scenario edits and test links that only `other` has.
pub(crate) fn with_decisions_of(mut settings: Settings, other: &Settings) -> Settings {
    for ignore in &other.ignore {
        if !settings.ignore.contains(ignore) {
            settings.ignore.push(ignore.clone());
        }
    }
    for edit in &other.tests.edits {
        if settings.tests.edits.iter().all(|own| own.scenario != edit.scenario) {
            settings.tests.edits.push(edit.clone());
        }
    }
    for link in &other.tests.links {
        if !settings.tests.links.contains(link) {
            settings.tests.links.push(link.clone());
        }
    }
    settings
}

/// `settings` without the decisions that `other` has too.
pub(crate) fn without_decisions_of(settings: &Settings, other: &Settings) -> Settings {
    let mut own = settings.clone();
    own.ignore.retain(|ignore| ignore.fingerprint.is_none() || !other.ignore.contains(ignore));
    own.tests.edits.retain(|edit| !other.tests.edits.contains(edit));
    own.tests.links.retain(|link| !other.tests.links.contains(link));
    own
}
