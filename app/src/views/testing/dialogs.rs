//! The dialogs of the Tests view.

use std::rc::Rc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::report;
use planproof::store::VersionedProject;

use crate::views::button;
use crate::workbench::Workbench;

pub fn add_text(bench: Workbench) -> AnyView {
    let (text, fault) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let add = move || _ = bench.add_for_tests(text.get_untracked()).map_err(|reason| fault.set(reason));
    view! {
        <p>"Paste a requirement or story, a “Manual Testing Results” comment, an earlier test task to replan, or test cases as JSON. All but a story can also be dropped on the page."</p>
        <textarea class="pasted" rows="12" autofocus aria-labelledby="dialog-title" on:input=move |event| text.set(event_target_value(&event))></textarea>
        <p class="fault" role="alert">{fault}</p>
        {button("primary", "Add", add)}
    }
    .into_any()
}

pub fn task_preview(bench: Workbench) -> AnyView {
    let download =
        |label, as_json| button(if as_json { "" } else { "primary" }, label, move || bench.download_test_task(as_json));
    view! {
        <div class="actions">{[download("Download Markdown", false), download("Download JSON task", true)]}</div>
        <div class="plan test-task" inner_html=move || bench.shown_tests().map(|tests| report::test_task_fragment(&tests.plan))></div>
    }
    .into_any()
}

pub fn projects(bench: Workbench) -> AnyView {
    let projects = RwSignal::new(None::<Vec<VersionedProject>>);
    spawn_local(async move { _ = projects.try_set(Some(bench.projects().await)) });
    let list = move || {
        let projects = projects.get()?;
        let none = projects
            .is_empty()
            .then(|| view! { <p>"None yet. Save a suite under Tests, or drop an export file on the page."</p> });
        Some((none, projects.into_iter().map(|one| project(bench, Rc::new(one))).collect::<Vec<_>>()))
    };
    view! { <p class="facts">"A saved version never changes. "<code>"planproof suite import"</code>" takes the export file."</p>{list} }.into_any()
}

fn project(bench: Workbench, project: Rc<VersionedProject>) -> AnyView {
    let suite = |index: usize| {
        let (suite, opened) = (&project.suite_versions[index], Rc::clone(&project));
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
        let open = move || {
            let project = Rc::clone(&opened);
            spawn_local(async move { bench.open_suite(&project, index).await });
        };
        view! { <li><span>{facts}</span>{button("quiet", format!("Open suite {}", suite.version), open)}</li> }
    };
    let suites: Vec<_> = (0..project.suite_versions.len()).rev().map(suite).collect();
    let (name, id) = (project.project.name.clone(), project.project.project_id.clone());
    let show = move || {
        bench.use_project(id.clone());
        bench.show_evidence(false);
    };
    let has_evidence = project.automation_cases.len() + project.test_runs.len() > 0;
    view! { <div class="actions heading"><h3>{name}</h3>{has_evidence.then(|| button("", "Use its evidence for the open plan", show))}{button("", "Export", move || Workbench::export_project(&project))}</div><ul class="rows">{suites}</ul> }.into_any()
}
