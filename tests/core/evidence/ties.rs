//! Ties by the test names and test files that a plan gives, their reasons, and their removal.

use planproof::evidence::{Evidence, Trace, read_results};
use planproof::{File, Input, Settings};

const PLAN: &str = "# Cart\n\n### Task 1: Totals\n\n- Create: `tests/unit/test_cart.py`\n\n\
    ```python\ndef test_total_includes_tax():\n    pass\n```\n\n\
    ### Task 2: Vouchers\n\n- Create: `src/voucher.test.ts`\n\n\
    ### Task 3: Receipts\n\n- Modify: `tests/test_mail.py`\n\n```python\ndef test_sends():\n    pass\n```\n";

/// Each result is `class|name`, and fails if it starts with `!`.
fn trace(input: &Input, results: &[&str], settings: &Settings) -> Trace {
    let case = |result: &&str| {
        let (class, name) = result.trim_start_matches('!').split_once('|').unwrap();
        let failure = if result.starts_with('!') { "<failure/>" } else { "" };
        format!(r#"<testcase classname="{class}" name="{name}">{failure}</testcase>"#)
    };
    let junit = format!("<testsuite>{}</testsuite>", results.iter().map(case).collect::<String>());
    Evidence::new(Vec::new(), vec![read_results("junit.xml", &junit).unwrap()]).trace(input, settings).unwrap()
}

/// The start of the proof of each row that has an id.
fn proofs(trace: &Trace) -> String {
    trace.rows.iter().filter(|row| row.id.is_some()).map(|row| &row.proof.label()[..2]).collect::<Vec<_>>().join(" ")
}

#[test]
fn names_and_files_tie_a_test_as_each_runner_writes_them() {
    for (result, expected) in [
        ("tests.unit.test_cart|test_total_includes_tax[2]", "Pr Un Un"),
        ("tests.moved.test_sums.TestSums|test_total_includes_tax", "Pr Un Un"),
        ("tests.unit.test_cart|test_renamed", "Pr Un Un"),
        ("tests.e2e.test_cart|test_renamed", "Un Un Un"),
        ("web/src/voucher.test.ts|vouchers &gt; expire", "Un Pr Un"),
        ("voucher.test.ts|expire", "Un Pr Un"),
        ("src/old-voucher.test.ts|expire", "Un Un Un"),
        ("tests.test_mail|test_sends", "Un Un Pr"),
        ("tests.test_sms|test_sends", "Un Un Un"),
        // An old file's other tests passed before the work, too.
        ("tests.test_mail|test_old", "Un Un Un"),
        ("!tests.test_mail|test_old", "Un Un Fa"),
    ] {
        assert_eq!(proofs(&trace(&Input::text("", PLAN), &[result], &Settings::default())), expected, "{result}");
    }
}

#[test]
fn a_file_that_two_tasks_share_proves_neither() {
    let plan =
        Input::text("", "- [ ] T001 Create tests/cart.test.ts for totals\n- [ ] T002 Cover vouchers in cart.test.ts\n");
    assert_eq!(proofs(&trace(&plan, &["tests/cart.test.ts|adds"], &Settings::default())), "Un Un");
}

#[test]
fn each_tie_has_its_reason_and_can_be_removed() {
    let (input, mut settings) = (Input::text("", PLAN), Settings::default());
    let before = trace(&input, &["src/voucher.test.ts|expire"], &settings);
    let row = before.rows.iter().find(|row| !row.tests.is_empty()).unwrap();
    assert_eq!(row.reasons, ["it is in the task's own file, `src/voucher.test.ts`"]);
    settings.tests.links.push(row.link(&row.tests[0].0));
    settings.tests.links[0].removed = true;
    let after = trace(&input, &["src/voucher.test.ts|expire"], &Settings::from_toml(&settings.to_toml()).unwrap());
    assert_eq!((proofs(&after).as_str(), after.removed_ties), ("Un Un Un", 1));
}

#[test]
fn a_link_follows_its_task_and_not_its_number() {
    let mut settings = Settings::default();
    let first = Input::text("", "- [ ] 1. Build the cart\n- [ ] 2. Send the paper receipts by post\n");
    settings.tests.links.push(trace(&first, &[], &settings).rows[1].link("mails"));
    for (plan, expected, warnings) in [
        ("- [ ] 1. Build the cart\n- [ ] 2. Take cards\n- [ ] 3. Send all paper receipts by post\n", "Un Un Pr", 0),
        ("- [ ] 1. Build the cart\n- [ ] 2. Take cards\n", "Un Un", 1),
    ] {
        let trace = trace(&Input::text("", plan), &["x|mails"], &settings);
        assert_eq!((proofs(&trace).as_str(), trace.warnings.len()), (expected, warnings));
    }
}

#[test]
fn a_criterions_test_counts_for_the_tasks_that_cite_its_requirement() {
    let requirements = "### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a cart is paid THEN the shop SHALL send a receipt\n\
                        2. WHEN a cart is shared THEN the shop SHALL show its link\n";
    let tasks = "# Implementation Plan\n\n- [ ] 1. Send receipts\n  - _Requirements: 1.1_\n- [ ] 2. Build the cart\n  - _Requirements: 1.1, 1.2_\n\
                 - [ ] 3. Share carts\n  - _Requirements: 1.2_\n";
    let input = Input::folder(vec![File::new("tasks.md", tasks), File::new("requirements.md", requirements)]).unwrap();
    assert_eq!(proofs(&trace(&input, &["x|req 1.1 mails"], &Settings::default())), "Pr Pa Un Pr Un");
    assert_eq!(proofs(&trace(&input, &["!x|req 1.2 links"], &Settings::default())), "Un Fa Fa Un Fa");
}
