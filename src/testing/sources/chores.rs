//! The statements that are no scenarios.

use crate::text::{Words, ideas};

/// Whether it is about the build, the tests or the paperwork, and not about what the product does.
pub(super) fn is_a_chore(statement: &str) -> bool {
    Words::new(statement).has(ideas::ROUTINE_CHECKS)
}

/// Whether a risk is to the schedule or the team, which no test can reduce.
pub(super) fn is_about_the_project(risk: &str) -> bool {
    Words::new(risk).has(&[
        "scope creep", "timeline", "deadline*", "learning curve", "adoption", "budget", "effort", "stakeholder*",
        "complexity", "maintenance",
    ])
}
