//! Rules about how the text could be read: its syntax, and what was passed over.

pub(super) mod ambiguous_dependency;
pub(super) mod assumed_encoding;
pub(super) mod malformed_json;
pub(super) mod malformed_yaml;
pub(super) mod misspelt_key;
pub(super) mod nonstandard_json;
pub(super) mod repeated_key;
pub(super) mod spec_not_read;
pub(super) mod unclosed_fence;
pub(super) mod unread_tasks;
pub(super) mod unsure_reading;
pub(super) mod wrong_type;
