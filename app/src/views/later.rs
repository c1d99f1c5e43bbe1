//! The views that a first review does not need, and what stands in their place until they have come.

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof_workbench::Dialog;

use super::controls::button;
use super::{dialogs, evidence, history, plan, testing};
use crate::later;
use crate::page::Page;
use crate::script::focus_soon;

pub struct LaterViews {
    pub plan: fn(Page) -> AnyView,
    pub tests: fn(Page) -> AnyView,
    pub evidence: fn(Page) -> AnyView,
    pub history: fn(Page) -> AnyView,
    pub dialog: fn(Page, Dialog) -> AnyView,
}

pub const LATER: LaterViews = LaterViews {
    plan: |page| plan::plan_view(page).into_any(),
    tests: testing::tests,
    evidence: evidence::evidence,
    history: |page| history::history(page).into_any(),
    dialog: dialogs::body,
};

#[derive(Clone, Copy)]
enum Download {
    UnderWay,
    Done(&'static LaterViews),
    Failed,
}

/// Draws a view as soon as it can be had.
pub fn once_loaded(draw: impl Fn(&LaterViews) -> AnyView + Send + 'static) -> AnyView {
    match later::loaded() {
        Some(parts) => draw(&parts.views),
        None => after_download(Box::new(draw)),
    }
}

fn after_download(draw: Box<dyn Fn(&LaterViews) -> AnyView + Send>) -> AnyView {
    let download = RwSignal::new(Download::UnderWay);
    let start = move || {
        download.set(Download::UnderWay);
        spawn_local(async move {
            download.try_set(later::load().await.map_or(Download::Failed, |parts| Download::Done(&parts.views)));
        });
    };
    start();
    let try_again = move || {
        start();
        // The button is about to vanish. While a dialog is open, the results cannot take the focus.
        focus_soon(".results");
        focus_soon("dialog[open] button");
    };
    let shown = move || match download.get() {
        Download::UnderWay => view! {
            <p class="facts awaited" role="status">
                "Loading…"
            </p>
        }
        .into_any(),
        Download::Done(views) => {
            // A dialog looks for this only as it opens.
            focus_soon("dialog[open] [autofocus]");
            untrack(|| draw(views))
        }
        Download::Failed => view! {
            <div class="refusal" role="alert">
                <p>{later::NOT_LOADED}</p>
                {button("", "Try again", try_again)}
            </div>
        }
        .into_any(),
    };
    shown.into_any()
}
