//! The page's own logic, in a browser. Whole journeys are in `tests/browser`.
#![cfg(target_arch = "wasm32")]

use planproof::{File, Input, Lens, Review, Settings, Severity};
use planproof_app::engine::{self, Job, Request, Response};
use planproof_app::filter::Filter;
use planproof_app::intake::{self, Arrival};
use planproof_app::record::is_same_plan;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const SOUND: &str = include_str!("../../samples/sound.json");
const FLAWED: &str = include_str!("../../samples/flawed.json");
const FAILING: &str = include_str!("../../samples/failing.json");

fn ask(text: &str) -> Response {
    let request =
        Request { revision: 7, input: Input::text("", text), settings: Settings::default(), job: Job::Review };
    serde_json::from_slice(&engine::answer(&serde_json::to_vec(&request).unwrap())).unwrap()
}

fn review(text: &str) -> Review {
    ask(text).into_review().unwrap()
}

#[wasm_bindgen_test]
fn the_boundary_carries_the_revision_and_the_whole_review() {
    let direct = planproof::review(&Input::text("", FLAWED), &Settings::default()).unwrap();
    assert_eq!(serde_json::to_string(&review(FLAWED)).unwrap(), serde_json::to_string(&direct).unwrap());
    assert_eq!(ask(FLAWED).revision, 7);
    assert!(ask("[1]").into_review().unwrap_err().contains("not a plan"));
}

#[wasm_bindgen_test]
fn filters_combine() {
    let review = review(FLAWED);
    let rules =
        |filter: Filter| filter.apply(&review).iter().map(|issue| issue.rule.as_str()).collect::<Vec<_>>().join(" ");
    assert_eq!(rules(Filter { severity: Some(Severity::Major), ..Filter::default() }), "placeholder open-question");
    assert_eq!(
        rules(Filter { lens: Some(Lens::Product), text: " STAFF ".into(), ..Filter::default() }),
        "open-question"
    );
    assert_eq!(rules(Filter { lens: Some(Lens::Security), ..Filter::default() }), "");
}

#[wasm_bindgen_test]
fn a_new_draft_is_told_from_another_plan() {
    let is_same = |open: &str, arrived: &str| is_same_plan(&review(open).plan, &review(arrived).plan);
    assert!(
        is_same(SOUND, &SOUND.replace("order-export", "renamed")) && is_same(SOUND, &SOUND.replace("Add ", "Create "))
    );
    assert!(!is_same(SOUND, FAILING));
    assert!(!is_same(
        "# Implementation Plan\n- [ ] 1. Add the export",
        "# Implementation Plan\n- [ ] 1. Add the search"
    ));
}

#[wasm_bindgen_test]
fn dropped_files_are_sorted_by_folder_and_by_content() {
    let names = ["specs/a/tasks.md", "specs/a/spec.md", "specs/a/research.md", "specs/b/tasks.md", "docs/plan.json"];
    let mut files: Vec<File> = names.iter().map(|&name| File::new(name, "text")).collect();
    files.extend([
        File::new("planproof.toml", "approval_mark = 80"),
        File::new("answer.md", "## Panel Review\n"),
        File::new("empty.md", ""),
    ]);
    let describe = |arrival: Arrival| match arrival {
        Arrival::Plan(input, origin) => {
            format!("{origin}: {}", input.files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join("+"))
        }
        Arrival::Settings(settings) => settings.approval_mark.to_string(),
        Arrival::PanelReview(_) => "panel".to_owned(),
        Arrival::Saved(_) => "saved".to_owned(),
        Arrival::Refused(reason) => reason,
        other => format!("{other:?}"),
    };
    let expected = [
        "docs/plan.json: plan.json",
        "80",
        "panel",
        "There is nothing to review: empty.md is empty.",
        "specs/a/: tasks.md+spec.md",
        "specs/b/: tasks.md",
    ];
    assert_eq!(intake::sort(files).into_iter().map(describe).collect::<Vec<_>>(), expected);
}
