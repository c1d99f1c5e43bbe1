//! The list of issues.

use leptos::ev;
use leptos::prelude::*;
use planproof::report::{comment_fragment, message_fragment};
use planproof::{Ignore, Issue, Origin};
use planproof_workbench::Filter;

use super::controls::{action, button, show_more, single_action};
use super::issue_filters::filters;
use crate::page::Page;
use crate::script::focus_soon;

/// So few rows are drawn at first that thousands of issues cost no more than a screenful.
const FIRST_ROWS: usize = 40;

/// The fingerprints of the issue that was jumped to, and of the one whose rule is being explained.
#[derive(Clone, Copy)]
struct List {
    page: Page,
    selected: Memo<Option<String>>,
    explained: RwSignal<Option<String>>,
}

pub fn issues(page: Page) -> impl IntoView {
    let selected = page.watch(|state| state.plan.issue_list.selected.clone());
    let list = List { page, selected, explained: RwSignal::new(None) };
    let filter = page.watch(|state| state.plan.issue_list.filter.clone());
    let name = page.watch(|state| state.screen.name.clone());
    let shown = RwSignal::new(FIRST_ROWS);
    Effect::new(move || {
        if selected.with(Option::is_some) {
            let row = page.peek(|state| state.plan.issue_list.row());
            shown.update(|shown| *shown = (*shown).max(row + 1));
            request_animation_frame(scroll_to_selected_row);
        }
    });

    let rows = move || {
        let review = page.review.get()?;
        let passing = filter.with(|filter| filter.apply(&review));
        let any_row = |issue: &&Issue| match issue.comment.as_ref().and_then(|id| review.comment(id)) {
            Some(comment) => comment_row(selected, issue, comment_fragment(comment, &name.get())),
            None => row(list, issue, review.imported).into_any(),
        };
        let rows = passing.iter().take(shown.get()).map(any_row).collect_view();
        let hidden = review.issues.len() + review.notes.len() - passing.len();
        let clear_filters = (hidden > 0).then(|| {
            let label = format!("Clear the filters ({hidden} hidden)");
            action(page, "", label, |bench| bench.change_filter(|filter| *filter = Filter::default()))
        });
        let all_clear = if review.is_partial() {
            "No issues in what could be checked. The notes say what could not."
        } else if review.checks.opinion.done {
            "No issues. Neither the rules nor the second opinion have anything open that costs points."
        } else {
            "No issues. Every rule that applies to this plan is satisfied."
        };
        Some(view! {
            <p class="all-clear" hidden=!review.issues.is_empty()>
                {all_clear}
            </p>
            <ul class="issues">{rows}</ul>
            <div class="actions">{show_more(shown, passing.len())} {clear_filters}</div>
        })
    };
    let is_empty = move || page.review.get().is_none_or(|review| review.issues.is_empty() && review.notes.is_empty());
    view! {
        <div class="filters" hidden=is_empty>
            {filters(page, filter)}
        </div>
        {rows}
    }
}

fn scroll_to_selected_row() {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    if let Ok(Some(row)) = document().query_selector(".issues > .selected") {
        row.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

fn comment_row(selected: Memo<Option<String>>, note: &Issue, html: String) -> AnyView {
    let own = Some(note.fingerprint.clone());
    view! {
        <li class="with-comment" class:selected=move || selected.with(|selected| *selected == own) inner_html=html></li>
    }
    .into_any()
}

fn row(List { page, selected, explained }: List, issue: &Issue, is_imported: bool) -> impl IntoView + use<> {
    let severity = issue.severity.as_str();
    let own = StoredValue::new(issue.fingerprint.clone());
    let is_own = move |fingerprint: &Option<String>| own.try_get_value().is_some_and(|own| Some(own) == *fingerprint);
    let is_explained = move || explained.with(is_own);
    let explain = move |_| explained.set(if is_explained() { None } else { Some(own.get_value()) });
    let jump = move || page.bench().select_issue(&own.get_value());
    let click_row = move |event: ev::MouseEvent| {
        let control = event_target::<web_sys::Element>(&event).closest("button, details, .explanation");
        if matches!(control, Ok(None)) {
            jump();
        }
    };

    let fix = issue.fix.as_ref().map(|fix| {
        let label = format!("{}: {}", if fix.safe { "Fix" } else { "Try" }, fix.title);
        single_action(page, "fix", label, move |bench| bench.apply_fix(&own.get_value()))
    });
    let related = issue.related.clone().map(|related| {
        action(page, "text", format!("See also line {}", related.line), move |bench| bench.jump_to(&related))
    });
    let standing = issue.standing.label().map(|label| format!(" · {label}")).unwrap_or_default();
    let label =
        issue.opinion.as_ref().map(|opinion| view! { <p class="model-label">{opinion.label() + &standing}</p> });
    let seconding = |sentence: String| view! { <p class="advice" inner_html=message_fragment(&sentence)></p> };
    let secondings = issue.secondings();
    let secondings = (!secondings.is_empty()).then(|| {
        view! {
            <details class="secondings">
                <summary>"What the others say"</summary>
                {secondings.into_iter().map(seconding).collect_view()}
            </details>
        }
    });
    let is_concern = issue.opinion.is_some();
    let dismiss = is_concern.then(|| {
        button("text", "Dismiss this concern", move || {
            explained.set(Some(own.get_value()));
            focus_soon(".explanation input");
        })
    });
    let cost = match issue.points {
        Some(0) => "not counted".to_owned(),
        Some(points) => format!("−{points}"),
        None => String::new(),
    };
    let severity_name = issue.given_severity.clone().unwrap_or_else(|| severity.to_owned());
    let ignore = Ignore::issue(issue, "");
    view! {
        <li class=format!("issue {severity}") class:selected=move || selected.with(is_own) on:click=click_row>
            <p class="issue-head">
                <span class=format!("severity {severity}")>{severity_name}</span>
                <span>{issue.place()}</span>
                <button
                    type="button"
                    class="text rule"
                    title="What this rule checks"
                    hidden=is_imported || issue.origin == Origin::Person
                    aria-expanded=move || is_explained().to_string()
                    on:click=explain
                >
                    {issue.rule.clone()}
                </button>
                <span class="cost">{cost}</span>
            </p>
            {label}
            <p>
                <button
                    type="button"
                    class="text issue-text"
                    on:click=move |_| jump()
                    inner_html=message_fragment(&issue.issue)
                ></button>
            </p>
            <p class="advice" inner_html=message_fragment(&issue.suggestion)></p>
            {secondings}
            <div class="actions">{fix} {related} {dismiss}</div>
            {move || is_explained().then(|| explanation(page, ignore.clone(), is_concern))}
        </li>
    }
}

/// The rule's own text, and the way to accept this one issue.
fn explanation(page: Page, ignore: Ignore, is_concern: bool) -> Option<AnyView> {
    let rule = planproof::rule(&ignore.rule)?;
    let reason = NodeRef::<leptos::html::Input>::new();
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let mut ignore = ignore.clone();
        ignore.reason = reason.get_untracked().map(|field| field.value().trim().to_owned()).unwrap_or_default();
        page.bench().ignore_issue(ignore);
        focus_soon(".results");
    };
    let (label, placeholder, command) = match is_concern {
        true => ("Reason to dismiss this concern", "Why it is wrong, or accepted", "Dismiss it"),
        false => ("Reason to ignore this issue", "Reason to ignore it", "Ignore this issue"),
    };
    let view = view! {
        <div class="explanation">
            <p inner_html=message_fragment(&format!("{} {}", rule.what, rule.why))></p>
            <details hidden=is_concern>
                <summary>"Examples"</summary>
                <p class="eyebrow">"Fails"</p>
                <pre>{rule.failing}</pre>
                <p class="eyebrow">"Passes"</p>
                <pre>{rule.passing}</pre>
            </details>
            <form on:submit=submit>
                <input node_ref=reason required pattern=".*\\S.*" aria-label=label placeholder=placeholder />
                <button>{command}</button>
            </form>
        </div>
    };
    Some(view.into_any())
}
