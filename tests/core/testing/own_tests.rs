//! The tests that a plan has already, the share of each story, the exceptions to the cap, and a project's set-up.

use std::collections::BTreeMap;

use planproof::testing::{Decision, Level};
use planproof::{File, Project};

use super::*;

fn own(plan: &TestPlan) -> Vec<&str> {
    plan.own_tests().map(|test| test.statement.as_str()).collect()
}

fn proposed(plan: &TestPlan) -> Vec<&str> {
    plan.tests.iter().map(|test| plan.statement_of(test)).collect()
}

fn folder(files: &[(&str, &str)]) -> TestPlan {
    let input = Input::folder(files.iter().map(|&(name, text)| File::new(name, text)).collect()).unwrap();
    testing::plan(&input, &Settings::default()).unwrap()
}

#[test]
fn tests_in_code_come_first_and_are_not_proposed_again() {
    let plan = plan(
        "# Cart\n\n### Task 1: Totals\n\n- Create: `tests/test_cart.py`\n\nWrite the failing test:\n\n\
         ```python\ndef test_total_includes_the_tax():\n    pass\n\ndef test_rejects_a_negative_price():\n    pass\n```\n\n\
         Run: `pytest tests/test_cart.py`\n\nExpected: only these two tests are run\n\n\
         ## Acceptance criteria\n\n- The total includes the tax\n",
    );
    assert_eq!(own(&plan), ["`test_total_includes_the_tax`", "`test_rejects_a_negative_price`"]);
    assert_eq!(
        (plan.scenarios[2].decision, plan.headline().as_str()),
        (Decision::Covered, "2 tests found in the plan and no more proposed")
    );
    let task = plan.task_markdown();
    assert!(task.find("(task 1, in `tests/test_cart.py`)").unwrap() < task.find("## Risk Priority").unwrap());
    assert!(task.contains("test commands include `pytest tests/test_cart.py`"));
}

#[test]
fn only_orders_to_write_a_test_count() {
    let titles = [
        ("Contract test for POST /albums in tests/albums.test.ts", true),
        ("Write a Playwright test to verify the skip button", true),
        ("Create integration test `tests/test_llm.py` for batches", true),
        ("Create `tests/factories.py` with a factory for carts", false),
        ("Add a test button to the toolbar", false),
        ("Write the test helpers for the database", false),
        ("Add unit tests for the parser if there is time", false),
    ];
    for (title, is_a_test) in titles {
        assert_eq!(own(&plan(&format!("- [ ] T001 {title}\n"))).len(), usize::from(is_a_test), "{title}");
    }
    let list = "- [ ] 1. Write unit tests\n  - [ ] 1.1 Test the empty cart total\n  - [ ] 1.2 Run them all again\n";
    assert_eq!(own(&plan(list)), ["Test the empty cart total"]);
}

#[test]
fn each_story_gets_its_share() {
    let story = |number: u32, thing: &str| {
        format!(
            "### User Story {number} - {thing}\n\n**Acceptance Scenarios**:\n\n\
             1. **Given** no {thing}, **When** I create one, **Then** it is kept\n\
             2. **Given** a {thing}, **When** I pay for it, **Then** my invoice grows\n\n"
        )
    };
    let spec = format!("# Photos\n\n{}{}{}", story(1, "album"), story(2, "print"), story(3, "frame"));
    let tasks = "- [ ] T001 [US1] Add albums in src/a.ts\n- [ ] T002 [US2] Add prints in src/p.ts\n\
                 - [ ] T003 [US3] Integration test for frames in tests/frames.test.ts\n";
    let input = Input::folder(vec![File::new("tasks.md", tasks), File::new("spec.md", spec)]).unwrap();
    let plan = testing::plan(&input, &Settings::from_toml("[tests]\nlimit = 3").unwrap()).unwrap();
    let about = |thing| proposed(&plan).iter().filter(|statement| statement.contains(thing)).count();
    assert_eq!((["album", "print", "frame"].map(about), own(&plan).len()), ([1, 1, 0], 1));
    assert_eq!(plan.scenarios[1].impact.value, 3, "“create” is no sign of a core flow");
    let fewer = testing::plan(&input, &Settings::from_toml("[tests]\nlimit = 2").unwrap()).unwrap();
    let task = fewer.task_markdown();
    assert!(task.contains("Matched to No Test\n\n- User Story 2 - print\n"), "{task}");
}

#[test]
fn a_criterion_that_a_test_task_cites_is_covered() {
    let requirements = "### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a cart is paid THEN the shop SHALL send a receipt\n\
                        2. WHEN a cart is shared THEN the shop SHALL show its link\n";
    let tasks = "# Implementation Plan\n\n- [ ] 1. Write a property test for payments\n  - _Requirements: 1.1_\n";
    let plan = folder(&[("tasks.md", tasks), ("requirements.md", requirements)]);
    let decisions: Vec<Decision> = plan.scenarios.iter().map(|scenario| scenario.decision).collect();
    assert_eq!(decisions, [Decision::InThePlan, Decision::Covered, Decision::Baseline]);
}

#[test]
fn near_duplicates_get_one_test_and_two_sides_of_a_boundary_get_two() {
    let decisions = |second: &str| {
        let plan = plan(&format!(
            "## Acceptance criteria\n\n- A paid order over 50 euros earns a discount voucher\n- {second}\n"
        ));
        plan.scenarios[1].decision
    };
    assert_eq!(decisions("Each paid order over 50 euros earns discount vouchers"), Decision::Covered);
    assert_eq!(decisions("A paid order over 500 euros earns a discount voucher"), Decision::Planned);
}

#[test]
fn tools_and_remarks_are_no_scenarios() {
    let text = "# Cart\n\n- [ ] T001 Add the cart\n\n## Testing\n\n- Vitest, React Testing Library and Playwright\n- Framework: whatever the app has\n\
                - Mock the payment service in each of them\n- Playwright drives a guest through the whole checkout\n\n\
                **Checkpoint**: The first story is complete and works\n";
    let statements: Vec<String> = plan(text).scenarios.into_iter().map(|scenario| scenario.statement).collect();
    assert_eq!(statements, ["Playwright drives a guest through the whole checkout"]);
}

#[test]
fn a_wrapped_scenario_is_one_and_a_list_under_tools_is_none() {
    let text = "# Voices\n\n- [ ] T001 Add voices\n\n## Testing\n\n1. **Given** an unknown voice, **When** I ask for speech, **Then**\n   I get an error\n\n\
                ### Testing tools\n\n- Wallet connectors that can be scripted\n";
    assert_eq!(plan(text).scenarios.iter().map(|one| one.steps.then.join("")).collect::<Vec<_>>(), ["I get an error"]);
}

#[test]
fn criteria_may_be_sentences() {
    for text in [
        "# Export\n\n- [ ] T001 Add the export\n\n## Acceptance criteria\n\nThe file opens in a spreadsheet. An empty range gives only the header.\n",
        "# Export\n\n### Task 1: Add the export\n\nAdd the route.\n\n#### Acceptance criteria\n\nThe file opens in a spreadsheet. An empty range gives only the header.\n",
    ] {
        let statements: Vec<String> = plan(text).scenarios.into_iter().map(|scenario| scenario.statement).collect();
        assert_eq!(statements, ["The file opens in a spreadsheet", "An empty range gives only the header."], "{text}");
    }
}

#[test]
fn each_exception_raises_its_cap() {
    let list = |what: &str| (0..30).map(|n| format!("- The {what} password {n} is wrong\n")).collect::<String>();
    let text = format!("# Login\n\n## Edge cases\n\n{}\n## Risks\n\n{}", list("typed"), list("stored"));
    let counts = |toml: &str| {
        let plan = plan_with(&text, &format!("[tests]\n{toml}"));
        [Level::Integration, Level::Unit].map(|level| plan.tests.iter().filter(|test| test.level == level).count())
    };
    assert_eq!(counts("limit = 28"), [8, 15]);
    assert_eq!(counts("limit = 33\nlegacy = true"), [8, 20]);
    assert_eq!(counts("public_api = true\nlimit = 32"), [12, 15]);
    assert_eq!(counts("limit = 100\nregulated = \"PCI DSS 8.3\""), [30, 29], "one edge case is the negative baseline");

    let toml = "[tests]\nlimit = 40\nregulated = \"PCI DSS 8.3\"\npublic_api = true\nlegacy = true";
    let settings = Settings::from_toml(toml).unwrap();
    assert_eq!(Settings::from_toml(&settings.to_toml()).unwrap(), settings);
    let plan = plan_with("## Acceptance criteria\n\n- An unknown id is refused with 404\n", toml);
    assert!(plan.task_markdown().contains("raised for regulated work, under PCI DSS 8.3"));
    assert_eq!(plan.warnings, ["This is a public API, and no test names 400, 401, 403, 429 and 500."]);
    assert!(Settings::from_toml("[tests]\nregulated = true").unwrap_err().message.contains("the rule that calls"));
}

#[test]
fn the_projects_own_commands_and_thresholds_are_used() {
    let task_with = |files: &[(&str, &str)]| {
        let files: BTreeMap<String, String> =
            files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect();
        let mut input = with("- [ ] T001 Add the cart\n\n## Acceptance criteria\n\n- The cart keeps its items\n", &[]);
        input.project = Some(Project::open(files.clone().into_keys(), files));
        testing::plan(&input, &Settings::default()).unwrap().task_markdown()
    };
    let task = task_with(&[
        (
            "package.json",
            r#"{"scripts": {"test": "vitest run", "test:watch": "vitest"}, "devDependencies": {"vitest": "^3.2.0"}}"#,
        ),
        ("pnpm-lock.yaml", ""),
        (
            "vitest.config.ts",
            "// thresholds: { lines: 1 }\nexport default { coverage: { thresholds: {\n lines: 85, branches: 70 } } }",
        ),
        ("tests/cart.test.ts", ""),
    ]);
    for words in [
        "pass with `pnpm run test`", "`pnpm run test` runs `vitest run`", "`vitest` ^3.2.0",
        "85% of lines and 70% of branches",
    ] {
        assert!(task.contains(words) && !task.contains("watch"), "{words} in {task}");
    }
    let task = task_with(&[(
        "pyproject.toml",
        "[tool.pytest.ini_options]\n# fail_under = 1\naddopts = \"--cov-fail-under=92.5\"",
    )]);
    assert!(task.contains("pass with `python -m pytest`") && task.contains("a coverage of 92.5%"), "{task}");
}

#[test]
fn tests_that_are_listed_by_name_are_the_plans_own() {
    let plan = plan(
        "# Tags\n\n### Task 1: Create tests/TagTests.cs\n\n- **TESTS TO INCLUDE**:\n  - `Equals_SameId_IsTrue`\n  \
         - `Equals_Null_IsFalse`\n- **GOTCHA**: Parsing has a bug. Test should handle this.\n- **FIELDS**:\n  - `tag_id`\n",
    );
    assert_eq!(own(&plan), ["`Equals_SameId_IsTrue`", "`Equals_Null_IsFalse`"]);
}

#[test]
fn verdicts_fixtures_and_conventions_are_no_scenarios_and_a_range_is_no_cause() {
    let plan = plan(
        "# Cities\n\n## Tasks\n\n1. Rank the cities\n2. Show them\n\n## Acceptance criteria\n\n\
         - Cities are ranked from warmest → coldest\n\n## Unit tests\n\nAll tests follow these conventions:\n\n\
         - Arrange, act and assert, with comments\n\n### Test data requirements\n\n- A corrupt file of cities\n\n\
         ## QA Results\n\n### Test assessment\n\n- Test scenarios align with the criteria\n",
    );
    let statements: Vec<&str> = plan.scenarios.iter().map(|scenario| scenario.statement.as_str()).collect();
    assert_eq!(statements, ["Cities are ranked from warmest → coldest"]);
    assert!(plan.scenarios[0].steps.then.is_empty());
}

#[test]
fn a_test_of_a_task_that_is_not_done_says_that_it_waits() {
    let plan = plan(
        "# Shop\n\n## Tasks\n\n- [x] T001 Add the cart\n  - Acceptance criteria:\n    - The cart shows the total price\n\
         - [ ] T002 Add coupons\n  - Acceptance criteria:\n    - An expired coupon is rejected with an error\n",
    );
    let task = plan.task_markdown();
    assert_eq!(task.matches("Waits for").count(), 1, "{task}");
    assert!(task.contains("**Waits for:** T002") && task.contains("skipped until it is"), "{task}");
}

#[test]
fn a_done_test_outlasts_a_lower_limit_and_a_remark_on_its_step() {
    let criterion = |thing| format!("- Given a {thing}, when its payment fails, then the {thing} is refunded\n");
    let text = format!(
        "# Shop\n\n## Acceptance criteria\n\n{}",
        ["ticket", "voucher", "parcel", "room"].map(criterion).concat()
    );
    let replanned = |earlier: &str, limit| {
        let (mut input, mut settings) = (Input::text("story.md", text.as_str()), Settings::default());
        input.set_attachment(planproof::Attachment::EarlierTestTask, earlier);
        settings.tests.limit = limit;
        testing::plan(&input, &settings).unwrap().task_markdown()
    };
    let done = plan(&text)
        .task_markdown()
        .replace("- [ ] `test", "- [x] `test")
        .replace("** a ticket", "** a ticket (a child's)");
    let ticks = |task: &str| task.matches("- [x] `test").count();
    let trimmed = replanned(&done, 2);
    let again = replanned(&trimmed, 7);
    assert!(ticks(&done) > 2 && trimmed.contains("OBSOLETE"), "{trimmed}");
    assert_eq!([ticks(&trimmed), ticks(&again)], [ticks(&done); 2], "{trimmed}");
    assert!(again.contains("a ticket (a child's)") && !again.contains("CREATE"), "{again}");
}

#[test]
fn a_task_whose_steps_are_all_ticked_is_implemented() {
    let plan = plan(
        "# Shop\n\n### Task 1: Add the cart\n\n- [x] Create `cart.py`\n\n## Acceptance criteria\n\n- The cart shows a total\n",
    );
    assert!(plan.task_markdown().contains("Implemented Features\n\n- "), "{}", plan.task_markdown());
}
