//! The dialog that asks a provider for a second opinion.
//!
//! This page may connect to nothing but its own site. It builds the call, and hands it to a frame that has the key,
//! the Send button and a policy of its own. The choice of provider is kept apart from the settings, so that no link,
//! report or file can carry one.

use std::rc::Rc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};
use planproof::opinion::providers::{Provider, Response};
use planproof_workbench::OpinionRequest;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::controls::choice;
use crate::page::{Page, depend_on};
use crate::script::{self, AskFrame, to_js};

const PROVIDERS: [(Provider, &str); 3] = [
    (Provider::Ollama, "Ollama, on this machine"),
    (Provider::Anthropic, "Anthropic"),
    (Provider::OpenAi, "OpenAI, or a compatible server"),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Choice {
    provider: Provider,
    address: String,
    model: String,
}

impl Choice {
    fn usual(provider: Provider) -> Self {
        let [address, model] =
            [provider.usual_address(), provider.usual_model()].map(|usual| usual.unwrap_or_default().to_owned());
        Self { provider, address, model }
    }
}

pub fn ask(page: Page) -> AnyView {
    let version = page.watch(|state| state.plan.version);
    let request = RwSignal::new_local(None::<Result<Rc<OpinionRequest>, String>>);
    Effect::new(move || {
        depend_on(version);
        spawn_local(async move { _ = request.try_set(Some(page.bench().opinion_request().await.map(Rc::new))) });
    });
    let content = move || match request.get()? {
        Ok(request) => Some(form(page, request)),
        Err(reason) => Some(view! { <p>{reason}</p> }.into_any()),
    };
    content.into_any()
}

fn form(page: Page, request: Rc<OpinionRequest>) -> AnyView {
    let remembered = serde_wasm_bindgen::from_value(script::remembered_choice());
    let chosen = RwSignal::new(remembered.unwrap_or_else(|_| Choice::usual(PROVIDERS[0].0)));
    let problem = RwSignal::new(String::new());
    let holder = NodeRef::<html::Div>::new();
    let text = request.text.clone();
    let summary = format!("What will be sent: the plan, with any secret masked ({} KB)", text.len().div_ceil(1000));

    Effect::new(move |frame: Option<Option<AskFrame>>| {
        let (holder, choice) = (holder.get()?, chosen.get());
        let frame = frame.flatten().unwrap_or_else(|| start_frame(page, &holder, Rc::clone(&request), problem));
        let call = choice.provider.call(&choice.address, &choice.model, &request.text, &planproof::opinion::schema());
        frame.offer(call.as_ref().map_or(JsValue::NULL, to_js), to_js(&choice));
        problem.set(call.err().map_or_else(|| repeat_warning(page, &choice), |error| error.message));
        Some(frame)
    });

    let options = PROVIDERS.map(|(provider, title)| (provider.id().to_owned(), title.to_owned()));
    let choose = move |id: String| {
        if let Some(&(provider, _)) = PROVIDERS.iter().find(|(provider, _)| provider.id() == id) {
            chosen.set(Choice::usual(provider));
        }
    };
    view! {
        <div class="ask">
            {choice("Provider".to_owned(), options.into(), chosen.get_untracked().provider.id(), Box::new(choose))}
            {field("Address", chosen, |choice| &mut choice.address)}
            {field("Model", chosen, |choice| &mut choice.model)} <details>
                <summary>{summary}</summary>
                <textarea readonly rows="12" aria-label="The request" prop:value=text></textarea>
            </details> <p role="alert">{problem}</p> <div node_ref=holder></div>
        </div>
    }
    .into_any()
}

fn field(label: &'static str, chosen: RwSignal<Choice>, part: fn(&mut Choice) -> &mut String) -> AnyView {
    let set = move |event: ev::Event| chosen.update(|choice| *part(choice) = event_target_value(&event));
    view! {
        <label>
            {label}
            <input
                spellcheck="false"
                autocapitalize="off"
                prop:value=move || part(&mut chosen.get()).clone()
                on:input=set
            />
        </label>
    }
    .into_any()
}

fn repeat_warning(page: Page, choice: &Choice) -> String {
    let name = choice.provider.name_of(&choice.model);
    let has_answered = page.peek(|state| {
        state
            .plan
            .review()
            .is_some_and(|review| review.answers.iter().any(|answer| answer.current && answer.model == name))
    });
    if has_answered { "This model has answered for this very text already.".to_owned() } else { String::new() }
}

fn start_frame(
    page: Page,
    holder: &web_sys::Element,
    request: Rc<OpinionRequest>,
    problem: RwSignal<String>,
) -> AskFrame {
    // It comes back with the choice that it was sent for, since the fields may have changed meanwhile.
    let on_response = Closure::<dyn Fn(JsValue, JsValue)>::new(move |response, choice| {
        let response = serde_wasm_bindgen::from_value::<Response>(response);
        let (Ok(response), Ok(Choice { provider, model, .. })) = (response, serde_wasm_bindgen::from_value(choice))
        else {
            return;
        };
        let request = Rc::clone(&request);
        spawn_local(async move {
            if let Err(reason) = page.bench().take_response(&request, provider, &model, &response).await {
                problem.try_set(format!("No second opinion. {reason}"));
            }
        });
    });
    AskFrame::new(holder, &on_response.into_js_value())
}
