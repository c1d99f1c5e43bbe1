//! A plan against its repository. Each rule's own cases are in `tests/fixtures/rule-cases`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use planproof::report::{HtmlOptions, html};
use planproof::{Analysis, Input, Project, ProjectFiles, Settings, opinion};

use crate::support::issue_rules;

const FILES: [&str; 5] = ["src/routes.rs", "src/Cart.tsx", "web/lib/money.ts", "docs/guide.md", "private/salaries.csv"];

fn with_project(plan: &str) -> Input {
    let mut input = Input::text("tasks.md", plan);
    input.project = Some(Project::new(FILES.map(str::to_owned)).unwrap());
    input
}

/// Each issue about a file, as `rule: suggestion`.
fn file_issues(input: &Input) -> String {
    let review = planproof::review(input, &Settings::default()).unwrap();
    let about_files =
        review.issues.iter().filter(|issue| ["missing-file", "file-already-exists"].contains(&&*issue.rule));
    about_files.map(|issue| format!("{}: {}", issue.rule, issue.suggestion)).collect()
}

#[test]
fn wrong_paths_are_reported_with_the_nearest_file() {
    for (tasks, expected) in [
        ("- [ ] T001 Update src/route.rs to serve CSV", "missing-file: Did you mean src/routes.rs?"),
        ("- [ ] T001 Update src/cart.jsx to show the total", "missing-file: Did you mean src/Cart.tsx?"),
        ("- [ ] T001 Fix the rounding in src/money.ts", "missing-file: Did you mean web/lib/money.ts?"),
        ("- [ ] T001 Delete src/legacy.rs", "missing-file: Correct the path"),
        ("- [x] T001 Create src/export.rs", "missing-file: Correct the path"),
        ("- [ ] T001 Create src/routes.rs", "file-already-exists: Say that the file is changed"),
    ] {
        let found = file_issues(&with_project(tasks));
        assert!(found.starts_with(expected), "{tasks}: {found}");
    }
}

#[test]
fn finished_work_and_files_made_on_the_way_are_left_alone() {
    for tasks in [
        "- [x] T001 Create src/routes.rs",
        "- [x] T001 Delete src/legacy.rs",
        "- [ ] T001 Create src/export.rs\n- [ ] T002 Update src/export.rs to quote commas",
        "- [ ] T001 Delete src/routes.rs\n- [ ] T002 Create src/routes.rs",
        "- [ ] T001 Update lib/money.ts to round half up",
        "- [ ] T001 Create or update src/routes.rs",
        "- [ ] T001 Update dist/bundle.js by building again",
    ] {
        assert_eq!(file_issues(&with_project(tasks)), "", "{tasks}");
    }
}

#[test]
fn a_report_carries_only_the_file_names_that_its_review_rests_on() {
    let input = with_project("- [ ] T001 Update src/route.rs to serve CSV");
    let report = html(&input, &Settings::default(), &HtmlOptions::default()).unwrap();
    assert!(!report.contains("salaries"));
    assert_eq!(file_issues(&planproof::report::reopen(&report).unwrap().unwrap().input), file_issues(&input));
}

const PLAN: &str =
    "### Task 1: Page the orders\nUpdate `lisstOrders` in `src/orders.ts:1`, and keep `PAGE_SIZE`. Run `npm test`.";

fn shop() -> BTreeMap<String, String> {
    let files = [
        ("src/orders.ts", "export function listOrders() {}\nconst PAGE_SIZE = 50;\nconst password = \"q7Lm2Zr9Xw4p\";"),
        ("src/payroll.ts", "export const salaryTable = 1;"),
        ("package.json", r#"{"scripts": {"test": "vitest"}}"#),
        ("AGENTS.md", "Never add a package."),
        ("secrets.yml", "mail: hunter"),
    ];
    files.map(|(path, text)| (path.to_owned(), text.to_owned())).into()
}

fn analysed(plan: &str, project: &Project) -> Analysis {
    let mut input = Input::text("plan.md", plan);
    input.project = Some(project.clone());
    Analysis::new(input, Settings::default()).unwrap()
}

fn against_shop(plan: &str) -> Analysis {
    analysed(plan, &Project::open(shop().into_keys(), shop()))
}

#[test]
fn the_review_says_how_much_was_checked() {
    let review = against_shop(PLAN).into_review();
    assert!(
        review.checks_made().ends_with("Looked up 1 path, 2 names, 1 command; 1 not found."),
        "{}",
        review.checks_made()
    );
    assert_eq!(review.issues[0].suggestion, "Did you mean listOrders?");

    let review = against_shop("- [ ] T001 Ask the customers what they would like to export").into_review();
    assert!(review.checks_made().ends_with("Nothing that the plan names could be checked against the project."));
    assert!(review.headline.starts_with("Passes the text check"), "{}", review.headline);
}

#[test]
fn one_missing_file_withholds_approval_and_another_project_gives_one_issue() {
    assert!(!against_shop("- [ ] T001 Update src/cart.ts to show the total").review().approved);
    let other = "- [ ] T001 Update `CartView` in app/cart.py\n- [ ] T002 Update app/urls.py\n- [ ] T003 Update app/forms.py, and test it";
    assert_eq!(issue_rules(against_shop(other).review()), ["wrong-project"]);
}

#[test]
fn a_plan_that_was_carried_out_gets_one_note() {
    let project = Project::new(["src/orders.ts", "src/payroll.ts", "src/cart.ts"].map(str::to_owned)).unwrap();
    let review = analysed("- [ ] T001 Create src/orders.ts\n- [ ] T002 Create src/payroll.ts\n- [ ] T003 Create src/cart.ts\n- [ ] T004 Run the tests", &project).into_review();
    let notes: Vec<&str> =
        review.notes.iter().filter(|note| note.rule == "file-already-exists").map(|note| &*note.issue).collect();
    assert_eq!((notes, review.approved), (vec!["3 of the 3 files that the plan creates are there already."], true));
}

#[test]
fn a_report_reopens_with_the_same_review_and_holds_no_code() {
    let analysis = against_shop(PLAN);
    let report = analysis.html(&HtmlOptions::default());
    assert!(["payroll", "salaryTable", "vitest", "export function"].iter().all(|private| !report.contains(private)));
    let mut saved = planproof::report::reopen(&report).unwrap().unwrap();
    assert_eq!(&planproof::review(&saved.input, &saved.settings).unwrap(), analysis.review());

    // What the report does not know of is not taken for missing.
    saved.input.files[0].text += "\nUpdate `salaryTable` in src/payroll.ts.";
    let edited = planproof::review(&saved.input, &saved.settings).unwrap();
    assert_eq!(edited.issues.len(), analysis.review().issues.len());
    assert!(!edited.checks.code.done && edited.checks_made().contains("Out of date: code."));
}

struct Counting(Arc<AtomicUsize>);

impl ProjectFiles for Counting {
    fn read(&self, path: &str) -> Option<String> {
        self.0.fetch_add(usize::from(path == "src/payroll.ts"), Ordering::Relaxed);
        shop().remove(path)
    }
}

#[test]
fn the_code_is_read_when_it_is_needed_and_once_for_all_plans() {
    let reads = Arc::new(AtomicUsize::new(0));
    let project = Project::open(shop().into_keys().chain(["src/huge.ts".to_owned()]), Counting(Arc::clone(&reads)));
    assert_eq!(reads.load(Ordering::Relaxed), 0);
    for _ in 0..3 {
        assert!(
            analysed(PLAN, &project)
                .review()
                .checks_made()
                .ends_with("Not read, as too large or unreadable: 1 source file.")
        );
    }
    assert_eq!(reads.load(Ordering::Relaxed), 1);
}

#[test]
fn past_the_limit_nothing_is_missing_and_the_review_says_why() {
    let paths = (0..=Project::MAX_FILES).map(|number| format!("{number}.png"));
    let review =
        analysed("- [ ] T001 Update src/cart.ts to show the total, and test it", &Project::open(paths, shop()))
            .into_review();
    assert!(review.issues.is_empty() && review.checks_made().contains("Files past the first 200,000 were not read"));
}

#[test]
fn a_request_holds_only_the_files_that_were_agreed_to_with_secrets_masked() {
    let analysis = against_shop(&format!("{PLAN} Update secrets.yml."));
    let offered = opinion::project_files(analysis.reading());
    assert_eq!(offered, ["AGENTS.md", "src/orders.ts"]);
    let plain = opinion::request(analysis.input(), analysis.review()).unwrap();
    assert!(plain.contains("Looked up 2 paths") && !plain.contains("export function") && !plain.contains("Never add"));

    let agreed = ["src/orders.ts", "src/payroll.ts", "secrets.yml"].map(str::to_owned);
    let request = opinion::request_with_files(&analysis, &agreed).unwrap();
    assert!(request.contains("project file: src/orders.ts, lines 1 to 3 of 3\n1| export function listOrders"));
    assert!(["q7Lm2Zr9", "salaryTable", "hunter", "Never add"].iter().all(|private| !request.contains(private)));
}

#[test]
fn of_a_long_file_a_request_holds_the_part_that_is_changed() {
    let mut files = shop();
    files.insert(
        "src/orders.ts".to_owned(),
        format!("{0}function sumOrders() {{}}\n{0}", "const filler = 1;\n".repeat(5000)),
    );
    let analysis =
        analysed("- [ ] T001 Update `sumOrders` in src/orders.ts", &Project::open(shop().into_keys(), files));
    let request = opinion::request_with_files(&analysis, &["src/orders.ts".to_owned()]).unwrap();
    assert!(request.contains("5001| function sumOrders") && request.len() < 30_000);
}
