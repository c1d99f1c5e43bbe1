//! Keeps a result small enough that an agent's host shows all of it.

use serde_json::{Value, json};

/// About 6,000 tokens. Hosts cut a result, or put it in a file, from about twice that.
const MOST_BYTES: usize = 24_000;

/// Lists that can be long, the least needed first. Those under `plan` hold indices into one another.
const LISTS: &[&str] = &[
    "/plan/waves", "/plan/critical_path", "/plan/ready", "/plan/tasks", "/plan/phases", "/other_files", "/lenses",
    "/ignored", "/settings_applied", "/notes", "/addressed", "/tasks", "/since_sign_off", "/comments", "/unplaced",
    "/issues",
];

/// Drops the ends of a review's or a verification's lists until it fits, and counts them under `left_out`.
pub fn shorten(result: &mut Value) {
    let size = |value: &Value| value.to_string().len() + 1;
    let mut excess = size(result).saturating_sub(MOST_BYTES);
    for pointer in LISTS {
        let Some(list) = result.pointer_mut(pointer).and_then(Value::as_array_mut) else { continue };
        let (length, goes_whole) = (list.len(), excess > 0 && pointer.starts_with("/plan/"));
        while (excess > 0 || goes_whole)
            && let Some(last) = list.pop()
        {
            excess = excess.saturating_sub(size(&last));
        }
        if let dropped @ 1.. = length - list.len() {
            result["left_out"][pointer[1..].replace('/', ".")] = json!(dropped);
        }
    }
}
