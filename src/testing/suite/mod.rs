//! Test cases and their review.

mod review;
mod validation;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

pub use self::review::{SuiteReview, review};
pub use self::validation::{looks_like_cases, read_cases};
use super::estimate::{PERFORMANCE, is_about_security};
use super::{Band, Kind, Level, Origin, Scenario, TestPlan};
use crate::order::Order;
use crate::text::{self, Gist, Words};

pub const PRIORITIES: [&str; 3] = ["High", "Medium", "Low"];
pub const TEST_TYPES: [&str; 8] =
    ["Functional", "Negative", "Boundary", "Integration", "Security", "Accessibility", "Performance", "API"];

/// Priority and type are text, since other tools' exports hold other words too.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestCase {
    pub id: String,
    pub title: String,
    pub priority: String,
    pub test_type: String,
    pub preconditions: Vec<String>,
    pub steps: Vec<String>,
    pub expected_result: String,
    /// Whether it lacks steps or an expected result, which someone has to write.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub draft: bool,
    /// The statement of the scenario that it was made from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// The model that wrote it, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// The same case in the step language, if a model gave that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub automation: Vec<String>,
}

impl TestCase {
    /// A case to be written by hand.
    pub fn blank(id: String) -> Self {
        let (priority, test_type) = (PRIORITIES[1].to_owned(), TEST_TYPES[0].to_owned());
        Self { id, title: "New case".to_owned(), priority, test_type, draft: true, ..Self::default() }
    }

    fn of(scenario: &Scenario, id: String) -> Self {
        let (steps, by_model) = (&scenario.steps, scenario.model_case.as_ref());
        // A criterion says what is expected. An edge case that comes with its outcome says what holds before.
        let is_promise = matches!(scenario.origin, Origin::Criterion) && steps.is_empty();
        let is_situation =
            matches!(scenario.origin, Origin::EdgeCase) && steps.given.is_empty() && steps.when.is_empty();
        let outcome = steps.then.first().and_then(|outcome| scenario.statement.split_once(outcome.as_str()));
        let situation =
            outcome.map_or(scenario.statement.as_str(), |(before, _)| before.trim_end_matches([':', '-', ' ']));
        Self {
            id,
            title: by_model.map_or(&scenario.statement, |case| &case.title).clone(),
            priority: priority(scenario.band).to_owned(),
            test_type: test_type(scenario).to_owned(),
            preconditions: if is_situation { vec![situation.to_owned()] } else { steps.given.clone() },
            steps: steps.when.clone(),
            expected_result: if is_promise { scenario.statement.clone() } else { steps.then.join("; ") },
            scenario: Some(scenario.statement.clone()),
            model: by_model.map(|case| case.model.clone()),
            automation: by_model.map(|case| case.automation.clone()).unwrap_or_default(),
            draft: false,
        }
        .marked()
    }

    /// With `draft` set from what it now holds.
    pub fn marked(self) -> Self {
        Self { draft: self.is_incomplete(), ..self }
    }

    fn is_incomplete(&self) -> bool {
        self.steps.iter().all(|step| step.trim().is_empty()) || self.expected_result.trim().is_empty()
    }

    fn text(&self) -> String {
        [&self.title]
            .into_iter()
            .chain(&self.preconditions)
            .chain(&self.steps)
            .chain([&self.expected_result])
            .fold(String::new(), |text, part| text + part + " ")
    }
}

fn priority(band: Band) -> &'static str {
    match band {
        Band::Must => "High",
        Band::Should => "Medium",
        Band::Skip => "Low",
    }
}

pub(super) fn test_type(scenario: &Scenario) -> &'static str {
    let by_model = scenario.model_case.as_ref().map(|case| case.test_type.as_str());
    if let Some(stated) = TEST_TYPES.into_iter().find(|name| Some(*name) == by_model) {
        return stated;
    }
    let words = Words::new(&scenario.full_text());
    match scenario.kind {
        _ if words.has(PERFORMANCE) => "Performance",
        _ if words.has(text::ideas::ACCESSIBILITY) => "Accessibility",
        Kind::Negative | Kind::Edge if is_about_security(&words) => "Security",
        Kind::Negative => "Negative",
        _ if scenario.origin == Origin::Integration || scenario.level == Level::Integration => "Integration",
        Kind::Edge => "Boundary",
        Kind::Positive => "Functional",
    }
}

/// The first of `TC001`, `TC002` and so on that are not among `cases`.
pub fn free_ids(cases: &[TestCase]) -> impl Iterator<Item = String> + use<> {
    let taken: FxHashSet<String> = cases.iter().map(|case| case.id.clone()).collect();
    (1..).map(|number| format!("TC{number:03}")).filter(move |id| !taken.contains(id))
}

/// The cases that people wrote, and one made from each scenario that none of those is about, in the order of their ids.
pub fn cases(plan: &TestPlan, written: &[TestCase]) -> Vec<TestCase> {
    cases_keeping_ids(plan, written, &BTreeMap::new())
}

/// Like [`cases`]. `known` has the statements of scenarios by the ids that their cases had, and those ids stay theirs.
#[doc(hidden)]
pub fn cases_keeping_ids(plan: &TestPlan, written: &[TestCase], known: &BTreeMap<String, String>) -> Vec<TestCase> {
    let covered = links(plan, written);
    let bare = plan.scenarios.iter().zip(covered).filter(|(_, cases)| cases.is_empty());
    let bare: Vec<&Scenario> = bare.map(|(scenario, _)| scenario).collect();

    let written_ids: FxHashSet<&String> = written.iter().map(|case| &case.id).collect();
    let earlier = known.iter().filter(|(id, _)| !written_ids.contains(id));
    let (ids, before): (Vec<&String>, Vec<&str>) = earlier.map(|(id, statement)| (id, statement.as_str())).unzip();
    let now: Vec<&str> = bare.iter().map(|scenario| scenario.statement.as_str()).collect();
    let mut kept = vec![None; bare.len()];
    for (id, scenario) in ids.into_iter().zip(text::pair(&before, &now)) {
        if let Some(scenario) = scenario {
            kept[scenario] = Some(id.clone());
        }
    }

    let mut new_ids = free_ids(written).filter(|id| !known.contains_key(id));
    let made = bare
        .into_iter()
        .zip(kept)
        .filter_map(|(scenario, id)| Some(TestCase::of(scenario, id.or_else(|| new_ids.next())?)));
    let mut cases: Vec<TestCase> = written.iter().cloned().chain(made).collect();
    cases.order_by(|a, b| (a.id.len(), &a.id).cmp(&(b.id.len(), &b.id)));
    cases
}

/// For each scenario, the indices of its cases. A case names its scenario, or its label, or holds most of its words.
fn links(plan: &TestPlan, cases: &[TestCase]) -> Vec<Vec<usize>> {
    /// Of the scenario's words, in percent.
    const LEAST_SHARE: usize = 60;
    let statements: Vec<&str> = plan.scenarios.iter().map(|scenario| scenario.statement.as_str()).collect();
    let named: Vec<&str> = cases.iter().map(|case| case.scenario.as_deref().unwrap_or_default()).collect();
    let gists = std::cell::LazyCell::new(|| statements.iter().map(|statement| Gist::of(statement)).collect::<Vec<_>>());
    let labels = plan.scenarios.iter().enumerate().rev().filter_map(|(index, scenario)| {
        Some((scenario.label.as_deref().filter(|label| label.starts_with(char::is_alphabetic))?, index))
    });
    let first_by_label: FxHashMap<&str, usize> = labels.collect();
    let mut links = vec![Vec::new(); statements.len()];
    for (index, (case, paired)) in cases.iter().zip(text::pair(&named, &statements)).enumerate() {
        let by_label = || {
            case.title
                .split([' ', ':', ',', '(', ')', '[', ']'])
                .filter_map(|word| first_by_label.get(word))
                .min()
                .copied()
        };
        let by_words = || {
            let gist = Gist::of(&case.text());
            let shares = gists
                .iter()
                .enumerate()
                .rev()
                .map(|(scenario, its)| (its.share_in(&gist), its.likeness(&gist), scenario));
            shares
                .max_by_key(|&(share, likeness, _)| (share, likeness))
                .filter(|&(share, ..)| share >= LEAST_SHARE)
                .map(|(.., scenario)| scenario)
        };
        if let Some(scenario) = paired.or_else(by_label).or_else(by_words) {
            links[scenario].push(index);
        }
    }
    links
}
