//! The editor in which an automation case's steps are written and checked.

use leptos::prelude::*;
use planproof::design;
use planproof::evidence::automation::AutomationCase;
use planproof_workbench::Workbench;

use crate::page::Page;
use crate::views::controls::{action, button, paste_field, words};

/// The case that is open, as it has been typed so far.
pub type Editing = RwSignal<Option<AutomationCase>>;

const STEPS_HINT: &str = "`goto: /login`, `fill: #name = value`, `click: text=Save`, `press: #name = Enter`";
const ASSERTIONS_HINT: &str = "`visible: .receipt`, `text: h1 = Welcome`, `url: /home`";

pub fn step_editor(page: Page, case: AutomationCase, editing: Editing) -> AnyView {
    // The lines that the fields were last filled with, which a model's reply replaces.
    let filled = RwSignal::new(case.clone());
    let field = |label: &'static str,
                 hint: &str,
                 lines: fn(&AutomationCase) -> &[String],
                 set: fn(&mut AutomationCase, Vec<String>)| {
        let type_in = move |event| {
            let Some(mut case) = editing.get_untracked() else { return };
            set(&mut case, event_target_value(&event).lines().map(str::to_owned).collect());
            case.limitations = case.validate().errors;
            editing.set(Some(case.clone()));
            page.bench().type_automation_case(case);
        };
        let text = move || filled.with(|case| lines(case).join("\n"));
        // A field keeps what was typed in it until its value is set, and another case may open in the same fields.
        view! {
            <label>{label} <textarea rows="4" spellcheck="false" prop:value=text on:input=type_in></textarea></label>
            <p class="facts">{words(hint)}</p>
        }
    };
    let validation =
        Memo::new(move |_| editing.with(|case| case.as_ref().map(AutomationCase::validate).unwrap_or_default()));
    let remarks = move || {
        let remark = |class: &'static str, text: &String| view! { <div class=class>{words(text)}</div> };
        let validation = validation.get();
        let errors = validation.errors.iter().map(|error| remark("callout bad", error));
        errors.chain(validation.warnings.iter().map(|warning| remark("callout neutral", warning))).collect_view()
    };
    let command = format!(
        "Or export the project, import it, and run `planproof run {} --project-id ID --base-url URL`.",
        case.id
    );
    view! {
        <section class="case-form step-editor" aria-label="Automation case">
            <h3>{format!("{} {}", case.test_case_id, case.title)}</h3>
            {field("Steps", STEPS_HINT, |case| &case.steps, |case, lines| case.steps = lines)}
            {field("Assertions", ASSERTIONS_HINT, |case| &case.assertions, |case, lines| case.assertions = lines)}
            {model_help(page, editing, filled)}
            <div role="status">{remarks}</div>
            <div class="actions">
                <button
                    type="button"
                    class="primary"
                    disabled=move || !validation.with(|validation| validation.valid)
                    on:click=move |_| page.bench().download_tests(Vec::from_iter(editing.get_untracked()))
                >
                    "Download the test"
                </button>
                {button("quiet", "Close", move || editing.set(None))}
            </div>
            <p class="facts">{words(&command)}</p>
        </section>
    }
    .into_any()
}

/// Has a model put prose into the step language.
fn model_help(page: Page, editing: Editing, filled: RwSignal<AutomationCase>) -> AnyView {
    let copy = move |bench: &Workbench| {
        let request = editing.with_untracked(|case| case.as_ref().map(design::steps_request)).unwrap_or_default();
        bench.copy("Request for steps", "Give it to any model, and paste the reply under the steps.", request);
    };
    let take = move |reply: String| {
        let Some(case) = editing.get_untracked() else { return };
        match design::read_steps(&reply, &case, None) {
            Ok(case) => {
                filled.set(case.clone());
                editing.set(Some(case.clone()));
                page.bench().type_automation_case(case);
            }
            Err(error) => page.bench().complain(error.message),
        }
    };
    let is_finished = move || editing.with(|case| case.as_ref().is_some_and(|case| case.limitations.is_empty()));
    let label = move || filled.with(|case| case.model.as_ref().map(|model| format!("These steps are by {model}.")));
    view! {
        <p class="facts">{label}</p>
        <div hidden=is_finished>
            {action(page, "text", "Copy a request for a model to write these", copy)}
            {paste_field("", "Paste its reply here, to replace the lines above", Box::new(take))}
        </div>
    }
    .into_any()
}
