//! The History view: a plan's revisions, their scores, and what changed between any two.

use leptos::prelude::*;
use leptos::task::spawn_local;
use planproof::{Comparison, Issue};
use planproof_workbench::{Revision, Workbench};

use super::controls::{action, choice, single_action};
use super::plans::stored_plans;
use crate::page::{Page, depend_on};
use crate::script::local_time;

/// The id of a revision, or `None` for the text in the editor.
type Side = RwSignal<Option<String>>;

pub fn history(page: Page) -> impl IntoView {
    let revisions = page.watch(|state| state.plan.record.revisions.clone());
    let (from, to): (Side, Side) = (RwSignal::new(None), RwSignal::new(None));
    Effect::new(move || {
        let (first, second) = match revisions.get().as_slice() {
            [.., first, second] => (Some(first.id.clone()), Some(second.id.clone())),
            [only] => (Some(only.id.clone()), None),
            [] => (None, None),
        };
        from.set(first);
        to.set(second);
    });

    let comparison = RwSignal::new(None);
    Effect::new(move || {
        let (earlier, later) = (from.get(), to.get());
        depend_on(page.reviewed);
        spawn_local(async move {
            let compared = page.bench().compare(earlier.as_deref(), later.as_deref()).await;
            let words = page.bench().text_changes(earlier.as_deref(), later.as_deref()).await.unwrap_or_default();
            let is_still_wanted = from.try_get_untracked() == Some(earlier) && to.try_get_untracked() == Some(later);
            if is_still_wanted {
                comparison.set(Some(compared.map(|compared| (compared, words))));
            }
        });
    });
    let compared = move || match comparison.get()? {
        Ok((comparison, words)) => Some(differences(&comparison, words)),
        Err(reason) => Some(view! { <p>{reason}</p> }.into_any()),
    };
    let rows = move || (1..).zip(revisions.get()).map(|(number, revision)| row(page, number, revision)).collect_view();
    view! {
        <div class="history">
            <h2>"Revisions"</h2>
            <p class="facts">"A new draft that you paste or drop becomes the next revision. Typing does not."</p>
            {move || trend(&revisions.get())}
            <ol class="revisions">{rows}</ol>
            {action(page, "", "Keep the current text as a revision", Workbench::keep_revision)}
            {joining(page)}
            <h2>"What changed"</h2>
            <div class="actions">
                {move || picker("Earlier revision", &revisions.get(), from)} "→"
                {move || picker("Later revision", &revisions.get(), to)}
            </div>
            {compared}
        </div>
    }
}

fn picker(label: &str, revisions: &[Revision], side: Side) -> AnyView {
    let numbered = (1..).zip(revisions).map(|(number, revision)| (revision.id.clone(), format!("Revision {number}")));
    let options = numbered.chain([(String::new(), "Current text".to_owned())]).collect();
    let choose = move |id: String| side.set(Some(id).filter(|id| !id.is_empty()));
    choice(label.to_owned(), options, &side.get().unwrap_or_default(), Box::new(choose))
}

fn row(page: Page, number: usize, revision: Revision) -> impl IntoView {
    let (restored, split) = (revision.id.clone(), revision.id);
    let split_off = (number > 1)
        .then(|| single_action(page, "quiet", "Split off from here", move |bench| bench.split_from(split.clone())));
    view! {
        <li>
            <strong>{revision.score.map_or("–".to_owned(), |score| score.to_string())}</strong>
            <span>{format!("Revision {number} · {}", local_time(revision.made_at))}</span>
            {split_off}
            {single_action(page, "quiet", "Restore", move |bench| bench.restore_revision(restored.clone()))}
        </li>
    }
}

/// The way to say that this plan is a later draft of another.
fn joining(page: Page) -> impl IntoView {
    let records = stored_plans(page);
    let others = Memo::new(move |_| {
        let open = page.peek(|state| state.plan.record.id.clone());
        let others = records.get().into_iter().filter(|record| record.id != open && record.deleted_at.is_none());
        let label =
            |record: &planproof_workbench::Record| format!("{} · {}", record.name(), local_time(record.changed_at));
        others.map(|record| (record.id.clone(), label(&record))).collect::<Vec<_>>()
    });
    let chosen = StoredValue::new(String::new());
    move || {
        let options = others.get();
        let first = options.first()?.0.clone();
        chosen.set_value(first.clone());
        Some(view! {
            <details class="fold">
                <summary>"Is this a later draft of another plan?"</summary>
                <div class="actions">
                    {choice("The earlier plan".to_owned(), options, &first, Box::new(move |id| chosen.set_value(id)))}
                    {single_action(page, "", "Join them", move |bench| bench.join_to(chosen.get_value()))}
                </div>
            </details>
        })
    }
}

fn trend(revisions: &[Revision]) -> Option<AnyView> {
    // In the units of the drawing, where a point of the score is half a unit.
    const WIDTH: usize = 300;
    const MARGIN: usize = 6;
    const BOTTOM: u32 = 56;
    let scores: Vec<u32> = revisions.iter().filter_map(|revision| revision.score).collect();
    if scores.len() < 2 {
        return None;
    }
    let point = |(index, score): (usize, &u32)| {
        format!("{} {}", MARGIN + index * WIDTH / (scores.len() - 1), BOTTOM - score / 2)
    };
    let points: Vec<String> = scores.iter().enumerate().map(point).collect();
    let label = format!("Score trend: {}", scores.iter().map(u32::to_string).collect::<Vec<_>>().join(", "));
    let (line, dots) = (format!("M{}", points.join("L")), format!("M{}h0", points.join("h0M")));
    let drawing = view! {
        <svg class="trend" viewBox="0 0 312 62" role="img" aria-label=label>
            <path d=line />
            <path class="dots" d=dots />
        </svg>
    };
    Some(drawing.into_any())
}

/// `words` is the HTML of the difference in the text.
fn differences(comparison: &Comparison, words: String) -> AnyView {
    const MOST_LINES: usize = 200;
    let messages = |issues: &[Issue]| issues.iter().map(Issue::labelled).collect();
    let parts: [(&str, Vec<String>); 6] = [
        ("Issues fixed", messages(&comparison.issues_fixed)),
        ("Concerns perhaps addressed", messages(&comparison.concerns_gone)),
        ("New issues", messages(&comparison.issues_new)),
        ("Tasks added", comparison.tasks_added.clone()),
        ("Tasks removed", comparison.tasks_removed.clone()),
        ("Tasks changed", comparison.tasks_changed.clone()),
    ];
    let part = |(title, lines): (&str, Vec<String>)| {
        let title = format!("{title} ({})", lines.len());
        let items = lines.into_iter().take(MOST_LINES).map(|line| view! { <li>{line}</li> }).collect_view();
        view! {
            <h3>{title}</h3>
            <ul>{items}</ul>
        }
    };
    let parts: Vec<_> = parts.into_iter().filter(|(_, lines)| !lines.is_empty()).map(part).collect();
    let nothing = if parts.is_empty() { " No issue or task has changed." } else { "" };
    let Comparison { score_before, score_after, .. } = comparison;
    view! {
        <p>{format!("Score {score_before} → {score_after}, by today's settings.{nothing}")}</p>
        {parts}
        <h3>"Word by word"</h3>
        <div class="plan" inner_html=words></div>
    }
    .into_any()
}
