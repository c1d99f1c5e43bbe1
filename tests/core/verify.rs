//! A plan against the change that was to carry it out.

use std::collections::BTreeMap;

use planproof::evidence::Evidence;
use planproof::feedback::Decision;
use planproof::report::{HtmlOptions, reopen};
use planproof::verify::{Diff, TaskState, Verification, Work};
use planproof::{Analysis, FileKind, Input, OwnOutput, Project, Settings, Timestamp, WORK_RULES};

use crate::support::analysis;

const PLAN: &str = include_str!("../fixtures/verify/plan.md");
const DIFF: &str = include_str!("../fixtures/verify/work.diff");

#[track_caller]
fn verify(plan: &str, diff: &str) -> Verification {
    let plan = analysis(plan);
    plan.verify(&Diff::read(diff).unwrap().changes_for(&plan, "docs/plan.md", None), &[]).unwrap()
}

#[track_caller]
fn rules(plan: &str, diff: &str) -> String {
    let found = verify(plan, diff);
    found.issues.iter().chain(&found.notes).map(|issue| issue.rule.as_str()).collect::<Vec<_>>().join(" ")
}

/// One hunk, whose `lines` each start with a sign.
fn edit(path: &str, lines: &str) -> String {
    let count = |other| lines.lines().filter(|line| !line.starts_with(other)).count();
    format!(
        "diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -1,{} +1,{} @@\n{lines}\n",
        count('+'),
        count('-')
    )
}

fn touch(path: &str) -> String {
    edit(path, "-old\n+new")
}

fn without(path: &str) -> String {
    let files = DIFF.split("diff --git ").skip(1).filter(|file| !file.starts_with(&format!("a/{path} ")));
    files.map(|file| format!("diff --git {file}")).collect()
}

#[test]
fn each_rule_faults_its_failing_example_alone() {
    for rule in WORK_RULES.iter().filter(|rule| rule.id != "changed-since-sign-off") {
        let fires = |example: &str| {
            let (plan, diff) = example.split_once("\n--- change ---\n").unwrap();
            rules(plan, diff).contains(rule.id)
        };
        assert!(fires(rule.failing) && !fires(rule.passing), "{}", rule.id);
    }
}

#[test]
fn work_that_went_as_planned_gives_nothing_and_passes_no_task_without_files() {
    let found = verify(PLAN, DIFF);
    assert_eq!((found.issues.len(), found.notes.len(), found.as_planned), (0, 0, Some(true)));
    let states: Vec<TaskState> = found.tasks.iter().map(|task| task.state).collect();
    assert_eq!(states, [TaskState::Changed, TaskState::Changed, TaskState::Changed, TaskState::CannotTell]);
    assert_eq!(verify("- [x] T001 Make the export faster", "").as_planned, None);
}

#[test]
fn a_file_that_is_dropped_or_added_is_caught() {
    assert_eq!(rules(PLAN, &without("src/routes.ts")), "done-without-change");
    assert_eq!(rules(PLAN, &without("tests/csv.test.ts")), "planned-file-untouched");
    assert_eq!(rules(PLAN, &without("src/legacy.ts")), "done-without-change");
    assert_eq!(rules(PLAN, &(without("src/legacy.ts") + &touch("src/legacy.ts"))), "planned-file-untouched");
    insta::assert_snapshot!(verify(PLAN, &(without("src/routes.ts") + &touch("src/billing.ts"))).markdown());
}

#[test]
fn what_comes_with_planned_work_is_no_drift() {
    let stamped = edit("src/api.ts", " // @generated\n-old\n+new");
    let caller = edit("src/report.ts", "-const rows = [];\n+const rows = writeRows(orders);");
    let paths = ["yarn.lock", "src/__snapshots__/a.snap", "docs/plan.md", "tests/routes.test.ts", "src/index.ts"];
    for extra in paths.map(touch).into_iter().chain([moved("src/a.ts", "lib/a.ts"), stamped, caller]) {
        assert_eq!(rules(PLAN, &format!("{DIFF}{extra}")), "", "{extra}");
    }
    for path in ["tests/billing.test.ts", "README.md", "package.json", "src/orders.ts", "lib/index.ts"] {
        assert_eq!(rules(PLAN, &(DIFF.to_owned() + &touch(path))), "unplanned-file", "{path}");
    }
}

#[test]
fn only_a_file_that_is_plainly_ordered_is_missed() {
    let cases = [
        ("Add the variant to the enum in app.rs", true),
        ("Implement `lib/presets.ts` for the picker", true),
        ("**README.md**: Replace the old name", true),
        ("Write tests in `ui/model_test.go` for the accessor", true),
        ("Update README.md if the flags change", false),
        ("Modify: `app/nav.go` (or `app/notes.go`)", false),
        ("Test: `tests/ws.test.js` (already exists)", false),
        ("Add a parser like the one in `src/old.rs`", false),
        ("Verify that the header in `src/page.rs` still shows", false),
        ("Add support for config.json", false),
        ("Create `.env` with the key", false),
    ];
    for (order, is_missed) in cases {
        let found = rules(&format!("- [x] T001 {order}\n- [x] T002 Update src/a.rs"), &touch("src/a.rs"));
        assert_eq!(found.contains("done-without-change"), is_missed, "{order}");
    }
}

#[test]
fn a_path_is_found_from_a_package_from_outside_and_under_another_extension() {
    for planned in ["src/cart.ts", "/home/me/shop/web/src/cart.ts", "web/src/cart.js", "web/lib/cart.ts"] {
        assert_eq!(rules(&format!("- [x] T001 Update `{planned}`"), &touch("web/src/cart.ts")), "", "{planned}");
    }
    assert_eq!(rules("- [x] T001 Update `a/page.tsx`", &touch("b/page.tsx")), "done-without-change unplanned-file");
}

#[test]
fn the_change_is_held_to_the_tasks_that_it_ticks_or_else_to_all() {
    let plan = |marks: [char; 3]| {
        (1..).zip(marks).map(|(n, mark)| format!("- [{mark}] T00{n} Update src/f{n}.rs\n")).collect::<String>()
    };
    let (second, ticking) = (touch("src/f2.rs"), " one\n-- [ ] T002\n+- [x] T002\n three");
    assert_eq!(rules(&plan(['x', 'x', ' ']), &second), "done-without-change");
    assert_eq!(rules(&plan([' ', ' ', ' ']), &second), "planned-file-untouched planned-file-untouched");
    let found = verify(&plan(['x', 'x', ' ']), &(second + &edit("docs/plan.md", ticking)));
    let states: Vec<TaskState> = found.tasks.iter().map(|task| task.state).collect();
    assert_eq!(states, [TaskState::DoneEarlier, TaskState::Changed, TaskState::NotStarted]);
    assert!(found.issues.is_empty());
}

#[test]
fn a_name_is_missed_only_if_the_project_lacks_it_too() {
    let diff = DIFF.replace("writeRows", "writeAll");
    assert_eq!(rules(PLAN, &diff), "name-not-created");
    let files = BTreeMap::from([("src/rows.ts".to_owned(), "export function writeRows() {}".to_owned())]);
    let (plan, project) = (analysis(PLAN), Project::open(["src/rows.ts".to_owned()], files));
    let changes = Diff::read(&diff).unwrap().changes_for(&plan, "plan.md", Some(&project));
    assert!(plan.verify(&changes, &[]).unwrap().issues.is_empty());
}

#[test]
fn a_test_may_be_renamed_and_not_left_out() {
    assert_eq!(rules(PLAN, &DIFF.replace("quotes a comma", "puts a comma in quotes")), "");
    assert_eq!(rules(PLAN, &DIFF.replace("+it(\"quotes a comma\"", "+// (\"quotes a comma\"")), "test-not-added");
}

#[test]
fn tests_that_go_or_are_turned_off_need_a_task_that_says_so() {
    let with = |order: &str, path: &str, lines: &str| {
        rules(&format!("- [x] T001 Update src/a.py\n- [x] T002 {order}"), &(touch("src/a.py") + &edit(path, lines)))
    };
    let cases = [
        ("tests/test_a.py", "-def test_total():\n-    assert total() == 3\n end", true),
        ("tests/test_a.py", "+@pytest.mark.skip(reason=\"later\")\n def test_total():", true),
        ("a.test.ts", "-it(\"adds\", () => {\n+it.skip(\"adds\", () => {", true),
        ("a_test.go", " func TestTotal(t *testing.T) {\n+\tt.Skip(\"flaky\")", true),
        ("tests/a.rs", " #[test]\n+#[ignore]\n fn adds() {", true),
        ("tests/a.rs", "-#[test]\n-fn adds() {}\n end", true),
        ("a_test.go", " func TestTotal(t *testing.T) {\n+\tif testing.Short() {\n+\t\tt.Skip()", false),
        ("tests/test_a.py", "-def test_total():\n+def test_sum():", false),
        ("tests/test_a.py", "-def test_total():\n+def test_total(cart):", false),
    ];
    for (path, lines, is_lost) in cases {
        assert_eq!(with("Tell the team", path, lines).contains("test-removed"), is_lost, "{lines}");
        assert!(!with("Remove or skip the old tests", path, lines).contains("test-removed"), "{lines}");
    }
}

#[test]
fn a_diff_reads_the_same_however_it_was_saved_and_a_cut_one_is_refused() {
    let diff = without("src/routes.ts");
    let mail = format!("From {} Mon Sep 17 00:00:00 2001\nSubject: Export\n\n---\n{diff}-- \n2.47\n", "a1".repeat(20));
    let coloured: String = diff.lines().map(|line| format!("\x1b[32m{line}\x1b[m\n")).collect();
    for saved in [diff.replace('\n', "\r\n"), format!("\u{feff}{diff}"), diff.trim_end().to_owned(), mail, coloured] {
        assert_eq!(verify(PLAN, &saved), verify(PLAN, &diff));
        assert_eq!(FileKind::of(Input::text("", &saved).plan_file()), Some(FileKind::Diff));
    }
    let cut = Diff::read(&DIFF[..DIFF.find("+  expect").unwrap()]).unwrap_err();
    assert!(cut.message.contains("cut short in the file after src/csv.ts"), "{cut}");
    assert!(Diff::read(PLAN).unwrap_err().message.contains("not a diff"));
    assert_eq!(FileKind::of(Input::text("", format!("{PLAN}\n```diff\n{DIFF}```")).plan_file()), None);
}

#[test]
fn a_model_sees_the_change_without_secrets_and_its_concerns_are_placed() {
    let secret = format!("ghp_{}", "a1B2c3".repeat(6));
    let (plan, diff) = (analysis(PLAN), Diff::read(&DIFF.replace("text/csv", &secret)).unwrap());
    let changes = diff.changes_for(&plan, "plan.md", None);
    let request = diff.request(&plan, &plan.verify(&changes, &[]).unwrap()).unwrap();
    assert!(
        request.contains("+export function writeRows") && !request.contains(&secret) && !request.contains("sha512")
    );
    assert_eq!(OwnOutput::of(&request), Some(OwnOutput::Request));

    let reply = |id: &str| {
        format!(
            r#"{{"plan": "{id}", "concerns": [{{"quote": "for staff only", "severity": "blocker", "concern": "No check."}}]}}"#
        )
    };
    let answer = diff.read_answer(&reply(&diff.id_with(&plan)), &plan).unwrap();
    let found = plan.verify(&changes, &[answer]).unwrap();
    assert_eq!((found.issues[0].excerpt.text.as_str(), found.as_planned), ("for staff only", Some(false)));
    let about_another = reply(&Diff::read(DIFF).unwrap().id_with(&plan));
    assert!(diff.read_answer(&about_another, &plan).unwrap_err().message.contains("another request"));
}

#[test]
fn what_changed_since_the_sign_off_is_shown_without_the_ticks() {
    let signed = PLAN.replace("[x]", "[ ]");
    let since = |text: &str| {
        let mut input = Input::text("plan.md", text);
        input.sign_offs.push(analysis(&signed).sign_off("Reviewer", Decision::Approve, "", Timestamp(0)));
        let plan = Analysis::new(input, Settings::default()).unwrap();
        let changes = Diff::read(DIFF).unwrap().changes_for(&plan, "plan.md", None);
        Work::new(changes, &plan, [Input::text("plan.md", &signed)].into_iter()).verification(&plan).unwrap()
    };
    assert!(since(PLAN).notes.is_empty());
    let found = since(&PLAN.replace("for staff only", "for everyone"));
    assert_eq!(
        (found.notes[0].rule.as_str(), found.since_sign_off.as_ref().unwrap().len()),
        ("changed-since-sign-off", 1)
    );
    assert!(found.markdown().contains("<ins>everyone</ins>"), "{}", found.markdown());
}

#[test]
fn a_report_reopens_with_the_change_and_holds_none_of_its_code() {
    let (plan, diff) = (analysis(PLAN), DIFF.to_owned() + &edit("src/<img src=x>.ts", "-old\n+privateWords()"));
    let changes = Diff::read(&diff).unwrap().changes_for(&plan, "plan.md", None);
    let mut evidence = Evidence::default();
    evidence.work = Some(Box::new(Work::new(changes, &plan, std::iter::empty())));
    let html = plan.html(&HtmlOptions::default().with_evidence_for(&evidence, &plan));
    assert!(html.contains("Not as planned: 1 issue") && !html.contains("<img") && !html.contains("privateWords"));
    assert_eq!(reopen(&html).unwrap().unwrap().evidence().unwrap().verification(&plan), evidence.verification(&plan));
}

#[test]
fn a_file_that_a_task_may_mean_is_only_a_note() {
    let plan = "- [x] T001 Update src/a.ts, and link to it from the venue admin";
    for (path, is_an_issue) in
        [("src/VenueAdmin.tsx", false), ("app/venue-admin/page.tsx", false), ("src/pay.ts", true)]
    {
        let found = verify(plan, &(touch("src/a.ts") + &touch(path)));
        assert_eq!(
            (found.issues.len(), found.notes.len()),
            (usize::from(is_an_issue), usize::from(!is_an_issue)),
            "{path}"
        );
    }
}

#[test]
fn a_sweep_is_one_issue_and_tests_that_may_be_in_a_new_file_are_a_note() {
    let sweep: String = (0..12).map(|number| touch(&format!("guides/page{number}.html"))).collect();
    let found = verify(PLAN, &format!("{DIFF}{sweep}"));
    assert_eq!((found.issues.len(), found.notes.len()), (1, 12));
    let found = verify(
        &format!("{PLAN}\n### Task 5: Add tests of the limit to `tests/limit.test.ts`\n\n- [x] Run them\n"),
        DIFF,
    );
    assert_eq!((found.issues.len(), found.notes[0].rule.as_str()), (0, "done-without-change"));
}

#[test]
fn a_name_is_promised_in_the_ways_that_plans_say_so() {
    let cases = [
        ("Create function `ship_cost` in src/cart.py", true),
        ("Add `CsvWriter` struct to src/cart.py", true),
        ("Implement CouponService in src/cart.py", true),
        ("Write the helper `toCsvRow()` in src/cart.py", true),
        ("Add TypeScript support to src/cart.py", false),
        ("Add `ship_cost` to src/cart.py if the rates differ", false),
        ("Update `ship_cost` in src/cart.py", false),
    ];
    for (order, is_missed) in cases {
        for plan in [
            format!("- [x] T001 {order}"),
            format!("# Plan\n\n### Task 1: Cart\n\n- [x] {order}\n\n### Task 2: Rest\n"),
        ] {
            assert_eq!(rules(&plan, &touch("src/cart.py")).contains("name-not-created"), is_missed, "{plan}");
        }
    }
}

#[test]
fn the_planned_test_does_not_cover_for_an_old_one_that_goes() {
    let plan = "- [x] T001 Write the test `test_coupon` in tests/test_cart.py";
    let with = |lines: &str| verify(plan, &edit("tests/test_cart.py", &format!("{lines}\n+def test_coupon():"))).issues;
    assert!(with(" def test_empty():\n     pass").is_empty());
    for lines in [
        "+@pytest.mark.skip\n def test_empty():",
        "-def test_empty():\n-    pass\n end",
        "-def test_empty():\n+def xtest_empty():",
    ] {
        assert_eq!(with(lines)[0].rule, "test-removed", "{lines}");
    }
    assert!(
        rules("- [x] T001 Update a.py", &(touch("a.py") + &moved("test_a.py", "test_a.py.bak")))
            .contains("test-removed")
    );
    assert_eq!(rules(PLAN, &DIFF.replace("+it(", "+it.skip(")), "test-not-added");
}

fn moved(from: &str, to: &str) -> String {
    format!("diff --git a/{from} b/{to}\nsimilarity index 100%\nrename from {from}\nrename to {to}\n")
}

#[test]
fn work_that_is_empty_or_the_opposite_is_not_as_planned() {
    let empty = "diff --git a/a.py b/a.py\nnew file mode 100644\nindex 0000000..e69de29\n";
    let deleted =
        "diff --git a/a.py b/a.py\ndeleted file mode 100644\n--- a/a.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-old\n";
    for (verb, diff) in [("Create", empty), ("Modify", deleted), ("Delete", &moved("a.py", "old_a.py"))] {
        let found = verify(&format!("- [x] T001 {verb} `a.py`"), diff);
        assert_eq!(
            (found.issues[0].rule.as_str(), found.tasks[0].state),
            ("planned-file-untouched", TaskState::PartlyChanged)
        );
    }
    let edited_in_the_move = moved("auth.py", "b.py") + "--- a/auth.py\n+++ b/b.py\n@@ -1 +1 @@\n-ok\n+True\n";
    for extra in [edited_in_the_move, edit("auth.py", "-ok\n+True\n+# @generated")] {
        assert_eq!(rules(PLAN, &format!("{DIFF}{extra}")), "unplanned-file");
    }
    assert_eq!(rules(PLAN, &format!("{DIFF}{}{}", touch("auth.py"), edit("auth.py", "-new\n+old"))), "");
}

#[test]
fn a_file_that_was_moved_and_changed_is_no_mere_move() {
    let moved = |lines| {
        let header = "diff --git a/config/a.json b/config/b.json\nrename from config/a.json\nrename to config/b.json\n";
        format!("{DIFF}{header}--- a/config/a.json\n+++ b/config/b.json\n@@ -1 +1 @@\n{lines}\n")
    };
    assert_eq!(rules(PLAN, &moved("-import a from './a'\n+import a from '../a'")), rules(PLAN, DIFF));
    assert_ne!(rules(PLAN, &moved("-  \"admin\": false\n+  \"admin\": true")), rules(PLAN, DIFF));
    assert_eq!(rules(PLAN, &format!("{DIFF}{}", touch("go.work.sum"))), rules(PLAN, DIFF));
}

#[test]
fn the_request_leaves_out_the_lines_of_files_of_keys() {
    let (plan, diff) = (analysis(PLAN), Diff::read(&edit("deploy/prod.env", "+REGION=the far north")).unwrap());
    let found = plan.verify(&diff.changes_for(&plan, "plan.md", None), &[]).unwrap();
    let request = diff.request(&plan, &found).unwrap();
    assert!(request.contains("deploy/prod.env") && !request.contains("far north"));
}
