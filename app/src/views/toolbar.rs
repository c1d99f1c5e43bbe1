//! The bar across the top.

use leptos::prelude::*;
use leptos::{ev, html};
use planproof_workbench::{Dialog, Workbench};
use wasm_bindgen::JsCast;

use super::controls::action;
use super::welcome::{SAMPLES, Sample};
use crate::files;
use crate::page::Page;

pub fn toolbar(page: Page) -> impl IntoView {
    let has_no_review = page.watch(|state| state.plan.review().is_none());
    let pick = move |event: ev::Event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        if input.files().is_some_and(|files| files.length() > 0) {
            files::open_listed(&page.bench(), input.files());
            // Otherwise the same file, saved anew, could not be picked again.
            input.set_value("");
        }
    };
    view! {
        <header class="toolbar">
            <h1>
                <svg viewBox="0 0 24 24" aria-hidden="true">
                    <rect width="24" height="24" rx="6" />
                    <path d="M6.5 12.5l4 4 7-9" />
                </svg>
                "Planproof"
            </h1>
            {action(page, "quiet", "Plans", |bench| bench.show_dialog(Dialog::Plans))}
            <label class="button quiet">
                "Open" <input id="file-input" class="unseen" type="file" multiple on:change=pick />
            </label>
            {menu(page, has_no_review)}
            <button type="button" class="primary" disabled=has_no_review on:click=move |_| page.bench().download_html()>
                "Download HTML report"
            </button>
        </header>
    }
}

type Item = (&'static str, fn(&Workbench));

const FOR_A_REVIEW: [Item; 7] = [
    ("Preview the report", |bench| bench.show_dialog(Dialog::Preview)),
    ("Download Markdown report", Workbench::download_markdown),
    ("Download JSON", Workbench::download_json),
    ("Make a share link", Workbench::share),
    ("Save the review file", Workbench::save_review_file),
    ("Copy a prompt for a panel review", Workbench::copy_panel_prompt),
    ("Check against a project folder", crate::project::pick),
];
const FOR_OPENING: [Item; 2] = [("New plan", Workbench::new_plan), ("Open a plan folder", files::pick_folder)];
const FOR_THE_REST: [Item; 4] = [
    ("Evidence and automation", |bench| bench.show_evidence(false)),
    ("Test projects", |bench| bench.show_dialog(Dialog::TestProjects)),
    ("Settings", |bench| bench.show_dialog(Dialog::Settings)),
    ("Forget everything", |bench| bench.show_dialog(Dialog::Forget)),
];

fn menu(page: Page, has_no_review: Memo<bool>) -> impl IntoView {
    let menu = NodeRef::<html::Details>::new();
    let close = move || {
        if let Some(menu) = menu.get_untracked() {
            menu.set_open(false);
        }
    };
    window_event_listener(ev::click, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        let is_on_summary = target.is_some_and(|target| matches!(target.closest(".menu > summary"), Ok(Some(_))));
        if !is_on_summary {
            close();
        }
    });
    // The items vanish with the menu, so focus goes back to where it was opened. That comes before the item acts,
    // since a dialog returns the focus to where it found it.
    let leave = move || {
        if let Some(summary) = menu.get_untracked().and_then(|menu| menu.first_element_child()) {
            let _ = summary.unchecked_ref::<web_sys::HtmlElement>().focus();
        }
        close();
    };
    let leave_on_escape = move |event: ev::KeyboardEvent| {
        if event.key() == "Escape" {
            leave();
        }
    };
    let item = |(label, act): Item| action(page, "", label, act);
    let sample =
        |sample: Sample| action(page, "", format!("Sample: {}", sample.check), move |bench| sample.open(bench));
    view! {
        <details class="menu" node_ref=menu on:keydown=leave_on_escape>
            <summary class="button quiet">"More"</summary>
            <div on:click:capture=move |_| leave()>
                <fieldset disabled=has_no_review>{FOR_A_REVIEW.map(item)}</fieldset>
                <fieldset>{FOR_OPENING.map(item)} {SAMPLES.map(sample)}</fieldset>
                <fieldset>{FOR_THE_REST.map(item)}</fieldset>
                <p class="facts">"Planproof " {planproof::VERSION} {one_file_link(page)}</p>
            </div>
        </details>
    }
}

/// Only `cargo xtask dist` writes the manifest, and the one-file page beside it.
fn one_file_link(page: Page) -> Option<impl IntoView> {
    const FAILED: &str = "The one-file page could not be fetched. It is not kept for use offline, so try again online.";
    document().query_selector("link[rel=manifest]").ok()??;
    let download = move |event: leptos::ev::MouseEvent| {
        event.prevent_default();
        leptos::task::spawn_local(async move {
            if crate::script::download_page().await.is_err() {
                page.bench().complain(FAILED);
            }
        });
    };
    Some(view! {
        " · "
        <a href="planproof.html" download="planproof.html" on:click=download>
            "Download this page as one file"
        </a>
    })
}
