//! Reads the test cases that an agent wrote, and names every field that is wrong.

use serde_json::Value;

use super::{PRIORITIES, TEST_TYPES, TestCase, free_ids};
use crate::error::{Error, ErrorKind};
use crate::testing::MOST_SCENARIOS;
use crate::text::{count, quote, split_at_fences, without_bom};

/// The JSON in `text`, which may be a reply around a fenced block.
fn json_in(text: &str) -> &str {
    let text = without_bom(text).trim();
    if text.starts_with(['{', '[']) { text } else { split_at_fences(text).map_or(text, |[_, code, _]| code) }
}

/// Whether `text` is meant as test cases, sound or not. A plan that merely lists some is not.
pub fn looks_like_cases(text: &str) -> bool {
    text.contains("\"expected_result\"") && {
        let value: Value = serde_json::from_str(json_in(text)).unwrap_or_default();
        let is_a_case = |case: &Value| case.get("expected_result").is_some();
        value.get("tasks").is_none() && list_in(&value).iter().any(is_a_case)
    }
}

/// Cases come as a list, in one or two `test_cases` wrappers, or as one case alone.
fn list_in(value: &Value) -> &[Value] {
    let inner = std::iter::successors(Some(value), |value| value.get("test_cases")).last().unwrap_or(value);
    inner.as_array().map_or(std::slice::from_ref(inner), Vec::as_slice)
}

/// All of the cases, or an error with one line for each wrong field.
pub fn read_cases(text: &str) -> Result<Vec<TestCase>, Error> {
    const MOST_FAULTS: usize = 30;
    let value: Value = serde_json::from_str(json_in(text))
        .map_err(|error| Error::invalid(format!("The test cases are not JSON: {error}.")))?;
    let list = list_in(&value);
    if list.len() > MOST_SCENARIOS {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("There are {} test cases. The limit is {MOST_SCENARIOS}.", list.len()),
        ));
    }
    let (mut cases, mut faults) = (Vec::<TestCase>::new(), Vec::new());
    let mut taken = rustc_hash::FxHashSet::default();
    for (index, value) in list.iter().enumerate() {
        let mut fields = Fields { index, value, faults: &mut faults };
        if !value.is_object() {
            fields.faults.push(format!("test_cases[{index}]: expected an object."));
            continue;
        }
        let case = fields.case();
        if !case.id.is_empty() && !taken.insert(case.id.clone()) {
            fields.fault("id", &format!("{} is used twice", quote(&case.id)));
        }
        cases.push(case);
    }
    if !faults.is_empty() {
        let heading = format!("The test cases have {}:", count(faults.len(), "fault"));
        return Err(Error::invalid(
            std::iter::once(heading).chain(faults.into_iter().take(MOST_FAULTS)).collect::<Vec<_>>().join("\n"),
        ));
    }
    let ids = free_ids(&cases);
    for (case, id) in cases.iter_mut().filter(|case| case.id.is_empty()).zip(ids) {
        case.id = id;
    }
    Ok(cases)
}

struct Fields<'a> {
    index: usize,
    value: &'a Value,
    faults: &'a mut Vec<String>,
}

impl Fields<'_> {
    fn case(&mut self) -> TestCase {
        let case = TestCase {
            id: self.text("id", false),
            title: self.text("title", true),
            priority: self.one_of("priority", &PRIORITIES),
            test_type: self.one_of("test_type", &TEST_TYPES),
            preconditions: self.lines("preconditions", false),
            steps: self.lines("steps", true),
            expected_result: self.text("expected_result", true),
            scenario: Some(self.text("scenario", false)).filter(|scenario| !scenario.is_empty()),
            model: Some(self.text("model", false)).filter(|model| !model.is_empty()),
            automation: self.lines("automation", false),
            draft: false,
        };
        if self.value["title"].is_string() && case.title.is_empty() {
            self.fault("title", "it is empty");
        }
        case.marked()
    }

    fn fault(&mut self, field: &str, fault: &str) {
        self.faults.push(format!("test_cases[{}].{field}: {fault}.", self.index));
    }

    fn text(&mut self, field: &str, is_required: bool) -> String {
        match &self.value[field] {
            Value::String(text) => return text.trim().to_owned(),
            Value::Null if !is_required => {}
            Value::Null => self.fault(field, "it is missing"),
            _ => self.fault(field, "expected a string"),
        }
        String::new()
    }

    fn one_of(&mut self, field: &str, names: &[&str]) -> String {
        let given = self.text(field, true);
        let name = names.iter().find(|name| name.eq_ignore_ascii_case(&given));
        if name.is_none() && self.value[field].is_string() {
            self.fault(field, &format!("{} is not one of {}", quote(&given), names.join(", ")));
        }
        name.map_or(given, |name| (*name).to_owned())
    }

    fn lines(&mut self, field: &str, is_required: bool) -> Vec<String> {
        let Some(lines) = self.value[field].as_array() else {
            if is_required || !self.value[field].is_null() {
                self.fault(
                    field,
                    if self.value[field].is_null() { "it is missing" } else { "expected a list of strings" },
                );
            }
            return Vec::new();
        };
        for (at, _) in lines.iter().enumerate().filter(|(_, line)| !line.is_string()) {
            self.fault(&format!("{field}[{at}]"), "expected a string");
        }
        lines.iter().filter_map(Value::as_str).map(str::to_owned).collect()
    }
}
