//! A model's scenarios, scores, cases and browser steps.

use planproof::evidence::automation::AutomationCase;
use planproof::testing::{Basis, Decision, Origin, suite};
use planproof::{Attachment, FileKind, OwnOutput, design};

use super::*;

const DESKS: &str = include_str!("../../fixtures/testing/desks.md");
const ANSWER: &str = include_str!("../../fixtures/testing/desks-answer.json");

fn answer() -> Value {
    serde_json::from_str(ANSWER).unwrap()
}

fn add(input: &mut Input, reply: &str) -> Result<design::Added, Error> {
    design::add_answer(input, &Settings::default(), reply, None)
}

fn answered(reply: &str) -> (Input, TestPlan) {
    let mut input = with(DESKS, &[]);
    add(&mut input, reply).unwrap();
    let plan = testing::plan(&input, &Settings::default()).unwrap();
    (input, plan)
}

fn request(input: &Input) -> String {
    design::request(input, &Settings::default(), design::USUAL_BATCH).unwrap()
}

#[test]
fn the_model_writes_and_scores_and_the_rules_select() {
    let (_, plan) = answered(ANSWER);
    assert_eq!(selection(&plan), "S1:E2E:12 S2:E2E:16");
    let edge = &plan.scenarios[2];
    assert_eq!(
        (edge.origin, edge.decision, edge.impact.basis, edge.location.line),
        (Origin::Model, Decision::Skipped, Basis::Model, 3)
    );
    let task = plan.task_markdown();
    for labelled in
        ["(Summed up by stand-in.)", "Open Questions, by stand-in", "written by stand-in", "(proposed by a model)"]
    {
        assert!(task.contains(labelled), "{labelled} in {task}");
    }
    let cases = suite::cases(&plan, &[]);
    let seen: Vec<_> = cases.iter().map(|case| (&*case.id, case.model.as_deref(), case.draft)).collect();
    assert_eq!(seen, ["TC001", "TC002", "TC003"].map(|id| (id, Some("stand-in"), false)));
    assert!(AutomationCase::of(&cases[0]).generate().unwrap().code.contains("Desk 7 is yours"));
    assert!(design::shortfall(&plan).is_empty());
}

#[test]
fn the_request_names_each_scenario_by_a_key_that_outlives_an_edit() {
    let input = with(&format!("{DESKS}\npassword = q7Lm2Zr9Xw4p\n"), &[(Input::STORY_FILE, "A member can cancel.")]);
    let request = request(&input);
    assert!(!request.contains("q7Lm") && request.contains("1| A member can cancel."));
    assert_eq!(OwnOutput::of(&request), Some(OwnOutput::Request));
    let key = &request.lines().find(|line| line.contains(": Booking a free")).unwrap()[2..9];
    let mut reply = answer();
    reply["cases"][0]["risk"]["scenario"] = key.into();

    let mut edited = with(&DESKS.replace("    - Booking", "    - The form has one field only\n    - Booking"), &[]);
    // The whole chat is copied, with the request at its start.
    let chat = format!("{request}\nHere you are:\n```json\n{reply}\n```");
    assert_eq!(FileKind::of(Input::text("", &*chat).plan_file()), Some(FileKind::Attachment(Attachment::ModelTests)));
    add(&mut edited, &chat).unwrap();
    let models: Vec<bool> = testing::plan(&edited, &Settings::default())
        .unwrap()
        .scenarios
        .iter()
        .map(|one| one.model().is_some())
        .collect();
    assert_eq!(models, [false, true, true, true]);
}

#[test]
fn each_wrong_field_is_named_and_its_case_is_not_used() {
    for (pointer, value, fault) in [
        ("/cases/1/risk/impact", json!(9), "cases[1].risk.impact: expected a whole number from 1 to 5"),
        ("/cases/1/steps", json!([]), "cases[1].steps: there are none"),
        ("/cases/1/steps", json!("Book it"), "cases[1].steps: expected a list of strings"),
        ("/cases/1/kind", json!("odd"), "cases[1].kind: “odd” is not one of positive, negative, edge"),
        ("/cases/1/expected_result", Value::Null, "cases[1].expected_result: it is missing"),
        ("/cases/1/quote", json!("Refund the fee"), "cases[1].quote: “Refund the fee” is not in the plan or story"),
    ] {
        let (mut reply, mut input) = (answer(), with(DESKS, &[]));
        *reply.pointer_mut(pointer).unwrap() = value;
        let added = add(&mut input, &reply.to_string()).unwrap();
        assert_eq!((added.cases, added.faults), (2, vec![fault.to_owned()]));
        assert!(request(&input).contains("- There is no negative case."));
    }
}

#[test]
fn browser_steps_that_are_prose_are_dropped_and_their_case_stays() {
    let mut input = with(DESKS, &[]);
    let added = add(&mut input, &ANSWER.replace("goto: /desks", "Open the page")).unwrap();
    assert!(added.cases == 3 && added.faults[0].starts_with("cases[0].automation: Step 1"), "{added:?}");
}

#[test]
fn a_cut_reply_gives_its_whole_cases_and_the_next_one_is_merged() {
    for end in (ANSWER.find("A taken desk").unwrap()..ANSWER.find("The booking is refused").unwrap() + 12).step_by(7) {
        let (mut input, plan) = answered(&ANSWER[..end]);
        assert_eq!(plan.scenarios.len(), 1, "{}", &ANSWER[..end]);
        assert!(
            design::shortfall(&plan)[0].contains("cut short") && request(&input).contains("- A free desk is booked")
        );
        assert_eq!(add(&mut input, ANSWER).unwrap().cases, 2);
        assert_eq!(input, answered(ANSWER).0);
    }
}

#[test]
fn what_is_no_answer_is_an_error_and_changes_nothing() {
    let (before, _) = answered(&ANSWER[..ANSWER.find("A taken desk").unwrap()]);
    let other = ANSWER.replace("desk", "loft").replace("Desk", "Loft").replace("Booking a free", "Renting any");
    for (reply, cause) in [
        ("I cannot help with that.", "may have refused"),
        ("", "empty"),
        (&request(&before), "This is the request"),
        (&other, "Is it about this plan?"),
        (&ANSWER.replace("tests\": 1", "tests\": 2"), "newer format"),
    ] {
        let mut input = before.clone();
        assert!(add(&mut input, reply).unwrap_err().message.contains(cause), "{cause}");
        assert_eq!(input, before);
    }
    assert!(add(&mut with(DESKS, &[]), r#"{"planproof_tests": 1, "cases": []}"#).is_err());
}

#[test]
fn a_score_can_say_that_another_test_covers_a_scenario() {
    let text = format!("{DESKS}  - Acceptance criteria:\n    - A password is needed to take over a booked desk\n");
    let mut reply = answer();
    let score = |covered_by: &str| json!([{"scenario": "A password is needed to take over a booked desk", "impact": 5, "probability": 3, "reason": "Access.", "covered_by": covered_by}]);
    for (covered_by, decision) in
        [("A taken desk is refused", Decision::Covered), ("Two members book at once", Decision::Planned)]
    {
        reply["scores"] = score(covered_by);
        let mut input = with(&text, &[]);
        add(&mut input, &reply.to_string()).unwrap();
        assert_eq!(testing::plan(&input, &Settings::default()).unwrap().scenarios[1].decision, decision);
    }
}

#[test]
fn a_model_corrects_the_list_of_the_plans_own_tests() {
    let text = format!(
        "{DESKS}- [ ] T003 Test drive the office's new chairs\n- [ ] T004 Prove that the map matches the floor plan\n"
    );
    let (mut input, mut reply) = (with(&text, &[]), answer());
    reply["not_tests"] = json!(["Test drive the office's new chairs"]);
    reply["missed_tests"] = json!(["Prove that the map matches the floor plan", "Check the lights"]);
    assert_eq!(
        add(&mut input, &reply.to_string()).unwrap().faults,
        ["missed_tests: “Check the lights” is not in the plan or story"]
    );
    let plan = testing::plan(&input, &Settings::default()).unwrap();
    assert_eq!(plan.own_tests().map(|test| test.source()).collect::<Vec<_>>(), ["stated test of T004, line 12"]);
}

#[test]
fn a_case_whose_words_have_gone_is_left_out_and_said() {
    let (mut input, _) = answered(ANSWER);
    input.files[0].text = DESKS.replace("Refuse desks that are taken", "Log each booking");
    let plan = testing::plan(&input, &Settings::default()).unwrap();
    assert_eq!((plan.scenarios.len(), plan.warnings.len()), (2, 1));
}

#[test]
fn a_models_words_stay_text_and_its_secrets_are_masked() {
    let (input, plan) = answered(&ANSWER.replace("Book desk 7", "<img src=x> password=q7Lm2Zr9Xw4p\\n# Heading"));
    let html = planproof::report::test_task_fragment(&plan);
    assert!(
        !html.contains("<img")
            && !format!("{input:?}").contains("q7Lm")
            && !plan.task_markdown().contains("\n# Heading")
    );
}

#[test]
fn stored_cases_in_format_1_open_and_are_an_answer_too() {
    let stored = include_str!("../../fixtures/saved/model-tests-v1.json");
    let attached = testing::plan(&with(DESKS, &[("model-tests.json", stored)]), &Settings::default()).unwrap();
    assert_eq!((&attached, &answered(stored).1), (&answered(ANSWER).1, &attached));
}

#[test]
fn prose_becomes_steps_only_if_they_can_be_run() {
    let case = AutomationCase::of(&suite::cases(&answered(ANSWER).1, &[])[1]);
    assert!(design::steps_request(&case).contains("Step: Book desk 7"));
    let read = |reply: Value| design::read_steps(&reply.to_string(), &case, Some("m"));
    let written = read(json!({"automation": ["goto: /desks", "visible: .taken"]})).unwrap();
    assert_eq!((written.validate().valid, written.model.as_deref(), &written.id), (true, Some("m"), &case.id));
    assert!(read(json!({"automation": ["goto: /desks"]})).unwrap_err().message.contains("no assertion"));
    assert!(read(json!({"automation": [], "lacking": "A selector"})).unwrap_err().message.contains("A selector"));
}

#[test]
fn a_case_that_comes_again_with_another_result_replaces_the_first() {
    let (mut input, _) = answered(ANSWER);
    let mut corrected = answer();
    corrected["cases"][0]["expected_result"] = json!("The desk is shown as taken until noon");
    assert_eq!(add(&mut input, &corrected.to_string()).unwrap().cases, 0);
    let task = testing::plan(&input, &Settings::default()).unwrap().task_markdown();
    assert!(
        task.contains("taken until noon") && !task.contains(answer()["cases"][0]["expected_result"].as_str().unwrap())
    );
}
