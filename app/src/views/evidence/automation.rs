//! Which cases to automate, and how far each has come.

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::evidence::automation::{AutomationCase, candidacy};
use planproof::store::VersionedProject;
use planproof_workbench::engine::Tests;

use super::step_editor::{Editing, step_editor};
use crate::page::{Page, depend_on};
use crate::script::focus_soon;
use crate::views::controls::{ROWS, action, show_more, words};
use crate::views::testing::keep_tests_current;

/// A test case or a stored automation case, in the order of the list.
struct Entry {
    case: AutomationCase,
    /// The id and the title that its test case has now. Its own stay, since its test is named after them.
    label: (String, String),
    state: State,
    reason: String,
}

impl Entry {
    fn new(case: AutomationCase, state: State, reason: String) -> Self {
        Self { label: (case.test_case_id.clone(), case.title.clone()), case, state, reason }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Stored,
    Candidate,
    Manual,
}

pub fn automation(page: Page) -> AnyView {
    const RULE: &str = "A case is a candidate if it is Functional, of High or Medium priority, and no draft. Any \
        other can be promoted.";
    keep_tests_current(page);
    let project_changes = page.watch(|state| state.screen.project_changes);
    Effect::new(move || {
        depend_on(project_changes);
        spawn_local(async move { _ = page.bench().evidence().await });
    });
    let project = page.watch_shared(|state| state.plan.project.as_ref());
    let (editing, shown): (Editing, _) = (RwSignal::new(None), RwSignal::new(ROWS));
    let open_id = Memo::new(move |_| editing.with(|case| case.as_ref().map(|case| case.id.clone())));
    // Drawn once for each case, and not at each key.
    let editor = move || {
        depend_on(open_id);
        editing.get_untracked().map(|case| step_editor(page, case, editing))
    };
    view! {
        <p class="facts">{RULE}</p>
        {editor}
        {move || list(page, entries(project.get().as_deref(), page.tests.get().as_deref()), editing, shown)}
    }
    .into_any()
}

fn list(page: Page, entries: Vec<Entry>, editing: Editing, shown: RwSignal<usize>) -> impl IntoView {
    let is_ready = |entry: &&Entry| entry.state == State::Stored && entry.case.validate().valid;
    let ready: Vec<AutomationCase> = entries.iter().filter(is_ready).map(|entry| entry.case.clone()).collect();
    let download_all = (ready.len() > 1).then(|| {
        action(page, "", format!("Download all {} tests", ready.len()), move |bench| {
            bench.download_tests(ready.clone());
        })
    });
    let none = entries.is_empty().then_some("There are no test cases yet. They come from the open plan, under Tests.");
    let total = entries.len();
    let rows: Vec<AnyView> = entries.into_iter().take(shown.get()).map(|entry| row(entry, editing)).collect();
    view! {
        <p>{none} {download_all}</p>
        <ul class="rows">{rows}</ul>
        {show_more(shown, total)}
    }
}

/// The stored cases, then the candidates, then the rest.
fn entries(project: Option<&VersionedProject>, tests: Option<&Tests>) -> Vec<Entry> {
    let (mut stored, mut candidates, mut manual) = (Vec::new(), Vec::new(), Vec::new());
    if let Some(project) = project {
        for case in &project.automation_cases {
            stored.push(Entry::new(case.clone(), State::Stored, progress(project, case)));
        }
    }
    for case in tests.iter().flat_map(|tests| &tests.cases) {
        if let Some(entry) = stored.iter_mut().find(|entry| entry.case.is_of(case)) {
            entry.label = (case.id.clone(), case.title.clone());
            continue;
        }
        match candidacy(case) {
            (true, reason) => {
                candidates.push(Entry::new(AutomationCase::of(case), State::Candidate, reason));
            }
            (false, reason) => manual.push(Entry::new(AutomationCase::of(case), State::Manual, reason)),
        }
    }
    stored.into_iter().chain(candidates).chain(manual).collect()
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

fn row(Entry { case, label: (id, title), state, reason }: Entry, editing: Editing) -> AnyView {
    let (tone, label, verb) = match state {
        State::Stored if case.validate().valid => ("badge good", "Ready", "Edit"),
        State::Stored => ("badge fair", "Unfinished", "Edit"),
        State::Candidate => ("badge minor", "Candidate", "Automate"),
        State::Manual => ("badge neutral", "Manual", "Promote"),
    };
    let opened = case.clone();
    let open = move |_| {
        editing.set(Some(opened.clone()));
        focus_soon(".step-editor textarea");
    };
    view! {
        <li>
            <span>
                <span class="task-id">{id.clone()}</span>
                " "
                {words(&title)}
                <br />
                <span class="facts">{reason}</span>
            </span>
            <b class=tone>{label}</b>
            <button type="button" class="quiet" aria-label=format!("{verb} {id}") on:click=open>
                {verb}
            </button>
        </li>
    }
    .into_any()
}
