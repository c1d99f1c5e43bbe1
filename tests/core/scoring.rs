//! Hollow plans fail, and no change for the worse raises a score.

use planproof::Verdict;
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn the_samples_are_sound_flawed_and_failing() {
    let results = [SOUND, FLAWED, FAILING].map(review).map(|review| (review.score, review.validation_result));
    assert_eq!(results, [(100, Verdict::Pass), (78, Verdict::NeedsRevision), (26, Verdict::Fail)]);
    assert_eq!(review(SOUND).notes, []);
}

#[test]
fn the_json_has_the_contracts_keys() {
    let review =
        serde_json::to_value(review(&SOUND.replace(r#"["DB-001", "CSV-001"],"#, r#"["DB-01", "CSV-001",],"#))).unwrap();
    let keys = ["format_version", "validation_result", "score", "grade", "approved", "headline"];
    assert_eq!(
        keys.map(|key| review[key].clone()),
        [json!(1), json!("NEEDS_REVISION"), json!(90), json!("A"), json!(false), json!("Blocked by 1 critical issue")]
    );
    assert_eq!(review["plan"]["tasks"][2]["depends_on"], json!(["DB-01", "CSV-001"]));
    insta::assert_snapshot!(format!("{:#}\n{:#}", review["issues"], review["notes"]));
}

#[test]
fn ten_empty_sections_fail() {
    for nothing in [json!({}), json!([]), json!(""), json!({"notes": "N/A"}), json!({"a": "x"})] {
        let review = review(&sound_with(|plan| {
            for section in plan.as_object_mut().unwrap().values_mut() {
                *section = nothing.clone();
            }
        }));
        assert_eq!((review.score, found(&review, "missing-section").len()), (0, 10), "{nothing}");
    }
}

#[test]
fn a_few_bare_titles_are_never_approved_in_any_format() {
    let titles = ["Set up the project structure", "Add the export feature for users", "Write unit tests for it"];
    let each = |line: &dyn Fn(usize, &str) -> String, between: &str| {
        (1..).zip(titles).map(|(n, title)| line(n, title)).collect::<Vec<_>>().join(between)
    };
    let objects = |extra: &str| each(&|n, title| format!(r#"{{"id": "{n}", "title": "{title}"{extra}}}"#), ",");
    let plans = [
        format!(r#"{{"workorder_id": "WO-X-001", "phases": [{{"tasks": [{}]}}]}}"#, objects("")),
        format!(r#"{{"master": {{"tasks": [{}]}}}}"#, objects("")),
        format!(
            r#"{{"branchName": "x", "description": "Export orders", "userStories": [{}]}}"#,
            objects(r#", "passes": false"#)
        ),
        format!(r#"{{"goal": "Export orders", "tasks": [{}]}}"#, objects("")),
        format!("tasks:\n{}", each(&|_, title| format!("  - {title}"), "\n")),
        each(&|n, title| format!("- [ ] T00{n} {title}"), "\n"),
        format!(
            "# Implementation Plan\n{}",
            each(&|n, title| format!("- [ ] {n}. {title}\n  - _Requirements: 1.{n}_"), "\n")
        ),
        format!("## 1. Work\n{}", each(&|n, title| format!("- [ ] 1.{n} {title}"), "\n")),
        format!("# Plan\n**Goal:** Export orders\n{}", each(&|n, title| format!("### Task {n}: {title}"), "\n")),
        format!("# Plan\n{}", each(&|n, title| format!("{n}. {title}"), "\n")),
    ];
    for plan in plans {
        let review = review(&plan);
        assert_eq!((review.plan.tasks.len(), review.approved), (3, false), "{plan}");
    }
}

type Mutation = (&'static str, fn(&mut Value));

fn tasks(plan: &mut Value) -> &mut Value {
    &mut plan["5_task_id_system"]["tasks"]
}

fn append(plan: &mut Value, words: &str) {
    let description = &mut tasks(plan)[0]["description"];
    *description = format!("{} {words}", description.as_str().unwrap()).into();
}

/// Each is named after the rule that it must set off.
const FAULTS: &[Mutation] = &[
    ("duplicate-id", |plan| {
        let copy = tasks(plan)[3].clone();
        tasks(plan).as_array_mut().unwrap().push(copy);
    }),
    ("unknown-dependency", |plan| tasks(plan)[1]["depends_on"] = json!(["DB-777"])),
    ("dependency-cycle", |plan| tasks(plan)[3]["depends_on"] = json!(["TEST-001"])),
    ("later-phase-dependency", |plan| tasks(plan)[0]["depends_on"] = json!(["UI-001"])),
    ("task-without-phase", |plan| plan["6_implementation_phases"]["phases"][1]["tasks"] = json!(["UI-001"])),
    ("unknown-task", |plan| plan["9_implementation_checklist"]["more"] = json!(["[ ] API-777"])),
    ("placeholder", |plan| append(plan, "Limit: TBD.")),
    ("open-question", |plan| append(plan, "Should we cache it?")),
    ("undecided", |plan| append(plan, "Page it with pg or similar.")),
    ("secret", |plan| append(plan, "Use password=q7Lm2Zr9Xw4p")),
    ("thin-description", |plan| {
        tasks(plan)[4] = json!({"id": "TEST-001", "description": "Test it", "depends_on": ["UI-001"]});
    }),
    ("implausible-effort", |plan| tasks(plan)[2]["effort"] = "9 weeks".into()),
    ("unmitigated-risk", |plan| {
        plan["2_risk_assessment"] = json!({"risks": ["The cursor leaks on a cancelled download"]});
    }),
    ("unmeasurable-criterion", |plan| {
        plan["8_success_criteria"] = json!([
            "Exports are fast", "Exports are smooth", "The CSV is good", "Exports feel robust",
            "Exports are intuitive", "Exports work well"
        ]);
    }),
    ("edge-case-without-outcome", |plan| {
        plan["7_testing_strategy"] =
            json!({"edge_cases": ["No orders", "Huge orders", "Odd names", "Refunds", "Midnight"]});
    }),
    ("boilerplate", |plan| {
        plan["7_testing_strategy"] = json!(["Test all functions", "Test error handling", "Test edge cases"]);
    }),
];

const DELETIONS: &[Mutation] = &[
    ("the success criteria", |plan| plan["8_success_criteria"] = Value::Null),
    ("the tasks' criteria", |plan| {
        for task in tasks(plan).as_array_mut().unwrap() {
            task["acceptance_criteria"] = Value::Null;
        }
    }),
    ("the tests", |plan| plan["7_testing_strategy"] = Value::Null),
    ("the edge cases", |plan| _ = plan["7_testing_strategy"].as_object_mut().map(|tests| tests.remove("edge_cases"))),
    ("the risks", |plan| plan["2_risk_assessment"] = Value::Null),
    ("the list of risks", |plan| plan["2_risk_assessment"] = json!({"overall_risk": "low"})),
];

#[test]
fn planting_a_fault_lowers_the_score_and_no_deletion_then_raises_it() {
    for (rule, plant) in FAULTS {
        let planted = review(&sound_with(plant));
        assert!(issue_rules(&planted).contains(rule) && planted.score < 100, "{rule}");
        for (part, delete) in DELETIONS {
            let score = review(&sound_with(|plan| {
                plant(plan);
                delete(plan);
            }))
            .score;
            assert!(score <= planted.score, "{rule} scores {}, but {score} without {part}", planted.score);
        }
    }
}

#[test]
fn a_part_that_the_format_does_not_call_for_costs_nothing_when_it_is_poor() {
    let poor = "\n## Risks\n- The cursor leaks on a cancelled download\n## Success criteria\n- Exports are fast\n## Edge cases\n- No orders\n## Decisions\n- Export as CSV";
    let review = review(&format!("{FREE_FORM}{poor}"));
    assert_eq!((review.score, review.notes.len()), (100, 4));
}
