//! A gate for a repository with a past: what changed, what the settings keep out, and what GitHub can show.

use serde_json::Value;

use crate::support::*;

const BAD: &str = "# Export\n\n- [ ] T001 Add the route to src/routes.rs (depends on T009)\n";
const SPEC_KIT: [(&str, &str); 2] = [
    ("specs/001/tasks.md", include_str!("../../../tests/fixtures/speckit/tasks.md")),
    ("specs/001/spec.md", include_str!("../../../tests/fixtures/speckit/spec.md")),
];

#[test]
fn only_the_plans_that_changed_are_reviewed_and_pre_commit_agrees() {
    let project = Project::new();
    for (name, text) in SPEC_KIT {
        project.write(name, text);
    }
    project.commit();
    project.git("mv plans/flawed.json plans/moved.json");
    let ran = project.run("review . --changed main");
    assert!(ran.status == 0 && ran.err.contains("No plan has changed"), "{ran:?}");
    assert!(project.run("review --changed main --format sarif").out.contains("\"results\": []"));

    project.write("specs/001/spec.md", format!("{}\nMore.\n", SPEC_KIT[1].1));
    project.write("plans/new.md", BAD);
    project.write("plans/notes.md", "# Notes\n\nWe sell shoes.\n");
    let in_ci = project.run("review --changed main --format json");
    assert_eq!((in_ci.status, in_ci.files_reviewed()), (1, vec!["plans/new.md".to_owned(), "specs/001".to_owned()]));
    let on_commit = project.run("review --changed-files --format json plans/new.md plans/notes.md specs/001/spec.md");
    assert_eq!((on_commit.status, on_commit.out), (1, in_ci.out));
    assert_eq!(
        [project.run("review --changed-files").status, project.run("review gone --changed main").status],
        [0, 2]
    );
}

#[test]
fn the_settings_keep_paths_and_finished_plans_out_of_a_search_alone() {
    let project = Project::new();
    for name in ["plans/old/a.md", "plans/ignored.md", "plans/archive/a.md", "docs/a.md"] {
        project.write(name, BAD);
    }
    project.write("plans/ticked.md", BAD.replace("[ ]", "[x]"));
    project.write("plans/given-up.md", BAD.replace("\n\n", "\n\n**Status:** Superseded\n\n"));
    project.write("plans/.gitignore", "ignored.md\n");
    assert_eq!(project.run("review . --format json").files_reviewed().len(), 8);

    let search = "include = [\"plans/\"]\nexclude = [\"old/\", \"*.json\"]\ngitignore = true\nskip_finished = true";
    project.write("planproof.toml", format!("[plans]\n{search}"));
    for place in [".", "plans"] {
        let ran = project.run(&format!("review {place} --format json"));
        assert!(ran.status == 0 && ran.out.is_empty() && ran.err.contains("3 finished plans"), "{ran:?}");
    }
    assert_eq!(project.run("review plans/ticked.md").status, 1);
    project.write("planproof.toml", "[plans]\nexclude = [\"a{b\"]");
    assert!(project.run("review .").err.contains("a pattern in [plans] cannot be read"));
}

#[test]
fn an_audit_is_no_plan_but_a_plan_for_one_is() {
    let project = Project::new();
    let steps = "\n\n## Next steps\n\n- [ ] Add a limit to src/routes.rs\n- [ ] Remove the old export\n";
    let titles =
        ["Security Audit", "Research: queues", "Meeting notes (May)", "Audit log", "Audit Plan", "feat: add a report"];
    for (number, title) in (1..).zip(titles) {
        project.write(&format!("docs/{number}.md"), format!("# {title}{steps}"));
    }
    assert_eq!(project.run("review docs --format json").files_reviewed(), ["docs/4.md", "docs/5.md", "docs/6.md"]);
}

#[test]
fn annotations_fit_a_step_and_keep_the_worst_plan_and_what_was_not_read() {
    let project = Project::new();
    for number in 0..30 {
        project.write(&format!("plans/a{number}.md"), BAD);
    }
    project.write("plans/worst.json", include_str!("../../../samples/failing.json"));
    project.write("plans/x/plan.json", "");
    project.write("summary.md", "An earlier step.\n");
    let ran = project.run("review plans --format github --summary summary.md");
    let errors: Vec<&str> = ran.out.lines().filter(|line| line.starts_with("::error")).collect();
    assert!(
        errors.len() == 10 && errors[0].contains("worst.json,line=") && errors[9].contains("x/plan.json"),
        "{ran:?}"
    );
    assert!(ran.out.matches("::warning").count() <= 10 && ran.out.matches("::notice").count() <= 10);
    let start = "An earlier step.\n## Planproof: 33 plans: 0 approved, 32 not approved, 1 not read.";
    assert!(project.text("summary.md").starts_with(start), "{}", project.text("summary.md"));
}

#[test]
fn sarif_keeps_the_gravest_results_and_none_that_is_ignored() {
    let project = Project::new();
    let many: String =
        (1..=2600).map(|n| format!("- [ ] T{n} Add page {n} to src/page{n}.rs, with a size of TBD\n")).collect();
    project.write("plans/a.md", &many);
    project.write("plans/b.md", &many);
    project.write("plans/z.md", BAD);
    project
        .write("planproof.toml", "[[ignore]]\nrule = \"unknown-dependency\"\ncontains = \"DB-01\"\nreason = \"Known\"");
    let log: Value = serde_json::from_str(&project.run("review plans --format sarif").out).unwrap();
    let (run, results) = (&log["runs"][0], log["runs"][0]["results"].as_array().unwrap());
    assert_eq!((results.len(), &results[0]["level"]), (5000, &Value::from("error")));
    assert!(log.to_string().contains("T009") && !run["results"].to_string().contains("DB-01"));
    assert!(run["invocations"].to_string().contains("are left out"));
}
