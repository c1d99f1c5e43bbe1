//! Scenarios, their steps and their scores, from plans and stories.

use planproof::testing::{self, Basis, Kind, Origin, Scenario};
use planproof::{File, Input, Settings};

use super::*;
use crate::support::SOUND;

/// `given | when | then`
fn steps(scenario: &Scenario) -> String {
    [&scenario.steps.given, &scenario.steps.when, &scenario.steps.then].map(|part| part.join("; ")).join(" | ")
}

fn all_steps(story: &str) -> Vec<String> {
    plan(story).scenarios.iter().map(steps).collect()
}

#[test]
fn steps_are_read_in_each_form_and_never_made_up() {
    for (criterion, expected) in [
        ("**Given** a cart, **When** I pay, **Then** I get a receipt", "a cart | I pay | I get a receipt"),
        (
            "Given a cart, when I pay, then I get a receipt when it clears",
            "a cart | I pay | I get a receipt when it clears",
        ),
        (
            "WHEN a customer pays THEN the system SHALL send a receipt",
            " | a customer pays | the system SHALL send a receipt",
        ),
        ("WHEN a customer pays, THE Shop SHALL send a receipt", " | a customer pays | THE Shop SHALL send a receipt"),
        (
            "IF the card is blocked THEN the system SHALL refuse it AND keep the cart",
            " | the card is blocked | the system SHALL refuse it; keep the cart",
        ),
        ("No token → 401 with a reason", " | No token | 401 with a reason"),
        (
            "Open the cart; click Pay; verify the receipt is shown",
            " | Open the cart; click Pay | verify the receipt is shown",
        ),
        ("The route answers 404 when the id is unknown", " | the id is unknown | The route answers 404"),
        ("The totals match those on the orders page", " |  | "),
    ] {
        assert_eq!(
            all_steps(&format!("# Shop\n\n## Acceptance Criteria\n\n1. {criterion}\n")),
            [expected],
            "{criterion}"
        );
    }
}

#[test]
fn a_scenario_may_run_over_several_lines() {
    for story in [
        "#### Scenario: Paying\n- **GIVEN** a cart\n- **WHEN** I pay\n- **THEN** I get a receipt\n- **AND** the cart is empty\n",
        "Feature: Shop\n\n  Scenario: Paying\n    Given a cart\n    When I pay\n    Then I get a receipt\n    And the cart is empty\n",
        "# Shop\n\n```gherkin\nScenario: Paying\n  Given a cart\n  When I pay\n  Then I get a receipt\n  And the cart is empty\n```\n",
        "## Acceptance Criteria\n\n**AC1:** Paying\n- **Given:** a cart\n- **When:** I pay\n- **Then:** I get a receipt\n- **And:** the cart is empty\n",
        "Given a cart\nWhen I pay\nThen I get a receipt\nAnd the cart is empty",
    ] {
        assert_eq!(all_steps(story), ["a cart | I pay | I get a receipt; the cart is empty"], "{story}");
    }
}

#[test]
fn a_requirement_in_plain_prose_is_analysed() {
    let plan = plan(
        "As a shop owner, I want password resets. A customer can request a reset link by mail. \
         An expired link must be rejected. A link may be used at most once.",
    );
    let kinds: Vec<Kind> = plan.scenarios.iter().map(|scenario| scenario.kind).collect();
    assert_eq!(kinds, [Kind::Positive, Kind::Negative, Kind::Positive]);
    assert_eq!(plan.analysis.actors, ["shop owner", "customer"]);
    assert_eq!(plan.analysis.business_rules.last().unwrap(), "A link may be used at most once.");
    assert!(plan.analysis.missing_information.iter().any(|what| what.starts_with("An edge case")));
}

#[test]
fn each_scenario_points_at_its_source() {
    let plan = plan(SOUND);
    for origin in [Origin::Criterion, Origin::StatedTest, Origin::EdgeCase, Origin::Risk] {
        assert!(plan.scenarios.iter().any(|scenario| scenario.origin == origin), "{origin:?}");
    }
    for scenario in &plan.scenarios {
        let (line, at) = (SOUND.lines().nth(scenario.location.line as usize - 1).unwrap(), &scenario.location);
        assert!(
            line[at.column as usize - 1..at.end_column as usize - 1].eq_ignore_ascii_case(&scenario.statement),
            "{scenario:?}"
        );
        assert!(
            scenario.is_estimated()
                && [&scenario.impact, &scenario.probability]
                    .iter()
                    .all(|score| score.explained().contains("estimate: "))
        );
    }
}

#[test]
fn spec_files_give_their_criteria() {
    let files =
        [("tasks.md", crate::support::KIRO), ("requirements.md", include_str!("../../fixtures/kiro/requirements.md"))];
    let input = Input::folder(files.map(|(name, text)| File::new(name, text)).into()).unwrap();
    let plan = testing::plan(&input, &Settings::default()).unwrap();
    let last = plan.scenarios.last().unwrap();
    assert_eq!((last.source().as_str(), last.kind), ("criterion 2.1, requirements.md line 18", Kind::Negative));
    assert_eq!(steps(last), " | the customer is signed out | the system SHALL answer 401");
}

#[test]
fn stated_scores_are_used_and_the_rest_estimated() {
    let json = r#"{"tasks": [{"id": "A-1", "title": "Add the feed"}], "risks": [
        {"risk": "The feed drops rows", "impact": "High", "likelihood": 2}, {"risk": "The feed repeats rows", "severity": "low"}]}"#;
    let markdown = "# Plan\n\n- [ ] T1 Add the feed\n\n## Risks\n\n| Risk | Impact | Likelihood |\n|---|---|---|\n\
        | The feed drops rows | High | 2 |\n| The feed repeats rows | low | ? |\n";
    for text in [json, markdown] {
        let scores =
            |scenario: &Scenario| [&scenario.impact, &scenario.probability].map(|score| (score.value, score.basis));
        let found: Vec<_> = plan(text).scenarios.iter().map(scores).collect();
        assert_eq!(found, [[(4, Basis::Stated), (2, Basis::Stated)], [(2, Basis::Stated), (4, Basis::Estimate)]]);
    }
}

#[test]
fn chores_are_no_scenarios_and_repeats_are_one() {
    let story = |id: &str| serde_json::json!({"id": id, "title": "Export", "passes": false, "acceptanceCriteria": ["Typecheck passes now", "It shows no error for an order"]});
    let plan = plan(&serde_json::json!({"userStories": [story("US-1"), story("US-2")]}).to_string());
    assert_eq!(plan.task_markdown().matches("From the plan: Typecheck passes now\n").count(), 1);
    let found: Vec<_> =
        plan.scenarios.iter().map(|scenario| (json!(scenario)["tasks"].take(), scenario.kind)).collect();
    assert_eq!(found, [(json!(["US-1", "US-2"]), Kind::Positive)]);
}

#[test]
fn a_list_of_tests_in_one_string_is_several() {
    let task = serde_json::json!({"id": 1, "title": "Upload", "details": "Add it", "testStrategy": "Test a small upload, verify the size limit, test a retry"});
    let statements: Vec<String> = plan(&serde_json::json!({"tasks": [task]}).to_string())
        .scenarios
        .into_iter()
        .map(|scenario| scenario.statement)
        .collect();
    assert_eq!(statements, ["Test a small upload", "Verify the size limit", "Test a retry"]);
}

#[test]
fn a_spec_gives_its_stories_requirements_and_questions_but_not_what_it_removes() {
    let spec = "# Albums\n\n### User Story 1 - Create (Priority: P1)\n\n**Acceptance Scenarios**:\n\n\
        1. **Given** no album, **When** I add one, **Then** it appears\n2. After a rename:\n   - the list is sorted again\n   - the link stays\n\n\
        ### Edge Cases\n\n- What happens when a photo is over 50 MB?\n\n## Requirements\n\n- **FR-001**: System MUST NOT show an album to other users\n\n\
        ## Success Criteria\n\n- **SC-001**: 90% of users succeed at once\n\n## REMOVED Requirements\n\n#### Scenario: Sharing\n- **WHEN** I share\n- **THEN** it is public\n";
    let input =
        Input::folder(vec![File::new("tasks.md", crate::support::SPEC_KIT), File::new("spec.md", spec)]).unwrap();
    let plan = testing::plan(&input, &Settings::default()).unwrap();
    let in_spec = plan.scenarios.iter().filter(|scenario| scenario.location.file.is_some());
    assert_eq!(
        in_spec.map(|scenario| format!("{} {}", scenario.priority, steps(scenario))).collect::<Vec<_>>(),
        [
            "12 no album | I add one | it appears",
            "12  |  | the list is sorted again; the link stays",
            "12  | a photo is over 50 MB | ",
            "15  |  | "
        ]
    );
}

#[test]
fn a_damaged_plan_gets_a_warning() {
    assert!(plan(&SOUND[..1000]).warnings[0].starts_with("The plan is damaged at line"));
}
