//! Whether a test that is settled already deals with a scenario, so that nothing is tested twice.

use rustc_hash::FxHashMap;

use super::scenario::{Decision, Scenario};
use crate::text::{Gist, Words};

/// Two scenarios say nearly the same from this likeness up.
const NEARLY_THE_SAME: usize = 80;

#[derive(Debug)]
pub(super) struct Cover {
    /// Of each scenario.
    wordings: Vec<Wording>,
    /// The scenarios that have a test, in the plan or among those proposed.
    tested: Vec<usize>,
    /// For a requirement, the first of the plan's own tests that cites it.
    citing: FxHashMap<usize, usize>,
}

#[derive(Debug)]
struct Wording {
    gist: Gist,
    /// Its numbers and denials. Scenarios that differ in these are two sides of a boundary, however alike the rest is.
    telling: Vec<String>,
}

impl Wording {
    fn of(scenario: &Scenario) -> Self {
        // A model's steps are not what the source says.
        let text = if scenario.model_case.is_some() { scenario.statement.clone() } else { scenario.full_text() };
        let words = Words::new(&text);
        let is_telling = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit()) || ["not", "no"].contains(word);
        Self {
            gist: Gist::of_words(words.without_fillers()),
            telling: words.iter().filter(is_telling).map(str::to_owned).collect(),
        }
    }
}

impl Cover {
    pub fn new(scenarios: &[Scenario]) -> Self {
        Self { wordings: scenarios.iter().map(Wording::of).collect(), tested: Vec::new(), citing: FxHashMap::default() }
    }

    pub fn add(&mut self, index: usize, scenario: &Scenario) {
        self.tested.push(index);
        if scenario.own_test.as_ref().is_some_and(|test| test.is_of_a_test_task) {
            for &requirement in &scenario.requirements {
                self.citing.entry(requirement).or_insert(index);
            }
        }
    }

    /// A sentence on what covers the scenario at `index`, if anything does.
    pub fn of(&self, index: usize, scenarios: &[Scenario]) -> Option<String> {
        let (scenario, own) = (&scenarios[index], &self.wordings[index]);
        let test = |other: usize| match scenarios[other].decision {
            Decision::InThePlan => format!("the plan's own test {}", scenarios[other].id),
            _ => format!("the test of {}", scenarios[other].id),
        };
        if let Some(other) = scenario.covered_by.filter(|other| self.tested.contains(other)) {
            return Some(format!("By {}, as a model judges.", test(other)));
        }
        // A model that has judged it has read the plan's tests, which rules cannot.
        if scenario.model_case.is_some() || scenario.risk_reason.is_some() {
            return None;
        }
        // The first is the criterion itself only if its story follows. A test that cites a story may prove any part.
        if let [criterion, _story] = scenario.requirements[..]
            && let Some(&other) = self.citing.get(&criterion)
        {
            return Some(format!("It is cited by {}, which writes tests.", scenarios[other].tasks.join(", ")));
        }
        let is_a_twin = |&&other: &&usize| {
            let its = &self.wordings[other];
            // Where one word stands in the place of another, they are about different things.
            let holds_the_other = its.gist.share_in(&own.gist).max(own.gist.share_in(&its.gist)) == 100;
            scenarios[other].kind == scenario.kind
                && its.telling == own.telling
                && holds_the_other
                && its.gist.likeness(&own.gist) >= NEARLY_THE_SAME
        };
        self.tested.iter().find(is_a_twin).map(|&other| format!("It says nearly the same as {}.", test(other)))
    }
}
