//! Has a model put one case's prose into the step language.

use serde_json::{Value, json};

use super::fields::{Field, Fields};
use super::request::CAUTION;
use crate::error::Error;
use crate::evidence::automation::AutomationCase;
use crate::opinion::{LAST_LINE, Request, json_in, object, own_words};
use crate::own_output::STEPS_REQUEST_START;
use crate::source::mask_secrets;
use crate::text::{hash, quote};

pub(super) const LANGUAGE: &str = "\
Each line is one of these, and all steps run before any assertion. There has to be a step and an assertion.

- Steps: `goto: /path`, `click: SELECTOR`, `fill: SELECTOR = VALUE`, `press: SELECTOR = KEY`.
- Assertions: `visible: SELECTOR`, `text: SELECTOR = THE WHOLE TEXT`, `url: /path`.

A selector is one of Playwright's that matches one element, such as `#email`, `text=Saved` or \
`role=button[name=\"Save\"]`. Start with `goto`.";

/// The request to put `case` into the step language.
pub fn steps_request(case: &AutomationCase) -> String {
    let opening = format!("{STEPS_REQUEST_START}\n\n{LANGUAGE}\n");
    let parts = [("Before", &case.preconditions), ("Step", &case.steps), ("Expected", &case.assertions)];
    let labelled =
        parts.into_iter().flat_map(|(label, lines)| lines.iter().map(move |line| format!("{label}: {line}")));
    let text = mask_secrets(&std::iter::once(case.title.clone()).chain(labelled).collect::<Vec<_>>().join("\n"));
    let mut request = Request::without_files(opening, &format!("{:016x}", hash(&text)), CAUTION);
    request.add("The test case.", &[text]);
    request.ending_with(&format!(
        "\n## Your answer\n\nAnswer with one JSON object in one code block: `automation` is the list of lines, and \
         `model` your model's name. Use only the addresses, words and selectors that the case gives. If it does not \
         give enough, leave the list empty, and say what is needed in `lacking`.\n\n{LAST_LINE}\n"
    ))
}

pub fn steps_schema() -> Value {
    let text = json!({"type": "string"});
    let properties = json!({"automation": {"type": "array", "items": text}, "lacking": text, "model": text});
    object(&properties, &["automation", "lacking", "model"])
}

/// `case` with the lines in a model's `reply` in place of its own. `model` is the one that was asked, if that is known.
pub fn read_steps(reply: &str, case: &AutomationCase, model: Option<&str>) -> Result<AutomationCase, Error> {
    let text = own_words(reply)?;
    let trees = json_in(&text, |tree| tree.root().member("automation").is_some());
    let Some(tree) = trees.last().filter(|tree| !tree.cut_short) else {
        return Err(Error::invalid(format!("This reply holds no whole list of steps. It starts: {}", quote(&text))));
    };
    let fields = Fields::of(tree.root(), String::new());
    let lines = read_lines(&fields, "automation").map_err(|fault| Error::invalid(format!("{fault}.")))?;
    if lines.is_empty() {
        let lacking = fields.optional_text("lacking").map(|what| format!(" It says: “{what}”")).unwrap_or_default();
        return Err(Error::invalid(format!("The model wrote no steps.{lacking}")));
    }
    let model = model.map(str::to_owned).or(fields.model()).unwrap_or("a model".to_owned());
    Ok(case.clone().with_lines(&lines, Some(model)))
}

/// Lines from which a test can be generated, or none.
pub(super) fn read_lines(fields: &Fields<'_>, key: &str) -> Field<Vec<String>> {
    let lines = fields.lines(key)?;
    match AutomationCase::default().with_lines(&lines, None).limitations.first() {
        Some(fault) if !lines.is_empty() => Err(fields.fault(key, fault.trim_end_matches('.'))),
        _ => Ok(lines),
    }
}
