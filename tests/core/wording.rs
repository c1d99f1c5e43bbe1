//! The wording rules go by what the text is there for.

use serde_json::json;

use crate::support::*;

fn task(field: &str, text: &str) -> String {
    json!({"tasks": [{"id": "A-1", "title": "Add the export", "status": "done", field: text}]}).to_string()
}

fn unresolved(plan: &str) -> Vec<String> {
    let review = review(plan);
    ["placeholder", "open-question", "undecided"]
        .into_iter()
        .filter(|rule| !found(&review, rule).is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn what_is_really_unresolved_is_reported_even_in_a_finished_task() {
    let cases = [
        ("placeholder", "Retry limit: TBD."),
        ("placeholder", "TODO: describe the rows"),
        ("placeholder", "The owner is to be determined."),
        ("placeholder", "Keep rows for [NEEDS CLARIFICATION: how long]"),
        ("placeholder", "Add [FEATURE NAME] to the menu"),
        ("placeholder", "重试次数：TBD"),
        ("open-question", "Stream it. Should we keep the old route?"),
        ("open-question", "Decide: do we need a queue, or is a stream enough?"),
        ("undecided", "Note: may need a background job"),
        ("undecided", "Add a PDF too, if time permits."),
    ];
    for (rule, text) in cases {
        assert_eq!(unresolved(&task("details", text)), [rule], "{text}");
    }
}

#[test]
fn lookalikes_are_left_alone() {
    let texts = [
        "Show 'TBD' until the date is known",
        "Build the todo list page of the TODO app",
        "Remove all TODO comments",
        "Detect placeholder words (TBD, TODO)",
        "Keep the `TODO: later` line in src/todo.rs, beside TBD_LIMIT",
        "Call GET /orders?from=1 with { limit?: number, page? } and read a?.b ?? c",
        "Find which file registers the routes",
        "Check the totals (e.g., is the sum right?)",
        "Is it cached? Yes, for a minute.",
        "Ask the user: do you want to keep the file?",
        "Users may need to sign in again",
        "Devons-nous garder la route ou la supprimer, maybe?",
    ];
    for text in texts {
        assert_eq!(unresolved(&task("details", text)), [""; 0], "{text}");
    }
    for field in ["risk", "future_enhancement", "findings", "code"] {
        assert_eq!(unresolved(&task(field, "The server might need more memory")), [""; 0], "{field}");
    }
    assert_eq!(unresolved(TASK_MASTER), [""; 0]);
    assert_eq!(unresolved(&format!("{FREE_FORM}\n**What is a cursor?**\n\nA handle.\n\n{PANEL}")), [""; 0]);
}

#[test]
fn listed_questions_are_open_until_answered() {
    let questions =
        |list: &str| found(&review(&format!("{FREE_FORM}\n## Open questions\n\n{list}")), "open-question").len();
    assert_eq!(questions("- Which time zone?\n- Whether to zip the file"), 2);
    assert_eq!(questions("- Which time zone?\n  - Answer: the customer's\n"), 0);
    assert_eq!(questions("- **Q:** Which time zone?\n  **A:** The customer's."), 0);
    assert_eq!(questions("| Question | Decision |\n|-|-|\n| Which time zone? | UTC |\n| Which delimiter? | |"), 1);
    assert_eq!(questions("- None"), 0);
}

#[test]
fn filler_is_found_by_its_nature() {
    let filler = sound_with(|plan| {
        plan["7_testing_strategy"] = json!({"unit_tests": ["Cover the main code paths", "Check that errors are handled", "Ensure existing tests pass"]});
        plan["2_risk_assessment"] = json!({"risks": ["Unexpected technical complexity", "Possible integration issues", "Scope might change over time"]});
        plan["8_success_criteria"] =
            json!(["All requirements are met", "The code follows team conventions", "Documentation is complete"]);
    });
    let review = review(&filler);
    assert_eq!((found(&review, "boilerplate").len(), review.approved), (3, false));
}

#[test]
fn a_short_order_that_names_its_object_is_complete() {
    let thin = |text: &str| {
        fires("thin-description", &json!({"workorder_id": "WO-X-001", "tasks": [format!("A-001: {text}")]}).to_string())
    };
    for complete in
        ["Move src/a.ts to src/b.ts", "Run `make lint`", "Add staleDays to listOrders()", "Edge case: no token → 401"]
    {
        assert!(!thin(complete), "{complete}");
    }
    for stub in ["Move the files", "Update src/a.ts", "Create src/a.ts with OrderList", "Test and refine it"] {
        assert!(thin(stub), "{stub}");
    }
}

#[test]
fn only_real_destruction_needs_a_way_back() {
    let is_faulted = |text: &str| fires("irreversible-step", &task("details", text));
    let texts = [
        "Run rm -rf /srv/uploads", "Drop the legacy orders table", "Run rm -rf node_modules", "Never force push",
        "Add drag and drop to the table",
    ];
    assert_eq!(texts.map(is_faulted), [true, true, false, false, false]);
}

#[test]
fn only_a_persons_home_folder_is_faulted() {
    let texts = [
        r"Edit C:\Users\me\shop\a.ts", "Edit /home/me/shop/a.ts", "Call /api/users/42/orders",
        "Edit src/home/page/a.ts", "Edit /home/runner/work/a.ts",
    ];
    assert_eq!(texts.map(|text| fires("home-path", &task("details", text))), [true, true, false, false, false]);
}

#[test]
fn a_short_task_that_is_dense_with_facts_is_left_alone() {
    let is_short = |text: &str| {
        fires(
            "short-description",
            &json!({"workorder_id": "WO-X-001", "tasks": [format!("A-001: {text}")]}).to_string(),
        )
    };
    assert!(!is_short("Implement a File menu in MenuBar whose Exit item calls app.quit()"));
    assert!(!is_short("Create the export schema with the fields id, date, total, and currency"));
    assert!(is_short("Implement a menu in MenuBar with the items that the users will need"));
    let cost = |title: &str| 100 - review(&format!("- [ ] T001 {title}\n- [ ] T002 Run `make test`")).score;
    assert_eq!(["Implement MenuBar", "Implement it"].map(cost), [0, 5]);
}

#[test]
fn a_label_may_be_reworded() {
    assert!(fires("undecided", "- [ ] T001 Write the file with csv-writer or similar"));
    assert!(!fires("undecided", "- [ ] T001 Label the link 'Add a project' or similar"));
}
