//! The shape that an answer must have: in words, for the end of a request, and as a schema.

use serde_json::{Value, json};

use crate::lens::Lens;

pub(super) const ID_IN_THE_SHAPE: &str = "the plan's id, from the first line of this request";
pub(crate) const LAST_LINE: &str = "That is the end of the request from Planproof.";

pub(super) fn shape() -> String {
    format!(
        r#"
## Your answer

Answer with one JSON object in this shape, in one code block:

```json
{{
  "planproof_opinion": 1,
  "plan": "{ID_IN_THE_SHAPE}",
  "model": "your model's name, if you know it",
  "concerns": [
    {{
      "quote": "three to twenty words from one line of the plan, copied exactly, without the line's number",
      "line": 41,
      "file": null,
      "severity": "blocker, major or minor",
      "lens": "one of the six",
      "concern": "What goes wrong and why, in one or two plain sentences.",
      "suggestion": "What to change in the plan, in one sentence."
    }}
  ],
  "settled": []
}}
```

Quote the words that have to change. Where something is missing, quote the task that should have it, or else the
promise that is left unmet. A concern whose quotation is not in the plan does not count. `file` is null for the plan
itself, and otherwise the further file's name. With nothing to raise, `concerns` is an empty list.

{LAST_LINE}
"#
    )
}

/// The answer's shape as a JSON Schema, in the one style that all providers take.
pub fn schema() -> Value {
    let or_null = |kind: &str| json!({"anyOf": [{"type": kind}, {"type": "null"}]});
    let text = json!({"type": "string"});
    let concern = object(
        &json!({
            "quote": text, "line": or_null("integer"), "file": or_null("string"),
            "severity": {"type": "string", "enum": ["blocker", "major", "minor"]},
            "lens": {"type": "string", "enum": Lens::ALL},
            "concern": text, "suggestion": text,
        }),
        &["quote", "line", "file", "severity", "lens", "concern", "suggestion"],
    );
    object(
        &json!({
            "planproof_opinion": {"type": "integer"}, "plan": text, "model": or_null("string"),
            "concerns": {"type": "array", "items": concern}, "settled": {"type": "array", "items": text},
        }),
        &["planproof_opinion", "plan", "model", "concerns", "settled"],
    )
}

pub(crate) fn object(properties: &Value, required: &[&str]) -> Value {
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}
