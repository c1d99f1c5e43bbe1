//! The editor, the strip above it with the plan's files and format, and on a phone the score and advice below it.

use std::time::Duration;

use leptos::html;
use leptos::prelude::*;
use planproof::{Format, Syntax};
use planproof_workbench::{Tab, Workbench};
use wasm_bindgen::prelude::Closure;

use super::controls::{action, choice, tone, words};
use super::issue_filters::stepper;
use crate::page::{Page, depend_on};
use crate::script::{Editor, to_js};

pub fn editor_pane(page: Page) -> impl IntoView {
    let holder = NodeRef::<html::Div>::new();
    holder.on_load(move |holder| mount(page, &holder));
    let shown_file = page.watch(|state| state.plan.shown_file.clone());
    Effect::new(move || {
        depend_on(page.reviewed);
        depend_on(shown_file);
        // Colouring and underlining take longer than drawing the review, so that is painted first.
        request_animation_frame(move || set_timeout(move || mark(page), Duration::ZERO));
    });

    let is_redacted = page.watch(|state| state.plan.record.redacted);
    let is_editing = page.watch(|state| state.plan.tab == Tab::Text);
    view! {
        <section class="editor-pane" aria-label="Editor">
            <div class="strip">
                {files(page, shown_file)}
                {move || is_redacted.get().then(|| view! { <span class="badge fair">"Redacted copy"</span> })}
                <span class="strip-end" hidden=page.watch(|state| state.plan.outcome.is_none())>
                    {format(page)}
                    {action(page, "quiet", "Save plan", Workbench::save_file)}
                </span>
            </div>
            <div class="editor" node_ref=holder></div>
            {move || is_editing.get().then(|| standing(page))}
        </section>
    }
}

fn mount(page: Page, parent: &web_sys::Element) {
    let on_change = Closure::<dyn Fn(String)>::new(move |text| page.bench().take_typing(text));
    let on_paste = Closure::<dyn Fn(String, bool) -> bool>::new(move |text, all| page.bench().take_paste(text, all));
    let on_fix = Closure::<dyn Fn(String)>::new(move |fingerprint: String| page.bench().apply_fix(&fingerprint));
    let on_scroll_away = Closure::<dyn Fn()>::new(move || mark(page));
    page.set_editor(Editor::new(
        parent,
        &on_change.into_js_value(),
        &on_paste.into_js_value(),
        &on_fix.into_js_value(),
        &on_scroll_away.into_js_value(),
    ));
}

/// Underlines the issues in and near the part of the file that the editor shows.
fn mark(page: Page) {
    let Some(editor) = page.editor() else { return };
    // While the review is stale, the editor's own marks have moved with the text, and are the better ones.
    if page.peek(|state| state.plan.is_stale()) {
        return;
    }
    let [from, to] = editor.stretch_to_mark()[..] else { return };
    let (marks, syntax) = page.peek(|state| {
        let syntax = match state.plan.shown_file {
            Some(_) => Some(Syntax::Markdown),
            None => state.plan.review().map(|review| review.plan.syntax),
        };
        (to_js(&state.plan.marks(from, to)), syntax)
    });
    if let Some(syntax) = syntax {
        editor.set_syntax(to_js(&syntax));
    }
    editor.set_marks(marks);
}

fn files(page: Page, shown_file: Memo<Option<String>>) -> impl IntoView {
    // The plan's own file has the empty value.
    let options = page.watch(|state| {
        let draft = &state.plan.draft;
        let own_name = if draft.name().is_empty() { "Plan text" } else { draft.name() };
        let further = draft.further_files().map(|(_, file)| (file.name.clone(), file.name.clone()));
        std::iter::once((String::new(), own_name.to_owned())).chain(further).collect::<Vec<_>>()
    });
    let choose = move |name: String| page.bench().show_file(if name.is_empty() { None } else { Some(&name) });
    move || match &options.get()[..] {
        [(_, name)] => view! { <span class="file-name">{name.clone()}</span> }.into_any(),
        all => choice("File".to_owned(), all.to_vec(), &shown_file.get().unwrap_or_default(), Box::new(choose)),
    }
}

fn format(page: Page) -> impl IntoView {
    let formats = page.watch(|state| {
        let read_as = state.plan.review().filter(|review| !review.imported).map(|review| review.plan.format);
        (state.plan.draft.format, read_as)
    });
    move || {
        let (chosen, read_as) = formats.get();
        let automatic = match (chosen, read_as) {
            (None, Some(detected)) => format!("{detected} (detected)"),
            _ => "Detect the format".to_owned(),
        };
        let named = Format::ALL.iter().map(|format| (format.id().to_owned(), format.to_string()));
        let options = std::iter::once((String::new(), automatic)).chain(named).collect();
        let choose = move |id: String| page.bench().read_as(id.parse().ok());
        choice("Plan format".to_owned(), options, chosen.map_or("", Format::id), Box::new(choose))
    }
}

/// Where the review is out of sight: the score, and what is wrong at the place that was jumped to.
fn standing(page: Page) -> impl IntoView {
    let selected = page.watch(|state| state.plan.issue_list.selected.clone());
    move || {
        let review = page.review.get()?;
        let issue = selected.get().and_then(|fingerprint| review.find(&fingerprint));
        let advice = issue.map(|issue| view! { <p>{words(&issue.issue)} " " {words(&issue.suggestion)}</p> });
        let has_issues = !(review.issues.is_empty() && review.notes.is_empty());
        Some(view! {
            <div class="standing narrow-only">
                <div>
                    <span class=format!(
                        "badge {}",
                        tone(review.validation_result),
                    )>{format!("Score {}", review.score)}</span>
                    <span>{review.headline.clone()}</span>
                    {has_issues.then(|| stepper(page))}
                </div>
                {advice}
            </div>
        })
    }
}
