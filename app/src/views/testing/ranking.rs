//! The planned tests, and the table in which scores are edited.

use std::cmp::Reverse;
use std::rc::Rc;

use leptos::prelude::*;
use planproof::ScenarioEdit;
use planproof::testing::{Basis, Change, Decision, Scenario, Score, TestPlan};

use super::fold;
use super::heat_map::{Cell, SCALE, heat_map};
use crate::page::Page;
use crate::script::focus_soon;
use crate::views::controls::{ROWS, action, button, choice, show_more, toggle, words};

#[derive(Clone, Copy)]
pub struct Ranking {
    pub page: Page,
    /// The cell whose scenarios the table shows.
    pub cell: RwSignal<Option<Cell>>,
    /// The ids of those that were edited while it was chosen. They stay, though they now belong to another cell.
    edited: StoredValue<Vec<String>>,
    /// The id of the scenario that the next click on the map moves.
    pub moving: RwSignal<Option<String>>,
    shown: RwSignal<usize>,
}

impl Ranking {
    pub fn show_only(self, cell: Option<Cell>) {
        self.edited.set_value(Vec::new());
        self.cell.set(cell);
    }
}

pub fn ranking(page: Page) -> AnyView {
    let (cell, edited) = (RwSignal::new(None), StoredValue::new(Vec::new()));
    let ranking = Ranking { page, cell, edited, moving: RwSignal::new(None), shown: RwSignal::new(ROWS) };
    let with_plan =
        move |draw: fn(Ranking, &TestPlan) -> AnyView| move || page.tests.get().map(|tests| draw(ranking, &tests.plan));
    view! {
        {with_plan(own_tests)}
        <div class="ranking">{with_plan(heat_map)} {with_plan(planned)}</div>
        {with_plan(beside_the_plan)}
        {with_plan(table)}
    }
    .into_any()
}

fn own_tests(_: Ranking, plan: &TestPlan) -> AnyView {
    let own: Vec<String> = plan.own_tests().map(|test| format!("{} ({})", test.statement, test.source())).collect();
    fold("The plan's own tests, which are not proposed again", &own, plan.tests.is_empty()).into_any()
}

fn planned(_: Ranking, plan: &TestPlan) -> AnyView {
    let test = |test| {
        let about = plan
            .scenario_of(test)
            .map(|scenario| format!(" · {} · priority {}", scenario.id, scenario.priority_label()));
        let model = plan.scenario_of(test).and_then(Scenario::model).map(|model| format!(" · steps by {model}"));
        let facts = format!("{}{}{}", test.level.label(), about.unwrap_or_default(), model.unwrap_or_default());
        view! { <li>{words(plan.statement_of(test))} " " <span class="facts">{facts}</span></li> }
    };
    view! {
        <ol class="planned" aria-label="Planned tests">
            {plan.tests.iter().map(test).collect_view()}
        </ol>
    }
    .into_any()
}

/// The open risks, and what a replan changes.
fn beside_the_plan(_: Ranking, plan: &TestPlan) -> AnyView {
    const MOST_UNFOLDED: usize = 5;
    let risk = |risk: &Scenario| format!("{} (priority {}): {}", risk.id, risk.priority_label(), risk.statement);
    let risks: Vec<String> = plan.open_risks().map(risk).collect();
    let change = |change: &Change| format!("{} `{}`: {}", change.operation.label(), change.test, change.action);
    let changes: Vec<String> = plan.replan.iter().flatten().map(change).collect();
    let risks = fold("Open risks: ranked MUST, and matched to no test", &risks, risks.len() <= MOST_UNFOLDED);
    [risks, fold("Replan", &changes, true)].into_any()
}

fn table(ranking: Ranking, plan: &TestPlan) -> AnyView {
    const LEGEND: &str =
        "Priority is impact times probability: MUST from 15, SHOULD from 9. ≈ marks an estimate from the wording.";
    let Ranking { page, cell, edited, shown, .. } = ranking;
    let is_shown = |scenario: &&Scenario| {
        cell.get().is_none_or(|cell| cell == Cell::of(scenario)) || edited.with_value(|ids| ids.contains(&scenario.id))
    };
    let mut scenarios: Vec<&Scenario> = plan.scenarios.iter().filter(is_shown).collect();
    // An edit never moves a row from under the pointer.
    scenarios.sort_by_key(|scenario| Reverse(scenario.unedited_priority));
    let rows: Vec<AnyView> =
        scenarios.iter().take(shown.get()).map(|&scenario| row(ranking, Rc::new(scenario.clone()))).collect();
    let filter = cell.get().map(|Cell { impact, probability }| {
        button("text", format!("Only impact {impact}, probability {probability}. Show all"), move || {
            ranking.show_only(None);
        })
    });
    let headers = ["Scenario", "Impact", "Probability", "Priority"].map(|name| view! { <th scope="col">{name}</th> });
    view! {
        <div class="actions heading">
            <h3>"Scenarios"</h3>
            {filter}
            {limit(page)}
        </div>
        <p class="facts">{LEGEND}</p>
        <table class="scenarios">
            <thead>
                <tr>{headers}</tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
        {show_more(shown, scenarios.len())}
    }
    .into_any()
}

fn limit(page: Page) -> AnyView {
    let limits = page.peek(|state| state.plan.record.settings.tests.limits());
    let options = limits.map(|limit| (limit.to_string(), format!("At most {limit} tests"))).collect();
    let chosen = page.peek(|state| state.plan.record.settings.tests.limit.to_string());
    let choose = move |limit: String| {
        if let Ok(limit) = limit.parse() {
            page.bench().change_settings(|settings| settings.tests.limit = limit);
        }
    };
    choice("The most tests to plan".to_owned(), options, &chosen, Box::new(choose))
}

fn row(ranking: Ranking, scenario: Rc<Scenario>) -> AnyView {
    let score = |name: &str, score: &Score, set: fn(&mut ScenarioEdit, Option<u32>)| {
        let mark = |value| if score.basis == Basis::Estimate && value == score.value { "≈" } else { "" };
        let options = SCALE.map(|value| (value.to_string(), format!("{}{value}", mark(value)))).collect();
        let (label, scenario) = (format!("{name} of {}", scenario.id), Rc::clone(&scenario));
        let choose = move |value: String| {
            ranking.edited.update_value(|ids| ids.push(scenario.id.clone()));
            ranking.page.bench().edit_scenario(&scenario, &|edit| set(edit, value.parse().ok()));
        };
        choice(label, options, &score.value.to_string(), Box::new(choose))
    };
    let (tone, decision) = match scenario.decision {
        Decision::OpenRisk => ("badge bad", "Open risk".to_owned()),
        _ if scenario.is_planned() => ("badge good", format!("{} test", scenario.level.label())),
        decision => ("badge neutral", decision.label().to_owned()),
    };
    let outcome = scenario.outcome.map(|outcome| format!(", {} by hand", outcome.label())).unwrap_or_default();
    let (impact, probability) = (scenario.impact.explained(), scenario.probability.explained());
    let by_model =
        scenario.risk_reason.as_ref().map(|reason| format!(" The model's reason: {reason}")).unwrap_or_default();
    view! {
        <tr data-scenario=scenario.id.clone()>
            <th scope="row">
                <p>
                    <span class="task-id">{scenario.id.clone()}</span>
                    " "
                    {words(&scenario.statement)}
                    " "
                    <span class="facts">{format!("{}{outcome}", scenario.kind.label())}</span>
                </p>
                <p class="facts">
                    {format!("{} Impact {impact}. Probability {probability}.{by_model}", scenario.reason)}
                </p>
                <div class="actions">{actions(ranking, &scenario)}</div>
            </th>
            <td>{score("Impact", &scenario.impact, |edit, value| edit.impact = value)}</td>
            <td>{score("Probability", &scenario.probability, |edit, value| edit.probability = value)}</td>
            <td>
                <strong>{format!("{} {}", scenario.priority_label(), scenario.band.label())}</strong>
                <span class=tone>{decision}</span>
            </td>
        </tr>
    }
    .into_any()
}

fn actions(Ranking { page, moving, .. }: Ranking, scenario: &Rc<Scenario>) -> Vec<AnyView> {
    let edit = |label: &str, change: fn(&mut ScenarioEdit)| {
        let scenario = Rc::clone(scenario);
        action(page, "text", label, move |bench| bench.edit_scenario(&scenario, &change))
    };
    let (location, watched, picked) = (scenario.location.clone(), scenario.id.clone(), scenario.id.clone());
    let is_moving = Memo::new(move |_| moving.get().as_ref() == Some(&watched));
    let pick_up = move || {
        moving.set(if is_moving.get_untracked() { None } else { Some(picked.clone()) });
        focus_soon(".heat-map.moving [aria-pressed=true]");
    };
    let mut actions = vec![
        action(page, "text", scenario.source(), move |bench| bench.jump_to(&location)),
        toggle("text", "Move on the map", is_moving, Box::new(pick_up)),
    ];
    if scenario.is_planned() {
        actions.push(edit("Leave out", |edit| edit.test = Some(false)));
    } else if scenario.decision != Decision::InThePlan {
        actions.push(edit("Test it", |edit| edit.test = Some(true)));
    }
    if scenario.edit.is_some() {
        actions.push(edit("Undo my edits", |edit| (edit.impact, edit.probability, edit.test) = (None, None, None)));
    }
    actions
}
