//! The Plan view: the plan rendered to be read and commented on, or only what has changed in it.

use gloo::timers::future::TimeoutFuture;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof_workbench::{Dialog, Workbench};

use super::controls::{action, toggle};
use crate::page::Page;
use crate::script;

/// Drawing the whole plan costs more than reviewing it, so it waits this many milliseconds for a pause in typing.
const PAUSE: u32 = 200;

pub fn plan_view(page: Page) -> impl IntoView {
    let holder = NodeRef::<html::Div>::new();
    let refusal = RwSignal::new(None);
    let baseline = page.watch(|state| state.plan.record.baseline().map(|(number, _)| number));
    let shows_changes = page.watch(|state| state.plan.shows_changes && state.plan.record.baseline().is_some());
    Effect::new(move |has_run: Option<()>| {
        let (version, wanted) = (page.reviewed.get(), shows_changes.get());
        let is_wanted = move || {
            page.peek(|state| Some(state.plan.version) == version) && shows_changes.try_get_untracked() == Some(wanted)
        };
        spawn_local(async move {
            if has_run.is_some() && page.peek(|state| state.plan.is_being_typed()) {
                TimeoutFuture::new(PAUSE).await;
            }
            if !is_wanted() {
                return;
            }
            let drawn = page.bench().plan_view().await;
            if is_wanted()
                && let Some(holder) = holder.get_untracked()
            {
                script::show_plan(&holder, drawn.as_deref().unwrap_or_default());
                page.drawn.set_value(version);
                refusal.set(drawn.err());
            }
        });
    });
    let heading = move || {
        let number = baseline.get().filter(|_| shows_changes.get())?;
        Some(view! { <h2 class="since">{format!("Changed since revision {number}")}</h2> })
    };
    view! {
        {bar(page, baseline, shows_changes)}
        {move || refusal.get().map(super::review::refusal)}
        {heading}
        <div class="plan" node_ref=holder></div>
    }
}

fn bar(page: Page, baseline: Memo<Option<usize>>, shows_changes: Memo<bool>) -> impl IntoView {
    let has_comments = page.watch(|state| state.plan.review().is_some_and(|review| !review.comments.is_empty()));
    let open = page.watch(|state| state.plan.review().map_or(0, |review| review.count_open()));
    let switch = move || {
        page.bench().show_changes(!shows_changes.get_untracked());
        script::scroll_results_to_top();
    };
    let changes = move || baseline.get().map(|_| toggle("chip", "Only changes", shows_changes, Box::new(switch)));
    let copy = move || {
        let label = format!("Copy for the agent ({})", open.get());
        (open.get() > 0).then(|| action(page, "", label, Workbench::copy_fix_prompt))
    };
    view! {
        <div class="plan-bar">
            {changes} <span class="facts" hidden=move || has_comments.get() || baseline.get().is_some()>
                "Select words to comment on them."
            </span>
            <span class="actions">
                {copy} {action(page, "", "Sign off", |bench| bench.show_dialog(Dialog::SignOff))}
            </span>
        </div>
    }
}
