//! Rules about harm: secrets, destructive steps, and concerns that a plan never takes up.

pub(super) mod home_path;
pub(super) mod irreversible_step;
pub(super) mod no_accessibility;
pub(super) mod no_browser_check;
pub(super) mod no_empty_or_error_state;
pub(super) mod no_performance_target;
pub(super) mod no_security_step;
pub(super) mod risky_command;
pub(super) mod secret;
