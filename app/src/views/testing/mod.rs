//! The Tests view: what to test, and the suite of cases.

mod case_form;
mod dialogs;
mod heat_map;
mod ranking;
mod suite;

use leptos::prelude::*;
use planproof::testing::Analysis;
use planproof::{Attachment, FileRole, design};
use planproof_workbench::{Dialog, Workbench};

pub use self::dialogs::{add_text, projects, task_preview};
use super::controls::{action, single_action, toggle, words};
use crate::page::{Page, depend_on};

pub fn tests(page: Page) -> AnyView {
    keep_tests_current(page);
    let has_scenarios = Memo::new(move |_| page.tests.get().is_some_and(|tests| !tests.plan.scenarios.is_empty()));
    let has_cases = Memo::new(move |_| page.tests.get().is_some_and(|tests| !tests.cases.is_empty()));
    let wants_suite = page.watch(|state| state.plan.shows_suite);
    let shows_suite = Memo::new(move |_| wants_suite.get() && has_cases.get());
    let has_an_answer = page.watch(|state| state.plan.draft.attachment(Attachment::ModelTests).is_some());
    let refusal = page.watch(|state| state.plan.tests.as_ref()?.as_ref().err().cloned());

    let headline = move || match page.tests.get() {
        Some(tests) => tests.plan.headline(),
        None if refusal.with(Option::is_some) => "There is no test plan".to_owned(),
        None => "Finding the scenarios…".to_owned(),
    };
    let warnings = move || {
        let mut warnings = Vec::new();
        if let Some(tests) = page.tests.get() {
            warnings.clone_from(&tests.plan.warnings);
            let lacks = if has_an_answer.get() { design::shortfall(&tests.plan) } else { Vec::new() };
            warnings.extend((!lacks.is_empty()).then(|| format!("Ask the model for more. {}", lacks.join(" "))));
        }
        let callout = |warning: String| view! { <div class="callout major">{words(&warning)}</div> };
        warnings.into_iter().chain(refusal.get()).map(callout).collect_view()
    };
    let part = move |is_suite: bool, label: &'static str| {
        let is_on = Memo::new(move |_| wants_suite.get() == is_suite);
        toggle("chip", label, is_on, Box::new(move || page.bench().show_tests(is_suite)))
    };
    let content = move || match (shows_suite.get(), has_scenarios.get()) {
        (true, _) => suite::suite(page),
        (false, true) => [ranking::ranking(page), analysis(page, false)].into_any(),
        (false, false) => analysis(page, true),
    };
    view! {
        <div class="tests">
            <h2 aria-live="polite">{headline}</h2>
            {warnings}
            <div class="actions">{actions(page, has_scenarios, has_an_answer)}</div>
            <div class="actions parts" hidden=move || !has_cases.get()>
                {[part(false, "Risk ranking"), part(true, "Suite")]}
            </div>
            {content}
        </div>
    }
    .into_any()
}

/// Has the tests worked out after each review, for as long as the calling view is open.
pub fn keep_tests_current(page: Page) {
    Effect::new(move || {
        depend_on(page.reviewed);
        if !page.peek(|state| state.plan.is_stale()) {
            page.bench().refresh_tests();
        }
    });
}

fn actions(page: Page, has_scenarios: Memo<bool>, has_an_answer: Memo<bool>) -> impl IntoView {
    let attachments = page.watch(|state| {
        let feeds_tests = |role| matches!(role, FileRole::Attachment(kind) if kind.feeds_tests());
        let files = state.plan.draft.further_files().filter(|&(role, _)| feeds_tests(role));
        files.map(|(_, file)| file.name.clone()).collect::<Vec<_>>()
    });
    move || {
        let mut actions = Vec::new();
        if has_scenarios.get() {
            actions.push(action(page, "", "Preview the test task", |bench| bench.show_dialog(Dialog::TestTask)));
        }
        let label = if has_an_answer.get() { "Ask a model for more cases" } else { "Have a model write cases" };
        actions.push(action(page, "", label, Workbench::copy_tests_request));
        actions.push(action(page, "", "Add a story, results or cases", |bench| bench.show_dialog(Dialog::AddForTests)));
        for name in attachments.get() {
            actions.push(single_action(page, "text", format!("Remove {name}"), move |bench| bench.remove_file(&name)));
        }
        actions
    }
}

/// A folded list, or nothing if it is empty.
fn fold(title: &str, lines: &[String], is_open: bool) -> Option<AnyView> {
    const MOST_LINES: usize = 200;
    if lines.is_empty() {
        return None;
    }
    let items = lines.iter().take(MOST_LINES).map(|line| view! { <li>{words(line)}</li> }).collect_view();
    let folded = view! {
        <details class="fold" open=is_open>
            <summary>{format!("{title} ({})", lines.len())}</summary>
            <ul>{items}</ul>
        </details>
    };
    Some(folded.into_any())
}

fn analysis(page: Page, is_open: bool) -> AnyView {
    let lists = move |analysis: &Analysis| {
        [
            fold(
                if analysis.model.is_some() { "Open questions" } else { "What the rules did not recognise" },
                &analysis.missing_information,
                is_open,
            ),
            fold("Actors", &analysis.actors, false),
            fold("Requirements", &analysis.functional_requirements, false),
            fold("Business rules", &analysis.business_rules, false),
            fold("Preconditions", &analysis.preconditions, false),
            fold("Main workflows", &analysis.main_workflows, false),
        ]
    };
    let content = move || {
        let tests = page.tests.get()?;
        Some(view! {
            <h3>"Requirement analysis" {tests.plan.analysis.model.as_ref().map(|model| format!(", by {model}"))}</h3>
            {lists(&tests.plan.analysis)}
        })
    };
    content.into_any()
}
