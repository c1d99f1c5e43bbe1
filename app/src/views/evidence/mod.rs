//! The Evidence view: agent runs, test results and their trace to the plan, and automation.

mod automation;
mod step_editor;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::TestLink;
use planproof::evidence::{FINDING_INSTRUCTION, Finding};
use planproof_workbench::engine::Traced;
use planproof_workbench::{Dialog, Workbench};

use super::controls::{action, choice, single_action, toggle};
use crate::page::{Page, depend_on};

pub fn evidence(page: Page) -> AnyView {
    let shows_automation = page.watch(|state| state.plan.shows_automation);
    let part = move |is_automation: bool, label: &'static str| {
        let is_on = Memo::new(move |_| shows_automation.get() == is_automation);
        toggle("chip", label, is_on, Box::new(move || page.bench().show_evidence(is_automation)))
    };
    view! {
        <div class="tests">
            <h2>"Was the plan carried out?"</h2>
            <div class="actions">
                {[part(false, "Runs and results"), part(true, "Automation")]}
                {action(page, "quiet", "Versions and export", |bench| bench.show_dialog(Dialog::TestProjects))}
            </div>
            {move || if shows_automation.get() { automation::automation(page) } else { results(page) }}
        </div>
    }
    .into_any()
}

fn results(page: Page) -> AnyView {
    const HINT: &str = "Drop or paste a diff (git diff), test results (JUnit XML, Playwright JSON) or an agent's \
        JSON output (Claude Code, Codex, Gemini CLI).";
    let shown = RwSignal::new(Traced::default());
    let project_changes = page.watch(|state| state.screen.project_changes);
    Effect::new(move || {
        depend_on(project_changes);
        depend_on(page.reviewed);
        spawn_local(async move {
            match page.bench().trace().await {
                Ok(traced) => _ = shown.try_set(traced),
                Err(reason) => page.bench().complain(reason),
            }
        });
    });
    view! {
        <p class="facts">{HINT}</p>
        <div class="actions">{actions(page)}</div>
        <div
            class="plan"
            inner_html=move || shown.with(|shown| shown.html.clone())
            on:click=move |event| _ = remove_tie(page, &event)
        ></div>
        {link_form(page, shown)}
        {links(page)}
    }
    .into_any()
}

/// Acts on a click if it is on the button of a tie.
fn remove_tie(page: Page, event: &leptos::ev::MouseEvent) -> Option<()> {
    // The second half of a double click would land on the next tie.
    let tie = event_target::<web_sys::Element>(event).get_attribute("data-tie").filter(|_| event.detail() <= 1)?;
    page.bench().remove_tie(&tie);
    Some(())
}

fn actions(page: Page) -> impl IntoView {
    let findings = page.watch(|state| state.plan.record.findings.clone());
    let has_results = page.watch(|state| state.plan.project.as_ref().is_some_and(|own| !own.test_runs.is_empty()));
    let has_a_diff = page.watch(|state| state.plan.record.work.is_some());
    let copy_issue = move |part: &str, text: &str| {
        let (label, text) = (format!("Copy the issue's {part}"), text.to_owned());
        action(page, "", label, move |bench| bench.copy("The issue", "Paste it into your tracker.", text.clone()))
    };
    let copy_instruction = |bench: &Workbench| {
        let next_step = "Add it to the agent's prompt, and its run ends with a finding.";
        bench.copy("The instruction for agents", next_step, FINDING_INSTRUCTION.to_owned());
    };
    move || {
        let (findings, mut actions) = (findings.get(), Vec::new());
        if let Some((title, body)) = findings.iter().rev().find_map(Finding::issue) {
            actions.extend([copy_issue("title", title), copy_issue("body", body)]);
        }
        actions.push(action(page, "text", "Copy the instruction for agents", copy_instruction));
        if !findings.is_empty() {
            actions.push(single_action(page, "text", "Remove the latest agent run", Workbench::remove_latest_finding));
        }
        if has_a_diff.get() {
            actions.push(single_action(page, "text", "Remove the diff", Workbench::remove_diff));
        }
        if has_results.get() {
            actions.push(single_action(page, "text", "Remove the latest results", Workbench::remove_latest_results));
        }
        actions
    }
}

fn link_form(page: Page, shown: RwSignal<Traced>) -> impl IntoView {
    // The name of the test, and the position of the target.
    let chosen = StoredValue::new((String::new(), 0));
    let names = Memo::new(move |_| shown.with(|shown| (shown.tests.clone(), shown.targets.clone())));
    let set_test = move |test: String| chosen.update_value(|chosen| chosen.0 = test);
    let set_target = move |position: String| chosen.update_value(|chosen| chosen.1 = position.parse().unwrap_or(0));
    let link = move |bench: &Workbench| {
        let (test, position) = chosen.get_value();
        if let Some((mut link, _)) = names.with_untracked(|(_, targets)| targets.get(position).cloned()) {
            link.test = test;
            bench.link_test(link);
        }
    };
    move || {
        let (tests, targets) = names.get();
        let first_test = tests.first().filter(|_| !targets.is_empty())?.clone();
        chosen.set_value((first_test.clone(), 0));
        let tests = tests.into_iter().map(|name| (name.clone(), name)).collect();
        let targets = targets.into_iter().enumerate().map(|(at, (_, label))| (at.to_string(), label)).collect();
        Some(view! {
            <h3>"Link a test by hand"</h3>
            <p class="facts">"A test needs no link if the plan gives its name or its file."</p>
            <div class="actions linking">
                {choice("Test".to_owned(), tests, &first_test, Box::new(set_test))}
                {choice("Task or criterion".to_owned(), targets, "0", Box::new(set_target))}
                {action(page, "", "Link", link)}
            </div>
        })
    }
}

fn links(page: Page) -> impl IntoView {
    let links = page.watch(|state| state.plan.record.settings.tests.links.clone());
    let row = move |link: TestLink| {
        let (relation, verb) = if link.removed { ("is not tied to", "Restore") } else { ("→", "Unlink") };
        view! {
            <li>
                <span>{format!("{} {relation} {}", link.test, link.title.as_ref().unwrap_or(&link.to))}</span>
                {single_action(page, "quiet", verb, move |bench| bench.unlink_test(&link))}
            </li>
        }
    };
    view! { <ul class="rows">{move || links.get().into_iter().map(row).collect_view()}</ul> }
}
