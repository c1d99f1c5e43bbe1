//! The page's components. They bind to the [`Workbench`], and decide nothing.

mod controls;
mod dialogs;
mod editor_pane;
mod evidence;
mod history;
mod issues;
mod plans;
mod review;
mod settings;
mod testing;
mod toolbar;
mod welcome;

use gloo::timers::future::TimeoutFuture;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::Verdict;
use wasm_bindgen::JsCast;

use self::controls::{PAGE, button, choice, show_more, toggle, words};
use crate::engine::Job;
use crate::host;
use crate::workbench::{Tab, Workbench};

#[component]
pub fn App() -> impl IntoView {
    let bench = Workbench::new();
    let is_dragging = RwSignal::new(false);
    let split = RwSignal::new(48.0);
    listen_to_the_window(bench, is_dragging);
    spawn_local(bench.start());
    let tab = Memo::new(move |_| bench.tab.get());
    let has_text = Memo::new(move |_| bench.outcome.with(Option::is_some) || bench.is_stale());

    view! {
        {toolbar::toolbar(bench)}
        <main class="panes" class:slow=is_slow(bench) class:editing=move || tab.get() == Tab::Text style=move || format!("--split:{}%", split.get())>
            {tabs(bench)}
            {editor_pane::editor_pane(bench)}
            {splitter(split)}
            <section class="results" aria-label="Results" tabindex="0">
                {move || match (has_text.get(), tab.get()) {
                    (_, Tab::History) => history::history(bench).into_any(),
                    (_, Tab::Evidence) => evidence::evidence(bench),
                    (false, _) => welcome::welcome(bench).into_any(),
                    (_, Tab::Plan) => plan_view(bench).into_any(),
                    (_, Tab::Tests) => testing::tests(bench),
                    _ => review::review(bench).into_any(),
                }}
            </section>
            {notices(bench)}
            {dialogs::dialogs(bench)}
            <div class="drop-target" hidden=move || !is_dragging.get()>"Drop a plan, a report, test results or an agent run"</div>
        </main>
    }
}

/// Whether the core has kept the user waiting. Ordinary typing never does, so it flickers and repaints nothing.
fn is_slow(bench: Workbench) -> impl Fn() -> bool + Copy {
    let (is_slow, waits) = (RwSignal::new(false), StoredValue::new(0_u32));
    let is_waiting = Memo::new(move |_| bench.is_stale() || bench.unanswered.get() > 0);
    Effect::new(move || {
        let wait = waits.get_value().wrapping_add(1);
        waits.set_value(wait);
        is_slow.set(false);
        if is_waiting.get() {
            spawn_local(async move {
                TimeoutFuture::new(300).await;
                is_slow.update(|is_slow| *is_slow |= waits.get_value() == wait);
            });
        }
    });
    move || is_slow.get()
}

/// The class that colours a result.
fn tone(result: Verdict) -> &'static str {
    match result {
        Verdict::Pass => "good",
        Verdict::PassWithWarnings | Verdict::NeedsRevision => "fair",
        Verdict::Fail => "bad",
        _ => "neutral",
    }
}

fn listen_to_the_window(bench: Workbench, is_dragging: RwSignal<bool>) {
    let files_in =
        |event: &ev::DragEvent| event.data_transfer().filter(|transfer| transfer.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragover, move |event| {
        if files_in(&event).is_some() {
            event.prevent_default();
            is_dragging.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        is_dragging.update(|is_dragging| *is_dragging &= event.related_target().is_some());
    });
    window_event_listener(ev::drop, move |event| {
        is_dragging.set(false);
        if let Some(transfer) = files_in(&event) {
            event.prevent_default();
            bench.open_files(host::dropped(&transfer).into());
        }
    });
    window_event_listener(ev::paste, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        let is_for_a_field = target
            .is_some_and(|target| target.closest("input, textarea, .cm-editor").is_ok_and(|field| field.is_some()));
        let Some(data) = event
            .unchecked_ref::<web_sys::ClipboardEvent>()
            .clipboard_data()
            .filter(|_| !is_for_a_field && !event.default_prevented())
        else {
            return;
        };
        match data.files().filter(|files| files.length() > 0) {
            Some(files) => bench.open_files(host::listed(Some(files))),
            None => bench.paste(data.get_data("text/plain").unwrap_or_default()),
        }
    });
    window_event_listener(ev::keydown, move |event| {
        if event.key() == "F8" {
            event.prevent_default();
            bench.step(!event.shift_key());
        }
    });
    window_event_listener(ev::hashchange, move |_| spawn_local(bench.open_shared_link()));
    window_event_listener(ev::beforeunload, move |event| {
        if bench.has_work_to_lose() {
            event.prevent_default();
        }
    });
}

fn tabs(bench: Workbench) -> impl IntoView {
    let tab = move |tab: Tab, label: &'static str| {
        let is_hidden = move || match tab {
            Tab::Plan => bench.review().is_none_or(|review| review.imported),
            Tab::Tests => bench.outcome.with(Option::is_none) || bench.review().is_some_and(|review| review.imported),
            Tab::Evidence => bench.tab.get() != tab && bench.record.with(|record| !record.has_evidence()),
            Tab::History => bench.record.with(|record| record.revisions.is_empty()),
            Tab::Text | Tab::Review => false,
        };
        let current = move || (bench.tab.get() == tab).then_some("true");
        view! { <button type="button" class:narrow-only=tab == Tab::Text aria-current=current hidden=is_hidden on:click=move |_| bench.tab.set(tab)>{label}</button> }
    };
    view! {
        <nav class="tabs" aria-label="Views">
            {[tab(Tab::Text, "Text"), tab(Tab::Review, "Review"), tab(Tab::Plan, "Plan"), tab(Tab::Tests, "Tests"), tab(Tab::Evidence, "Evidence"), tab(Tab::History, "History")]}
            <span class="working" aria-hidden="true">"Reviewing…"</span>
        </nav>
    }
}

/// The bar between the panes. `split` is the editor's share of the width, in percent.
fn splitter(split: RwSignal<f64>) -> impl IntoView {
    let set = move |share: f64| split.set(share.clamp(20.0, 75.0).round());
    let is_held = StoredValue::new(false);
    let hold = move |event: ev::PointerEvent| {
        event.prevent_default();
        is_held.set_value(event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id()).is_ok());
    };
    let drag = move |event: ev::PointerEvent| {
        if let Some(width) =
            window().inner_width().ok().and_then(|width| width.as_f64()).filter(|_| is_held.get_value())
        {
            set(100.0 * f64::from(event.client_x()) / width);
        }
    };
    view! {
        <div class="splitter" role="separator" tabindex="0" aria-label="Width of the editor" aria-orientation="vertical"
            aria-valuemin="20" aria-valuemax="75" aria-valuenow=move || split.get().to_string()
            on:pointerdown=hold
            on:lostpointercapture=move |_| is_held.set_value(false)
            on:pointermove=drag
            on:keydown=move |event| match event.key().as_str() {
                "ArrowLeft" => set(split.get() - 4.0),
                "ArrowRight" => set(split.get() + 4.0),
                _ => {}
            }
        ></div>
    }
}

fn plan_view(bench: Workbench) -> impl IntoView {
    let html = RwSignal::new(Ok(String::new()));
    Effect::new(move || {
        let revision = bench.outcome_revision.get();
        spawn_local(async move {
            // Drawing the whole plan costs more than reviewing it, so it waits for a pause in typing.
            if html.try_with_untracked(|html| html.as_ref().is_ok_and(|html| !html.is_empty())) == Some(true) {
                TimeoutFuture::new(200).await;
            }
            if revision == bench.revision.get_untracked() {
                html.try_set(bench.ask(Job::PlanView).await.into_html());
            }
        });
    });
    view! {
        {move || html.with(|html| html.clone().err()).map(review::refusal)}
        <div class="plan" inner_html=move || html.get().unwrap_or_default()></div>
    }
}

/// Passing messages, the warning that storage has failed, and what screen readers are told of the review.
fn notices(bench: Workbench) -> impl IntoView {
    let announcement = RwSignal::new(String::new());
    Effect::new(move || {
        let revision = bench.outcome_revision.get();
        spawn_local(async move {
            TimeoutFuture::new(800).await;
            let words = bench.outcome.get_untracked().map(|outcome| match outcome {
                Ok(review) => format!("Score {} of 100. {}.", review.score, review.tally()),
                Err(_) => "There is no review.".to_owned(),
            });
            if let Some(words) = words
                .filter(|words| revision == bench.revision.get_untracked() && *words != announcement.get_untracked())
            {
                announcement.set(words);
            }
        });
    });
    Effect::new(move || {
        // Errors and offers to undo stay until they are dismissed.
        if let Some(notice) = bench.notice.get().filter(|notice| !notice.is_error && !notice.can_undo) {
            spawn_local(async move {
                TimeoutFuture::new(8000).await;
                bench.notice.update(|shown| _ = shown.take_if(|shown| *shown == notice));
            });
        }
    });
    let selected = move || {
        let review = bench.selected.with(|selected| selected.is_some()).then(|| untrack(|| bench.review()))??;
        let issue = review
            .issues
            .iter()
            .chain(&review.notes)
            .find(|issue| bench.selected.with(|selected| selected.as_ref() == Some(&issue.fingerprint)))?;
        Some(format!("{}, {}.", issue.severity.as_str(), issue.rule))
    };
    view! {
        <div class="notices" role="status">
            {move || bench.is_unsaved.get().then(|| view! {
                <div class="notice fair">"This browser's storage is full or blocked, so your work will not survive a reload. Save the plan or download the report to keep it."</div>
            })}
            {move || bench.notice.get().map(|notice| view! {
                <div class=if notice.is_error { "notice bad" } else { "notice neutral" }>
                    <span>{notice.text}</span>
                    {notice.can_undo.then(|| button("", "Undo", move || bench.undo()))}
                    {button("quiet", "Dismiss", move || bench.notice.set(None))}
                </div>
            })}
        </div>
        <div class="unseen" aria-live="polite">{announcement}</div>
        <div class="unseen" aria-live="polite">{selected}</div>
    }
}
