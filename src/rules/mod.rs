//! The rules, one to a file. A rule knows the [`Plan`](crate::plan::Plan), and no format.

mod code;
mod concern;
mod consistency;
mod decisions;
mod fault;
mod index;
mod people;
mod reading;
mod rule;
mod safety;
mod structure;
mod substance;
mod support;
pub(crate) mod work;

pub(crate) use code::facts_for;
pub(crate) use fault::{Fault, Identity};
pub(crate) use index::{Definition, Purpose, identifiers_in};
pub(crate) use people::{CHANGES_REQUESTED, COMMENT};
pub use rule::{Rule, Severity};
pub(crate) use safety::irreversible_step::is_about_scratch;
pub(crate) use support::Context;

pub use self::concern::CONCERN;
pub use self::work::WORK_RULES;
pub use crate::lens::Lens;
use crate::source::Span;

/// What every rule's file needs.
mod prelude {
    pub(super) use super::fault::{Fault, Identity};
    pub(super) use super::index::{
        Citation, Cited, Command, Counted, Definition, Listing, NameUse, Purpose, Stance, Total, identifiers_in,
    };
    pub(super) use super::rule::{Rule, Severity};
    pub(super) use super::support::*;
    pub(super) use crate::lens::Lens;
    pub(super) use crate::limits::MAX_ISSUES;
    pub(super) use crate::order::Order;
    pub(super) use crate::plan::*;
    pub(super) use crate::project::{Fact, Question, name_of, normalise};
    pub(super) use crate::text::*;
}

/// Every rule, in the order of the manual.
pub static RULES: &[&Rule] = &[
    &reading::malformed_json::RULE,
    &reading::malformed_yaml::RULE,
    &reading::nonstandard_json::RULE,
    &reading::repeated_key::RULE,
    &reading::wrong_type::RULE,
    &reading::misspelt_key::RULE,
    &reading::unclosed_fence::RULE,
    &reading::assumed_encoding::RULE,
    &reading::unsure_reading::RULE,
    &reading::unread_tasks::RULE,
    &reading::ambiguous_dependency::RULE,
    &reading::spec_not_read::RULE,
    &structure::missing_section::RULE,
    &structure::no_tasks::RULE,
    &structure::duplicate_id::RULE,
    &structure::unknown_dependency::RULE,
    &structure::dependency_cycle::RULE,
    &structure::unknown_task::RULE,
    &structure::task_without_phase::RULE,
    &structure::later_phase_dependency::RULE,
    &structure::no_goal::RULE,
    &structure::incomplete_summary::RULE,
    &structure::task_without_id::RULE,
    &structure::task_not_in_checklist::RULE,
    &structure::bad_workorder_id::RULE,
    &structure::done_too_early::RULE,
    &structure::parallel_conflict::RULE,
    &structure::uncovered_requirement::RULE,
    &structure::unknown_requirement::RULE,
    &code::wrong_project::RULE,
    &code::missing_file::RULE,
    &code::file_already_exists::RULE,
    &code::unknown_symbol::RULE,
    &code::unknown_command::RULE,
    &code::unknown_package::RULE,
    &code::stale_excerpt::RULE,
    &code::line_out_of_range::RULE,
    &consistency::unknown_reference::RULE,
    &consistency::used_before_created::RULE,
    &consistency::created_twice::RULE,
    &consistency::count_mismatch::RULE,
    &consistency::unlisted_file::RULE,
    &consistency::file_without_task::RULE,
    &consistency::numbering_gap::RULE,
    &consistency::tracker_mismatch::RULE,
    &consistency::name_mismatch::RULE,
    &consistency::value_conflict::RULE,
    &consistency::out_of_scope::RULE,
    &decisions::placeholder::RULE,
    &decisions::open_question::RULE,
    &decisions::undecided::RULE,
    &decisions::second_thoughts::RULE,
    &substance::outline_only::RULE,
    &substance::boilerplate::RULE,
    &substance::thin_description::RULE,
    &substance::short_description::RULE,
    &substance::vague_order::RULE,
    &substance::elided_code::RULE,
    &substance::check_cannot_fail::RULE,
    &substance::not_imperative::RULE,
    &substance::oversized_task::RULE,
    &substance::implausible_effort::RULE,
    &substance::unverified_plan::RULE,
    &substance::unverified_task::RULE,
    &substance::unmeasurable_criterion::RULE,
    &substance::few_edge_cases::RULE,
    &substance::edge_case_without_outcome::RULE,
    &substance::unmitigated_risk::RULE,
    &substance::unexplained_decision::RULE,
    &substance::no_review_gate::RULE,
    &substance::time_estimate::RULE,
    &safety::secret::RULE,
    &safety::home_path::RULE,
    &safety::irreversible_step::RULE,
    &safety::risky_command::RULE,
    &safety::no_security_step::RULE,
    &safety::no_accessibility::RULE,
    &safety::no_empty_or_error_state::RULE,
    &safety::no_browser_check::RULE,
    &safety::no_performance_target::RULE,
];

/// The rule with this id.
pub fn rule(id: &str) -> Option<&'static Rule> {
    nameable().find(|rule| rule.id == id)
}

/// Everything that an issue can name as its rule.
pub(crate) fn nameable() -> impl Iterator<Item = &'static Rule> {
    RULES.iter().copied().chain([&CONCERN, &COMMENT, &CHANGES_REQUESTED]).chain(WORK_RULES.iter().copied())
}

/// The places of the steps that destroy data or overwrite work, whether or not the plan has a way back.
pub(crate) fn harmful_steps(cx: &Context<'_>) -> Vec<Span> {
    let destructive = safety::irreversible_step::destructive_steps(cx).into_iter().map(|hit| hit.text().span());
    destructive.chain(places_found_by(&[&safety::risky_command::RULE], cx)).collect()
}

/// The places of the questions and placeholders that are left open, whatever the settings make of them.
pub(crate) fn open_points(cx: &Context<'_>) -> Vec<Span> {
    places_found_by(&[&decisions::open_question::RULE, &decisions::placeholder::RULE], cx)
}

/// The places of the words that leave a choice open, such as "or similar", each with whether it is only a note.
pub(crate) fn hedges(cx: &Context<'_>) -> Vec<(Span, bool)> {
    let mut faults = Vec::new();
    (decisions::undecided::RULE.check)(cx, &mut faults);
    faults.into_iter().map(|fault| (fault.span, fault.is_advisory)).collect()
}

fn places_found_by(rules: &[&Rule], cx: &Context<'_>) -> Vec<Span> {
    let mut faults = Vec::new();
    for rule in rules.iter().filter(|rule| (rule.applies)(cx)) {
        (rule.check)(cx, &mut faults);
    }
    faults.into_iter().map(|fault| fault.span).collect()
}
