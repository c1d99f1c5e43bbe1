//! The editor in which an automation case's steps are written and checked.

use leptos::prelude::*;
use planproof::evidence::automation::AutomationCase;

use crate::page::Page;
use crate::views::controls::{button, words};

/// The case that is open, as it has been typed so far.
pub type Editing = RwSignal<Option<AutomationCase>>;

const STEPS_HINT: &str = "`goto: /login`, `fill: #name = value`, `click: text=Save`, `press: #name = Enter`";
const ASSERTIONS_HINT: &str = "`visible: .receipt`, `text: h1 = Welcome`, `url: /home`";

pub fn step_editor(page: Page, case: AutomationCase, editing: Editing) -> AnyView {
    let field = |label: &'static str, hint: &str, lines: &[String], set: fn(&mut AutomationCase, Vec<String>)| {
        let type_in = move |event| {
            let Some(mut case) = editing.get_untracked() else { return };
            set(&mut case, event_target_value(&event).lines().map(str::to_owned).collect());
            case.limitations = case.validate().errors;
            editing.set(Some(case.clone()));
            page.bench().type_automation_case(case);
        };
        let text = lines.join("\n");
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
            {field("Steps", STEPS_HINT, &case.steps, |case, lines| case.steps = lines)}
            {field("Assertions", ASSERTIONS_HINT, &case.assertions, |case, lines| case.assertions = lines)}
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
