//! The tasks of a Markdown plan are chosen by evidence, a doubt is said, and the user has the last word.

use planproof::report::{self, HtmlOptions};
use planproof::{Analysis, File, Input, Settings, TasksFrom};

use crate::support::*;

const TWO_LISTS: &str = "# Export plan\n\n**Goal:** Let customers export their orders.\n\n## Changes\n\n\
    ### 1. Add the route\nAdd it to src/routes.rs.\n### 2. Add the query\nAdd it to src/orders.rs. It reads the orders of one customer, a thousand at a time, and the newest first. It leaves out those that were cancelled.\n\n## Steps\n\n\
    1. Add the query to src/orders.rs, with a limit.\n2. Add the route to src/routes.rs, behind the login.\n\
    3. Add a test of the link on the page of orders.\n";

fn read_from(tasks_from: Option<TasksFrom>, settings: &str) -> Analysis {
    let mut input = Input::text("plan.md", TWO_LISTS);
    input.tasks_from = tasks_from;
    Analysis::new(input, Settings::from_toml(settings).unwrap()).unwrap()
}

#[test]
fn the_reading_that_explains_the_plan_wins() {
    for (body, expected) in [
        (
            "## Phase 1: Set up\nAdd the keys to .env.\n1. Open the dashboard\n2. Copy a key\n## Phase 2: Store\nAdd a table of users, with an index on their ids.\n## Phase 3: Guard\nCheck the session in each route.",
            "1 2 3",
        ),
        ("## Phase 1: Set up\n1. Add a\n2. Add b\n## Phase 2: Store\n1. Add c\n2. Add d", "1 2 1 2"),
        (
            "## Plan of work\n### Session 1: Add the page\nText.\n### Session 2: Add the form\nText.\n## Options\n### Option 1: CSV\n### Option 2: JSON",
            "1 2",
        ),
        ("## Plan działań\n### Krok 1: Dodaj tabelę\n### Krok 2: Dodaj stronę", "1 2"),
        (
            "## Umsetzung\n### Phase 1: Daten\n#### 1.1 Tabelle anlegen\n### Phase 2: Seite\n#### 2.1 Formular bauen\n## Nächste Schritte\n1. Lesen\n2. Bauen\n3. Prüfen",
            "1.1 2.1",
        ),
        (
            "## Tasks & Acceptance\n**Execution:**\n- [ ] Add a\n- [ ] Add b\n\n**Acceptance Criteria:**\n- [ ] It runs",
            "- -",
        ),
        ("## Day 1: Export\n- [ ] Add a\n## Day 2: Polish & Testing\n### Noon: Testing & Polish\n- [ ] Add b", "- -"),
        (
            "## Todos\n- [x] T1.1 Add a\n- [ ] H1 Ask for a key\n## Final Verification Wave\n- [ ] F1 Run the tests",
            "T1.1 H1 F1",
        ),
        ("### [ ] Step 1: Add a\n### [x] Step 2: Add b", "1 2"),
        (
            "## Steps\n1. Add a\n2. Add b\n## Commands\n```\n# build it, and then start it\nnpm ci && npm run build && npm start\n```",
            "1 2",
        ),
        (
            "## Phase 1\n| Step | Action |\n|-|-|\n| 1 | Add a |\n| 2 | Add b |\n## Phase 2\n| Step | Action |\n|-|-|\n| 1 | Add c |",
            "1 2 1",
        ),
    ] {
        let plan = format!("# Export plan\n{body}");
        assert_eq!((ids(&plan).as_str(), fires("duplicate-id", &plan)), (expected, false), "{body}");
    }
}

#[test]
fn a_reading_that_finds_some_of_the_same_tasks_is_no_rival() {
    let plan = "# Plan\n## Todos\n- [ ] T1.1 Add a\n- [ ] H1 Add b\n## Final Verification\n- [ ] F1 Run the tests";
    assert_eq!(review(plan).doubt(), None);
}

#[test]
fn a_column_of_counts_holds_no_tasks() {
    assert!(try_review("# Index\n\n| Plan | Tasks |\n|-|-|\n| Export | 5 |\n| Import | 12 |").is_err());
}

#[test]
fn an_id_that_was_saved_with_a_decimal_point_is_a_whole_number() {
    let plan =
        r#"{"tasks": [{"id": 1, "title": "Add a", "details": "x", "subtasks": [{"id": 2.0, "title": "Add b"}]}]}"#;
    assert_eq!(ids(plan), "1 1.2");
}

#[test]
fn a_doubt_says_what_was_read_and_shows_in_the_headline() {
    let review = review(TWO_LISTS);
    assert!(review.approved && review.headline.starts_with("Passes only if it was read right"), "{}", review.headline);
    assert!(review.doubt().unwrap().issue.starts_with(&format!("This review is of {}", review.plan.readings[0])));
    assert!(report::badge(&review).contains("unsure"));
}

#[test]
fn a_choice_settles_the_doubt_and_is_kept_with_the_plan() {
    for (from, tasks) in [(TasksFrom::NumberedHeadings, 2), (TasksFrom::NumberedItems, 3)] {
        let by_settings = read_from(None, &format!("tasks_from = \"{}\"", from.id()));
        for plan in [read_from(Some(from), "tasks_from = \"sections\""), by_settings] {
            assert_eq!((plan.review().plan.tasks.len(), plan.review().doubt()), (tasks, None));
            let saved = report::reopen(&plan.html(&HtmlOptions::default())).unwrap().unwrap();
            assert_eq!(Settings::from_toml(&saved.settings.to_toml()).as_ref(), Ok(plan.settings()));
            assert_eq!(&planproof::review(&saved.input, &saved.settings).unwrap(), plan.review());
        }
    }
}

#[test]
fn a_choice_that_finds_nothing_is_passed_over_and_said() {
    let review = read_from(Some(TasksFrom::Tags), "").into_review();
    assert!(review.doubt().is_some() && review.settings_applied[0].ends_with("the task tags, but that finds none."));
    assert!(Settings::from_toml("tasks_from = \"luck\"").unwrap_err().message.contains("checkboxes"));
}

#[test]
fn work_in_prose_is_reviewed_and_other_prose_is_refused() {
    let prose = "## Context\nOrders cannot be exported.\n## The query\nAdd a query to src/orders.rs with a limit of TBD.\n\
        ## The route\nThe route in src/routes.rs streams its rows.\n## Tests\nThree orders give four lines.";
    let review = review(prose);
    assert_eq!((review.plan.tasks.len(), issue_rules(&review)), (2, vec!["placeholder"]));
    assert!(review.doubt().is_some());
    for other in [
        "# Shop\n## Install\nRun `npm ci`.\n## Usage\nEdit config.json.",
        "Dear all,\n\nThe shop opens at nine.\n\nThanks",
    ] {
        assert!(try_review(other).is_err(), "{other}");
    }
}

#[test]
fn a_file_in_another_encoding_is_not_passed_without_doubt() {
    let review =
        |bytes: &[u8]| planproof::review(&File::from_bytes("", bytes).unwrap().into(), &Settings::default()).unwrap();
    let gbk = review(b"- [ ] T001 \xcc\xed\xbc\xd3\xb5\xbc\xb3\xf6 src/a.ts");
    assert!(found(&gbk, "assumed-encoding")[0].issue.contains("Windows-1252") && gbk.doubt().is_some());
    assert_eq!(review(b"- [ ] T001 Add the caf\xe9 \x93cr\xe8me\x94 to src/a.ts").doubt(), None);
}

#[test]
fn a_choice_against_the_evidence_is_said_and_a_setting_cannot_hide_a_list() {
    let by_evidence = read_from(None, "").into_review().plan;
    let chosen = read_from(Some(by_evidence.readings[1].tasks_from), "").into_review();
    assert!(chosen.settings_applied[0].ends_with(&format!("Otherwise they would be {}.", by_evidence.readings[0])));
    assert_eq!(read_from(None, "tasks_from = \"sections\"").review().plan.tasks_from, by_evidence.tasks_from);
}

#[test]
fn orders_outside_the_list_of_tasks_raise_a_doubt() {
    let plan = "# Plan: sessions\n## Steps\n1. Add a client in `src/redis.ts`\n2. Replace the store in `src/session.ts`\n\
        ## Frontend\n- Add a banner in `ui/Banner.tsx`\n- Update the form in `ui/Login.tsx`\n- Remove `ui/poll.ts`\n";
    assert!(review(plan).doubt().is_some());
}

#[test]
fn the_steps_that_reproduce_a_bug_are_no_tasks() {
    let plan = "# Plan: mend the export\n## Steps to reproduce\n1. Open the orders\n2. Press Export\n3. Open the file\n\
        ## Fix\n1. Quote each cell in src/export.rs\n2. Add a test with a comma to tests/export.rs\n";
    assert_eq!(review(plan).plan.tasks.len(), 2);
}

#[test]
fn a_plan_in_one_paragraph_is_reviewed() {
    let review = review("# Plan: move sessions\n\nFirst I will add a client in src/redis.ts, with a timeout of TBD.");
    assert!(issue_rules(&review).contains(&"placeholder") && !review.approved);
}

#[test]
fn a_stray_fence_is_found_where_it_stands_and_hides_no_task() {
    let plan = "### Task 1: Add the query\n```\n### Task 2: Add the route\n```sh\nmake\n```\n### Task 3: Add the link\n```\nmake\n```\n";
    let review = review(plan);
    assert_eq!((review.plan.tasks.len(), found(&review, "unclosed-fence")[0].location.line), (3, 2));
}

#[test]
fn a_plan_has_its_title_although_its_stages_are_headed_alike() {
    let plan =
        "# Export Implementation Plan\n\n**Goal:** Export orders.\n\n# Stage A\n\n### Task 1: Add src/export.rs\n";
    assert_eq!(review(plan).plan.name, "Export Implementation Plan");
}

#[test]
fn a_task_of_an_earlier_sprint_is_only_a_note() {
    let plan = |needed: &str| review(&format!("- [ ] T018 Add the route to src/routes.rs (depends on {needed})"));
    assert!(plan("T007").approved && found(&plan("T007"), "unknown-dependency").len() == 1);
    assert!(!plan("T027").approved);
}

#[test]
fn a_word_that_only_looks_like_a_mark_is_none() {
    assert_eq!(
        edges("- [ ] T001 Add the server\n- [ ] T002 Port it to Deno (after T001)"),
        edges("- [ ] T001 Add the server\n- [ ] T002 Port it (after T001)")
    );
    assert_eq!(review("- [ ] T001 Add support for ed25519").plan.tasks[0].title, "Add support for ed25519");
    let status =
        |written| review(&format!(r#"{{"tasks": [{{"title": "Add a", "status": "{written}"}}]}}"#)).plan.progress;
    assert_eq!(status("Won't Do"), status("cancelled"));

    let dated = ["2026-01-15 - Export.md", "2026-01-20 - Import.md"].map(str::to_owned);
    let gathered = planproof::gather(&dated, &|path| Some(File::new(path, "- [ ] T001 Add a")));
    assert!(matches!(gathered[..], [planproof::Gathered::File(_), planproof::Gathered::File(_)]));
}
