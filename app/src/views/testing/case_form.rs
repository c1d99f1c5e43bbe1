//! The form in which a test case is edited.

use std::rc::Rc;

use leptos::prelude::*;
use planproof::testing::suite::{PRIORITIES, TEST_TYPES, TestCase};

use super::suite::Editing;
use crate::page::Page;
use crate::views::controls::{action, choice};

/// Puts what was typed or chosen into a case.
type Setter = fn(&mut TestCase, &str);

pub fn form(page: Page, case: Rc<TestCase>, editing: Editing) -> AnyView {
    let field = |label: &'static str, value: String, set: Setter| {
        let case = Rc::clone(&case);
        let change = move |event| page.bench().edit_case(&case, &|case| set(case, &event_target_value(&event)));
        // As its content, and not its value, so that a redraw never undoes what has been typed since.
        view! { <label>{label} <textarea on:input=change>{value}</textarea></label> }
    };
    let fields = [
        field("Title", case.title.clone(), set_title),
        field("Preconditions, one to a line", case.preconditions.join("\n"), |case, text| {
            case.preconditions = lines(text);
        }),
        field("Steps, one to a line", case.steps.join("\n"), |case, text| case.steps = lines(text)),
        field("Expected result", case.expected_result.clone(), |case, text| {
            case.expected_result = text.trim().to_owned();
        }),
    ];

    let list = |label: &str, names: &[&str], chosen: &str, set: Setter| {
        let mut names = names.to_vec();
        // Another tool's export may hold a word of its own.
        if !names.contains(&chosen) {
            names.push(chosen);
        }
        let options = names.into_iter().map(|name| (name.to_owned(), name.to_owned())).collect();
        let case = Rc::clone(&case);
        let choose = move |name: String| page.bench().edit_case(&case, &|case| set(case, &name));
        choice(label.to_owned(), options, chosen, Box::new(choose))
    };
    view! {
        <div class="case-form">
            {fields}
            <div class="actions">
                {list("Priority", &PRIORITIES, &case.priority, |case, name| case.priority = name.to_owned())}
                {list("Test type", &TEST_TYPES, &case.test_type, |case, name| case.test_type = name.to_owned())}
                {discard(page, &case, editing)}
            </div>
        </div>
    }
    .into_any()
}

fn discard(page: Page, case: &TestCase, editing: Editing) -> Option<AnyView> {
    let id = case.id.clone();
    let is_written = page.peek(|state| state.plan.record.cases.iter().any(|case| case.id == id));
    let label = if case.scenario.is_some() { "Discard my edits" } else { "Delete this case" };
    is_written.then(|| {
        action(page, "text", label, move |bench| {
            editing.set(None);
            bench.discard_case(&id);
        })
    })
}

fn set_title(case: &mut TestCase, text: &str) {
    let title = lines(text).join(" ");
    if !title.is_empty() {
        case.title = title;
    }
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}
