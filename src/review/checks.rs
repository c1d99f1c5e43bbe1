//! Which checks a review holds, and the headline that claims no more than they show.

use serde::{Deserialize, Serialize};

use super::Review;
use crate::check::Check;
use crate::project::LookedUp;
use crate::rules::Severity;
use crate::sign_off::Decision;
use crate::text::{count, list};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Checks {
    pub text: CheckState,
    pub code: CheckState,
    pub opinion: CheckState,
    pub sign_off: CheckState,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckState {
    /// Whether it was made on this very text.
    pub done: bool,
    /// Whether it was made only on another draft.
    pub out_of_date: bool,
    /// Whether approval waits for it.
    pub required: bool,
}

impl Checks {
    pub(super) fn new(
        looked_up: Option<LookedUp>,
        opinion: CheckState,
        sign_off: CheckState,
        required: &[Check],
    ) -> Self {
        let state = |check, done| CheckState { done, out_of_date: false, required: required.contains(&check) };
        let out_of_date = looked_up.is_some_and(|looked_up| looked_up.out_of_date);
        Self {
            text: state(Check::Text, true),
            code: CheckState { out_of_date, ..state(Check::Code, looked_up.is_some() && !out_of_date) },
            opinion: CheckState { required: required.contains(&Check::Opinion), ..opinion },
            sign_off: CheckState { required: required.contains(&Check::SignOff), ..sign_off },
        }
    }

    pub fn state(&self, check: Check) -> CheckState {
        match check {
            Check::Text => self.text,
            Check::Code => self.code,
            Check::Opinion => self.opinion,
            Check::SignOff => self.sign_off,
        }
    }

    pub(crate) fn those(&self, holds: fn(CheckState) -> bool) -> Vec<Check> {
        Check::ALL.iter().copied().filter(|&check| holds(self.state(check))).collect()
    }

    /// The required checks that were not made on this text.
    pub fn missing(&self) -> Vec<Check> {
        self.those(|state| state.required && !state.done)
    }

    /// Whether a reader who can understand the plan has seen this very text. Rules alone never show that it works.
    pub fn has_a_reader(&self) -> bool {
        self.opinion.done || self.sign_off.done
    }

    /// `Checks made: text. Out of date: second opinion. Not made: code, sign-off.`
    pub fn summary(&self) -> String {
        let groups = [
            ("Checks made", self.those(|state| state.done)),
            ("Out of date", self.those(|state| state.out_of_date)),
            ("Not made", self.those(|state| !state.done && !state.out_of_date)),
        ];
        let mut sentences = Vec::new();
        for (title, checks) in groups.iter().filter(|(_, checks)| !checks.is_empty()) {
            let labels: Vec<&str> = checks.iter().map(|check| check.label()).collect();
            sentences.push(format!("{title}: {}.", labels.join(", ")));
        }
        sentences.join(" ")
    }
}

/// `checks` is `None` for another tool's result, where nobody knows what was checked.
pub(super) fn headline(review: &Review, checks: Option<&Checks>) -> String {
    let (approved, blockers, gap) = (review.approved, review.count(Severity::Critical), review.gap());
    let missing = checks.map(Checks::missing).unwrap_or_default();
    let objectors = review.sign_offs.iter().filter(|sign_off| sign_off.blocks());
    let objectors: Vec<&str> = objectors.map(|sign_off| sign_off.name.as_str()).collect();
    match checks {
        _ if !objectors.is_empty() => format!("Changes requested by {}", list(&objectors, 3)),
        None if approved => "Approved, according to the result that was given".to_owned(),
        Some(checks) if approved && review.doubt().is_some() => {
            let passed = if checks.has_a_reader() { "Approved" } else { "Passes" };
            format!("{passed} only if it was read right: check what was taken for its tasks")
        }
        Some(checks) if approved => approval(review, checks),
        _ if blockers > 0 => format!("Blocked by {}", count(blockers, "critical issue")),
        _ if gap > 0 => format!("Not ready: {} short of approval", count(gap as usize, "point")),
        _ if missing.is_empty() => "Not approved".to_owned(),
        _ => {
            let names: Vec<&str> = missing.into_iter().map(with_article).collect();
            format!("Not approved yet: this text needs {}", list(&names, Check::ALL.len()))
        }
    }
}

/// The concerns above minor that nobody has dealt with, whether or not they have a place.
fn open_concerns(review: &Review) -> usize {
    let placed = review.issues.iter().filter(|issue| issue.opinion.is_some());
    placed.count() + review.unplaced.iter().filter(|concern| concern.is_open_and_grave()).count()
}

fn approval(review: &Review, checks: &Checks) -> String {
    if checks.has_a_reader() {
        let open = [(open_concerns(review), "concern"), (review.open_comments().count(), "comment")];
        let open: Vec<String> =
            open.iter().filter(|open| open.0 > 0).map(|&(number, noun)| count(number, noun)).collect();
        return match &open[..] {
            [] => "Approved: work may start".to_owned(),
            _ => format!("Approved, with {} open: work may start", open.join(" and ")),
        };
    }
    let has_checked_code = checks.code.done && review.looked_up.is_none_or(|looked_up| !looked_up.is_nothing());
    let made = if has_checked_code { "text and code checks" } else { "text check" };
    let next = if review.sign_offs.iter().any(|sign_off| sign_off.decision == Decision::RequestChanges) {
        "changes were requested on another draft"
    } else if checks.sign_off.out_of_date {
        "its sign-off is out of date"
    } else if checks.opinion.out_of_date {
        "its second opinion is out of date"
    } else {
        "get a second opinion next"
    };
    format!("Passes the {made}: {next}")
}

fn with_article(check: Check) -> &'static str {
    match check {
        Check::Text => "the text check",
        Check::Code => "the code check",
        Check::Opinion => "a second opinion",
        Check::SignOff => "a sign-off",
    }
}
