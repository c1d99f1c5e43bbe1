//! Bands, limits, trimming and edits.

use planproof::testing::{Band, Basis, Decision, Kind, Level};
use proptest::prelude::*;

use super::*;
use crate::support::seeded;
use crate::support::{PLANS, SOUND};

const MIDNIGHT: &str = "[[tests.edit]]\nscenario = \"An order at midnight on the last day\"\n";

#[test]
fn the_bands_have_six_five_and_fourteen_cells() {
    let cells = |band| {
        (1..=5)
            .flat_map(|impact| (1..=5).map(move |probability| Band::of(impact * probability)))
            .filter(|&own| own == band)
            .count()
    };
    assert_eq!([Band::Must, Band::Should, Band::Skip].map(cells), [6, 5, 14]);
}

#[test]
fn a_trimmed_must_is_an_open_risk() {
    let plan = plan_with(RESULTS_A, "[tests]\nlimit = 4");
    assert_eq!(selection(&plan), "S1:E2E:12 S9:E2E:16 S10:Integration:25 S4:Unit:20");
    assert_eq!(plan.open_risks().map(|risk| &*risk.id).collect::<Vec<_>>(), ["S2", "S5"]);
    assert_eq!(plan.headline(), "4 tests for 12 scenarios, and 2 open risks");
}

#[test]
fn a_baseline_that_the_source_lacks_is_a_flagged_placeholder() {
    let plan = plan("## Acceptance criteria\n\n- The list shows the newest order first\n");
    assert_eq!(selection(&plan), "S1:E2E:6 placeholder");
    assert!(plan.statement_of(&plan.tests[1]).starts_with("Placeholder"));
}

#[test]
fn security_counts_as_fifteen_unless_someone_says_otherwise() {
    let comment = RESULTS_A.replace("Lower-case code", "Another user's password");
    assert_eq!(plan(&comment).scenarios[5].decision, Decision::Planned);
    let edited = plan_with(&comment, "[[tests.edit]]\nscenario = \"Another user's password\"\nimpact = 3");
    assert_eq!(edited.scenarios[5].decision, Decision::Skipped);
}

#[test]
fn a_should_can_be_promoted_and_a_must_left_out() {
    let edits = "[[tests.edit]]\nscenario = \"Lower-case code\"\ntest = true\n[[tests.edit]]\nscenario = \"Half a cent after the cut\"\ntest = false";
    let plan = plan_with(RESULTS_A, edits);
    assert_eq!(selection(&plan), "S1:E2E:12 S9:E2E:16 S6:Unit:9 S10:Integration:25 S4:Unit:20 S2:E2E:15");
    assert_eq!(plan.scenarios[4].decision, Decision::OpenRisk);
}

#[test]
fn an_edit_follows_its_scenario_through_changes_to_the_plan() {
    let toml = format!("{MIDNIGHT}impact = 1\nprobability = 2\n");
    let edited = |text: &str| {
        let plan = plan_with(text, &toml);
        let edited = plan.scenarios.iter().filter(|scenario| scenario.impact.basis == Basis::Edited);
        (
            edited.map(|scenario| (scenario.statement.clone(), scenario.priority)).collect::<Vec<_>>(),
            plan.warnings.len(),
        )
    };
    let moved = SOUND.replace("\"edge_cases\": [", "\"edge_cases\": [\"An order at midnight on the first day\",");
    assert_eq!(edited(&moved), (vec![("An order at midnight on the last day".to_owned(), 2)], 0));
    assert_eq!(
        edited(&SOUND.replace("An order at midnight", "Orders placed at midnight")),
        (vec![("Orders placed at midnight on the last day".to_owned(), 2)], 0)
    );
    assert_eq!(edited(&SOUND.replace("An order at midnight on the last day", "A gift card")), (vec![], 1));
}

#[test]
fn edits_are_settings() {
    let settings = Settings::from_toml(&format!("[tests]\nlimit = 9\n{MIDNIGHT}impact = 5\ntest = false\n")).unwrap();
    assert_eq!(Settings::from_toml(&settings.to_toml()).unwrap(), settings);
    assert!(
        Settings::from_toml(&format!("{MIDNIGHT}impact = 6"))
            .unwrap_err()
            .message
            .contains("Line 3 of the settings: expected a whole number from 1 to 5")
    );
    assert!(Settings::from_toml("[tests]\nlimit = 29").is_err());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_limits_hold_whatever_the_scores(
        items in prop::collection::vec((0..4_usize, 1..=5_u32, 1..=5_u32, prop::option::weighted(0.2, any::<bool>())), 1..70),
        limit in 2..=28_usize,
    ) {
        let (mut lists, mut toml) = ([const { String::new() }; 3], format!("[tests]\nlimit = {limit}\n"));
        for (index, &(sort, impact, probability, wish)) in items.iter().enumerate() {
            let statement = format!("Thing{index} part{index} is {}", ["accepted", "rejected", "odd", "shaky"][sort]);
            lists[sort.saturating_sub(1)] += &format!("- {statement}\n");
            toml += &format!("[[tests.edit]]\nscenario = \"{statement}\"\nimpact = {impact}\nprobability = {probability}\n");
            toml += &wish.map(|wish| format!("test = {wish}\n")).unwrap_or_default();
        }
        let [criteria, edges, risks] = lists;
        let plan = plan_with(&format!("# Story\n\n## Acceptance criteria\n\n{criteria}\n## Edge cases\n\n{edges}\n## Risks\n\n{risks}"), &toml);
        let settings = Settings::from_toml(&toml).unwrap();
        let at = |level| plan.tests.iter().filter(|test| test.level == level).count();
        prop_assert_eq!(plan.scenarios.len(), items.len());
        prop_assert!(plan.tests.len() <= limit && (2..=5).contains(&at(Level::E2e)) && at(Level::Integration) <= 8 && at(Level::Unit) <= 15);
        for (test, kind) in plan.tests.iter().zip([Kind::Positive, Kind::Negative]) {
            prop_assert!(test.level == Level::E2e && plan.scenario_of(test).is_none_or(|scenario| scenario.kind == kind));
        }
        for scenario in &plan.scenarios {
            let wish = settings.tests.edits[scenario.edit.unwrap()].test;
            let is_due = scenario.priority >= 15 || wish == Some(true);
            prop_assert_eq!(scenario.priority, scenario.impact.value * scenario.probability.value);
            prop_assert_eq!(matches!(scenario.decision, Decision::Planned | Decision::OpenRisk), is_due && scenario.decision != Decision::Baseline);
            // Nothing is trimmed while there is room for it.
            if scenario.decision == Decision::OpenRisk && wish != Some(false) {
                prop_assert!(plan.tests.len() == limit || [(Level::E2e, 5), (Level::Integration, 8), (Level::Unit, 15)].contains(&(scenario.level, at(scenario.level))));
            }
        }
    }

    #[test]
    fn a_text_cut_anywhere_gives_a_plan_or_an_error(which in 0..10_usize, from in 0.0..0.3, to in 0.0..1.0) {
        let text = [&PLANS[..], &[RESULTS_A, RESULTS_B]].concat()[which];
        let [from, to] = [from * to, to].map(|share: f64| text.floor_char_boundary((text.len() as f64 * share) as usize));
        for cut in [&text[..to], &text[from..to]] {
            match try_plan(cut) {
                Ok(plan) => prop_assert_eq!(plan.task_markdown().matches("\n## ").count(), 11),
                Err(error) => prop_assert!(error.message.ends_with('.')),
            }
        }
    }
}
