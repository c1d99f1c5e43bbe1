//! The dialogs of the Tests view.

use std::rc::Rc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::report;
use planproof::store::VersionedProject;
use planproof_workbench::Workbench;

use crate::page::{Page, depend_on};
use crate::views::controls::{action, button};

pub fn add_text(page: Page) -> AnyView {
    const EXPLANATION: &str = "Paste a requirement or story, a “Manual Testing Results” comment, an earlier test task \
        to replan, a model's reply, or test cases as JSON. All but a story can also be dropped on the page.";
    let (text, fault) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let add = move || {
        let text = text.get_untracked();
        spawn_local(async move {
            if let Err(reason) = page.bench().add_for_tests(text).await {
                fault.try_set(reason);
            }
        });
    };
    view! {
        <p>{EXPLANATION}</p>
        <textarea
            class="pasted"
            rows="12"
            autofocus
            aria-labelledby="dialog-title"
            on:input=move |event| text.set(event_target_value(&event))
        ></textarea>
        <p class="fault" role="alert">
            {fault}
        </p>
        {button("primary", "Add", add)}
        <details class="fold">
            <summary>"An example of manual testing results"</summary>
            <pre>{planproof::testing::MANUAL_RESULTS_EXAMPLE}</pre>
        </details>
    }
    .into_any()
}

pub fn task_preview(page: Page) -> AnyView {
    let html = move || page.tests.get().map(|tests| report::test_task_fragment(&tests.plan));
    view! {
        <div class="actions">
            {action(page, "primary", "Download Markdown", |bench| bench.download_test_task(false))}
            {action(page, "", "Download JSON task", |bench| bench.download_test_task(true))}
        </div>
        <div class="plan test-task" inner_html=html></div>
    }
    .into_any()
}

pub fn projects(page: Page) -> AnyView {
    const NONE: &str = "None yet. Save a suite under Tests, or drop an export file on the page.";
    let projects = RwSignal::new(None::<Vec<VersionedProject>>);
    let changes = page.watch(|state| state.screen.project_changes);
    Effect::new(move || {
        depend_on(changes);
        spawn_local(async move { _ = projects.try_set(Some(page.bench().projects().await)) });
    });
    let list = move || {
        let projects = projects.get()?;
        let none = projects.is_empty().then(|| view! { <p>{NONE}</p> });
        Some((none, projects.into_iter().map(|one| project(page, Rc::new(one))).collect_view()))
    };
    view! {
        <p class="facts">
            "A saved version never changes. " <code>"planproof suite import"</code> " takes the export file."
        </p>
        {list}
    }
    .into_any()
}

fn project(page: Page, project: Rc<VersionedProject>) -> AnyView {
    let suites = (0..project.suite_versions.len()).rev().map(|index| suite(page, Rc::clone(&project), index));
    let suites: Vec<AnyView> = suites.collect();
    let (name, used) = (project.project.name.clone(), Rc::clone(&project));
    let show = move |bench: &Workbench| {
        bench.adopt_project(&used);
        bench.show_evidence(false);
    };
    let has_evidence =
        !(project.automation_cases.is_empty() && project.test_runs.is_empty() && project.findings.is_empty());
    view! {
        <div class="actions heading">
            <h3>{name}</h3>
            {has_evidence.then(|| action(page, "", "Use its evidence for the open plan", show))}
            {action(page, "", "Export", move |bench| bench.export_project(&project))}
        </div>
        <ul class="rows">{suites}</ul>
    }
    .into_any()
}

fn suite(page: Page, project: Rc<VersionedProject>, index: usize) -> AnyView {
    let suite = &project.suite_versions[index];
    let requirement =
        project.requirement_versions.iter().find(|version| version.version_id == suite.requirement_version_id);
    let facts = format!(
        "Suite {} of requirement {} · cases: {} · coverage {}% · {}",
        suite.version,
        requirement.map_or(0, |requirement| requirement.version),
        suite.cases().len(),
        suite.review.coverage_score,
        suite.created_at
    );
    let label = format!("Open suite {}", suite.version);
    view! {
        <li>
            <span>{facts}</span>
            {action(page, "quiet", label, move |bench| bench.open_suite(&project, index))}
        </li>
    }
    .into_any()
}
