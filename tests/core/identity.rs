//! An issue and a task are known by what they are about, in every draft.

use planproof::{Comparison, Identified, Ignore, Input, Issue, Reading, Review, Settings, identify};

use crate::support::*;

fn reviewed(text: &str, ignores: &[Ignore]) -> Review {
    let mut settings = Settings::default();
    settings.ignore = ignores.to_vec();
    planproof::review(&Input::text("plan.md", text), &settings).unwrap()
}

fn compared(before: &str, after: &str) -> Comparison {
    analysis(after).changes_since(&analysis(before))
}

fn fingerprints(text: &str) -> Vec<String> {
    let review = reviewed(text, &[]);
    let mut all: Vec<String> = review.issues.iter().chain(&review.notes).map(|it| it.fingerprint.clone()).collect();
    all.sort();
    all
}

fn placeholders(review: &Review) -> Vec<&Issue> {
    found(review, "placeholder")
}

const QUERY: &str = "Add the orders query with a limit of TBD in src/query.ts";
const BUTTON: &str = "Add the export button in the TBD corner of web/Page.tsx";

fn checklist(tasks: &[(u32, &str)]) -> String {
    let lines: Vec<String> = tasks.iter().map(|(id, title)| format!("- [ ] T{id:03} {title}\n")).collect();
    format!("# Export orders\n\n## Tasks\n\n{}", lines.concat())
}

#[test]
fn renumbering_and_reordering_change_nothing() {
    let before = checklist(&[(1, QUERY), (2, BUTTON), (3, "Fix it (depends on T001)")]);
    let after = checklist(&[(7, BUTTON), (8, QUERY), (9, "Fix it (depends on T008)")]);
    assert!(fingerprints(&before).len() >= 3);
    assert_eq!(fingerprints(&before), fingerprints(&after));
    let changes = compared(&before, &after);
    assert_eq!((changes.issues_fixed.len(), changes.issues_new.len(), changes.tasks_unchanged), (0, 0, 3));
}

#[test]
fn a_changed_count_is_the_same_issue() {
    let with_paths = |count: usize| {
        let titles: Vec<String> =
            (0..count).map(|n| format!("Edit /home/kim/shop/src/part{n}.ts to add a limit")).collect();
        checklist(&(1..).zip(titles.iter().map(String::as_str)).collect::<Vec<_>>())
    };
    let home_path = |text: &str| found(&reviewed(text, &[]), "home-path")[0].clone();
    let (before, after) = (home_path(&with_paths(4)), home_path(&with_paths(3)));
    assert_ne!(before.issue, after.issue);
    assert_eq!(before.fingerprint, after.fingerprint);
    assert_eq!(compared(&with_paths(4), &with_paths(3)).issues_fixed, []);
}

#[test]
fn an_ignore_never_passes_to_an_equal_issue() {
    let in_phases = |first: &str, second: &str| {
        format!("# Plan\n\n## Phase 1: Data\n\n- [ ] {first}\n\n## Phase 2: Page\n\n- [ ] {second}\n")
    };
    let in_one_list = |first: &str, second: &str| format!("# Plan\n\n## Tasks\n\n- [ ] {first}\n- [ ] {second}\n");
    let (open, mended) = ("Set the limit to TBD", "Set the limit to 500 rows");
    for plan in [&in_phases as &dyn Fn(&str, &str) -> String, &in_one_list] {
        let both = reviewed(&plan(open, open), &[]);
        let ignore = [Ignore::issue(placeholders(&both)[0], "Known")];
        assert_eq!(reviewed(&plan(open, open), &ignore).ignored[0].issue.location, placeholders(&both)[0].location);
        let after = reviewed(&plan(mended, open), &ignore);
        assert_eq!((placeholders(&after).len(), after.ignored.len()), (1, 0));
    }
}

#[test]
fn an_ignore_stays_when_an_equal_issue_comes_before_it_or_its_task_is_edited() {
    let page = "## Phase 2: Page\n\n- [ ] Set the limit to TBD\n";
    let before = format!("# Plan\n\n## Phase 1: Data\n\n- [ ] Add the query\n\n{page}");
    let ignore = [Ignore::issue(placeholders(&reviewed(&before, &[]))[0], "Known")];
    let with_twin = reviewed(&before.replace("Add the query", "Set the limit to TBD"), &ignore);
    assert_eq!((with_twin.ignored[0].issue.location.line, placeholders(&with_twin)[0].location.line), (9, 5));
    let edited = reviewed(&format!("{before}  - Ask support how large an export gets\n"), &ignore);
    assert_eq!(edited.ignored.len(), 1);
}

#[test]
fn stored_fingerprints_keep_matching() {
    let plan = checklist(&[(1, QUERY)]);
    // As the first release wrote it, and as this one does.
    for stored in ["d1973906", "6113be6a-0091-6cc8"] {
        let mut ignore = Ignore::issue(placeholders(&reviewed(&plan, &[]))[0], "Known");
        ignore.fingerprint = Some(stored.to_owned());
        assert_eq!(reviewed(&plan, &[ignore]).ignored.len(), 1, "{stored}");
    }
}

#[test]
fn a_removed_task_is_seen_where_numbering_restarts_in_each_phase() {
    let plan = |second: &str| {
        format!(
            "# Plan\n\n## Phase 1: Data\n\n### Task 1: Add the query\n\nSelect by date.\n\n{second}\
             ## Phase 2: Page\n\n### Task 1: Add the button\n\nPut it last.\n\n### Task 2: Show errors\n\nIn red.\n"
        )
    };
    let changes = compared(&plan("### Task 2: Check access\n\nReturn 403 to strangers.\n\n"), &plan(""));
    assert_eq!((changes.tasks_removed, changes.tasks_unchanged), (vec!["2: Check access".to_owned()], 3));
}

#[test]
fn a_reworded_task_is_changed_and_keeps_its_issues() {
    let reworded = QUERY.replace("Add the orders query", "Write the orders query");
    let changes = compared(&checklist(&[(1, QUERY), (2, BUTTON)]), &checklist(&[(1, BUTTON), (2, &reworded)]));
    assert_eq!((changes.tasks_changed.len(), changes.tasks_added.len(), changes.issues_new.len()), (1, 0, 0));
    let limit = |rows: &str| checklist(&[(1, &QUERY.replace("TBD", rows))]);
    assert_eq!(compared(&limit("500"), &limit("900")).tasks_changed.len(), 1);
}

fn read(name: &str, text: &str) -> Reading {
    match identify(Input::text(name, text)) {
        Identified::Plan(reading) => *reading,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_draft_is_known_by_its_words_and_not_by_its_name() {
    let steps = |titles: [&str; 2]| {
        format!(
            "# Plan\n\n### Task 1: {}\n\nSelect one customer's orders between two dates, oldest first.\n\n\
             ### Task 2: {}\n\nPut it beside the date filter, and disable it while loading.\n",
            titles[0], titles[1]
        )
    };
    let first = read("a.md", &steps(["Query", "Button"]));
    assert!(read("b.md", &steps(["Add the orders query", "Add the export button"])).is_draft_of(&first));

    let ralph = |story: &str| {
        format!(
            r#"{{"project": "Shop", "branchName": "ralph/x", "userStories": [{{"id": "US-001", "title": "{story}", "passes": false}}]}}"#
        )
    };
    let export = read("prd.json", &ralph("Export a customer's orders as CSV"));
    assert!(!read("prd.json", &ralph("Lock an account after five wrong passwords")).is_draft_of(&export));
}

#[test]
fn plans_from_one_template_are_told_apart_by_title_and_goal() {
    let plan = |title: &str, goal: &str| {
        let tasks = "- [ ] Set up the folders and the configuration\n- [ ] Write the core logic with error handling\n\
            - [ ] Cover each module with unit tests\n- [ ] Document the public interface and release notes\n";
        read("plan.md", &format!("# {title}\n\n## Goal\n\n{goal}\n\n## Tasks\n\n{tasks}"))
    };
    let export = plan("Export", "Download orders as CSV.");
    assert!(!plan("Lockout", "Stop password guessing.").is_draft_of(&export));
    assert!(plan("Order download", "Download orders as CSV.").is_draft_of(&export));
}
