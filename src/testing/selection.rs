//! Chooses the few scenarios that get a test.

use std::cmp::Reverse;

use super::estimate::{PERFORMANCE, SEAMS, is_about_security};
use super::scenario::{Band, Basis, Decision, Kind, Level, Origin, Outcome, Scenario, Score};
use crate::order::Order;
use crate::settings::TestSettings;
use crate::text::{self, Gist, Words};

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

/// These say nearly the same from this likeness up.
const COVERS: usize = 80;

/// Applies the edits, and sets each scenario's priority and band. The answer is the edits that found no scenario.
pub(super) fn rank<'e>(scenarios: &mut [Scenario], settings: &'e TestSettings) -> Vec<&'e str> {
    let edited: Vec<&str> = settings.edits.iter().map(|edit| edit.scenario.as_str()).collect();
    let statements: Vec<&str> = scenarios.iter().map(|scenario| scenario.statement.as_str()).collect();
    let pairs = text::pair(&edited, &statements);
    for (index, (edit, paired)) in settings.edits.iter().zip(&pairs).enumerate() {
        let Some(scenario) = paired.map(|paired| &mut scenarios[paired]) else { continue };
        scenario.edit = Some(index);
        let is_reworded = Words::new(&edit.scenario) != Words::new(&scenario.statement);
        let reason = if is_reworded {
            format!("set for {}", crate::text::quote(&crate::source::mask_secrets(&edit.scenario)))
        } else {
            String::new()
        };
        for (score, value) in [(&mut scenario.impact, edit.impact), (&mut scenario.probability, edit.probability)] {
            if let Some(value) = value {
                *score = Score::new(value.clamp(1, 5), Basis::Edited, &reason);
            }
        }
    }
    for scenario in scenarios {
        scenario.priority = scenario.impact.value * scenario.probability.value;
        let is_edited = [&scenario.impact, &scenario.probability].iter().any(|score| score.basis == Basis::Edited);
        let is_a_fact = scenario.probability.value == 1 && scenario.probability.basis == Basis::Estimate;
        let is_security = !is_edited
            && !is_a_fact
            && scenario.priority < Band::LEAST_MUST
            && is_about_security(&Words::new(&scenario.full_text()));
        scenario.band = if is_security { Band::Must } else { Band::of(scenario.priority) };
    }
    edited.into_iter().zip(pairs).filter(|(_, paired)| paired.is_none()).map(|(text, _)| text).collect()
}

/// Decides every scenario. The answer is the planned ones in order: the positive and the negative baseline, for which
/// there may be no scenario, and then the further tests.
pub(super) fn select(scenarios: &mut [Scenario], settings: &TestSettings) -> Vec<Option<usize>> {
    let wish = |scenario: &Scenario| scenario.edit.and_then(|edit| settings.edits[edit].test);
    let mut order: Vec<usize> = (0..scenarios.len()).collect();
    // Security that is stated lower counts as the least MUST.
    let weight =
        |scenario: &Scenario| scenario.priority.max(if scenario.band == Band::Must { Band::LEAST_MUST } else { 0 });
    order.order_by_key(|&index| Reverse((weight(&scenarios[index]), scenarios[index].impact.value)));

    let mut planned = Vec::new();
    for kind in [Kind::Positive, Kind::Negative] {
        let candidates = order.iter().copied().filter(|&index| wish(&scenarios[index]) != Some(false));
        let best = candidates.filter_map(|index| Some((fitness_for_baseline(&scenarios[index], kind)?, index)));
        let best = best.min_by_key(|&(fitness, _)| fitness).map(|(_, index)| index);
        if let Some(scenario) = best.map(|index| &mut scenarios[index]) {
            (scenario.decision, scenario.level) = (Decision::Baseline, Level::E2e);
            scenario.reason = format!("The {} baseline, which every story gets whatever its priority.", kind.label());
        }
        planned.push(best);
    }

    order.retain(|&index| scenarios[index].decision != Decision::Baseline);
    order.order_by_key(|&index| {
        (scenarios[index].outcome != Some(Outcome::Failed), wish(&scenarios[index]) != Some(true))
    });
    let limit = settings.limit.clamp(*TestSettings::LIMITS.start(), *TestSettings::LIMITS.end()) as usize;
    let mut gists: Vec<(usize, Gist)> =
        planned.iter().flatten().map(|&index| (index, Gist::of(&scenarios[index].full_text()))).collect();
    for index in order {
        let scenario = &scenarios[index];
        let words = Words::new(&scenario.full_text());
        let gist = Gist::of_words(words.without_fillers());
        let is_wanted = scenario.outcome == Some(Outcome::Failed) || wish(scenario) == Some(true);
        let twin =
            gists.iter().find(|(other, its)| scenarios[*other].kind == scenario.kind && its.likeness(&gist) >= COVERS);
        let banned = NEVER.iter().find(|(level, _, cues)| *level == scenario.level && words.has(cues));
        let at_level =
            planned.iter().filter(|test| test.map_or(Level::E2e, |test| scenarios[test].level) == scenario.level);
        let left_out = if scenario.band == Band::Must || is_wanted { Decision::OpenRisk } else { Decision::Skipped };
        let (decision, reason) = match (twin, banned) {
            _ if wish(scenario) == Some(false) => (left_out, "Left out by choice.".to_owned()),
            _ if !is_wanted && scenario.band == Band::Skip => {
                (left_out, format!("Priority {} or less: a manual check is enough.", Band::LEAST_SHOULD - 1))
            }
            _ if !is_wanted && scenario.band == Band::Should => {
                let (least, most) = (Band::LEAST_SHOULD, Band::LEAST_MUST - 1);
                (left_out, format!("Priority {least} to {most}: tested only if you ask for it."))
            }
            (Some((twin, _)), _) if !is_wanted => {
                (Decision::Covered, format!("The test of {} says nearly the same.", scenarios[*twin].id))
            }
            (_, Some((level, what, _))) if !is_wanted => {
                (Decision::Skipped, format!("{} tests are never written for {what}.", level.label()))
            }
            _ if planned.len() >= limit => (left_out, format!("Trimmed: the limit is {limit} tests.")),
            _ if at_level.count() >= scenario.level.cap() => {
                (left_out, format!("Trimmed: the cap is {} {} tests.", scenario.level.cap(), scenario.level.label()))
            }
            _ => (Decision::Planned, justification(scenario, &words, wish(scenario) == Some(true))),
        };
        if decision == Decision::Planned {
            planned.push(Some(index));
            gists.push((index, gist));
        }
        (scenarios[index].decision, scenarios[index].reason) = (decision, reason);
    }
    planned
}

/// `None` if it cannot be that baseline, and otherwise the lower the better.
fn fitness_for_baseline(scenario: &Scenario, kind: Kind) -> Option<u8> {
    let has_passed = matches!(scenario.outcome, None | Some(Outcome::Passed | Outcome::PassedWithConcern));
    let fitness = match scenario.origin {
        Origin::Criterion | Origin::ErrorCase => 0,
        Origin::StatedTest if scenario.level == Level::Unit => return None,
        Origin::StatedTest => 1,
        Origin::EdgeCase => 2,
        Origin::Integration | Origin::Risk => return None,
    };
    // Between guesses below MUST, a path with its steps written out makes the better baseline.
    let is_a_guess = scenario.outcome.is_none()
        && [&scenario.impact, &scenario.probability].iter().all(|score| score.basis == Basis::Estimate);
    let is_a_written_path =
        !is_a_guess || scenario.band == Band::Must || !scenario.steps.when.is_empty() && scenario.band == Band::Should;
    let is_no_path = || {
        scenario.probability.value == 1 && scenario.is_estimated() || Words::new(&scenario.statement).has(PERFORMANCE)
    };
    (scenario.kind == kind && has_passed)
        .then(|| fitness + 2 * u8::from(!is_a_written_path) + 5 * u8::from(is_no_path()))
}

fn justification(scenario: &Scenario, words: &Words, is_asked_for: bool) -> String {
    let need = match scenario.priority {
        _ if scenario.outcome == Some(Outcome::Failed) => "It failed in manual testing".to_owned(),
        _ if is_asked_for => "It was asked for".to_owned(),
        Band::LEAST_MUST.. => format!("Priority {} must be tested", scenario.priority),
        _ => format!("Security counts as priority {}", Band::LEAST_MUST),
    };
    match words.find(SEAMS).filter(|seam| scenario.level == Level::Integration && !seam.starts_with('4')) {
        Some(seam) => format!("{need}, and “{seam}” is hard to reach end to end."),
        None => format!("{need}, and no test before it says the same."),
    }
}
