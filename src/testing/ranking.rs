//! Gives each scenario its priority and band, with people's edits applied.

use super::estimate::is_about_security;
use super::scenario::{Band, Basis, Scenario, Score};
use crate::settings::TestSettings;
use crate::text::{self, Words};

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
        let scores = [&scenario.impact, &scenario.probability];
        let is_judged = scores.iter().any(|score| matches!(score.basis, Basis::Edited | Basis::Model));
        let is_a_fact = scenario.probability.value == 1 && scenario.probability.basis == Basis::Estimate;
        let is_security = !is_judged
            && !is_a_fact
            && scenario.priority < Band::LEAST_MUST
            && is_about_security(&Words::new(&scenario.full_text()));
        scenario.band = if is_security { Band::Must } else { Band::of(scenario.priority) };
    }
    edited.into_iter().zip(pairs).filter(|(_, paired)| paired.is_none()).map(|(text, _)| text).collect()
}
