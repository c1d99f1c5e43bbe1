//! The small controls that all views share.

use leptos::ev::MouseEvent;
use std::rc::Rc;

use leptos::prelude::*;
use planproof::{Verdict, report};
use planproof_workbench::Workbench;

use crate::page::Page;
use crate::script;

/// So many rows are drawn at first, and so many more on each request.
pub const ROWS: usize = 50;

/// Every plain button is made here, which keeps the wasm small.
fn plain_button(class: &'static str, label: String, click: Box<dyn Fn(MouseEvent)>) -> AnyView {
    view! {
        <button type="button" class=class on:click=click>
            {label}
        </button>
    }
    .into_any()
}

pub fn button(class: &'static str, label: impl Into<String>, act: impl Fn() + 'static) -> AnyView {
    plain_button(class, label.into(), Box::new(move |_| act()))
}

/// A button that asks the workbench to do something.
pub fn action(
    page: Page,
    class: &'static str,
    label: impl Into<String>,
    act: impl Fn(&Workbench) + 'static,
) -> AnyView {
    plain_button(class, label.into(), Box::new(move |_| act(&page.bench())))
}

/// An [`action`] whose button gives its place to another. The second half of a double click would land on that one.
pub fn single_action(
    page: Page,
    class: &'static str,
    label: impl Into<String>,
    act: impl Fn(&Workbench) + 'static,
) -> AnyView {
    let click = move |event: MouseEvent| {
        let clicks_in_a_row = event.detail();
        if clicks_in_a_row <= 1 {
            act(&page.bench());
        }
    };
    plain_button(class, label.into(), Box::new(click))
}

/// A drop-down list of `(value, label)` pairs.
pub fn choice(label: String, options: Vec<(String, String)>, chosen: &str, choose: Box<dyn Fn(String)>) -> AnyView {
    let option = |(value, label): (String, String)| {
        view! {
            <option prop:selected=value == chosen value=value.clone()>
                {label}
            </option>
        }
    };
    let options: Vec<_> = options.into_iter().map(option).collect();
    view! {
        <select aria-label=label on:change=move |event| choose(event_target_value(&event))>
            {options}
        </select>
    }
    .into_any()
}

/// A field that hands on what is pasted into it. On a phone, only a field can be pasted into.
pub fn paste_field(class: &'static str, label: &'static str, take: Box<dyn Fn(String)>) -> AnyView {
    // Some keyboards type the clipboard in, and send no paste event. It then comes many characters at a time.
    const LONGER_THAN_A_WORD: usize = 40;
    let take: Rc<dyn Fn(String)> = take.into();
    let take_pasted = Rc::clone(&take);
    let paste = move |event: leptos::ev::ClipboardEvent| {
        let handed = event.clipboard_data().map(|clipboard| script::handed_in(&clipboard));
        let text = handed.map(|handed| script::pasted_text(&handed)).unwrap_or_default();
        if !text.is_empty() {
            event.prevent_default();
            take_pasted(text);
        }
    };
    let hand_on = move |event: leptos::ev::Event| {
        let field = event_target::<web_sys::HtmlTextAreaElement>(&event);
        let property = |name: &str| js_sys::Reflect::get(&event, &name.into()).ok().and_then(|value| value.as_string());
        let (kind, data) = (property("inputType").unwrap_or_default(), property("data").unwrap_or_default());
        // What is typed by hand waits until the field is left, since the field goes with its text.
        let is_typed = matches!(&*kind, "insertLineBreak" | "insertCompositionText" | "deleteContentBackward")
            || data.chars().count() == 1;
        let came_at_once = data.len() > LONGER_THAN_A_WORD || (!is_typed && field.value().trim().contains('\n'));
        let is_left = event.type_() == "change" && !field.value().trim().is_empty();
        if kind == "insertFromPaste" || came_at_once || is_left {
            take(field.value());
            field.set_value("");
        }
    };
    view! {
        <textarea
            class=format!("paste-box {class}")
            rows="3"
            aria-label=label
            placeholder=label
            on:input=hand_on.clone()
            on:change=hand_on
            on:paste=paste
        ></textarea>
    }
    .into_any()
}

/// The name that a comment or a sign-off goes under. It is filled in once it has been given.
pub fn name_field(page: Page, field: NodeRef<leptos::html::Input>) -> AnyView {
    view! {
        <input
            class="name"
            node_ref=field
            maxlength="60"
            autocomplete="name"
            aria-label="Your name"
            placeholder="Your name"
            prop:value=page.peek(|state| state.screen.name.clone())
        />
    }
    .into_any()
}

/// A source's words, with what stands between backticks as code.
pub fn words(text: &str) -> AnyView {
    view! { <span inner_html=report::message_fragment(text)></span> }.into_any()
}

pub fn toggle(class: &'static str, label: &'static str, is_on: Memo<bool>, act: Box<dyn Fn()>) -> AnyView {
    view! {
        <button type="button" class=class aria-pressed=move || is_on.get().to_string() on:click=move |_| act()>
            {label}
        </button>
    }
    .into_any()
}

/// The button that draws more rows, while there are more.
pub fn show_more(shown: RwSignal<usize>, total: usize) -> Option<AnyView> {
    let left = total.saturating_sub(shown.get());
    (left > 0).then(|| button("", format!("Show more ({left} left)"), move || shown.update(|shown| *shown += ROWS)))
}

/// The class that colours a result.
pub fn tone(result: Verdict) -> &'static str {
    match result {
        Verdict::Pass => "good",
        Verdict::PassWithWarnings | Verdict::NeedsRevision => "fair",
        Verdict::Fail => "bad",
        _ => "neutral",
    }
}
