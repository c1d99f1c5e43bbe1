//! Rules that set one part of a plan against another.

pub(super) mod count_mismatch;
pub(super) mod created_twice;
pub(super) mod file_without_task;
pub(super) mod name_mismatch;
pub(super) mod numbering_gap;
pub(super) mod out_of_scope;
pub(super) mod tracker_mismatch;
pub(super) mod unknown_reference;
pub(super) mod unlisted_file;
pub(super) mod used_before_created;
pub(super) mod value_conflict;
