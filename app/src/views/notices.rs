//! Passing messages, the warning that storage has failed, and what screen readers are told of the review.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof_workbench::{Notice, Offer, Workbench};

use super::controls::single_action;
use crate::page::Page;
use crate::script::focus_soon;

pub fn notices(page: Page) -> impl IntoView {
    let fix_notice = page.watch(|state| {
        let notice = state.plan.notice.as_ref()?;
        matches!(notice.offer, Some(Offer::UndoFix)).then_some(notice.number)
    });
    Effect::new(move || {
        // The button that was pressed is about to vanish.
        if fix_notice.get().is_some() {
            focus_soon(".notice button");
        }
    });
    let selected = page.watch(|state| {
        let issue = state.plan.review()?.find(state.plan.issue_list.selected.as_ref()?)?;
        Some(format!("{}, {}.", issue.severity.as_str(), issue.rule))
    });
    view! {
        {list(page, false)}
        <div class="unseen" aria-live="polite">
            {announcement(page)}
        </div>
        <div class="unseen" aria-live="polite">
            {selected}
        </div>
    }
}

/// A dialog puts all else out of reach, so while one is open the notices are inside it.
pub fn list(page: Page, is_in_dialog: bool) -> impl IntoView {
    const NOT_STORED: &str = "This browser's storage is full or blocked, so your work will not survive a reload. \
        Save the plan or download the report to keep it.";
    let is_here = move |state: &planproof_workbench::State| state.screen.dialog.is_some() == is_in_dialog;
    let has_warning = page.watch(move |state| is_here(state) && state.screen.has_unstored_work);
    let number = page.watch(move |state| is_here(state).then_some(state.plan.notice.as_ref()?.number));
    let current = move || {
        number.get()?;
        page.peek(|state| state.plan.notice.as_ref().map(|shown| notice(page, shown)))
    };
    view! {
        <div class="notices" role="status">
            {move || has_warning.get().then(|| view! { <div class="notice fair">{NOT_STORED}</div> })}
            {current}
        </div>
    }
}

fn notice(page: Page, notice: &Notice) -> AnyView {
    let accept = |bench: &Workbench| {
        bench.accept_offer();
        let is_in_dialog = bench.read(|state| state.screen.dialog.is_some());
        focus_soon(if is_in_dialog { "dialog button" } else { ".results" });
    };
    view! {
        <div class=if notice.is_error { "notice bad" } else { "notice neutral" }>
            <span>{notice.text.clone()}</span>
            {notice.offer.as_ref().map(|offer| single_action(page, "", offer.label(), accept))}
            {single_action(page, "quiet", "Dismiss", Workbench::dismiss_notice)}
        </div>
    }
    .into_any()
}

/// The result in a few words, once typing has paused.
fn announcement(page: Page) -> Memo<String> {
    const PAUSE: u32 = 800;
    let latest = RwSignal::new(String::new());
    Effect::new(move || {
        let version = page.reviewed.get();
        spawn_local(async move {
            TimeoutFuture::new(PAUSE).await;
            let words = page.peek(|state| match &state.plan.outcome {
                _ if Some(state.plan.version) != version => None,
                Some(Ok(review)) => Some(format!("Score {} of 100. {}.", review.score, review.tally())),
                Some(Err(_)) => Some("There is no review.".to_owned()),
                None => None,
            });
            if let Some(words) = words {
                latest.set(words);
            }
        });
    });
    Memo::new(move |_| latest.get())
}
