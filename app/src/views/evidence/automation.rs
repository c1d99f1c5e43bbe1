//! Which cases to automate, and the editor in which their steps are written and checked.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::evidence::automation::{AutomationCase, candidacy};
use planproof::store::VersionedProject;

use crate::host::focus_soon;
use crate::views::{PAGE, button, show_more, words};
use crate::workbench::Workbench;

type Editing = RwSignal<Option<AutomationCase>>;

/// A test case or a stored automation case, in the order of the list.
struct Entry {
    case: AutomationCase,
    state: State,
    reason: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Stored,
    Candidate,
    Manual,
}

pub fn automation(bench: Workbench) -> AnyView {
    Effect::new(move || {
        bench.outcome_revision.track();
        spawn_local(async move { _ = bench.refresh_tests().await });
    });
    Effect::new(move || {
        bench.evidence_changes.track();
        spawn_local(async move { _ = bench.load_project().await });
    });
    let (editing, shown): (Editing, _) = (RwSignal::new(None), RwSignal::new(PAGE));
    let open_id = Memo::new(move |_| editing.with(|case| case.as_ref().map(|case| case.id.clone())));
    let list = move || {
        let entries = entries(bench);
        let ready: Vec<AutomationCase> = entries
            .iter()
            .filter(|entry| entry.state == State::Stored && entry.case.validate().valid)
            .map(|entry| entry.case.clone())
            .collect();
        let all = (ready.len() > 1)
            .then(|| button("", format!("Download all {} tests", ready.len()), move || download(bench, ready.clone())));
        let (total, none) = (
            entries.len(),
            entries.is_empty().then_some("There are no test cases yet. They come from the open plan, under Tests."),
        );
        let rows: Vec<AnyView> = entries.into_iter().take(shown.get()).map(|entry| row(entry, editing)).collect();
        view! { <p>{none}{all}</p><ul class="rows">{rows}</ul>{show_more(shown, total)} }
    };
    view! {
        <p class="facts">"A case is a candidate if it is Functional, of High or Medium priority, and no draft. Any other can be promoted."</p>
        {move || open_id.get().and_then(|_| editing.get_untracked()).map(|case| editor(bench, case, editing))}
        {list}
    }
    .into_any()
}

fn entries(bench: Workbench) -> Vec<Entry> {
    let (project, tests) = (bench.project.get(), bench.shown_tests());
    let stored = project.iter().flat_map(|project| project.automation_cases.iter().map(move |case| (project, case)));
    let mut entries: Vec<Entry> = stored
        .map(|(project, case)| Entry { case: case.clone(), state: State::Stored, reason: progress(project, case) })
        .collect();
    let is_stored = |title: &String| entries.iter().any(|entry| entry.case.title == *title);
    let others = tests.iter().flat_map(|tests| &tests.cases).filter(|case| !is_stored(&case.title)).map(|case| {
        let (is_candidate, reason) = candidacy(case);
        Entry {
            case: AutomationCase::of(case),
            state: if is_candidate { State::Candidate } else { State::Manual },
            reason,
        }
    });
    let (candidates, manual): (Vec<Entry>, Vec<Entry>) = others.partition(|entry| entry.state == State::Candidate);
    entries.extend(candidates.into_iter().chain(manual));
    entries
}

fn progress(project: &VersionedProject, case: &AutomationCase) -> String {
    let latest =
        project.executions.iter().filter(|run| run.automation_case_id == case.id).max_by_key(|run| &run.created_at);
    let run = latest.map(|run| format!(" Latest run: {}, {}.", run.status.label(), run.created_at)).unwrap_or_default();
    match case.validate().errors.len() {
        0 => format!("Its steps are checked.{run}"),
        faults => format!("Still to write or correct: {faults}.{run}"),
    }
}

fn row(Entry { case, state, reason }: Entry, editing: Editing) -> AnyView {
    let (tone, label, verb) = match state {
        State::Stored if case.validate().valid => ("badge good", "Ready", "Edit"),
        State::Stored => ("badge fair", "Unfinished", "Edit"),
        State::Candidate => ("badge minor", "Candidate", "Automate"),
        State::Manual => ("badge neutral", "Manual", "Promote"),
    };
    let about = view! { <span><span class="task-id">{case.test_case_id.clone()}</span>" "{words(&case.title)}<br /><span class="facts">{reason}</span></span> };
    let name = format!("{verb} {}", case.test_case_id);
    let open = move |_| {
        editing.set(Some(case.clone()));
        focus_soon(".step-editor textarea");
    };
    view! { <li>{about}<b class=tone>{label}</b><button type="button" class="quiet" aria-label=name on:click=open>{verb}</button></li> }.into_any()
}

fn download(bench: Workbench, cases: Vec<AutomationCase>) {
    spawn_local(async move { bench.download_tests(&cases).await.unwrap_or_else(|reason| bench.complain(reason)) });
}

fn editor(bench: Workbench, case: AutomationCase, editing: Editing) -> AnyView {
    let field = |label: &'static str,
                 hint: &'static str,
                 lines: &[String],
                 set: fn(&mut AutomationCase, Vec<String>)| {
        let type_in = move |event| {
            let Some(mut case) = editing.get_untracked() else { return };
            set(&mut case, event_target_value(&event).lines().map(str::to_owned).collect());
            case.limitations = case.validate().errors;
            editing.set(Some(case.clone()));
            bench.use_project(bench.usual_project());
            let project_id = bench.usual_project();
            // Storing writes the whole project, so it waits for a pause in typing.
            spawn_local(async move {
                TimeoutFuture::new(300).await;
                if editing.try_get_untracked().flatten().is_none_or(|now| now.id != case.id || now == case) {
                    bench.keep_automation_case(project_id, &case).await;
                }
            });
        };
        view! { <label>{label}<textarea rows="4" spellcheck="false" on:input=type_in>{lines.join("\n")}</textarea></label><p class="facts">{words(hint)}</p> }
    };
    let fields = [
        field(
            "Steps",
            "`goto: /login`, `fill: #name = value`, `click: text=Save`, `press: #name = Enter`",
            &case.steps,
            |case, lines| case.steps = lines,
        ),
        field(
            "Assertions",
            "`visible: .receipt`, `text: h1 = Welcome`, `url: /home`",
            &case.assertions,
            |case, lines| case.assertions = lines,
        ),
    ];
    let validation =
        Memo::new(move |_| editing.with(|case| case.as_ref().map(AutomationCase::validate).unwrap_or_default()));
    let remarks = move || {
        let remark = |(class, text): (&'static str, String)| view! { <div class=class>{words(&text)}</div> };
        let validation = validation.get();
        let errors = validation.errors.into_iter().map(|error| ("callout bad", error));
        errors
            .chain(validation.warnings.into_iter().map(|warning| ("callout neutral", warning)))
            .map(remark)
            .collect::<Vec<_>>()
    };
    let command = format!(
        "Or export the project, import it, and run `planproof run {} --project-id ID --base-url URL`.",
        case.id
    );
    view! {
        <section class="case-form step-editor" aria-label="Automation case">
            <h3>{format!("{} {}", case.test_case_id, case.title)}</h3>
            {fields}
            <div role="status">{remarks}</div>
            <div class="actions">
                <button type="button" class="primary" disabled=move || !validation.with(|validation| validation.valid)
                    on:click=move |_| download(bench, editing.get_untracked().into_iter().collect())>"Download the test"</button>
                {button("quiet", "Close", move || editing.set(None))}
            </div>
            <p class="facts">{words(&command)}</p>
        </section>
    }
    .into_any()
}
