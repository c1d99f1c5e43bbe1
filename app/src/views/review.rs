//! The Review view: the verdict first, then what to fix, then every issue.

use leptos::ev;
use leptos::prelude::*;
use planproof::report::{self, CAVEAT};
use planproof::{Comparison, Recommendation, Review};
use planproof_workbench::Workbench;

use super::controls::{action, single_action, tone, words};
use super::{comments, issues, opinions, sign_off};
use crate::page::Page;

pub fn review(page: Page) -> impl IntoView {
    let has_review = page.watch(|state| state.plan.review().is_some());
    let is_stale = page.watch(|state| state.plan.is_stale());
    let changes = page.watch_shared(|state| state.plan.changes.as_ref());
    let reason = page.watch(|state| state.plan.outcome.as_ref()?.as_ref().err().cloned());
    let reviewed = move || {
        view! {
            <div class="review" class:stale=is_stale>
                {move || page.review.get().map(|review| verdict(page, &review))}
                {sign_off::lines(page)}
                {super::project::line(page)}
                {opinions::offer(page)}
                {move || changes.get().map(|changes| what_changed(page, &changes))}
                {issues::issues(page)}
                {comments::others(page)}
                {opinions::record(page)}
                {checks(page)}
                <p class="facts caveat">{CAVEAT}</p>
            </div>
        }
    };
    view! {
        {move || reason.get().map(refusal)}
        {move || has_review.get().then(reviewed)}
    }
}

pub fn refusal(reason: String) -> impl IntoView {
    const HINT: &str = "A plan lists work to do: checkboxes, “Task” headings, or a list of tasks in JSON or YAML.";
    view! {
        <div class="refusal">
            <h2>"No review"</h2>
            <p>{reason}</p>
            <p class="facts">{HINT}</p>
        </div>
    }
}

fn verdict(page: Page, review: &Review) -> impl IntoView + use<> {
    let result = review.given_result.clone().unwrap_or_else(|| review.validation_result.label().to_owned());
    let standing = match review.gap() {
        0 if review.approved => format!("Grade {}", review.grade),
        0 if review.has_enough_points() => format!("Grade {} · the score is enough", review.grade),
        0 => format!("Grade {} · the score is enough once nothing blocks it", review.grade),
        gap => format!("Grade {} · {gap} short of the {} needed", review.grade, review.approval_mark),
    };
    let facts = if review.imported {
        view! { <p class="facts">"Another tool's validation result, shown as given"</p> }.into_any()
    } else {
        super::reading::reading(page, review)
    };
    let is_a_doubtful_pass = review.approved && review.doubt().is_some();
    let tone = tone(if is_a_doubtful_pass { planproof::Verdict::PassWithWarnings } else { review.validation_result });
    let setting = |setting: &String| view! { <p class="setting">{format!("Setting: {setting}")}</p> };
    view! {
        <div class=format!("verdict {tone}")>
            <div class="dial" style=format!("--score:{}", review.score)>
                <p>
                    <strong>{review.score.to_string()}</strong>
                    <span>"/100"</span>
                </p>
            </div>
            <div>
                <p class="facts plan-name">{review.plan.name.clone()}</p>
                <h2 class="headline">{review.headline.clone()}</h2>
                <p>
                    <span class="badge">{result}</span>
                    " "
                    {standing}
                </p>
                {facts}
                <p class="facts">{review.checks_made()}</p>
                {review.settings_applied.iter().map(setting).collect_view()}
            </div>
            {next_steps(page, review)}
        </div>
    }
}

fn next_steps(page: Page, review: &Review) -> impl IntoView + use<> {
    let step = |step: &Recommendation| {
        let rule = step.rule.clone();
        view! {
            <li>
                {action(page, "text", step.text.clone(), move |bench| bench.show_rule(rule.clone()))} " "
                <span class="gain">{format!("+{}", step.points)}</span>
            </li>
        }
    };
    let has_steps = !review.recommendations.is_empty();
    let has_prompt = review.count_open() > 0;
    let fixes = review.issues.iter().chain(&review.notes).filter_map(|issue| issue.fix.as_ref());
    let safe_fixes = fixes.filter(|fix| fix.safe).count();
    let copy_prompt = || action(page, "", "Copy the prompt for the agent", Workbench::copy_fix_prompt);
    let apply_fixes = || action(page, "", format!("Apply all safe fixes ({safe_fixes})"), Workbench::apply_safe_fixes);
    let uncounted = |sentence: &String| view! { <p class="facts">{words(sentence)}</p> };
    view! {
        <div class="next-steps" hidden=!has_prompt && safe_fixes == 0>
            <h3 class="eyebrow" hidden=!has_steps>
                "Fix first"
            </h3>
            <ol>{review.recommendations.iter().map(step).collect_view()}</ol>
            {review.uncounted().iter().map(uncounted).collect_view()}
            <div class="actions">{has_prompt.then(copy_prompt)} {(safe_fixes > 0).then(apply_fixes)}</div>
        </div>
    }
}

fn what_changed(page: Page, changes: &Comparison) -> impl IntoView + use<> {
    let tasks = changes.tasks_added.len() + changes.tasks_removed.len() + changes.tasks_changed.len();
    let (number, latest) = page.peek(|state| {
        let revisions = &state.plan.record.revisions;
        (revisions.len(), revisions.last().map(|revision| revision.id.clone()).unwrap_or_default())
    });
    let (fixed, new) = (changes.issues_fixed.len(), changes.issues_new.len());
    let concerns = match changes.concerns_gone.len() {
        0 => String::new(),
        gone => format!(" Concerns perhaps addressed: {gone}."),
    };
    view! {
        <div class="changes">
            <p>
                <strong>{format!("Revision {number}: {} → {}.", changes.score_before, changes.score_after)}</strong>
                {format!(" Issues fixed: {fixed}. New issues: {new}. Tasks changed: {tasks}.{concerns}")}
            </p>
            {action(page, "", "See what changed", |bench| bench.show_changes(true))}
            {single_action(page, "quiet", "It is another plan", move |bench| bench.split_from(latest.clone()))}
        </div>
    }
}

/// The lenses and the checklist, which are drawn only while they are unfolded.
fn checks(page: Page) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let follow = move |event: ev::Event| is_open.set(event_target::<web_sys::HtmlDetailsElement>(&event).open());
    let html = move || match page.review.get() {
        Some(review) if is_open.get() => report::checks_fragment(&review),
        _ => String::new(),
    };
    view! {
        <details class="checks" on:toggle=follow>
            <summary>"Lenses and checklist"</summary>
            <div inner_html=html></div>
        </details>
    }
}
