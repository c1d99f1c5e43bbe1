//! The order of work: the graph's facts, the graph as SVG, and the same as text.

use maud::{Markup, html};

use super::layout::{GraphEdge, GraphNode, Layout};
use crate::plan::Plan;
use crate::review::PlanSummary;
use crate::text::{count, length, shorten};

const BOX: (i32, i32) = (138, 42);
const PITCH: (i32, i32) = (148, 68);
/// The room on the left for the numbers of the waves.
const GUTTER: i32 = 30;
/// How many tasks a line of facts names, and how many the text equivalent does.
const NAMED: usize = 12;
const LISTED: usize = 2000;

pub(super) fn render(plan: &Plan<'_>, summary: &PlanSummary) -> Markup {
    let link = |task: usize| {
        let name = summary.tasks[task]
            .id
            .as_deref()
            .map_or_else(|| plan.tasks[task].plain_title(length::SUBJECT), |id| shorten(id, length::ID));
        html! { a href={ "#task-" (task) } { @if name.is_empty() { "Task " (task + 1) } @else { (name) } } }
    };
    let links = |tasks: &[usize], separator: &str| {
        html! {
            @for (position, &task) in tasks.iter().take(NAMED).enumerate() {
                @if position > 0 { (separator) }
                (link(task))
            }
            @if tasks.len() > NAMED { " and " (tasks.len() - NAMED) " more" }
        }
    };
    let is_ordered = summary.dependencies > 0 || summary.waves.len() > 1;
    html! {
        dl {
            div {
                dt { "Progress" }
                dd { (summary.progress.done) " of " (count(summary.progress.total, "task")) " done" }
            }
            @if is_ordered && !summary.ready.is_empty() {
                div { dt { "Ready now" } dd { (links(&summary.ready, ", ")) } }
            }
            @if summary.critical_path.len() > 1 {
                div { dt { "Critical path" } dd { (links(&summary.critical_path, " → ")) } }
            }
        }
        @if summary.dependencies > 0 { (figure(&Layout::new(plan, summary))) }
        @else if is_ordered {
            p.advice { "The plan states no dependencies between tasks, so only its phases put them in order." }
        }
        @else {
            p.advice {
                "The plan states no dependencies and no phases, so nothing is known about what can run in parallel."
            }
        }
        @if is_ordered {
            details {
                summary { "The " (count(summary.waves.len(), "wave")) " as text" }
                ol.waves {
                    @for wave in first_waves(&summary.waves, LISTED) {
                        li { ul { @for &task in wave.iter().take(LISTED) {
                            @let needs = &summary.tasks[task].depends_on;
                            li {
                                (link(task))
                                @if summary.tasks[task].id.is_some() {
                                    " " (plan.tasks[task].plain_title(length::QUOTATION))
                                }
                                @if !needs.is_empty() { " " span.advice { "after " (crate::text::list(needs, NAMED)) } }
                            }
                        } } }
                    }
                }
                @if summary.progress.total > LISTED {
                    p.advice { "Only the first waves are listed. The plan itself has every task." }
                }
            }
        }
    }
}

fn corner(node: &GraphNode) -> (i32, i32) {
    (GUTTER + node.column as i32 * PITCH.0 / 2, 8 + node.row as i32 * PITCH.1)
}

fn figure(layout: &Layout) -> Markup {
    let rows = layout.nodes.iter().map(|node| node.row + 1).max().unwrap_or(0);
    let (width, height) = (GUTTER + layout.columns as i32 * PITCH.0 + 20, rows as i32 * PITCH.1 - 10);
    let has_cycle = layout.nodes.iter().any(|node| node.is_in_cycle);
    html! {
        figure.graph {
            div.scroll tabindex="0" {
                svg viewBox={ "0 0 " (width) " " (height) } style={ "--width:" (width) "px" }
                    role="group" aria-label="Dependency graph" {
                    defs {
                        marker #arrow viewBox="0 0 8 8" refX="7" refY="4"
                            markerUnits="userSpaceOnUse" markerWidth="8" markerHeight="8" orient="auto" {
                            path d="M0 0L8 4L0 8z" {}
                        }
                    }
                    @for (number, wave) in (1..).zip(layout.nodes.chunk_by(|a, b| a.wave == b.wave)) {
                        @let top = wave.iter().map(|node| corner(node).1).min().unwrap_or(0);
                        @let bottom = wave.iter().map(|node| corner(node).1).max().unwrap_or(0);
                        rect.band x="0" y=(top - 6) width=(width) height=(bottom - top + BOX.1 + 12) rx="8" {}
                        text.wave x="8" y=(top + 26) aria-hidden="true" { (number) }
                    }
                    @for edge in &layout.edges {
                        path.edge.on-path[edge.is_critical].in-cycle[edge.is_in_cycle]
                            d=(curve(layout, *edge)) marker-end="url(#arrow)" {}
                    }
                    @for node in &layout.nodes { (task_box(node)) }
                }
            }
            figcaption {
                "Each band is a wave of work that can run together, and an arrow points to what has to wait. A heavy \
                 outline marks the critical path."
                @if has_cycle { " Dashes and ↻ mark a cycle." }
                @if let Some(unit) = layout.folded_by { " The plan is large, so tasks are folded by " (unit) "." }
            }
        }
    }
}

fn task_box(node: &GraphNode) -> Markup {
    let (x, y) = corner(node);
    let sign = if node.is_in_cycle {
        "↻ "
    } else if node.is_done {
        "✓ "
    } else {
        ""
    };
    html! {
        a.node.on-path[node.is_critical].in-cycle[node.is_in_cycle].done[node.is_done] href={ "#task-" (node.task) } {
            title { (node.label) ": " (node.title) }
            rect x=(x) y=(y) width=(BOX.0) height=(BOX.1) rx="6" {}
            text.label x=(x + 8) y=(y + 17) { (fitted(&format!("{sign}{}", node.label), 17)) }
            text x=(x + 8) y=(y + 33) { (fitted(&node.title, 20)) }
        }
    }
}

/// `text` cut to the width of `most` Latin letters. Chinese and Japanese characters take two.
fn fitted(text: &str, most: usize) -> String {
    let mut width = 0;
    let fits = |c: &char| {
        width += if *c > '\u{2e7f}' || c.is_uppercase() && width % 4 == 3 { 2 } else { 1 };
        width <= most
    };
    let kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() { kept.trim_end().to_owned() + "…" } else { kept }
}

fn curve(layout: &Layout, edge: GraphEdge) -> String {
    let (from, to) = (&layout.nodes[edge.from], &layout.nodes[edge.to]);
    let ((x1, y1), (x2, y2)) = (corner(from), corner(to));
    if to.row > from.row {
        let (x1, y1, x2) = (x1 + BOX.0 / 2, y1 + BOX.1, x2 + BOX.0 / 2);
        // A long arrow bows to one side, so that it is not taken for a chain through the boxes between.
        let bow = if to.row > from.row + 1 && (x1 - x2).abs() < BOX.0 { PITCH.0 * 3 / 4 } else { 0 };
        let bend = ((y2 - y1) / 2).min(40);
        format!("M{x1} {y1}C{} {} {} {} {x2} {y2}", x1 - bow, y1 + bend, x2 - bow, y2 - bend)
    } else {
        let (x1, y1, x2, y2) = (x1 + BOX.0, y1 + BOX.1 / 2, x2 + BOX.0, y2 + BOX.1 / 2);
        format!("M{x1} {y1}C{} {y1} {} {y2} {x2} {y2}", x1 + 36, x2 + 36)
    }
}

/// The waves that it takes to list `most_tasks`.
fn first_waves(waves: &[Vec<usize>], most_tasks: usize) -> &[Vec<usize>] {
    let mut listed = 0;
    for (index, wave) in waves.iter().enumerate() {
        if listed >= most_tasks {
            return &waves[..index];
        }
        listed += wave.len();
    }
    waves
}
