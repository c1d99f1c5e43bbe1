//! Comments: the button beside a selection, the form, and the buttons of those that the core has drawn.

use leptos::prelude::*;
use leptos::{ev, html};
use planproof::feedback::{CommentKind, CommentState};
use planproof::report;
use planproof_workbench::CommentForm;
use wasm_bindgen::prelude::{Closure, JsValue};
use wasm_bindgen_futures::future_to_promise;

use super::controls::name_field;
use crate::page::Page;
use crate::script::{self, focus_soon};

/// Each kind, what it is called, and the label of its field.
const KINDS: [(CommentKind, &str, &str); 4] = [
    (CommentKind::Comment, "Comment", "Your comment"),
    (CommentKind::Question, "Question", "Your question"),
    (CommentKind::Replace, "Replace", "The new words"),
    (CommentKind::Remove, "Remove", "Why, if you want to say"),
];

/// It is shown and placed by the script, which follows the selection.
pub fn selection_button(page: Page) -> impl IntoView {
    let button = NodeRef::<html::Button>::new();
    let begin = move |file: Option<String>, from: u32, to: u32| {
        let (version, shown_file) = page.peek(|state| (state.plan.version, state.plan.shown_file.clone()));
        match (file, page.drawn.get_value()) {
            (None, _) => page.bench().begin_comment(version, shown_file, from, to),
            (Some(file), Some(drawn)) => {
                page.bench().begin_comment(drawn, Some(file).filter(|file| !file.is_empty()), from, to);
            }
            (Some(_), None) => {}
        }
        future_to_promise(async move {
            page.bench().queue_is_done().await;
            Ok(JsValue::UNDEFINED)
        })
    };
    button.on_load(move |button| {
        let on_comment = Closure::<dyn Fn(Option<String>, u32, u32) -> js_sys::Promise>::new(begin);
        script::offer_comments(&button, &on_comment.into_js_value());
    });
    view! {
        <button type="button" class="primary comment-offer" title="Ctrl+Alt+M" hidden node_ref=button>
            "Comment"
        </button>
    }
}

/// Takes a click anywhere in the results, and acts if it is on a comment's button.
pub fn take_click(page: Page, event: &ev::MouseEvent) -> Option<()> {
    let button = event_target::<web_sys::Element>(event).closest("[data-act]").ok()??;
    let id = button.closest("[data-comment]").ok()??.get_attribute("data-comment")?;
    // The second half of a double click would land on the next comment.
    if event.detail() > 1 {
        return None;
    }
    let (bench, act) = (page.bench(), button.get_attribute("data-act")?);
    match act.as_str() {
        "show" => bench.show_comment(&id),
        "edit" => bench.edit_comment(&id),
        "apply" => bench.apply_comment(id),
        "resolve" => bench.set_comment_state(&id, CommentState::Resolved),
        "reopen" => bench.set_comment_state(&id, CommentState::Open),
        "delete" => bench.set_comment_state(&id, CommentState::Deleted),
        _ => {}
    }
    // The button is about to vanish.
    if matches!(act.as_str(), "resolve" | "reopen" | "delete") {
        focus_soon(".notice button");
    }
    Some(())
}

/// Those that the list of issues lacks.
pub fn others(page: Page) -> impl IntoView {
    let name = page.watch(|state| state.screen.name.clone());
    let html =
        Memo::new(move |_| page.review.get().map(|review| report::other_comments_fragment(&review, &name.get())));
    view! { <div class="other-comments" inner_html=move || html.get().unwrap_or_default()></div> }
}

pub fn form(page: Page) -> AnyView {
    let kind = page.watch(|state| state.plan.comment_form.as_ref().map(|form| form.kind).unwrap_or_default());
    let shown = move |part: fn(&CommentForm) -> &str| {
        page.peek(|state| state.plan.comment_form.as_ref().map(part).unwrap_or_default().to_owned())
    };
    let name = NodeRef::<html::Input>::new();
    let send = move || page.bench().send_comment(&name.get_untracked().map(|field| field.value()).unwrap_or_default());
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        send();
    };
    let send_on_ctrl_enter = move |event: ev::KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            send();
        }
    };
    let option = |(own, title, _): (CommentKind, &'static str, &str)| {
        let choose = move |_| page.bench().change_form(|form| form.kind = own);
        view! {
            <label>
                <input type="radio" name="kind" prop:checked=move || kind.get() == own on:change=choose />
                {title}
            </label>
        }
    };
    let label = move || KINDS.iter().find(|(own, ..)| *own == kind.get()).map(|(.., label)| *label);
    // It is filled in anew only when the kind changes, so typing keeps its caret.
    let text = move || kind.with(|_| shown(CommentForm::text));
    let take_typing =
        move |event: ev::Event| page.bench().change_form(|form| form.set_text(event_target_value(&event)));
    view! {
        <form class="people-form" on:submit=submit on:keydown=send_on_ctrl_enter>
            <p class="excerpt" tabindex="0">
                {shown(|form| &form.words)}
            </p>
            <div class="actions" role="radiogroup" aria-label="Kind">
                {KINDS.map(option)}
            </div>
            <textarea
                rows="4"
                autofocus
                aria-label=label
                placeholder=label
                prop:value=text
                on:input=take_typing
            ></textarea>
            <div class="actions">{name_field(page, name)} <button class="primary">"Save"</button></div>
        </form>
    }
    .into_any()
}
