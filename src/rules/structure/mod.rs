//! Rules about how the parts of a plan fit together: ids, dependencies, sections and files.

pub(super) mod bad_workorder_id;
pub(super) mod dependency_cycle;
pub(super) mod done_too_early;
pub(super) mod duplicate_id;
pub(super) mod incomplete_summary;
pub(super) mod later_phase_dependency;
pub(super) mod missing_section;
pub(super) mod no_goal;
pub(super) mod no_tasks;
pub(super) mod parallel_conflict;
pub(super) mod task_not_in_checklist;
pub(super) mod task_without_id;
pub(super) mod task_without_phase;
pub(super) mod uncovered_requirement;
pub(super) mod unknown_dependency;
pub(super) mod unknown_requirement;
pub(super) mod unknown_task;
