//! The rules, one to a file. A rule knows the [`Plan`](crate::plan::Plan), and no format.

mod rule;
mod support;

pub(crate) use rule::Fault;
pub use rule::{Lens, Rule, Severity};
pub(crate) use support::Context;

/// What every rule's file needs.
mod prelude {
    pub(super) use super::rule::{Fault, Lens, Rule, Severity};
    pub(super) use super::support::*;
    pub(super) use crate::limits::MAX_ISSUES;
    pub(super) use crate::order::Order;
    pub(super) use crate::plan::*;
    pub(super) use crate::text::*;
}

macro_rules! rules {
    ($($group:ident: $($rule:ident),+;)+) => {
        $(mod $group { $(pub(super) mod $rule;)+ })+

        /// Every rule, in the order of the manual.
        pub static RULES: &[&Rule] = &[$($(&$group::$rule::RULE),+),+];

        /// The same without their explanations, which a review does not read, and so the embed does not carry.
        pub(crate) static CHECKS: &[Rule] =
            &[$($(Rule { what: "", why: "", failing: "", passing: "", ..$group::$rule::RULE }),+),+];
    };
}

rules! {
    reading:
        malformed_json, malformed_yaml, nonstandard_json, repeated_key, wrong_type, misspelt_key, unclosed_fence,
        unread_tasks, ambiguous_dependency, spec_not_read;
    structure:
        missing_section, no_tasks, duplicate_id, unknown_dependency, dependency_cycle, unknown_task, task_without_phase,
        later_phase_dependency, no_goal, incomplete_summary, task_without_id, task_not_in_checklist, bad_workorder_id,
        done_too_early, parallel_conflict, uncovered_requirement, unknown_requirement, missing_file,
        file_already_exists;
    decisions:
        placeholder, open_question, undecided;
    substance:
        outline_only, boilerplate, thin_description, short_description, not_imperative, oversized_task,
        implausible_effort, unverified_plan, unverified_task, unmeasurable_criterion, few_edge_cases,
        edge_case_without_outcome, unmitigated_risk, unexplained_decision, no_review_gate, time_estimate;
    safety:
        secret, home_path, irreversible_step, no_security_step, no_accessibility, no_empty_or_error_state,
        no_browser_check, no_performance_target;
}

/// The rule with this id.
pub fn rule(id: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.id == id)
}

pub(crate) fn check(id: &str) -> Option<&'static Rule> {
    CHECKS.iter().find(|rule| rule.id == id)
}
