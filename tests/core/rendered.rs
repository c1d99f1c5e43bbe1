//! A plan that was copied from a terminal, a chat or a page reads as its Markdown would.

use crate::support::*;

const TERMINAL: &str = "Add a health route

Context

The load balancer needs a cheap way to see that the service is up, and has none today.

Files to Modify

• src/routes.ts

Steps

1. Add a handler to src/routes.ts that answers with status 200, and that reads nothing
   from the database, with a time limit of TBD.
   • Keep it out of the access log
2. Register the handler in src/app.ts before the login guard.

  app.get('/health', health);

3. Describe the route in docs/operations.md for those who run the service.

Verification

• Run npm test
";

fn each_line(change: impl Fn(usize, &str) -> String) -> String {
    (1..).zip(TERMINAL.lines()).map(|(number, line)| change(number, line) + "\n").collect()
}

#[test]
fn frames_margins_and_line_numbers_change_nothing() {
    let rule = "─".repeat(92);
    let forms = [
        TERMINAL.to_owned(),
        each_line(|number, line| format!("{} {line}", if number == 1 { '⏺' } else { ' ' })),
        format!("╭{rule}╮\n{}╰{rule}╯", each_line(|_, line| format!("│ {line:90} │"))),
        each_line(|_, line| format!("│ │ {line:90} │ │")),
        each_line(|number, line| format!("{number:6}→{line}")),
        each_line(|number, line| format!("{number:6}\t{line}")),
        each_line(|number, line| format!("{number:3} │ {line}")),
        format!(
            "│ Ready to code?\n│\n│ Here is Claude's plan:\n│ ╭{rule}╮\n{}│ ╰{rule}╯\n│\n│ Would you like to proceed?\n│ ❯ 1. Yes\n│   2. No",
            each_line(|_, line| format!("│ │ {line:90} │ │"))
        ),
        // A selection that starts at the first word.
        each_line(|_, line| format!("│ {line:90} │")).replacen("│ ", "", 1),
        TERMINAL.replace('•', "-"),
        TERMINAL.replace("\n\n", "\n"),
    ];
    for form in forms {
        let review = review(&form);
        assert_eq!((ids(&form).as_str(), review.plan.name.as_str()), ("1 2 3", "Add a health route"), "{form}");
        assert_eq!((issue_rules(&review), review.doubt()), (vec!["placeholder"], None), "{form}");
        assert_eq!(pointed_at(&form, &review.issues[0]), "TBD");
        assert!(report(&form).contains("Keep it out of the access log"));
    }
}

#[test]
fn markdown_and_json_are_read_behind_line_numbers() {
    for plan in [FREE_FORM, SOUND] {
        let numbered: String = (1..).zip(plan.lines()).map(|(number, line)| format!("{number:6}\t{line}\n")).collect();
        assert_eq!((review(&numbered).score, ids(&numbered)), (review(plan).score, ids(plan)));
    }
}

#[test]
fn what_stood_under_a_task_stays_with_it() {
    let plan = "Export plan\n\nTask 1: Add the query\n\nFiles:\n• Create: src/orders.rs\n\nStep 1: Write the test\n\n\
        Verification\n\nRun cargo test\n\nTask 2: Add the route\n\nDepends on: Task 1\n\nStep 1: Write the test\n\n\
        Risks\n\n1. The export is slow\n2. The disk fills up";
    assert_eq!((ids(plan).as_str(), edges(plan).as_str()), ("1 2", "2>1"));
}

#[test]
fn drawn_boxes_and_tables_are_read() {
    let boxes = "Export plan\n\nPhase 1: Query\n☒ Add the query\n    ☐ Add its test\n\nPhase 2: Route\n☐ Add the route";
    let tasks = review(boxes).plan.tasks;
    assert_eq!((tasks.len(), tasks[0].status, tasks[1].parent), (3, planproof::Status::Done, Some(0)));

    let drawn = "Export plan\n\nTasks\n\n┌───┬───────────┬────────────┐\n│ # │ Task      │ Depends on │\n├───┼───────────┼────────────┤\n\
        │ 1 │ Add the   │            │\n│   │ query     │            │\n├───┼───────────┼────────────┤\n│ 2 │ Add a row │ 1          │\n└───┴───────────┴────────────┘";
    let tabbed = "Export plan\n\nTasks\n\nID\tTask\tDepends on\n1\tAdd the query\tnone\n2\tAdd the route\t1";
    for table in [drawn, tabbed] {
        assert_eq!((ids(table).as_str(), edges(table).as_str()), ("1 2", "2>1"), "{table}");
    }
}

#[test]
fn a_copy_that_has_lost_its_bullets_is_read_by_its_lines() {
    let plan = "Export plan\nObjective\nLet customers export their orders.\nSteps\nAdd the query to src/orders.rs.\n\
        Add the route to src/routes.rs.\nVerification\nRun cargo test.";
    assert_eq!((ids(plan).as_str(), review(plan).score), ("- -", 100));
}

#[test]
fn step_lines_need_no_blank_line_between_them() {
    let plan = "Plan: Redis sessions\n\nContext\nSessions are lost.\n\nImplementation\n\nStep 1: Add a client\n\
        Create src/redis.ts with a pool.\nStep 2: Replace the store\nUpdate src/session.ts to use it.\n\nVerification\n- Run npm test";
    assert_eq!(ids(plan), "1 2");
}
