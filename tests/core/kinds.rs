//! The plans of each tool are read right, and asked only for what their own format calls for.

use planproof::{File, Gathered, Input, Review, Settings, Status};

use crate::support::*;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/kinds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Each file, the ids of its tasks, and its dependencies.
const KINDS: &[(&str, &str, &str)] = &[
    ("cursor.md", "layout print-route", "print-route>layout"),
    ("gsd.md", "1 -", ""),
    ("execplan.md", "- -", ""),
    ("bmad.md", "1 - 2", ""),
    ("conductor.md", "- - -", ""),
    ("antigravity.md", "- -", ""),
    ("antigravity_tasks.md", "- - -", ""),
    ("beads.jsonl", "lib-9k lib-a2 lib-c7", "lib-a2>lib-c7"),
    ("backlog.md", "TASK-12", ""),
    ("auto_claude.json", "subtask-1-1 subtask-2-1 subtask-3-1", ""),
    ("prp.md", "1 2", "2>1"),
    ("copilot.md", "TASK-001 TASK-002 TASK-003", ""),
];

fn titles(review: &Review) -> Vec<&str> {
    review.plan.tasks.iter().map(|task| task.title.as_str()).collect()
}

#[test]
fn a_sound_plan_of_each_kind_is_read_and_has_no_issue() {
    for &(name, expected_ids, expected_edges) in KINDS {
        let text = fixture(name);
        let review = review(&text);
        assert_eq!(review.plan.format.id(), name.split('.').next().unwrap());
        assert_eq!((ids(&text).as_str(), edges(&text).as_str()), (expected_ids, expected_edges), "{name}");
        assert_eq!((issue_rules(&review), review.doubt()), (vec![], None), "{name}");
    }
}

#[test]
fn each_kind_reads_the_same_however_it_is_saved() {
    for (name, ..) in KINDS {
        let text = fixture(name);
        let utf16: Vec<u8> = std::iter::once(0xfeff).chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for bytes in [format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16] {
            let saved = planproof::review(&File::from_bytes("", &bytes).unwrap().into(), &Settings::default()).unwrap();
            assert_eq!((saved.score, saved.plan), (100, review(&text).plan), "{name}");
        }
    }
}

#[test]
fn every_task_has_its_place_in_the_report() {
    for (name, ..) in KINDS {
        let (text, html) = (fixture(name), report(&fixture(name)));
        for task in 0..review(&text).plan.tasks.len() {
            assert_eq!(html.matches(&format!("id=\"task-{task}\"")).count(), 1, "{name}: {task}");
        }
    }
}

#[test]
fn names_titles_and_states_leave_out_what_the_tool_added() {
    assert_eq!(review(&fixture("copilot.md")).plan.name, "Print labels for a shelf");
    assert_eq!(titles(&review(&fixture("execplan.md")))[0], "Laid out one label in src/labels/layout.ts.");
    assert_eq!(titles(&review(&fixture("prp.md")))[1], "MODIFY src/routes.py:");
    let conductor = review(&fixture("conductor.md"));
    assert_eq!(
        (titles(&conductor)[0], conductor.plan.phases[0].as_str()),
        ("Lay out one label in src/labels/layout.ts", "Phase 1: Layout")
    );
    assert_eq!(conductor.plan.tasks[2].status, Status::InProgress);
    assert_eq!(review(&fixture("beads.jsonl")).plan.tasks[1].parent, Some(0));
}

#[test]
fn faults_in_each_kind_are_found_at_their_place() {
    for (name, sound, faulty, rule) in [
        ("cursor.md", "[layout]", "[layout, sizes-table]", "unknown-dependency"),
        ("cursor.md", "id: print-route", "id: layout", "duplicate-id"),
        ("cursor.md", "for a whole shelf", "for TBD", "placeholder"),
        ("gsd.md", "Use 38 mm", "Use TBD", "placeholder"),
        ("beads.jsonl", "\"related\"", "\"blocks\"", "dependency-cycle"),
        ("beads.jsonl", "{\"_type\"", "<<<<<<< HEAD\n{\"_type\"", "malformed-json"),
        ("backlog.md", "To Do", "Done", "done-too-early"),
        ("auto_claude.json", "\"depends_on\": []", "\"depends_on\": [\"phase-2-route\"]", "dependency-cycle"),
        ("auto_claude.json", "\"depends_on\": []", "\"depends_on\": [\"phase-9\"]", "unknown-dependency"),
        ("prp.md", "DEPENDENCIES: Task 1", "DEPENDENCIES: Task 7", "unknown-dependency"),
    ] {
        let text = fixture(name).replace(sound, faulty);
        let line = text[..text.rfind(faulty).unwrap()].matches('\n').count() as u32 + 1;
        let review = review(&text);
        let issue = *found(&review, rule).first().unwrap_or_else(|| panic!("{name}: {rule}"));
        let is_about_several_lines = matches!(rule, "dependency-cycle" | "done-too-early");
        assert!(issue.location.line == line || is_about_several_lines, "{name}: {issue:?}");
    }
}

#[test]
fn todos_that_cannot_be_read_are_not_lost_in_silence() {
    assert!(fires("malformed-yaml", &fixture("cursor.md").replace("todos:", "  todos:")));
}

#[test]
fn phases_and_waves_put_the_work_in_order() {
    assert_eq!(review(&fixture("auto_claude.json")).plan.waves, [vec![0], vec![1, 2]]);
    let phases =
        "# Plan\n## Phase 1: A\n**Depends on:** Phase 2\n- [ ] Add a\n## Phase 2: B\nDepends on: Phase 1\n- [ ] Add b";
    assert!(fires("dependency-cycle", phases) && !fires("dependency-cycle", &phases.replace("** Phase 2", "** none")));

    let waves = "- [ ] 1.1 Add a\n- [ ] 1.2 Add b\n- [ ] 2.1 Add c\n\n```json\n{\"waves\": [{\"tasks\": [\"2.1\"]}, {\"tasks\": [\"1.1\", \"1.2\"]}]}\n```";
    assert_eq!(edges(waves), "1.1>2.1 1.2>2.1");
    assert!(fires("unknown-dependency", &waves.replace("[\"2.1\"]", "[\"2.1\", \"2.9\"]")));
}

#[test]
fn a_plan_whose_state_is_done_has_no_open_criteria() {
    let plan = "---\nstatus: done\n---\n# Plan\n## Steps\n1. Add a\n## Acceptance criteria\n- [ ] It runs";
    assert!(fires("done-too-early", plan) && !fires("done-too-early", &plan.replace("[ ]", "[x]")));
}

#[test]
fn companions_join_their_plan_and_give_it_a_goal() {
    let spec = "# Spec\n\n## Overview\n\nLabels for a shelf.\n\n## Acceptance Criteria\n\n- Labels on a sheet: TBD";
    for (main, name, companion) in [
        ("plan.md", "conductor.md", "spec.md"),
        ("task.md", "antigravity_tasks.md", "implementation_plan.md"),
        ("implementation_plan.json", "auto_claude.json", "spec.md"),
    ] {
        let text = fixture(name);
        let read = |path: &str| Some(File::new(path, if path.ends_with(main) { text.as_str() } else { spec }));
        let gathered = planproof::gather(&[format!("a/{main}"), format!("a/{companion}")], &read);
        assert!(matches!(&gathered[..], [Gathered::Folder { names, .. }] if names.len() == 2), "{gathered:?}");

        let review = review_folder(&[(companion, spec), (main, &text)]);
        assert_eq!((issue_rules(&review), review.lacks_its_spec()), (vec!["placeholder"], false), "{name}");
        assert_eq!(
            (review.issues[0].location.file.as_deref(), &review.issues[0].location.pointer),
            (Some(companion), &None)
        );
        let alone = planproof::identify(Input::text("", &text)).into_plan().unwrap();
        assert!(alone.takes_companion(&File::new(companion, spec)), "{name}");
    }
}

#[test]
fn a_folder_of_backlog_files_is_one_plan() {
    let later = fixture("backlog.md");
    let earlier = later.replace("TASK-12", "TASK-9").replace("\n  - task-9", " []");
    let folder = |later: &str| review_folder(&[("task-12 - Print.md", later), ("task-9 - Lay out.md", &earlier)]);
    let tasks = folder(&later).plan.tasks;
    assert_eq!(
        (&tasks[1].depends_on[..], tasks[1].file.as_deref()),
        (&["TASK-9".to_owned()][..], Some("task-12 - Print.md"))
    );

    // A finished task has moved to another folder, and one file alone shows nothing.
    assert_eq!(issue_rules(&folder(&later.replace("task-9", "task-90"))), ["unknown-dependency"]);
    for review in [folder(&later.replace("task-9", "task-2")), review(&later)] {
        assert!(review.approved && review.notes.iter().any(|note| note.issue.contains("none of the given files")));
    }
}

#[test]
fn a_search_knows_where_each_tool_keeps_its_plans() {
    for folder in [".beads", ".auto-claude", ".agent", ".github", ".github/plans", ".cursor/plans", "conductor/tracks"]
    {
        assert_eq!(planproof::passes_over_folder(folder), None, "{folder}");
    }
    assert!(planproof::passes_over_folder(".github/ISSUE_TEMPLATE").is_some());
    let is_read = |path| planproof::passes_over_file(path).is_none();
    assert_eq!([".beads/issues.jsonl", "task.md.resolved", "log.jsonl"].map(is_read), [true, true, false]);
    let notes = planproof::gather(&["03-01-SUMMARY.md".to_owned()], &|_| None);
    assert!(matches!(notes[..], [Gathered::PassedOver(..)]));
}
