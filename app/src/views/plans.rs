//! The overview of all plans with their scores, and of those that were deleted lately.

use std::cmp::Ordering;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::Verdict;
use planproof_workbench::{DAYS_TO_RESTORE, Record, Workbench};

use super::controls::{action, button, single_action, tone};
use crate::page::{Page, depend_on};
use crate::script::local_time;

type Order = fn(&Record, &Record) -> Ordering;

const COLUMNS: [(&str, Order); 5] = [
    ("Plan", |a, b| a.name().to_lowercase().cmp(&b.name().to_lowercase())),
    ("Score", |a, b| a.summary.score.cmp(&b.summary.score)),
    ("Issues", |a, b| a.summary.issues.cmp(&b.summary.issues)),
    ("Tasks", |a, b| a.summary.tasks.cmp(&b.summary.tasks)),
    ("Changed", |a, b| a.changed_at.cmp(&b.changed_at)),
];

#[derive(Clone, Copy)]
struct Sorting {
    column: usize,
    is_ascending: bool,
}

/// Every plan, read again whenever one has changed.
pub fn stored_plans(page: Page) -> Memo<Vec<Record>> {
    let records = RwSignal::new(Vec::new());
    let changes = page.watch(|state| state.screen.plan_changes);
    Effect::new(move || {
        depend_on(changes);
        spawn_local(async move { _ = records.try_set(page.bench().records().await) });
    });
    Memo::new(move |_| records.get())
}

pub fn plans(page: Page) -> impl IntoView {
    let records = stored_plans(page);
    let open_id = page.watch(|state| state.plan.record.id.clone());
    let sorting = RwSignal::new(Sorting { column: COLUMNS.len() - 1, is_ascending: false });
    let rows = move || {
        let (Sorting { column, is_ascending }, mut sorted) = (sorting.get(), records.get());
        let (_, order) = COLUMNS[column];
        sorted.retain(|record| record.deleted_at.is_none());
        sorted.sort_by(|a, b| if is_ascending { order(a, b) } else { order(b, a) });
        sorted.into_iter().map(|record| row(page, record.id == open_id.get(), record)).collect_view()
    };
    let is_empty = move || records.with(|records| records.iter().all(|record| record.deleted_at.is_some()));
    let introduction = move || {
        if is_empty() {
            "No plans yet. Those that you open are kept here, in this browser only."
        } else {
            "Kept in this browser only. Drop several files to compare their scores."
        }
    };
    let new_plan = |bench: &Workbench| {
        bench.new_plan();
        bench.close_dialog();
    };
    view! {
        <p class="facts">{introduction}</p>
        <div class="scroll" tabindex="0" hidden=is_empty>
            <table>
                <thead>
                    <tr>{(0..COLUMNS.len()).map(|column| header(sorting, column)).collect_view()} <td></td></tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        {action(page, "", "New plan", new_plan)}
        {move || deleted(page, records.get())}
    }
}

fn header(sorting: RwSignal<Sorting>, column: usize) -> impl IntoView {
    let direction = move || match sorting.get() {
        sorting if sorting.column != column => None,
        sorting if sorting.is_ascending => Some("ascending"),
        _ => Some("descending"),
    };
    let sort = move || sorting.set(Sorting { column, is_ascending: direction() != Some("ascending") });
    let (title, _) = COLUMNS[column];
    view! {
        <th scope="col" aria-sort=direction>
            {button("text", title, sort)}
        </th>
    }
}

fn row(page: Page, is_open: bool, record: Record) -> impl IntoView {
    let marks = [
        (!record.origin.is_empty(), record.origin.as_str()),
        (is_open, "open now"),
        (record.is_copy, "copy from a second tab"),
        (record.redacted, "redacted"),
    ];
    let marks: Vec<&str> = marks.into_iter().filter(|(holds, _)| *holds).map(|(_, mark)| mark).collect();
    let (id, summary, deleted) = (record.id.clone(), &record.summary, record.clone());
    let open = move |bench: &Workbench| {
        bench.open_plan(id.clone());
        bench.close_dialog();
    };
    let result = match (summary.score, summary.result) {
        (None, _) => "No review",
        // Without the headline beside it, "Pass with warnings" would read as approval.
        (_, Verdict::PassWithWarnings) => "Nearly ready",
        (_, result) => result.label(),
    };
    view! {
        <tr>
            <td>{action(page, "text name", record.name(), open)} <span class="facts">{marks.join(" · ")}</span></td>
            <td>
                <strong>{summary.score.map(|score| score.to_string())}</strong>
                " "
                <span class=format!("badge {}", tone(summary.result))>{result}</span>
            </td>
            <td>{summary.issues.to_string()}</td>
            <td>{summary.tasks.to_string()}</td>
            <td>{local_time(record.changed_at)}</td>
            <td>{single_action(page, "quiet", "Delete", move |bench| bench.delete_plan(&deleted))}</td>
        </tr>
    }
}

fn deleted(page: Page, mut records: Vec<Record>) -> Option<impl IntoView> {
    records.retain(|record| record.deleted_at.is_some());
    if records.is_empty() {
        return None;
    }
    let row = |record: Record| {
        let id = record.id.clone();
        view! {
            <li>
                <span>{record.name().to_owned()}</span>
                {single_action(page, "quiet", "Restore", move |bench| bench.restore_plan(id.clone()))}
                {single_action(page, "quiet", "Erase now", move |bench| bench.erase_plan(&record))}
            </li>
        }
    };
    Some(view! {
        <details class="fold">
            <summary>{format!("Recently deleted ({})", records.len())}</summary>
            <p class="facts">{format!("Each is erased {DAYS_TO_RESTORE} days after it was deleted.")}</p>
            <ul class="rows">{records.into_iter().map(row).collect_view()}</ul>
        </details>
    })
}
