//! The map of scenarios by impact and probability. A click on a cell filters the table, or moves a scenario there.

use leptos::ev;
use leptos::prelude::*;
use planproof::testing::{Band, Scenario, TestPlan};

use super::ranking::Ranking;
use crate::script::focus_soon;

pub const SCALE: std::ops::RangeInclusive<u32> = 1..=5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub impact: u32,
    pub probability: u32,
}

impl Cell {
    pub fn of(scenario: &Scenario) -> Self {
        Self { impact: scenario.impact.value, probability: scenario.probability.value }
    }

    /// Its two digits, by which its button is found.
    fn name(self) -> String {
        format!("{}{}", self.impact, self.probability)
    }
}

pub fn heat_map(ranking: Ranking, plan: &TestPlan) -> AnyView {
    let moving = ranking.moving.get().and_then(|id| plan.scenarios.iter().find(|scenario| scenario.id == id));
    let axis = |scope: &'static str, value: u32| view! { <th scope=scope>{value.to_string()}</th> };
    let row = |impact| {
        let cells = SCALE.map(|probability| cell(ranking, plan, moving, Cell { impact, probability })).collect_view();
        view! { <tr>{axis("row", impact)} {cells}</tr> }
    };
    let caption = match moving {
        Some(scenario) => format!("Move {}: impact ↑, probability →", scenario.id),
        None => "Impact ↑ and probability →".to_owned(),
    };
    view! {
        <table class="heat-map" class:moving=moving.is_some()>
            <caption>{caption}</caption>
            <tbody>
                {SCALE.rev().map(row).collect_view()} <tr>
                    <td></td>
                    {SCALE.map(|value| axis("col", value)).collect_view()}
                </tr>
            </tbody>
        </table>
    }
    .into_any()
}

fn cell(ranking: Ranking, plan: &TestPlan, moving: Option<&Scenario>, here: Cell) -> impl IntoView + use<> {
    let count = plan.scenarios.iter().filter(|scenario| Cell::of(scenario) == here).count();
    let place = format!("impact {}, probability {}", here.impact, here.probability);
    let label = match moving {
        Some(scenario) => format!("{count} here. Move {} to {place}", scenario.id),
        None => format!("{count} at {place}"),
    };
    let is_marked = moving.map(Cell::of).or(ranking.cell.get()) == Some(here);
    let moving = moving.cloned();
    let click = move |_| match &moving {
        Some(scenario) => put_down(ranking, scenario, here),
        None => ranking.show_only(if is_marked { None } else { Some(here) }),
    };
    view! {
        <td class=Band::of(here.impact * here.probability).label()>
            <button
                type="button"
                data-cell=here.name()
                aria-label=label
                aria-pressed=is_marked.to_string()
                on:click=click
                on:keydown=move |event| steer(ranking, here, &event)
            >
                {if count == 0 { String::new() } else { count.to_string() }}
            </button>
        </td>
    }
}

fn put_down(ranking: Ranking, scenario: &Scenario, here: Cell) {
    ranking.page.bench().edit_scenario(scenario, &|edit| {
        edit.impact = Some(here.impact);
        edit.probability = Some(here.probability);
    });
    ranking.moving.set(None);
    // A filtered table follows the scenario.
    if ranking.cell.get_untracked().is_some() {
        ranking.show_only(Some(here));
    }
}

/// The arrow keys go from cell to cell, and Escape leaves a scenario where it was.
fn steer(ranking: Ranking, here: Cell, event: &ev::KeyboardEvent) {
    let next = match event.key().as_str() {
        "ArrowUp" => Cell { impact: here.impact + 1, ..here },
        "ArrowDown" => Cell { impact: here.impact - 1, ..here },
        "ArrowRight" => Cell { probability: here.probability + 1, ..here },
        "ArrowLeft" => Cell { probability: here.probability - 1, ..here },
        "Escape" => {
            if let Some(id) = ranking.moving.get_untracked() {
                focus_soon(format!("[data-scenario={id}] [aria-pressed]"));
            }
            return ranking.moving.set(None);
        }
        _ => return,
    };
    event.prevent_default();
    focus_soon(format!("[data-cell='{}']", next.name()));
}
