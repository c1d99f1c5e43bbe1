//! Signing off: the dialog, and the lines under the verdict that say who has.

use leptos::prelude::*;
use leptos::{ev, html};
use planproof::feedback::Decision;
use planproof::{Check, report};
use planproof_workbench::{Dialog, Workbench};

use super::controls::{action, name_field};
use crate::page::Page;

const EXPLANATION: &str = "It holds for this exact text. Ticking tasks off keeps it, and any other edit makes it out \
    of date. It is a record, and no proof of who wrote it.";

pub fn form(page: Page) -> AnyView {
    let name = NodeRef::<html::Input>::new();
    let decide = move |class: &'static str, label: &str, decision: Decision| {
        action(page, class, label, move |bench| {
            bench.sign_off(&name.get_untracked().map(|field| field.value()).unwrap_or_default(), decision);
        })
    };
    let (standing, remark, has_decided) = page.peek(|state| {
        let review = state.plan.review();
        let standing = review.map(|review| {
            format!("{}/100. {}. Open comments and issues: {}.", review.score, review.headline, review.count_open())
        });
        let is_own = |name: &str| name.to_lowercase() == state.screen.name.to_lowercase();
        let has_decided = review.is_some_and(|review| review.sign_offs.iter().any(|one| is_own(&one.name)));
        (standing, state.plan.remark.clone(), has_decided)
    });
    let take_typing = move |event: ev::Event| page.bench().type_remark(event_target_value(&event));
    view! {
        <div class="people-form">
            <p>{standing}</p>
            <textarea
                rows="3"
                maxlength="2000"
                autofocus
                aria-label="Remark"
                placeholder="A remark, if you have one"
                prop:value=remark
                on:input=take_typing
            ></textarea>
            <div class="actions">
                {name_field(page, name)} {decide("primary", "Approve", Decision::Approve)}
                {decide("", "Request changes", Decision::RequestChanges)}
                {has_decided.then(|| decide("text", "Withdraw mine", Decision::Withdraw))}
            </div>
            <p class="facts">{EXPLANATION}</p>
        </div>
    }
    .into_any()
}

/// Nothing, until someone has signed off or has to.
pub fn lines(page: Page) -> impl IntoView {
    let standing = page.watch(|state| {
        let review = state.plan.review()?;
        let is_wanted = review.checks.missing().contains(&Check::SignOff);
        (is_wanted || !review.sign_offs.is_empty()).then(|| report::sign_offs_fragment(review))
    });
    move || {
        let html = standing.get()?;
        let save =
            (!html.is_empty()).then(|| action(page, "text", "Save the review file", Workbench::save_review_file));
        Some(view! {
            <div class="sign-offs">
                <div inner_html=html></div>
                <div class="actions">
                    {action(page, "text", "Sign off", |bench| bench.show_dialog(Dialog::SignOff))} {save}
                </div>
            </div>
        })
    }
}
