//! The brief: the plan's own words on what will change, what is hard to undo, and what is left to decide.

use planproof::report::HtmlOptions;

use crate::support::*;

const PLAN: &str = include_str!("../fixtures/brief.md");

fn part_of(order: &str) -> Option<String> {
    let brief = analysis(&format!(
        "# Plan\n\n**Goal:** Show the orders to staff.\n\n- [ ] T001 Show the page\n- [ ] T002 {order}\n"
    ))
    .brief("");
    brief.lines().find_map(|line| line.strip_prefix("## ")).map(str::to_owned)
}

#[test]
fn each_line_is_quoted_and_links_to_its_place() {
    insta::assert_snapshot!(analysis(PLAN).brief("plans/my plan (2).md"));
}

#[test]
fn an_order_is_listed_only_if_it_does_what_the_title_says() {
    let cases = [
        ("Create a database migration for the orders table", Some("Hard to undo")),
        ("Run `git push --force origin main`", Some("Hard to undo")),
        ("Remove the legacy endpoints", Some("Hard to undo")),
        ("Deploy to the staging host", Some("Hard to undo")),
        ("Remove hardcoded folder tree HTML from the sidebar", None),
        ("Serve it with gunicorn or similar", Some("To decide")),
        ("Write the migration guide for the database", None),
        ("Remove the unused import from the table", None),
        ("Run `git commit -m \"chore: migrate to vite\"`", None),
        ("Add the `zod` dependency", Some("New packages")),
        ("Add a dependency guard to the chart", None),
        ("Run `pip install -r requirements.txt`", None),
        ("Pick the queue. Should we keep the old one?", Some("To decide")),
        ("Add a spinner or similar", None),
    ];
    for (order, part) in cases {
        assert_eq!(part_of(order).as_deref(), part, "{order}");
    }
}

#[test]
fn background_is_not_called_a_goal() {
    let brief = analysis(&PLAN.replace("**Goal:** Move", "Move")).brief("");
    assert!(brief.contains("**Context:** Orders have piled up") && !brief.contains("Goal"), "{brief}");
    assert!(brief.contains("## Tasks\n\n- Add the archive"), "{brief}");
    assert!(
        analysis(&PLAN.replace("**Goal:** Move", "This plan moves")).brief("").contains("**Goal:** This plan moves")
    );
}

#[test]
fn a_cell_is_about_its_file_only_if_it_names_nothing_else() {
    let rows =
        "| `src/a.ts` | Delete tag |\n| `src/b.ts` | Create (the parser, and its tests) |\n| `src/c.ts` | No change |";
    let brief = analysis(&format!("{FREE_FORM}\n## Files\n\n| File | Action |\n|---|---|\n{rows}\n")).brief("");
    assert!(brief.contains("`a.ts` named") && brief.contains("`b.ts` new") && !brief.contains("c.ts"), "{brief}");
}

#[test]
fn every_link_of_the_report_has_its_target() {
    for plan in PLANS.into_iter().chain([PLAN, SOUND, FAILING]) {
        let html = analysis(plan).html(&HtmlOptions::default());
        assert!(html.find("In brief</h2>").unwrap() < html.find("Order of work</h2>").unwrap());
        for link in html.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next()) {
            assert_eq!(html.matches(&format!("id=\"{link}\"")).count(), 1, "{link} in {plan}");
        }
    }
}

#[test]
fn a_file_is_called_changed_only_where_the_plan_plainly_says_so() {
    let brief = |files: &str| analysis(&format!("{FREE_FORM}\n## Files\n\n{files}\n")).brief("");
    assert!(!brief("**Not modified:**\n\n- `src/kept.ts`").contains("kept.ts"));
    assert!(!brief("- Create: `notes/<date>-export.md`").contains("export.md"));
    assert!(brief("- Modify: `docs/guide.rst`").contains("`guide.rst` changed"));
    assert!(brief("- Modify: `docs/guide.md`, only as needed").contains("`guide.md` named"));
    assert_eq!(brief("- Modify: `README.md`\n- Modify: `deploy/README.md`").matches("`README.md` changed").count(), 2);
    assert_eq!(part_of("Load it after the existing `src/setup.ts`"), None);
    assert_eq!(part_of("Run `git push -u origin export`").as_deref(), Some("Hard to undo"));
}

#[test]
fn a_plan_that_is_given_up_or_blocked_says_so() {
    let with_status =
        |status: &str| analysis(&PLAN.replace("**Goal:**", &format!("**Status:** {status}\n\n**Goal:**"))).brief("");
    assert!(with_status("Superseded by the queue").contains("**It says of itself:** Status: Superseded by the queue"));
    assert!(!with_status("Phase 1 complete").contains("says of itself"));
    assert!(analysis(FLAWED).brief("").contains("**Critical:** "));
}

#[test]
fn a_route_is_no_file() {
    let brief = analysis("# Plan\n\n- [ ] T001 Add GET /orders.csv in `src/routes.ts`\n").brief("");
    assert!(brief.contains("## Files: 1 only named\n\n- `src/`\n  - `routes.ts`"), "{brief}");
}
