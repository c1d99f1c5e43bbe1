//! The plan against its project.

pub(super) mod file_already_exists;
pub(super) mod line_out_of_range;
pub(super) mod missing_file;
mod needed;
pub(super) mod stale_excerpt;
pub(super) mod unknown_command;
pub(super) mod unknown_package;
pub(super) mod unknown_symbol;
pub(super) mod wrong_project;

use super::prelude::*;
use crate::project::Project;

/// Against another project, every one of these rules would have much to say, and none of it would help.
fn has_its_project(cx: &Context<'_>) -> bool {
    cx.lookup.is_some() && !*cx.is_of_another_project.get_or_init(|| wrong_project::evidence(cx).is_some())
}

/// As much of the project as it takes to review this plan in the same way, whatever the settings.
pub(crate) fn facts_for(plan: &Plan<'_>, project: &Project) -> Project {
    let cx = Context::new(plan, &[], Some(project));
    let rules = [
        &wrong_project::RULE,
        &missing_file::RULE,
        &file_already_exists::RULE,
        &unknown_symbol::RULE,
        &unknown_command::RULE,
        &unknown_package::RULE,
        &stale_excerpt::RULE,
        &line_out_of_range::RULE,
    ];
    for rule in rules.into_iter().filter(|rule| (rule.applies)(&cx)) {
        (rule.check)(&cx, &mut Vec::new());
    }
    cx.looked_up();
    cx.project().recorded()
}

/// Offers what was probably meant, as advice and as a fix.
fn suggest(near: Option<&str>, mut fault: Fault) -> Fault {
    let Some(near) = near else { return fault };
    fault.advice = format!("Did you mean {}?", shorten(near, length::NAME));
    // Other characters would need escaping, which depends on the plan's syntax.
    if near.chars().all(|c| c.is_ascii_alphanumeric() || "/._-:@".contains(c)) {
        fault.repair = Some(crate::syntax::Repair::guess(format!("Change it to {near}"), fault.span, near));
    }
    fault
}
