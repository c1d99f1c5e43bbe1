//! The page's components. They draw the workbench's state and call its actions, and decide nothing.

mod ask;
mod comments;
mod controls;
mod dialogs;
mod editor_pane;
mod evidence;
mod frame;
mod history;
mod issue_filters;
mod issues;
mod later;
mod notices;
mod opinions;
mod plan;
mod plans;
mod project;
mod reading;
mod review;
mod settings;
mod sign_off;
mod testing;
mod toolbar;
mod welcome;
mod window;

use leptos::prelude::*;
use planproof_workbench::Tab;

use self::later::once_loaded;
pub use self::later::{LATER, LaterViews};
use crate::page::Page;

#[component]
pub fn App() -> impl IntoView {
    let page = Page::new();
    let is_dragging = RwSignal::new(false);
    let split = RwSignal::new(frame::FIRST_SPLIT);
    page.bench().start();
    window::listen(page, is_dragging);
    let is_editing = page.watch(|state| state.plan.tab == Tab::Text);

    view! {
        {toolbar::toolbar(page)}
        <main
            class="panes"
            class:slow=frame::is_slow(page)
            class:editing=is_editing
            style=move || format!("--split:{}%", split.get())
        >
            {frame::tabs(page)}
            {editor_pane::editor_pane(page)}
            {frame::splitter(split)}
            <section
                class="results"
                aria-label="Results"
                tabindex="0"
                on:click=move |event| _ = comments::take_click(page, &event)
            >
                {results(page)}
            </section>
            {comments::selection_button(page)}
            {notices::notices(page)}
            {dialogs::dialogs(page)}
            <div class="drop-target" hidden=move || !is_dragging.get()>
                "Drop a plan, a report, test results or an agent run"
            </div>
        </main>
    }
}

fn results(page: Page) -> impl IntoView {
    // With the opening in it, so that a view's own state, such as an open form, goes with its plan.
    let shown = page.watch(|state| {
        let has_text = state.plan.outcome.is_some() || state.plan.is_stale();
        (state.plan.version.opening, has_text, state.plan.tab)
    });
    move || match shown.get() {
        (_, _, Tab::History) => once_loaded(move |views| (views.history)(page)),
        (_, _, Tab::Evidence) => once_loaded(move |views| (views.evidence)(page)),
        (_, false, _) => welcome::welcome(page).into_any(),
        (_, _, Tab::Plan) => once_loaded(move |views| (views.plan)(page)),
        (_, _, Tab::Tests) => once_loaded(move |views| (views.tests)(page)),
        (_, _, Tab::Review | Tab::Text) => review::review(page).into_any(),
    }
}
