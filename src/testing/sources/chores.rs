//! The statements that are no scenarios.

use crate::text::words::Words;

/// Whether it is about the build, the tests or the paperwork, and not about what the product does.
pub(super) fn is_a_chore(statement: &str) -> bool {
    const CHORES: &str = "typecheck*|type check*|lint|linter|linting|eslint|clippy|tsc|compiles|compilation|build succeeds|\
        builds successfully|build passes|builds without|tests pass*|test passes|tests still pass|suite passes|tests green|\
        code coverage|test coverage|line coverage|code review|documentation|documented|readme|changelog|committed|\
        no regressions|typescript errors|type errors|ci passes|ci is green|verify in browser|follows existing|\
        ^npm|^npx|^pnpm|^yarn|^cargo|^pytest|^go test|^make|^run npm|^run npx|^run pnpm|^run cargo|^run pytest|^run go|\
        ^run all|^run the full|^run tests|^expected pass|^expected fail|all new functionality|\
        test infrastructure|test framework|mirroring|^n a|^none|^no tests|^not applicable|^manual testing only|\
        ^the test|^check logs|^monitor|audit complete|guide complete|checklist|stakeholder*|of users|satisfaction|support tickets";
    Words::new(statement).has(CHORES)
}

/// Whether a risk is to the schedule or the team, which no test can reduce.
pub(super) fn is_about_the_project(risk: &str) -> bool {
    Words::new(risk)
        .has("scope creep|timeline|deadline*|learning curve|adoption|budget|effort|stakeholder*|complexity|maintenance")
}
