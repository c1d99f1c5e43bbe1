//! The order of work: what is ready, what takes longest, and the graph.

use maud::{Markup, html};

use super::brief::first_few;
use super::layout::{Layout, Row};
use crate::brief::shared_work;
use crate::plan::{Plan, Status};
use crate::report::brief::progress;
use crate::review::PlanSummary;
use crate::rules::Context;
use crate::text::{length, shorten};

const TASKS_SHOWN: usize = 3;
/// A graph of more rows starts folded, so that the plan itself is not far below.
const MOST_ROWS_OPEN: usize = 12;
/// In pixels: the room for all lanes, the most that one takes, and how far down its row a dot is.
const LANES_WIDTH: usize = 120;
const WIDEST_LANE: usize = 14;
const DOT: usize = 15;

pub(super) fn render(cx: &Context<'_>, summary: &PlanSummary) -> Markup {
    let plan = cx.plan;
    let is_stated = summary.dependencies > 0;
    let inferred = if is_stated { Vec::new() } else { shared_work(cx) };
    let layout = Layout::new(plan, summary, &inferred);
    let named =
        |&task: &usize| link(task, plan.tasks[task].id.as_deref(), &plan.tasks[task].plain_title(length::QUOTATION));
    // With no dependencies stated, every task of a phase is ready, and the first is the one that is meant to be next.
    let (ready_title, ready) = if is_stated {
        ("Ready now", &summary.ready[..])
    } else {
        ("Next", &summary.ready[..summary.ready.len().min(1)])
    };
    html! {
        dl #order-of-work {
            div {
                dt { "Progress" }
                dd { (progress(summary)) " done" }
            }
            @if !ready.is_empty() {
                div { dt { (ready_title) } dd { (first_few(ready, TASKS_SHOWN, "task", &named)) } }
            }
            @if summary.critical_path.len() > 1 {
                div {
                    dt { "Critical path" }
                    dd.path { (first_few(&summary.critical_path, TASKS_SHOWN, "task", &named)) }
                }
            }
        }
        @if layout.rows.len() > 1 {
            details.graph.inferred[!is_stated] open[layout.rows.len() <= MOST_ROWS_OPEN] {
                summary { @if is_stated { "The dependency graph" } @else { "The tasks in order" } }
                p.advice { (legend(&layout, is_stated)) }
                (rows(&layout, plan, is_stated))
            }
        }
    }
}

fn link(task: usize, id: Option<&str>, title: &str) -> Markup {
    html! {
        a.node href={ "#task-" (task) } {
            @if let Some(id) = id { span.task-id { (shorten(id, length::ID)) } " " }
            @if title.is_empty() && id.is_none() { "Task " (task + 1) } @else if id != Some(title) { (title) }
        }
    }
}

fn legend(layout: &Layout, is_stated: bool) -> String {
    let has_lines = layout.rows.iter().any(|row| !row.needs.is_empty());
    let lines = match (is_stated, has_lines) {
        (true, _) => "A line leads down to what has to wait. The tasks of one wave can run together.",
        (_, true) => "No dependencies were found. Dashed lines are inferred from the files and names that tasks share.",
        _ => "No dependencies were found, and no two tasks name the same file.",
    };
    match layout.folded_by {
        Some(unit) => format!("{lines} Tasks are folded by {unit}."),
        None => lines.to_owned(),
    }
}

fn rows(layout: &Layout, plan: &Plan<'_>, is_stated: bool) -> Markup {
    let pitch = (LANES_WIDTH / layout.lanes()).clamp(1, WIDEST_LANE);
    let width = pitch * layout.lanes() + WIDEST_LANE;
    let group_of = |row: &Row| match plan.lineage(row.task).find_map(|task| task.phase) {
        _ if layout.folded_by.is_some_and(|unit| unit != "parent task") => None,
        _ if is_stated => Some(format!("Wave {}", row.wave + 1)),
        phase => phase.map(|phase| shorten(&plan.phases[phase].name, length::QUOTATION)),
    };
    html! {
        ol style={ "--lanes:" (width) "px" } {
            @for (index, row) in layout.rows.iter().enumerate() {
                @let group_above = layout.rows[..index].last().and_then(group_of);
                @if let Some(group) = group_of(row).filter(|group| group_above.as_ref() != Some(group)) {
                    li.group { svg aria-hidden="true" { (lanes(&row.lanes_above, pitch, None)) } (group) }
                }
                li.on-path[is_critical(row)].in-cycle[row.is_in_cycle].done[row.status == Status::Done]
                    .dropped[row.status == Status::Dropped] {
                    (rail(row, index, pitch))
                    (link(row.task, row.label.as_deref(), &row.title))
                    (marks(row, is_stated))
                    @if !row.needs.is_empty() { " " span.advice { (needs(row, layout, is_stated)) } }
                }
            }
        }
    }
}

/// The longest chain passes through every phase, so a folded row counts only if most of it is on that chain.
fn is_critical(row: &Row) -> bool {
    let (on_path, tasks) = row.critical;
    2 * on_path > tasks
}

fn marks(row: &Row, is_stated: bool) -> Markup {
    let state = match row.status {
        Status::Done => Some(("good", "✓ Done")),
        Status::Dropped => Some(("neutral", "Dropped")),
        _ if row.is_held_up => Some(("fair", "Held up")),
        Status::InProgress => Some(("fair", "In progress")),
        _ => (row.is_ready && is_stated).then_some(("good", "Ready")),
    };
    let marks =
        [state, is_critical(row).then_some(("minor", "Critical")), row.is_in_cycle.then_some(("bad", "↻ In a cycle"))];
    html! { @for (tone, label) in marks.into_iter().flatten() { " " span class={ "badge " (tone) } { (label) } } }
}

fn needs(row: &Row, layout: &Layout, is_stated: bool) -> String {
    const MOST_NAMED: usize = 4;
    let name = |(needed, shared): &(usize, Option<String>)| {
        let needed = &layout.rows[*needed];
        let name = needed.label.clone().unwrap_or_else(|| format!("“{}”", shorten(&needed.title, length::SUBJECT)));
        shared.as_ref().map_or(name.clone(), |shared| format!("{name} ({shared})"))
    };
    let names = crate::text::list(&row.needs.iter().map(name).collect::<Vec<_>>(), MOST_NAMED);
    format!("{}after {names}", if is_stated { "" } else { "inferred: " })
}

fn middle_of(lane: usize, pitch: usize) -> usize {
    WIDEST_LANE / 2 + lane * pitch
}

/// The lanes that pass a row. The one that starts at the row `own` starts at its dot.
fn lanes(sources: &[Option<usize>], pitch: usize, own: Option<usize>) -> Markup {
    html! {
        @for (lane, source) in sources.iter().enumerate().filter(|(_, source)| source.is_some()) {
            @let x = middle_of(lane, pitch);
            line x1=(x) x2=(x) y1=(if *source == own { DOT } else { 0 }) y2="100%" {}
        }
    }
}

fn rail(row: &Row, index: usize, pitch: usize) -> Markup {
    let x = middle_of(row.lane, pitch);
    let is_needed = |source: &Option<usize>| row.needs.iter().any(|(needed, _)| Some(*needed) == *source);
    html! {
        svg aria-hidden="true" {
            (lanes(&row.lanes_below, pitch, Some(index)))
            @for (lane, _) in row.lanes_above.iter().enumerate().filter(|(_, source)| is_needed(source)) {
                @let from = middle_of(lane, pitch);
                path d={ "M" (from) " 0Q" (from) " " (DOT) " " (x) " " (DOT) } {}
            }
            circle cx=(x) cy=(DOT) r="4.5" {}
        }
    }
}
