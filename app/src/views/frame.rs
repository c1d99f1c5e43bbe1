//! What stands around the two panes: the tabs, the bar between them, and the sign that the review is slow.

use gloo::timers::future::TimeoutFuture;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof_workbench::{OpenPlan, Tab};

use crate::browser::window_width;
use crate::page::Page;

/// The editor's share of the width, in percent.
pub const FIRST_SPLIT: f64 = 48.0;
const LEAST_SPLIT: f64 = 20.0;
const MOST_SPLIT: f64 = 75.0;
const SPLIT_STEP: f64 = 4.0;

const TABS: [(Tab, &str); 6] = [
    (Tab::Text, "Text"),
    (Tab::Review, "Review"),
    (Tab::Plan, "Plan"),
    (Tab::Tests, "Tests"),
    (Tab::Evidence, "Evidence"),
    (Tab::History, "History"),
];

/// Whether the core has kept the user waiting. Ordinary typing never does, so it flickers and repaints nothing.
pub fn is_slow(page: Page) -> RwSignal<bool> {
    const NOTICEABLE: u32 = 300;
    let (is_slow, waits) = (RwSignal::new(false), StoredValue::new(0_u32));
    let is_waiting = page.watch(|state| state.plan.is_stale() || state.screen.unanswered > 0);
    Effect::new(move || {
        let wait = waits.get_value().wrapping_add(1);
        waits.set_value(wait);
        is_slow.set(false);
        if is_waiting.get() {
            spawn_local(async move {
                TimeoutFuture::new(NOTICEABLE).await;
                if waits.get_value() == wait {
                    is_slow.set(true);
                }
            });
        }
    });
    is_slow
}

fn is_offered(tab: Tab, plan: &OpenPlan) -> bool {
    let is_imported = plan.review().is_some_and(|review| review.imported);
    match tab {
        Tab::Text | Tab::Review => true,
        Tab::Plan => plan.review().is_some() && !is_imported,
        Tab::Tests => plan.outcome.is_some() && !is_imported,
        Tab::Evidence => plan.tab == tab || plan.record.has_evidence(),
        Tab::History => plan.outcome.is_some() || !plan.record.revisions.is_empty(),
    }
}

pub fn tabs(page: Page) -> impl IntoView {
    let current = page.watch(|state| state.plan.tab);
    let tab = move |(tab, label): (Tab, &'static str)| {
        view! {
            <button
                type="button"
                class:narrow-only=tab == Tab::Text
                aria-current=move || (current.get() == tab).then_some("true")
                hidden=page.watch(move |state| !is_offered(tab, &state.plan))
                on:click=move |_| page.bench().show_tab(tab)
            >
                {label}
            </button>
        }
    };
    view! {
        <nav class="tabs" aria-label="Views">
            {TABS.map(tab)}
            <span class="working" aria-hidden="true">
                "Reviewing…"
            </span>
        </nav>
    }
}

pub fn splitter(split: RwSignal<f64>) -> impl IntoView {
    let set = move |share: f64| split.set(share.clamp(LEAST_SPLIT, MOST_SPLIT).round());
    let is_held = StoredValue::new(false);
    let hold = move |event: ev::PointerEvent| {
        event.prevent_default();
        is_held.set_value(event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id()).is_ok());
    };
    let drag = move |event: ev::PointerEvent| {
        if is_held.get_value()
            && let Some(width) = window_width()
        {
            set(100.0 * f64::from(event.client_x()) / width);
        }
    };
    let steer = move |event: ev::KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => set(split.get() - SPLIT_STEP),
        "ArrowRight" => set(split.get() + SPLIT_STEP),
        _ => {}
    };
    view! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label="Width of the editor"
            aria-orientation="vertical"
            aria-valuemin=LEAST_SPLIT.to_string()
            aria-valuemax=MOST_SPLIT.to_string()
            aria-valuenow=move || split.get().to_string()
            on:pointerdown=hold
            on:lostpointercapture=move |_| is_held.set_value(false)
            on:pointermove=drag
            on:keydown=steer
        ></div>
    }
}
