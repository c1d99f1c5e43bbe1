//! Chooses the few scenarios that get a test.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::cover::Cover;
use super::estimate::{PERFORMANCE, SEAMS};
use super::scenario::{Band, Basis, Decision, Kind, Level, Origin, Outcome, Scenario};
use crate::order::Order;
use crate::settings::TestSettings;
use crate::text::Words;

/// What is never tested at a level, and the words that show it.
const NEVER: &[(Level, &str, &[&str])] = &[
    (Level::Unit, "simple CRUD", &["crud"]),
    (
        Level::Unit,
        "framework or library code",
        &["framework", "library function*", "library code", "built in", "bcrypt", "orm"],
    ),
    (Level::Unit, "a database query", &["database quer*", "sql query", "db query", "prisma"]),
    (Level::Unit, "a getter, a setter or a trivial condition", &["getter*", "setter*", "trivial"]),
    (Level::Unit, "a pass-through wrapper", &["pass through", "passthrough", "wrapper*"]),
    (Level::Unit, "performance or load", PERFORMANCE),
    (Level::Integration, "a pass-through call", &["pass through", "passthrough", "forwards to", "delegates to"]),
    (
        Level::Integration,
        "framework wiring",
        &["wiring", "dependency injection", "middleware order", "route registration"],
    ),
    (Level::Integration, "running a query", &["query execution", "executes the query", "repository queries"]),
];

/// A test that is proposed. A baseline may have no scenario.
#[derive(Debug, Clone, Copy)]
pub(super) struct Chosen {
    pub scenario: Option<usize>,
    pub kind: Kind,
    pub level: Level,
}

struct Selection<'s> {
    scenarios: &'s mut [Scenario],
    settings: &'s TestSettings,
    /// The scenarios that are still to be decided, the weightiest first.
    open: Vec<usize>,
    chosen: Vec<Chosen>,
    cover: Cover,
}

/// Decides every scenario. The answer is the tests to propose, the baseline first.
pub(super) fn select(scenarios: &mut [Scenario], settings: &TestSettings) -> Vec<Chosen> {
    let mut open: Vec<usize> = (0..scenarios.len()).collect();
    // Security that is stated lower counts as the least MUST.
    let weight =
        |scenario: &Scenario| scenario.priority.max(if scenario.band == Band::Must { Band::LEAST_MUST } else { 0 });
    open.order_by_key(|&index| Reverse((weight(&scenarios[index]), scenarios[index].impact.value)));
    let cover = Cover::new(scenarios);
    let mut selection = Selection { scenarios, settings, open, chosen: Vec::new(), cover };

    selection.take_the_plans_own();
    selection.choose_baseline(Kind::Positive);
    selection.choose_baseline(Kind::Negative);
    selection.choose_the_wanted();
    // A risk that someone has judged comes before a story's share, and one that is only estimated after it.
    selection.choose_for_each_story(&is_a_judged_must);
    selection.choose_musts(&is_a_judged_must);
    selection.choose_for_each_story(&|scenario| {
        !is_no_path(scenario) && (scenario.is_estimated() || scenario.band > Band::Skip)
    });
    selection.choose_musts(&|_| true);
    selection.settle_the_rest();
    selection.chosen
}

impl Selection<'_> {
    fn wish(&self, index: usize) -> Option<bool> {
        self.scenarios[index].edit.and_then(|edit| self.settings.edits[edit].test)
    }

    fn has_failed(&self, index: usize) -> bool {
        self.scenarios[index].outcome == Some(Outcome::Failed)
    }

    fn is_wanted(&self, index: usize) -> bool {
        self.has_failed(index) || self.wish(index) == Some(true)
    }

    fn decide(&mut self, index: usize, decision: Decision, reason: String) {
        let scenario = &mut self.scenarios[index];
        (scenario.decision, scenario.reason) = (decision, reason);
        if scenario.is_planned() {
            self.chosen.push(Chosen { scenario: Some(index), kind: scenario.kind, level: scenario.level });
        }
        if scenario.is_planned() || decision == Decision::InThePlan {
            self.cover.add(index, scenario);
        }
        self.open.retain(|&other| other != index);
    }

    fn take_the_plans_own(&mut self) {
        for index in 0..self.scenarios.len() {
            if self.scenarios[index].own_test.is_some() && !self.is_wanted(index) {
                self.decide(index, Decision::InThePlan, "The plan has this test already.".to_owned());
            }
        }
    }

    /// The fittest of those that may be given a test which nobody asked for.
    fn best_path(&self, is_of_interest: &dyn Fn(&Scenario) -> bool) -> Option<usize> {
        let is_free = |&index: &usize| self.wish(index) != Some(false) && is_of_interest(&self.scenarios[index]);
        let fit = self.open.iter().copied().filter(is_free);
        let mut fit: Vec<(u8, usize)> =
            fit.filter_map(|index| Some((fitness_as_a_path(&self.scenarios[index])?, index))).collect();
        fit.order_by_key(|&(fitness, _)| fitness);
        fit.into_iter().map(|(_, index)| index).find(|&index| self.cover.of(index, self.scenarios).is_none())
    }

    fn choose_baseline(&mut self, kind: Kind) {
        let has_one_already = self.scenarios.iter().any(|scenario| scenario.kind == kind && scenario.is_tested());
        let end_to_end = |scenario: &Scenario| scenario.model_case.is_none() || scenario.level == Level::E2e;
        let best = self.best_path(&|scenario| scenario.kind == kind && end_to_end(scenario));
        match best.or_else(|| self.best_path(&|scenario| scenario.kind == kind)) {
            Some(index) => {
                let scenario = &mut self.scenarios[index];
                if scenario.model_case.is_none() {
                    scenario.level = Level::E2e;
                }
                let reason = format!("The {} baseline, which is tested whatever its priority.", kind.label());
                self.decide(index, Decision::Baseline, reason);
            }
            None if has_one_already => {}
            None => self.chosen.push(Chosen { scenario: None, kind, level: Level::E2e }),
        }
    }

    fn choose_the_wanted(&mut self) {
        let mut wanted: Vec<usize> = self.open.iter().copied().filter(|&index| self.is_wanted(index)).collect();
        wanted.order_by_key(|&index| !self.has_failed(index));
        for index in wanted {
            let (decision, reason) = match self.lack_of_room(self.scenarios[index].level) {
                _ if self.wish(index) == Some(false) => (Decision::OpenRisk, LEFT_OUT.to_owned()),
                Some(reason) => (Decision::OpenRisk, reason),
                None if self.has_failed(index) => (Decision::Planned, self.why(index, "It failed in manual testing")),
                None => (Decision::Planned, self.why(index, "It was asked for")),
            };
            self.decide(index, decision, reason);
        }
    }

    /// Gives each story that has no test its best scenario that `is_fit`.
    fn choose_for_each_story(&mut self, is_fit: &dyn Fn(&Scenario) -> bool) {
        let is_tested =
            |&index: &usize| self.scenarios[index].is_tested() || self.cover.of(index, self.scenarios).is_some();
        let in_a_story = (0..self.scenarios.len()).filter(|&index| !self.scenarios[index].story.is_empty());
        let story_of = |index: usize| self.scenarios[index].story.clone();
        let mut seen: FxHashSet<String> = in_a_story.filter(is_tested).map(story_of).chain([String::new()]).collect();
        let stories: Vec<String> =
            self.open.iter().copied().map(story_of).filter(|story| seen.insert(story.clone())).collect();
        for story in stories {
            if self.chosen.len() >= self.limit() {
                return;
            }
            let has_room = |scenario: &Scenario| self.lack_of_room(scenario.level).is_none();
            if let Some(index) =
                self.best_path(&|scenario| scenario.story == story && is_fit(scenario) && has_room(scenario))
            {
                self.decide(index, Decision::Planned, "Chosen so that its story has a test.".to_owned());
            }
        }
    }

    fn choose_musts(&mut self, is_fit: &dyn Fn(&Scenario) -> bool) {
        for index in self.open.clone() {
            // A model's steps serve one level down too, and that is better than an open risk.
            let is_movable = self.scenarios[index].model_case.is_some() && self.scenarios[index].band == Band::Must;
            let is_crowded_out = self.scenarios[index].level == Level::E2e && self.lack_of_room(Level::E2e).is_some();
            if is_movable && is_crowded_out && self.lack_of_room(Level::Integration).is_none() {
                self.scenarios[index].level = Level::Integration;
            }
            if is_fit(&self.scenarios[index]) && self.objection(index).is_none() {
                let need = match self.scenarios[index].priority {
                    priority @ Band::LEAST_MUST.. => format!("Priority {priority} must be tested"),
                    _ => format!("Security counts as priority {}", Band::LEAST_MUST),
                };
                self.decide(index, Decision::Planned, self.why(index, &need));
            }
        }
    }

    /// Only now is it known what all the tests cover.
    fn settle_the_rest(&mut self) {
        for index in std::mem::take(&mut self.open) {
            let cover = self.cover.of(index, self.scenarios).filter(|_| self.wish(index) != Some(false));
            let (decision, reason) =
                cover.map(|cover| (Decision::Covered, cover)).or_else(|| self.objection(index)).unwrap_or_default();
            let scenario = &mut self.scenarios[index];
            // The model's reason then speaks of a case that the reader will not find.
            if decision != Decision::Covered && scenario.covered_by.is_some() {
                let reason = scenario.risk_reason.get_or_insert_default();
                reason.push_str(" (The case that the model counts on was not selected.)");
            }
            self.decide(index, decision, reason);
        }
    }

    /// Why it gets no test of its own, if it gets none.
    fn objection(&self, index: usize) -> Option<(Decision, String)> {
        let scenario = &self.scenarios[index];
        let words = Words::new(&scenario.statement);
        let banned = NEVER.iter().find(|(level, _, cues)| *level == scenario.level && words.has(cues));
        let (least, most) = (Band::LEAST_SHOULD, Band::LEAST_MUST - 1);
        let reason = match scenario.band {
            Band::Must if self.wish(index) == Some(false) => return Some((Decision::OpenRisk, LEFT_OUT.to_owned())),
            _ if self.wish(index) == Some(false) => LEFT_OUT.to_owned(),
            Band::Skip => format!("Priority {} or less: a manual check is enough.", least - 1),
            Band::Should => format!("Priority {least} to {most}: tested only if you ask for it."),
            Band::Must => match (self.cover.of(index, self.scenarios), banned) {
                (Some(cover), _) => return Some((Decision::Covered, cover)),
                (None, Some((level, what, _))) => format!("{} tests are never written for {what}.", level.label()),
                (None, None) => return self.lack_of_room(scenario.level).map(|reason| (Decision::OpenRisk, reason)),
            },
        };
        Some((Decision::Skipped, reason))
    }

    fn limit(&self) -> usize {
        let (least, most) = self.settings.limits().into_inner();
        self.settings.limit.clamp(least, most) as usize
    }

    fn lack_of_room(&self, level: Level) -> Option<String> {
        let (limit, cap) = (self.limit(), level.cap(self.settings));
        if self.chosen.len() >= limit {
            Some(format!("Trimmed: the limit is {limit} tests."))
        } else if self.chosen.iter().filter(|test| test.level == level).count() >= cap {
            Some(format!("Trimmed: the cap is {cap} {} tests.", level.label()))
        } else {
            None
        }
    }

    fn why(&self, index: usize, need: &str) -> String {
        let scenario = &self.scenarios[index];
        let words = Words::new(&scenario.full_text());
        let is_a_gap = |seam: &&str| scenario.level == Level::Integration && !seam.starts_with('4');
        match words.find(SEAMS).filter(is_a_gap).filter(|_| scenario.model_case.is_none()) {
            Some(seam) => format!("{need}, and “{seam}” is hard to reach end to end."),
            None => format!("{need}."),
        }
    }
}

const LEFT_OUT: &str = "Left out by choice.";

fn is_a_judged_must(scenario: &Scenario) -> bool {
    scenario.band == Band::Must && !scenario.is_estimated()
}

/// A fact about the code, or a figure for speed.
fn is_no_path(scenario: &Scenario) -> bool {
    let is_a_fact =
        scenario.probability.value == 1 && matches!(scenario.probability.basis, Basis::Estimate | Basis::Model);
    is_a_fact || Words::new(&scenario.statement).has(PERFORMANCE)
}

/// How well it serves as the one test of a feature or a story. `None` if it cannot, and otherwise the lower the better.
fn fitness_as_a_path(scenario: &Scenario) -> Option<u8> {
    if !matches!(scenario.outcome, None | Some(Outcome::Passed | Outcome::PassedWithConcern)) {
        return None;
    }
    if scenario.model_case.is_some() {
        return Some(0);
    }
    let by_origin = match scenario.origin {
        Origin::Criterion | Origin::ErrorCase => 2,
        Origin::StatedTest if !scenario.steps.given.is_empty() => 2,
        Origin::StatedTest if scenario.level == Level::Unit => return None,
        Origin::StatedTest => 3,
        Origin::EdgeCase => 4,
        Origin::Integration | Origin::Risk | Origin::Model => return None,
    };
    // Between guesses, a path with its steps written out makes the better baseline.
    let is_a_guess = scenario.outcome.is_none()
        && [&scenario.impact, &scenario.probability].iter().all(|score| score.basis == Basis::Estimate);
    let has_steps = !scenario.steps.when.is_empty();
    let by_steps = match scenario.band {
        _ if !is_a_guess => 0,
        Band::Must | Band::Should if has_steps => 0,
        Band::Must => 1,
        _ => 2,
    };
    Some(by_origin + by_steps + 5 * u8::from(is_no_path(scenario)))
}
