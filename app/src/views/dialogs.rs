//! The one modal dialog, and the small things that it can show.

use gloo::file::{Blob, ObjectUrl};
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};
use planproof::report::Theme;
use planproof_workbench::{Dialog, Workbench};

use super::controls::{action, button, choice};
use super::later::once_loaded;
use super::{ask, comments, notices, plans, project, settings, sign_off, testing};
use crate::page::{Page, depend_on};
use crate::script;

pub fn dialogs(page: Page) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    let dialog = page.watch(|state| state.screen.dialog.clone());
    let open_or_close = move |is_wanted: bool| match element.get_untracked() {
        Some(element) if is_wanted && !element.open() => _ = element.show_modal(),
        Some(element) if !is_wanted => element.close(),
        _ => {}
    };
    let shown = move || {
        let wanted = dialog.get();
        let is_wanted = wanted.is_some();
        // Once its content is there, for focus to land inside, and before the next key, which would otherwise be lost.
        queue_microtask(move || open_or_close(is_wanted));
        wanted.map(|dialog| content(page, dialog))
    };
    view! {
        <dialog
            node_ref=element
            aria-labelledby="dialog-title"
            class:wide=move || dialog.get() == Some(Dialog::Preview)
            on:cancel=move |_: ev::Event| page.bench().close_dialog()
        >
            {shown}
            {notices::list(page, true)}
        </dialog>
    }
}

fn content(page: Page, dialog: Dialog) -> impl IntoView {
    let title = title(&dialog);
    let body = match dialog {
        // People type into it at once, so it never waits for a download.
        Dialog::Comment => comments::form(page),
        _ => once_loaded(move |views| (views.dialog)(page, dialog.clone())),
    };
    view! {
        <div class="dialog-head">
            <h2 id="dialog-title">{title}</h2>
            {action(page, "quiet", "Close", Workbench::close_dialog)}
        </div>
        {body}
    }
}

fn title(dialog: &Dialog) -> &'static str {
    match dialog {
        Dialog::Plans => "Plans",
        Dialog::Settings => "Settings",
        Dialog::Preview => "Report preview",
        Dialog::Forget => "Forget everything?",
        Dialog::Ask => "Ask your own model",
        Dialog::ProjectFiles(_) => "Show the model your code?",
        Dialog::Comment => "Comment",
        Dialog::SignOff => "Sign off",
        Dialog::AddForTests => "Add to the test plan",
        Dialog::TestTask => "Test task preview",
        Dialog::TestProjects => "Test projects",
        Dialog::Copy { title, .. } => title,
    }
}

pub fn body(page: Page, dialog: Dialog) -> AnyView {
    match dialog {
        Dialog::Plans => plans::plans(page).into_any(),
        Dialog::Settings => settings::settings(page).into_any(),
        Dialog::Preview => preview(page).into_any(),
        Dialog::Forget => forget(page).into_any(),
        Dialog::Ask => ask::ask(page),
        Dialog::ProjectFiles(files) => project::files_dialog(page, files).into_any(),
        Dialog::Comment => comments::form(page),
        Dialog::SignOff => sign_off::form(page),
        Dialog::AddForTests => testing::add_text(page),
        Dialog::TestTask => testing::task_preview(page),
        Dialog::TestProjects => testing::projects(page),
        Dialog::Copy { explanation, text, .. } => copy(explanation, text).into_any(),
    }
}

fn preview(page: Page) -> impl IntoView {
    let theme = page.watch(|state| state.screen.theme);
    let report = RwSignal::new_local(None::<ObjectUrl>);
    Effect::new(move || {
        depend_on(theme);
        depend_on(page.reviewed);
        spawn_local(async move {
            // The frame allows no script, and the report reads without its own.
            let html = page.bench().html_report().await.unwrap_or_default();
            let without_script = html.rsplit_once("<script>").map_or(html.as_str(), |(before, _)| before);
            report.try_set(Some(Blob::new_with_options(without_script, Some("text/html")).into()));
        });
    });
    let themes = move || {
        let options = Theme::ALL.iter().map(|theme| (theme.id().to_owned(), format!("Theme: {}", theme.id())));
        let choose = move |id: String| page.bench().set_theme(id.parse().unwrap_or_default());
        choice("Theme".to_owned(), options.collect(), theme.get().id(), Box::new(choose))
    };
    let frame = move || {
        let url = report.with(|url| url.as_deref().map(str::to_owned))?;
        let attend = |event: ev::Event| script::attend_to_preview(&event_target(&event));
        Some(view! { <iframe title="The HTML report" sandbox="allow-same-origin" src=url on:load=attend></iframe> })
    };
    view! {
        <div class="actions">
            {themes} {action(page, "primary", "Download in this theme", Workbench::download_html)}
        </div>
        {frame}
    }
}

fn forget(page: Page) -> impl IntoView {
    const EXPLANATION: &str = "This deletes every plan, revision, test project, setting, name and key that Planproof \
        has stored in this browser. Your own files are not touched.";
    let forget = |bench: &Workbench| {
        bench.close_dialog();
        bench.forget_everything();
        script::forget_keys();
        crate::project::close(bench);
    };
    view! {
        <p>{EXPLANATION}</p>
        {action(page, "primary", "Delete it all", forget)}
    }
}

fn copy(explanation: &'static str, text: String) -> impl IntoView {
    const REFUSED: &str = "The browser refused. Select the text, and copy it with the keyboard.";
    let status = RwSignal::new("");
    let shown = text.clone();
    let select_all = |event: ev::FocusEvent| event_target::<web_sys::HtmlTextAreaElement>(&event).select();
    let copy = move || {
        let text = text.clone();
        spawn_local(async move {
            status.try_set(if script::copy(&text).await.is_ok() { "Copied." } else { REFUSED });
        });
    };
    view! {
        <p>{explanation}</p>
        <textarea readonly rows="6" aria-labelledby="dialog-title" prop:value=shown on:focus=select_all></textarea>
        <div class="actions">{button("primary", "Copy", copy)} <span role="status">{status}</span></div>
    }
}
