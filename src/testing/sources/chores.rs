//! The statements that are no scenarios.

use crate::text::{Words, ideas};

/// Whether it is about the build, the tests or the paperwork, and not about what the product does.
pub(super) fn is_a_chore(statement: &str) -> bool {
    let words = Words::new(statement);
    words.has(ideas::ROUTINE_CHECKS) || words.has(&["^coverage", "coverage target*", "minimum coverage"])
}

/// Whether a line among the tests says how to test, or marks progress, and names nothing that could be tested.
pub(super) fn is_a_remark_on_testing(line: &str) -> bool {
    const STARTS: &[&str] = &[
        "^use", "^mock", "^stub", "^follow", "^place", "^co locate", "^colocate", "^location", "^naming",
        "^checkpoint", "^expected", "^note", "^test file location", "^test location", "^delivers",
    ];
    Words::new(line).has(STARTS)
}

/// Whether it says that some check is not needed, or what a check needs, as "Requires `.env`" does.
pub(super) fn is_about_a_check(sentence: &str) -> bool {
    let words = Words::new(sentence);
    let names_a_check = words.has(&["test", "tests", "testing", "dry run", "manual check*"]);
    let is_a_waiver = names_a_check && words.has(&["^no"]) && words.has(&["required", "needed", "necessary"]);
    is_a_waiver || (words.has(&["^requires"]) && words.has(&["env", "api key", "docker", "running", "installed"]))
}

/// Whether a risk is to the schedule or the team, which no test can reduce.
pub(super) fn is_about_the_project(risk: &str) -> bool {
    Words::new(risk).has(&[
        "scope creep", "timeline", "deadline*", "learning curve", "adoption", "budget", "effort", "stakeholder*",
        "complexity", "maintenance",
    ])
}

/// Whether it only names tools, such as "Vitest and Testing Library" or "Framework: pytest".
pub(super) fn is_a_list_of_tools(statement: &str) -> bool {
    const TOOLS: &[&str] = &[
        "jest", "vitest", "pytest*", "playwright", "cypress", "mocha", "chai", "junit*", "rspec", "phpunit", "xctest",
        "testing library", "supertest", "msw", "selenium", "testcontainers", "mockito", "unittest", "fast check",
        "hypothesis", "xunit", "nunit", "jsdom", "puppeteer", "testify", "storybook", "k6", "factory boy",
        "cargo test", "go test",
    ];
    const AROUND_TOOLS: &[&str] = &[
        "use", "uses", "using", "with", "via", "or", "tool*", "framework*", "librar*", "runner", "stack", "test*",
        "unit", "integration", "e2e", "end to end", "component*", "contract", "property based", "mock*", "react",
        "backend", "frontend", "api", "browser", "coverage", "assertion*", "existing", "django", "http", "async*",
    ];
    const FEWEST_WORDS_OF_A_SCENARIO: usize = 3;
    let words = Words::new(statement);
    let rest = words.apart_from(TOOLS).apart_from(AROUND_TOOLS);
    let is_labelled = ["Tools:", "Framework:", "Frameworks:"].iter().any(|label| statement.starts_with(label));
    is_labelled || (words.has(TOOLS) && rest.without_fillers().count() < FEWEST_WORDS_OF_A_SCENARIO)
}

/// Whether what stands under `caption` is a reviewer's verdict, a fixture or a convention.
pub(super) fn holds_no_scenarios(caption: &str) -> bool {
    Words::new(caption).has(&[
        "^qa results", "checklist validation", "draft checklist", "developer review", "^test data", "^fixtures",
        "^test fixtures", "these conventions", "naming convention*",
    ])
}
