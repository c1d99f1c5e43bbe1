//! Rules about whether a plan says enough, and says how the work is checked.

pub(super) mod boilerplate;
pub(super) mod check_cannot_fail;
pub(super) mod edge_case_without_outcome;
pub(super) mod elided_code;
pub(super) mod few_edge_cases;
pub(super) mod implausible_effort;
pub(super) mod no_review_gate;
pub(super) mod not_imperative;
pub(super) mod outline_only;
pub(super) mod oversized_task;
pub(super) mod short_description;
pub(super) mod thin_description;
pub(super) mod time_estimate;
pub(super) mod unexplained_decision;
pub(super) mod unmeasurable_criterion;
pub(super) mod unmitigated_risk;
pub(super) mod unverified_plan;
pub(super) mod unverified_task;
pub(super) mod vague_order;
