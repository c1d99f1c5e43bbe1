//! A folder review never passes over a plan in silence.

use crate::support::*;

const FAULTY: &str = "# Plan\n\n## Tasks\n\n- [ ] T001 Add TBD (depends on T009)\n";

#[test]
fn a_plan_folder_hides_no_plan_beside_or_below_it() {
    let project = Project::new();
    project.write("work/tasks.md", include_str!("../../../tests/fixtures/speckit/tasks.md"));
    project.write("work/spec.md", include_str!("../../../tests/fixtures/speckit/spec.md"));
    project.write("work/beside.json", FLAWED);
    project.write("work/below/plan.json", FLAWED);
    let ran = project.run("review work --format json");
    assert_eq!(ran.files_reviewed(), ["work", "work/below/plan.json", "work/beside.json"]);
    assert_eq!(ran.status, 1);
}

#[test]
fn a_plan_that_cannot_be_read_fails_the_review() {
    let project = Project::new();
    project.write("work/sound.json", SOUND);
    project.write("work/plan.yaml", "goal: Export orders: as CSV\ntasks:\n  - title: Add the route\n");
    let ran = project.run("review work");
    assert!(ran.status == 2 && ran.err.contains("work/plan.yaml"), "{ran:?}");
}

#[test]
fn a_plan_with_the_name_of_a_document_is_reviewed() {
    let project = Project::new();
    for name in ["code-review.md", "launch.md", "security.md"] {
        project.write(&format!("work/{name}"), FAULTY);
    }
    let ran = project.run("review work --format json");
    assert_eq!((ran.status, ran.files_reviewed().len()), (1, 3));
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_searched_and_a_loop_ends() {
    let project = Project::new();
    project.write("work/sound.json", SOUND);
    for (target, link) in [("../plans", "work/linked"), (".", "work/loop")] {
        std::os::unix::fs::symlink(target, project.0.path().join(link)).unwrap();
    }
    assert_eq!(
        project.run("review work --format json").files_reviewed(),
        ["work/linked/flawed.json", "work/sound.json"]
    );
}

#[test]
fn what_was_skipped_is_listed_on_request_with_its_reason() {
    let project = Project::new();
    project.write("README.md", "# Setup\n\n- [ ] Install the tools\n- [ ] Run the tests\n");
    project.write("node_modules/shop/plan.json", FLAWED);
    project.run("review plans/flawed.json --format markdown -o report.md");
    assert!(project.run("review .").err.contains("--show-skipped"));
    let listed = project.run("review . --show-skipped").err;
    for (path, reason) in [("README.md", "a document"), ("node_modules", "installed"), ("report.md", "report")] {
        assert!(listed.lines().any(|line| line.contains(path) && line.contains(reason)), "{listed}");
    }
}
