//! What was taken for the plan's tasks, and the other readings to choose from.

use leptos::prelude::*;
use planproof::{PossibleReading, Review};

use super::controls::{action, choice};
use crate::page::Page;

/// One line, unless the reading is in doubt: then the likeliest others are a click away.
pub fn reading(page: Page, review: &Review) -> AnyView {
    const MOST_OFFERED: usize = 2;
    let (plan, counts) = (&review.plan, review.plan.counts());
    let Some(taken) = plan.tasks_from else { return view! { <p class="facts">{counts.join(" · ")}</p> }.into_any() };

    let mut options: Vec<_> =
        plan.readings.iter().map(|one| (one.tasks_from.id().to_owned(), one.to_string())).collect();
    if page.peek(|state| state.plan.draft.tasks_from.is_some()) {
        options.push((String::new(), "Whatever fits best".to_owned()));
    }
    let choose = move |id: String| page.bench().read_tasks_from(id.parse().ok());
    let read = options.iter().find(|(id, _)| id == taken.id()).map(|(_, words)| words.clone()).unwrap_or_default();
    // The list lies unseen over the words, which can wrap on a phone as a list's own cannot.
    let list = (options.len() > 1)
        .then(|| choice("What the tasks are read from".to_owned(), options, taken.id(), Box::new(choose)));
    let tasks = view! {
        <span class="chosen">
            <span>{read}</span>
            {list}
        </span>
    };

    let offer = |label: String, other: PossibleReading| {
        action(page, "text", label, move |bench| bench.read_tasks_from(Some(other.tasks_from)))
    };
    let offers = review.doubts_its_reading().then(|| {
        let label = |(rank, &one): (usize, &PossibleReading)| match rank {
            0 => offer("Yes, these are the tasks".to_owned(), one),
            _ => offer(format!("Read {one}"), one),
        };
        let offers = plan.readings.iter().enumerate().take(1 + MOST_OFFERED).map(label).collect_view();
        view! { <div class="actions other-readings">{offers}</div> }
    });
    view! {
        <p class="facts reading">{tasks} " · " {counts[1..].join(" · ")}</p>
        {offers}
    }
    .into_any()
}
