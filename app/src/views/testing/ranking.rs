//! The heat map, the planned tests, and the table in which scores are edited.

use std::cmp::Reverse;
use std::rc::Rc;

use leptos::prelude::*;
use planproof::testing::{Band, Basis, Decision, Scenario, Score, TestPlan};
use planproof::{ScenarioEdit, TestSettings};

use super::fold;
use crate::host::focus_soon;
use crate::views::{PAGE, button, choice, show_more, toggle, words};
use crate::workbench::Workbench;

#[derive(Clone, Copy)]
struct Ranking {
    bench: Workbench,
    /// The impact and probability of the cell whose scenarios the table shows.
    cell: RwSignal<Option<(u32, u32)>>,
    /// The id of the scenario that the next click on the map moves.
    moving: RwSignal<Option<String>>,
    shown: RwSignal<usize>,
}

fn cell_of(scenario: &Scenario) -> (u32, u32) {
    (scenario.impact.value, scenario.probability.value)
}

pub fn ranking(bench: Workbench) -> AnyView {
    let ranking = Ranking { bench, cell: RwSignal::new(None), moving: RwSignal::new(None), shown: RwSignal::new(PAGE) };
    let with_plan = move |draw: fn(Ranking, &TestPlan) -> AnyView| {
        move || bench.shown_tests().map(|tests| draw(ranking, &tests.plan))
    };
    view! {
        <div class="ranking" on:keydown=move |event| steer(ranking, &event)>
            {with_plan(heat_map)}
            {with_plan(planned)}
        </div>
        {with_plan(beside_the_plan)}
        {with_plan(table)}
    }
    .into_any()
}

/// The arrow keys go from cell to cell, and Escape puts a scenario down again.
fn steer(ranking: Ranking, event: &leptos::ev::KeyboardEvent) {
    let cell =
        event_target::<web_sys::Element>(event).get_attribute("data-cell").and_then(|cell| cell.parse::<i32>().ok());
    // A cell's number is its impact and then its probability.
    let step = match event.key().as_str() {
        "ArrowUp" => 10,
        "ArrowDown" => -10,
        "ArrowRight" => 1,
        "ArrowLeft" => -1,
        "Escape" => return put_down(ranking),
        _ => return,
    };
    event.prevent_default();
    cell.into_iter().for_each(|cell| focus_soon(format!("[data-cell='{}']", cell + step)));
}

fn put_down(ranking: Ranking) {
    ranking
        .moving
        .get_untracked()
        .into_iter()
        .for_each(|id| focus_soon(format!("[data-scenario={id}] [aria-pressed]")));
    ranking.moving.set(None);
}

fn heat_map(ranking: Ranking, plan: &TestPlan) -> AnyView {
    let moving = ranking.moving.get().and_then(|id| plan.scenarios.iter().find(|scenario| scenario.id == id).cloned());
    let cell = |impact: u32, probability: u32| {
        let here = (impact, probability);
        let count = plan.scenarios.iter().filter(|scenario| cell_of(scenario) == here).count();
        let place = format!("impact {impact}, probability {probability}");
        let label = match &moving {
            Some(scenario) => format!("{count} here. Move {} to {place}", scenario.id),
            None => format!("{count} at {place}"),
        };
        let is_marked = moving.as_ref().map(cell_of).or(ranking.cell.get()) == Some(here);
        let moving = moving.clone();
        let act = move |_| match &moving {
            Some(scenario) => {
                ranking.bench.edit_scenario(scenario, &|edit| {
                    (edit.impact, edit.probability) = (Some(impact), Some(probability));
                });
                ranking.moving.set(None);
                ranking.cell.update(|cell| *cell = cell.map(|_| here));
            }
            None => ranking.cell.update(|cell| *cell = Some(here).filter(|_| *cell != Some(here))),
        };
        let count = if count == 0 { String::new() } else { count.to_string() };
        view! { <td class=Band::of(impact * probability).label()><button type="button" data-cell=format!("{impact}{probability}") aria-label=label aria-pressed=is_marked.to_string() on:click=act>{count}</button></td> }
    };
    let axis = |scope: &'static str, value: u32| view! { <th scope=scope>{value.to_string()}</th> };
    let row = |impact| view! { <tr>{axis("row", impact)}{(1..=5).map(|probability| cell(impact, probability)).collect::<Vec<_>>()}</tr> };
    let rows: Vec<_> = (1..=5).rev().map(row).collect();
    let caption = moving.as_ref().map_or("Impact ↑ and probability →".to_owned(), |scenario| {
        format!("Move {}: impact ↑, probability →", scenario.id)
    });
    let last_row: Vec<_> = (1..=5).map(|value| axis("col", value)).collect();
    view! { <table class="heat-map" class:moving=moving.is_some()><caption>{caption}</caption><tbody>{rows}<tr><td></td>{last_row}</tr></tbody></table> }.into_any()
}

fn planned(_: Ranking, plan: &TestPlan) -> AnyView {
    let test = |test| {
        let about = plan
            .scenario_of(test)
            .map(|scenario| format!(" · {} · priority {}", scenario.id, scenario.priority_label()));
        view! { <li>{words(plan.statement_of(test))}" "<span class="facts">{format!("{}{}", test.level.label(), about.unwrap_or_default())}</span></li> }
    };
    view! { <ol class="planned" aria-label="Planned tests">{plan.tests.iter().map(test).collect::<Vec<_>>()}</ol> }
        .into_any()
}

/// The open risks, and what a replan changes.
fn beside_the_plan(_: Ranking, plan: &TestPlan) -> AnyView {
    let risks: Vec<String> = plan
        .open_risks()
        .map(|risk| format!("{} (priority {}): {}", risk.id, risk.priority_label(), risk.statement))
        .collect();
    let change = |change: &planproof::testing::Change| {
        format!("{} `{}`: {}", change.operation.label(), change.test, change.action)
    };
    let changes: Vec<String> = plan.replan.iter().flatten().map(change).collect();
    [fold("Open risks: they must be tested, and are not", &risks, risks.len() <= 5), fold("Replan", &changes, true)]
        .into_any()
}

fn table(ranking: Ranking, plan: &TestPlan) -> AnyView {
    let Ranking { bench, cell, shown, .. } = ranking;
    let mut scenarios: Vec<&Scenario> =
        plan.scenarios.iter().filter(|scenario| cell.get().is_none_or(|cell| cell == cell_of(scenario))).collect();
    // An edit never moves a row from under the pointer.
    scenarios.sort_by_key(|scenario| Reverse(scenario.unedited_priority));
    let rows: Vec<AnyView> =
        scenarios.iter().take(shown.get()).map(|scenario| row(ranking, Rc::new((*scenario).clone()))).collect();
    let limit = choice(
        "The most tests to plan".to_owned(),
        TestSettings::LIMITS.map(|limit| (limit.to_string(), format!("At most {limit} tests"))).collect(),
        &bench.record.with_untracked(|record| record.settings.tests.limit.to_string()),
        Box::new(move |limit| {
            bench.change_settings(|settings| settings.tests.limit = limit.parse().unwrap_or(settings.tests.limit));
        }),
    );
    let filter = cell.get().map(|(impact, probability)| {
        button("text", format!("Only impact {impact}, probability {probability}. Show all"), move || cell.set(None))
    });
    view! {
        <div class="actions heading"><h3>"Scenarios"</h3>{filter}{limit}</div>
        <p class="facts">"Priority is impact times probability: MUST from 15, SHOULD from 9. ≈ marks an estimate from the wording."</p>
        <table class="scenarios">
            <thead><tr>{["Scenario", "Impact", "Probability", "Priority"].map(|name| view! { <th scope="col">{name}</th> })}</tr></thead>
            <tbody>{rows}</tbody>
        </table>
        {show_more(shown, scenarios.len())}
    }
    .into_any()
}

fn row(Ranking { bench, moving, .. }: Ranking, scenario: Rc<Scenario>) -> AnyView {
    let id = scenario.id.clone();
    let editor = |name: &str, score: &Score, set: fn(&mut ScenarioEdit, Option<u32>)| {
        let mark = |value| if score.basis == Basis::Estimate && value == score.value { "≈" } else { "" };
        let scenario = Rc::clone(&scenario);
        choice(
            format!("{name} of {id}"),
            (1..=5).map(|value| (value.to_string(), format!("{}{value}", mark(value)))).collect(),
            &score.value.to_string(),
            Box::new(move |value| bench.edit_scenario(&scenario, &|edit| set(edit, value.parse().ok()))),
        )
    };
    let action = |label: &str, change: Box<dyn Fn(&mut ScenarioEdit)>| {
        let scenario = Rc::clone(&scenario);
        button("text", label, move || bench.edit_scenario(&scenario, &change))
    };
    let (is_planned, location, own) = (scenario.is_planned(), scenario.location.clone(), id.clone());
    let pick_up = move || {
        moving.update(|moving| *moving = Some(own.clone()).filter(|_| moving.as_ref() != Some(&own)));
        focus_soon(".heat-map.moving [aria-pressed=true]");
    };
    let own = id.clone();
    let mut actions = vec![
        button("text", scenario.source(), move || bench.jump_to(&location)),
        toggle(
            "text",
            "Move on the map".to_owned(),
            Signal::derive(move || moving.get().as_ref() == Some(&own)),
            Box::new(pick_up),
        ),
        action(if is_planned { "Leave out" } else { "Test it" }, Box::new(move |edit| edit.test = Some(!is_planned))),
    ];
    actions.extend(scenario.edit.map(|_| {
        action("Undo my edits", Box::new(|edit| (edit.impact, edit.probability, edit.test) = (None, None, None)))
    }));
    let (tone, decision) = match scenario.decision {
        Decision::OpenRisk => ("badge bad", "Open risk".to_owned()),
        _ if is_planned => ("badge good", format!("{} test", scenario.level.label())),
        decision => ("badge neutral", decision.label().to_owned()),
    };
    let outcome = scenario.outcome.map(|outcome| format!(", {} by hand", outcome.label())).unwrap_or_default();
    let why = format!(
        "{} Impact {}. Probability {}.",
        scenario.reason,
        scenario.impact.explained(),
        scenario.probability.explained()
    );
    view! {
        <tr data-scenario=id.clone()>
            <th scope="row">
                <p><span class="task-id">{id.clone()}</span>" "{words(&scenario.statement)}" "<span class="facts">{format!("{}{outcome}", scenario.kind.label())}</span></p>
                <p class="facts">{why}</p>
                <div class="actions">{actions}</div>
            </th>
            <td>{editor("Impact", &scenario.impact, |edit, value| edit.impact = value)}</td>
            <td>{editor("Probability", &scenario.probability, |edit, value| edit.probability = value)}</td>
            <td><strong>{format!("{} {}", scenario.priority_label(), scenario.band.label())}</strong><span class=tone>{decision}</span></td>
        </tr>
    }
    .into_any()
}
