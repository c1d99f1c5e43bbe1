//! The ideas that both the rules and the test plan look for. Each has one list, and no phrase is in two.
//!
//! `phrase.rs` says how phrases are written. A list that only one rule needs stays in that rule's file.

/// Qualities that nobody can measure.
pub(crate) const VAGUE: &[&str] = &[
    "fast", "faster", "quickly", "intuitive", "user-friendly", "easy to", "smooth", "smoothly", "seamless*", "robust",
    "performant", "efficient", "efficiently", "acceptable", "reasonable", "good", "better", "improved", "professional",
    "polished", "maintainable", "readable", "scalable", "works well", "work well", "works correctly", "work correctly",
    "works properly", "work properly", "works as expected", "work as expected", "high-quality", "feels",
];

/// Words that say that something is right, and not what is seen when it is.
pub(crate) const UNSTATED_OUTCOME: &[&str] =
    &["correctly", "properly", "as expected", "gracefully", "appropriate*", "works"];

/// Signing in, and what people sign in with.
pub(crate) const SIGN_IN: &[&str] =
    &["password", "passwords", "login", "sign in", "authentication", "oauth", "jwt", "access token", "session token"];

/// Deciding who may do what, and the attacks on that.
pub(crate) const ACCESS_CONTROL: &[&str] = &[
    "authoriz*", "authoris*", "unauthor*", "unauthentic*", "permission*", "401", "403", "rls", "encrypt*", "injection",
    "xss", "csrf",
];

/// Making an interface usable by everyone.
pub(crate) const ACCESSIBILITY: &[&str] = &[
    "accessibility", "a11y", "aria", "wcag", "screen reader*", "keyboard navigation", "focus trap", "focus management",
    "alt text", "voiceover", "axe",
];

/// Checks of the build or the process, which hold for any change that breaks nothing.
pub(crate) const ROUTINE_CHECKS: &[&str] = &[
    "typecheck*", "type check*", "lint", "linter", "linting", "eslint", "clippy", "tsc", "compiles", "compilation",
    "build succeeds", "builds successfully", "build passes", "builds without", "tests pass*", "test passes",
    "tests still pass", "suite passes", "tests green", "code coverage", "test coverage", "line coverage",
    "code review", "documentation", "documented", "readme", "changelog", "committed", "no regressions", "typescript",
    "type errors", "ci passes", "ci is green", "verify in browser", "follows existing", "^npm", "^npx", "^pnpm",
    "^yarn", "^cargo", "^pytest", "^go test", "^make", "^run npm", "^run npx", "^run pnpm", "^run cargo",
    "^run pytest", "^run go", "^run all", "^run the full", "^run tests", "^expected pass", "^expected fail",
    "all new functionality", "test infrastructure", "test framework", "mirroring", "^n a", "^none", "^no tests",
    "^not applicable", "^manual testing only", "^the test", "^check logs", "^monitor", "audit complete",
    "guide complete", "checklist", "stakeholder*", "of users", "satisfaction", "support tickets", "dev browser skill",
];
