//! The way to a second opinion, under the verdict, and the record of those that came, under the issues.

use leptos::prelude::*;
use planproof::{AnswerSummary, report};
use planproof_workbench::{Dialog, Workbench};

use super::controls::{action, paste_field, single_action};
use crate::browser::can_ask_a_provider;
use crate::page::Page;

const COPIED: &str = "Paste it into a new chat with any model, and then paste the reply anywhere on this page. It \
    holds the whole plan, with any secret masked.";

/// What the offer needs to know of the review. It changes seldom, so typing does not draw the offer again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Standing {
    is_next_step: bool,
    is_out_of_date: bool,
}

pub fn offer(page: Page) -> impl IntoView {
    let is_waiting = page.watch(|state| state.plan.awaits_answer);
    let standing = page.watch(|state| {
        let review = state.plan.review().filter(|review| !review.imported && !review.checks.opinion.done)?;
        Some(Standing { is_next_step: review.has_enough_points(), is_out_of_date: review.checks.opinion.out_of_date })
    });
    let buttons = move |Standing { is_next_step, is_out_of_date }| {
        let label = if is_out_of_date { "Get a second opinion on this draft" } else { "Get a second opinion" };
        view! {
            <div class="actions opinion-offer">
                {action(page, if is_next_step { "primary" } else { "" }, label, Workbench::copy_opinion_request)}
                <span class="facts">"Copies a request for any chat."</span> {own_model(page)}
                {super::project::sharing(page)}
            </div>
        }
    };
    move || {
        if is_waiting.get() { Some(waiting(page)) } else { standing.get().map(|standing| buttons(standing).into_any()) }
    }
}

fn own_model(page: Page) -> Option<AnyView> {
    can_ask_a_provider().then(|| action(page, "text", "Use a key or Ollama", |bench| bench.show_dialog(Dialog::Ask)))
}

fn waiting(page: Page) -> AnyView {
    view! {
        <div class="awaiting">
            <p role="status">
                <strong>"The request is copied. "</strong>
                {COPIED}
            </p>
            {paste_field("", "Paste the reply here", Box::new(move |reply| page.bench().paste_reply(reply)))}
            <div class="actions">
                {action(page, "text", "Copy it again", Workbench::copy_opinion_request)} {own_model(page)}
                {super::project::sharing(page)} {action(page, "text", "Cancel", Workbench::stop_awaiting_answer)}
            </div>
        </div>
    }
    .into_any()
}

pub fn record(page: Page) -> impl IntoView {
    let answers = Memo::new(move |_| page.review.get().map(|review| review.answers.clone()).unwrap_or_default());
    let loose = Memo::new(move |_| page.review.get().map(|review| report::loose_concerns_fragment(&review)));
    let row = move |(index, answer): (usize, AnswerSummary)| {
        view! {
            <li>
                <span>{answer.sentence()}</span>
                {single_action(page, "quiet", "Remove", move |bench| bench.remove_answer(index))}
            </li>
        }
    };
    let is_current = Memo::new(move |_| page.review.get().is_some_and(|review| review.checks.opinion.done));
    view! {
        <section class="opinions" hidden=move || answers.with(Vec::is_empty)>
            <h3>"Second opinions"</h3>
            <ul class="rows">{move || answers.get().into_iter().enumerate().map(row).collect_view()}</ul>
            <div class="actions" hidden=move || !is_current.get()>
                {action(page, "text", "Ask another model", ask_another)}
            </div>
            <div inner_html=move || loose.get().unwrap_or_default()></div>
        </section>
    }
}

fn ask_another(bench: &Workbench) {
    bench.copy_opinion_request();
    crate::script::scroll_results_to_top();
}
