//! The front door says what each file is.

use planproof::report::{self, HtmlOptions, PlanAt, Theme, View};
use planproof::{
    Analysis, Attachment, ErrorKind, File, FileKind, Gathered, Identified, Input, Settings, Timestamp, evidence,
    gather, identify, identify_found,
};

use crate::support::*;

const WEAK: &str = "# Plan\n\n## Goal\n\nHarden login.\n\n## Tasks\n\n- [ ] T001 Add TBD (depends on T009)\n";
const TASKS: &str = "# Tasks: Order export\n\n- [ ] T001 [US1] Add the CSV writer for orders in src/orders/csv.ts\n";

fn kind_of(name: &str, text: &str) -> Option<FileKind> {
    match identify(Input::text(name, text)) {
        Identified::Other(kind, _) => Some(kind),
        _ => None,
    }
}

#[test]
fn nothing_that_we_write_passes_for_a_plan() {
    let weak = Analysis::new(Input::text("plan.md", WEAK), Settings::default()).unwrap();
    let sound = Analysis::new(Input::text("plan.json", SOUND), Settings::default()).unwrap();
    let (review, tests) = (weak.review(), sound.test_plan().unwrap());
    let outputs = [
        report::markdown(review, Timestamp(0), Settings::default().report).report_markdown,
        report::fix_prompt(review),
        weak.brief("plan.md"),
        planproof::feedback::ReviewFile::of(&weak).to_json(),
        report::panel_prompt().to_owned(),
        evidence::FINDING_INSTRUCTION.to_owned(),
        report::sarif(&[PlanAt::new("plan.md", review)], &[]),
        report::github(&PlanAt::new("plan.md", review)),
        report::badge(review),
        weak.static_fragment(View::Full, Theme::Default),
        weak.html(&HtmlOptions::default()),
        tests.task_markdown(),
        tests.task_json(),
    ];
    for output in outputs {
        for text in [output.clone(), format!("\u{feff}\r\n{}", output.replace('\n', "\r\n"))] {
            assert!(kind_of("plan.md", &text).is_some(), "{text}");
            let refusal = planproof::review(&Input::text("plan.md", &text), &Settings::default()).unwrap_err();
            assert!(refusal.message.ends_with("that Planproof wrote."), "{refusal}");
        }
    }
}

#[test]
fn what_goes_with_a_plan_is_not_one() {
    let junit = "<testsuite><testcase name=\"a\"/></testsuite>";
    let cases = [
        ("", format!("> shop@1.0.0 test\n> vitest run\n\n{junit}"), FileKind::TestResults),
        ("", "https://plans.example/#plan=q1YqyEnMU7JSMlSqBQA\n".to_owned(), FileKind::ShareLink),
        ("planproof.toml", "approval_mark = 80\n".to_owned(), FileKind::Settings),
        ("", "approval_mark = 80\n".to_owned(), FileKind::Settings),
        ("spec.md", "# Order export\n\nA customer gets a file.\n".to_owned(), FileKind::Companion),
        ("", "# Panel Review\n\nAll is well.\n".to_owned(), FileKind::Attachment(Attachment::PanelReview)),
    ];
    for (name, text, kind) in cases {
        assert_eq!(kind_of(name, &text), Some(kind), "{text}");
    }
    assert!(matches!(identify(Input::text("", "See you at lunch")), Identified::Unknown(..)));
    assert!(matches!(identify(Input::text("", format!("{WEAK}\n```xml\n{junit}\n```\n"))), Identified::Plan(_)));
}

#[test]
fn in_a_folder_a_broken_plan_is_an_error_and_a_document_is_judged_by_its_text() {
    let found = |name: &str, text: &str| identify_found(Input::text(name, text));
    let broken = found("roadmap.yaml", "goal: Export orders: as CSV\ntasks:\n  - id: T1\n    title: Add it\n");
    assert!(matches!(broken, Identified::BrokenPlan(_, error) if error.kind == ErrorKind::Invalid));
    assert!(matches!(found("plan.json", "{\"name\": \"shop\"}"), Identified::BrokenPlan(..)));
    assert!(matches!(found("data.json", "{\"name\": \"shop\"}"), Identified::Unknown(..)));
    for name in ["security.md", "launch.md", "code-review.md"] {
        assert!(matches!(found(name, WEAK), Identified::Plan(_)), "{name}");
    }
    let manual = "# Contributing\n\n## Steps\n\n- [ ] Fork the repository\n- [ ] Run the tests\n";
    assert!(matches!(found("CONTRIBUTING.md", manual), Identified::Unknown(..)));
}

fn gathered(files: &[(&str, &str)]) -> Vec<Gathered> {
    let paths: Vec<String> = files.iter().map(|(path, _)| path.to_string()).collect();
    gather(&paths, &|wanted| files.iter().find(|(path, _)| *path == wanted).map(|(path, text)| File::new(*path, *text)))
}

#[test]
fn a_plan_folder_hides_no_other_plan() {
    let files = [
        ("a/tasks.md", TASKS),
        ("a/spec.md", ""),
        ("a/research.md", ""),
        ("a/other.md", WEAK),
        ("a/pay/plan.json", SOUND),
    ];
    let found = gathered(&files);
    assert_eq!(found[..2], [Gathered::File("a/other.md".into()), Gathered::File("a/pay/plan.json".into())]);
    assert!(matches!(&found[2], Gathered::PassedOver(path, _) if path == "a/research.md"));
    assert_eq!(found[3], Gathered::Folder { folder: "a/".into(), names: vec!["spec.md".into(), "tasks.md".into()] });
}

#[test]
fn plan_md_joins_tasks_md_only_if_it_is_about_the_same_work() {
    assert_eq!(gathered(&[("tasks.md", TASKS), ("plan.md", WEAK)]).len(), 2);
    let related = "# Plan: Order export\n\n## Steps\n\n1. Add a CSV writer for orders\n2. Export through it\n";
    assert_eq!(gathered(&[("tasks.md", TASKS), ("plan.md", related)]).len(), 1);
}

#[test]
fn a_spec_goes_with_a_list_of_tasks_and_not_with_any_plan() {
    let spec = File::new("spec.md", "# Order export\n\n- **FR-001**: Export only one's own orders.\n");
    let takes_it =
        |name: &str, text: &str| identify(Input::text(name, text)).into_plan().unwrap().takes_companion(&spec);
    assert!(takes_it("tasks.md", TASKS) && takes_it("", TASKS));
    assert!(!takes_it("plan.json", SOUND));
}
