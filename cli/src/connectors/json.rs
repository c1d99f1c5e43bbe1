//! Takes values out of a reply, in which anything may be missing.

use serde_json::Value;

/// A string, or nothing for null and for what is absent.
pub(super) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub(super) fn each(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The strings under `key` in a list of objects, with commas between them.
pub(super) fn joined(list: &Value, key: &str) -> String {
    each(list).filter_map(|item| item[key].as_str().or(item.as_str())).collect::<Vec<_>>().join(", ")
}
