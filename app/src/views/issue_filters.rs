//! The controls above the list of issues.

use std::collections::BTreeSet;

use leptos::prelude::*;
use planproof::{Lens, Severity};
use planproof_workbench::Filter;

use super::controls::choice;
use crate::page::Page;

pub fn filters(page: Page, filter: Memo<Filter>) -> impl IntoView {
    let severities = [Severity::Critical, Severity::Major, Severity::Minor, Severity::Note];
    view! {
        <div>{severities.map(|severity| chip(page, filter, severity))} {stepper(page)}</div>
        <div>
            <input
                type="search"
                aria-label="Filter by text"
                placeholder="Filter issues"
                prop:value=move || filter.with(|filter| filter.text.clone())
                on:input=move |event| page.bench().change_filter(|filter| filter.text = event_target_value(&event))
            />
            {by_rule(page, filter)}
            {move || by_lens(page, filter.with(|filter| filter.lens))}
        </div>
    }
}

pub fn stepper(page: Page) -> impl IntoView {
    let step = move |is_forward: bool, label: &'static str, keys: &'static str, arrow: &'static str| {
        view! {
            <button
                type="button"
                class="quiet"
                aria-label=label
                title=format!("{label} ({keys})")
                aria-keyshortcuts=keys
                on:click=move |_| page.bench().step(is_forward)
            >
                {arrow}
            </button>
        }
    };
    let steps = [step(false, "Previous issue", "Shift+F8", "↑"), step(true, "Next issue", "F8", "↓")];
    view! { <span class="stepper">{steps}</span> }
}

fn chip(page: Page, filter: Memo<Filter>, severity: Severity) -> impl IntoView {
    let count = Memo::new(move |_| match page.review.get() {
        Some(review) if severity == Severity::Note => review.notes.len(),
        Some(review) => review.count(severity),
        None => 0,
    });
    let is_on = move || filter.with(|filter| filter.severity == Some(severity));
    let toggle = move |_| {
        let wanted = if is_on() { None } else { Some(severity) };
        page.bench().change_filter(|filter| filter.severity = wanted);
    };
    view! {
        <button
            type="button"
            class="chip"
            aria-pressed=move || is_on().to_string()
            hidden=move || count.get() == 0 && !is_on()
            on:click=toggle
        >
            <span class=format!("severity {}", severity.as_str())>{severity.as_str()}</span>
            " "
            {move || count.get().to_string()}
        </button>
    }
}

fn by_rule(page: Page, filter: Memo<Filter>) -> impl IntoView {
    let chosen = move || filter.with(|filter| filter.rule.clone());
    let rules = Memo::new(move |_| {
        let review = page.review.get();
        let issues = review.iter().flat_map(|review| review.issues.iter().chain(&review.notes));
        issues.map(|issue| issue.rule.clone()).chain(chosen()).collect::<BTreeSet<_>>()
    });
    let choose = move |rule: String| {
        page.bench().change_filter(|filter| filter.rule = Some(rule).filter(|rule| !rule.is_empty()));
    };
    move || {
        let named = rules.get().into_iter().map(|rule| (rule.clone(), rule));
        let options = std::iter::once((String::new(), "All rules".to_owned())).chain(named).collect();
        choice("Filter by rule".to_owned(), options, &chosen().unwrap_or_default(), Box::new(choose))
    }
}

fn by_lens(page: Page, chosen: Option<Lens>) -> AnyView {
    const ALL: &str = "All lenses";
    let titles = std::iter::once(ALL).chain(Lens::ALL.iter().map(|lens| lens.title()));
    let options = titles.map(|title| (title.to_owned(), title.to_owned())).collect();
    let choose = move |title: String| {
        let lens = Lens::ALL.iter().copied().find(|lens| lens.title() == title);
        page.bench().change_filter(|filter| filter.lens = lens);
    };
    choice("Filter by lens".to_owned(), options, chosen.map_or(ALL, Lens::title), Box::new(choose))
}
