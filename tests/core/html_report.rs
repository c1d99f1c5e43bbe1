//! What the HTML report holds. How it looks and behaves is tested in a browser.

use planproof::report::{self, HtmlOptions};
use planproof::{File, Input, Settings};
use serde_json::{Value, json};

use crate::support::*;

fn main_part(html: &str) -> &str {
    html.split_once("<main").unwrap().1.split_once("<details class=\"appendix\"").unwrap().0
}

/// The text of `html`, without tags and with its entities resolved.
fn text_of(html: &str) -> String {
    let text: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    text.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

#[test]
fn no_value_of_a_json_plan_is_dropped() {
    for plan in [
        SOUND,
        FAILING,
        RALPH,
        r#"[{"title": "Add a", "steps": [["deep"], {"odd": [1, null, {"x": 2.50}]}], "passes": false}]"#,
    ] {
        let shown = text_of(main_part(&report(plan)));
        let mut pending = vec![serde_json::from_str::<Value>(plan).unwrap()];
        while let Some(value) = pending.pop() {
            match value {
                Value::Object(members) => pending.extend(members.into_values()),
                Value::Array(elements) => pending.extend(elements),
                Value::String(text) => assert!(shown.contains(text.trim_start_matches("[ ] ")), "{text}"),
                other => assert!(shown.contains(&other.to_string()), "{other}"),
            }
        }
    }
}

#[test]
fn every_issue_is_shown_where_it_occurs_and_every_task_can_be_linked_to() {
    for plan in PLANS.into_iter().chain([FAILING]) {
        let (review, html) = (review(plan), report(plan));
        assert_eq!(
            main_part(&html).matches("class=\"callout ").count(),
            review.issues.len() + review.notes.len(),
            "{plan}"
        );
        assert!(
            (0..review.plan.tasks.len()).all(|task| html.matches(&format!("id=\"task-{task}\"")).count() == 1),
            "{plan}"
        );
    }
    assert!(main_part(&report(FLAWED)).contains(r#"Batch size: <mark class="major">TBD</mark>."#));
    assert!(
        main_part(&report("- [x] T001 Add **a limit: TBD**"))
            .contains(r#"<strong>a limit: <mark class="major">TBD</mark></strong>"#)
    );
}

#[test]
fn markdown_is_rendered_without_markup_of_its_own() {
    let html = report(
        "- [ ] T001 Add <b onclick=x>a</b> [b](javascript:x) [c](https://example.com/?a=\"b) ![d](https://example.com/d.png)\n\n<script>x</script>\n\n```\n<i>\n```",
    );
    let body = main_part(&html);
    assert!(
        ["<b ", "<script", "<img", "<i>", "href=\"javascript"].iter().all(|markup| !body.contains(markup)),
        "{body}"
    );
    assert!(
        body.contains(r#"<a href="https://example.com/?a=&quot;b""#)
            && text_of(body).contains("<script>x</script>")
            && body.contains("Image: d")
    );
}

#[test]
fn the_graph_marks_the_critical_path_and_cycles_and_folds_when_large() {
    let count = |html: &str, part: &str| html.split_once("<details class=\"graph").unwrap().1.matches(part).count();
    let sound = report(SOUND);
    assert_eq!(
        [count(&sound, "<circle"), count(&sound, ">Critical<"), count(&sound, ">Ready<"), count(&sound, "<path")],
        [5, 4, 2, 4]
    );
    assert_eq!(count(&report(FAILING), "In a cycle"), 2);
    let chain = |tasks: usize| {
        let task = |n: usize| json!({"id": format!("T-{n}"), "title": "Add it", "depends_on": Vec::from_iter((n > 0).then(|| format!("T-{}", n - 1)))});
        report(&json!({"phases": (0..4).map(|phase| json!({"tasks": (0..tasks).map(|n| task(phase * tasks + n)).collect::<Vec<_>>()})).collect::<Vec<_>>()}).to_string())
    };
    assert_eq!((count(&chain(25), "<circle"), count(&chain(26), "<circle")), (100, 4));
    assert!(chain(26).contains("folded by phase"));
}

#[test]
fn a_written_review_is_shown_apart_and_changes_no_score() {
    let older = "## Panel Review\n\nFree prose, with no decision.\n";
    let plan = format!("{FREE_FORM}\n{older}\n{PANEL}\n## Afterword\n\nStill the plan.");
    assert_eq!((review(&plan).score, ids(&plan).as_str()), (100, "1 2"));
    let html = report(&plan);
    let (body, panel) = main_part(&html).split_once("<section class=\"panel\">").unwrap();
    assert!(body.contains("Still the plan") && !body.contains("Free prose") && !body.contains("Product Manager"));
    insta::assert_snapshot!(panel.replace("><", ">\n<"));

    let mut beside_json = Input::text("", SOUND);
    beside_json.files.push(File::new(Input::PANEL_FILE, PANEL));
    assert_eq!(planproof::review(&beside_json, &Settings::default()).unwrap(), review(SOUND));
    assert!(report::plan_fragment(&beside_json, &Settings::default()).unwrap().contains("Approve with revisions"));
    assert_eq!(report::panel_review(&format!("Here:\n```markdown\n{PANEL}\n```\n")), Some(PANEL));
    assert_eq!(report::panel_review(&plan), None);
}

#[test]
fn a_report_reopens_with_its_plan_and_settings() {
    let input =
        Input::text("a <b>.json", FLAWED.replace("order-export", "</template> &lt; \\\"").replace('\n', "\r\n"));
    let settings = Settings::from_toml(include_str!("../fixtures/saved/settings-v1.toml")).unwrap();
    let html = report::html(&input, &settings, &HtmlOptions::default()).unwrap();
    let saved = report::reopen(&html).unwrap().unwrap();
    assert_eq!((&saved.input, &saved.settings, saved.redacted), (&input, &settings, false));
    assert!(html.contains("The approval mark is 85") && report::reopen(FLAWED).is_none());
    assert!(report::reopen(&html[..html.len() / 2]).unwrap().unwrap_err().message.contains("cut short"));
    assert!(
        report::reopen(&html.replace("format_version&quot;:1", "format_version&quot;:9"))
            .unwrap()
            .unwrap_err()
            .message
            .contains("newer")
    );
}

#[test]
fn a_report_in_format_1_still_opens() {
    let saved = report::reopen(include_str!("../fixtures/saved/report-v1.html")).unwrap().unwrap();
    assert_eq!((saved.input.name(), saved.settings.approval_mark, saved.settings.ignore.len()), ("ralph.json", 85, 1));
    assert_eq!(saved.input.files[0].text, RALPH);
}

#[test]
fn file_names_are_safe() {
    let names =
        ["plans/login v2.final.json", "../<script>.md", "计划.md", ""].map(|name| report::file_name(name, "html"));
    assert_eq!(names, ["login-v2.final-review.html", "script-review.html", "计划-review.html", "plan-review.html"]);
}

#[test]
fn keys_become_captions() {
    let html =
        report(r#"{"tasks": [{"id": "1", "title": "Add it"}], "rolloutNotes": "a", "Übersicht_der_Daten": "b"}"#);
    for caption in [">Rollout notes<", ">Übersicht der daten<"] {
        assert!(html.contains(caption), "{caption}");
    }
}

#[test]
fn keys_that_are_names_stay_as_they_are_and_a_phase_goes_by_its_label() {
    let plan = json!({"env": {"DATABASE_URL": "a", "maxRows": 5}, "phases": [{"label": "Groundwork", "tasks": [{"title": "Add it"}]}]});
    let html = report(&plan.to_string());
    assert!([">DATABASE_URL<", ">maxRows<", ">Groundwork</h3>"].iter().all(|caption| html.contains(caption)), "{html}");
}

#[test]
fn an_order_that_is_not_stated_is_inferred_and_called_so() {
    let plan = "# Plan\n\n### Task 1: Limit\n\nCreate `RateLimiter` now.\n\n### Task 2: Route\n\n- Create: `src/route.ts`\n\n\
        ### Task 3: Wire\n\n- Modify: `src/route.ts`\n\nCall `RateLimiter` there.\n";
    assert!(report(plan).contains("inferred: after 1 (RateLimiter) and 2 (route.ts)"));
    assert!(!report(SOUND).contains("inferred:"));
}

#[test]
fn long_code_is_folded_unless_an_issue_is_in_it() {
    let plan =
        |lines: usize, last: &str| report(&format!("{FREE_FORM}\n```sh\n{}{last}\n```\n", "echo one\n".repeat(lines)));
    assert!(!plan(5, "").contains("<details class=\"code"));
    assert!(plan(20, "").contains("<details class=\"code\"><summary>20 lines of sh"));
    assert!(
        plan(20, "export TOKEN=ghp_aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5").contains("<details class=\"code\" open>")
    );
}
