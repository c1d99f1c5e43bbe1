//! The test cases: their review, their selection, and saving them as a version.

use std::collections::BTreeSet;
use std::rc::Rc;

use leptos::ev;
use leptos::prelude::*;
use planproof::testing::suite::TestCase;
use planproof_workbench::engine::Tests;
use planproof_workbench::{Dialog, Workbench};

use super::{case_form, fold};
use crate::page::Page;
use crate::script::focus_soon;
use crate::views::controls::{ROWS, action, show_more, words};

/// The id of the case whose form is open.
pub type Editing = RwSignal<Option<String>>;

pub fn suite(page: Page) -> AnyView {
    let (shown, editing): (_, Editing) = (RwSignal::new(ROWS), RwSignal::new(None));
    let left_out = page.watch(|state| state.plan.record.left_out.clone());
    let review = move || {
        let tests = page.tests.get()?;
        let review = &tests.review;
        let verdict = format!("Coverage {}%: {}. ", review.coverage_score, review.overall_quality);
        Some(view! {
            <p aria-live="polite">
                <strong>{verdict}</strong>
                {review.summary.clone()}
            </p>
            {review.faults().map(|(title, faults)| fold(title, faults, false))}
        })
    };
    let cases = move || {
        let tests = page.tests.get()?;
        let is_edited = |case: &TestCase| editing.with(|editing| editing.as_ref() == Some(&case.id));
        let drawn = tests.cases.iter().enumerate().filter(|(index, case)| *index < shown.get() || is_edited(case));
        let rows: Vec<AnyView> = drawn.map(|(_, case)| row(page, case, left_out, editing)).collect();
        Some(view! {
            <ul class="cases">{rows}</ul>
            {show_more(shown, tests.cases.len())}
        })
    };
    let actions = [
        action(page, "", "Select all", |bench| bench.select_cases(&|_, _| true)),
        action(page, "", "Select none", |bench| bench.select_cases(&|_, _| false)),
        action(page, "", "Select the planned tests", |bench| bench.select_cases(&is_planned)),
        action(page, "", "Add a case", move |bench: &Workbench| editing.set(bench.add_case())),
        action(page, "", "Automate", |bench| bench.show_evidence(true)),
    ];
    view! {
        {review}
        {saving(page)}
        <div class="actions">{actions}</div>
        {cases}
    }
    .into_any()
}

fn is_planned(tests: &Tests, case: &TestCase) -> bool {
    let mut planned = tests.plan.scenarios.iter().filter(|scenario| scenario.is_planned());
    planned.any(|scenario| case.scenario.as_ref() == Some(&scenario.statement))
}

fn saving(page: Page) -> AnyView {
    let name = RwSignal::new(page.peek(|state| state.plan.record.usual_project()));
    let save = move |event: ev::SubmitEvent| {
        event.prevent_default();
        page.bench().save_suite(name.get_untracked());
    };
    view! {
        <form class="actions saving" on:submit=save>
            <label>
                "Project"
                <input prop:value=name.get_untracked() on:input=move |event| name.set(event_target_value(&event)) />
            </label>
            <button type="submit" class="primary">
                "Save suite version"
            </button>
            {action(page, "quiet", "Versions and export", |bench| bench.show_dialog(Dialog::TestProjects))}
        </form>
    }
    .into_any()
}

fn row(page: Page, case: &TestCase, left_out: Memo<BTreeSet<String>>, editing: Editing) -> AnyView {
    let is_edited = editing.with(|editing| editing.as_ref() == Some(&case.id));
    let (checked, toggled, opened) = (case.id.clone(), case.id.clone(), case.id.clone());
    let open_or_close = move |_| {
        editing.set(if is_edited { None } else { Some(opened.clone()) });
        focus_soon(".case-form textarea");
    };
    let model = case.model.as_ref().map(|model| format!(" · by {model}")).unwrap_or_default();
    let verb = if is_edited { "Close" } else { "Edit" };
    view! {
        <li>
            <label>
                <input
                    type="checkbox"
                    prop:checked=move || left_out.with(|left_out| !left_out.contains(&checked))
                    on:change=move |_| page.bench().toggle_case(&toggled)
                />
                <span>
                    <span class="task-id">{case.id.clone()}</span>
                    " "
                    {words(&case.title)}
                    " "
                    <span class="facts">{format!("{} · {}{model}", case.priority, case.test_type)}</span>
                </span>
            </label>
            {case.draft.then(|| view! { <span class="badge fair">"Draft"</span> })}
            <button type="button" class="quiet" aria-label=format!("{verb} {}", case.id) on:click=open_or_close>
                {verb}
            </button>
            {is_edited.then(|| case_form::form(page, Rc::new(case.clone()), editing))}
        </li>
    }
    .into_any()
}
