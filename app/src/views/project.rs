//! Which folder the plan is checked against, and which of its files a model may be shown.

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof_workbench::{Dialog, OpenFolder, Workbench};

use super::controls::action;
use crate::browser::can_ask_a_provider;
use crate::page::Page;
use crate::project;

/// Under the verdict. It shows nothing until a folder has been given.
pub fn line(page: Page) -> impl IntoView {
    let folder = page.watch(|state| state.screen.folder.clone());
    let has_recorded_facts = page.watch(|state| state.plan.draft.project.is_some());
    let (is_open, remembered) = (page.watch(|state| state.screen.folder.is_some()), RwSignal::new(None));
    Effect::new(move || {
        is_open.track();
        spawn_local(async move {
            remembered.try_set(project::remembered_name().await);
        });
    });
    let again =
        move |label: String| remembered.with(Option::is_some).then(|| action(page, "text", label, project::reopen));
    let parts = move || match folder.get() {
        Some(OpenFolder { name, files, read: Some(read) }) => view! {
            <span>"Reading " {name}</span>
            <progress aria-label="Files read" max=files value=read></progress>
            {action(page, "text", "Cancel", project::close)}
        }
        .into_any(),
        Some(OpenFolder { name, .. }) => view! {
            <span>"Checked against " <strong>{name}</strong></span>
            {again("Read it again".to_owned())}
            {action(page, "text", "Remove project folder", project::close)}
        }
        .into_any(),
        None => view! {
            {if has_recorded_facts.get() {
                recorded(page).into_any()
            } else {
                "Not checked against the code.".into_any()
            }}
            {again(format!("Check against {} again", remembered.get().unwrap_or_default()))}
        }
        .into_any(),
    };
    let has_nothing_to_say = move || !is_open.get() && !has_recorded_facts.get() && remembered.with(Option::is_none);
    view! {
        <div class="actions facts project-line" hidden=has_nothing_to_say>
            {parts}
        </div>
    }
}

fn recorded(page: Page) -> impl IntoView {
    view! {
        <span>"Checked against what was saved of its project"</span>
        {action(page, "text", "Remove that", Workbench::remove_project)}
    }
}

/// Beside the offer of a second opinion.
pub fn sharing(page: Page) -> impl IntoView {
    let is_open = page.watch(|state| state.screen.folder.as_ref().is_some_and(|folder| folder.read.is_none()));
    let shared = page.watch(|state| state.plan.shared_files.len());
    move || match (is_open.get(), shared.get()) {
        (false, _) => None,
        (true, 0) => Some(action(page, "text", "Include code", Workbench::offer_project_files)),
        (true, files) => Some(action(page, "text", format!("Leave out the code (files: {files})"), |bench| {
            bench.share_project_files(Vec::new());
        })),
    }
}

pub fn files_dialog(page: Page, files: Vec<String>) -> impl IntoView {
    const EXPLANATION: &str = "A model finds more if it sees the code. The request would hold up to 10 KB of each of \
        these files, with any secret that Planproof finds masked.";
    let rows = files
        .iter()
        .map(|path| {
            view! {
                <li>
                    <code>{path.clone()}</code>
                </li>
            }
        })
        .collect_view();
    let agree = move |label: &'static str, class: &'static str, next: fn(&Workbench)| {
        let files = files.clone();
        action(page, class, label, move |bench| {
            bench.close_dialog();
            bench.share_project_files(files.clone());
            next(bench);
        })
    };
    view! {
        <p>{EXPLANATION}</p>
        <ul class="shared-files">{rows}</ul>
        <div class="actions">
            {agree("Copy the request with these files", "primary", Workbench::copy_opinion_request)}
            {can_ask_a_provider().then(|| agree("Use a key or Ollama", "text", |bench| bench.show_dialog(Dialog::Ask)))}
        </div>
    }
}
