//! What works anywhere on the page: dropping, pasting, the keys for stepping and undoing, and leaving.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;

use crate::browser::take_shared_link;
use crate::page::Page;
use crate::{files, script};

pub fn listen(page: Page, is_dragging: RwSignal<bool>) {
    window_event_listener(ev::dragover, move |event| {
        if files_in(&event).is_some() {
            event.prevent_default();
            is_dragging.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        let has_left_the_window = event.related_target().is_none();
        if has_left_the_window {
            is_dragging.set(false);
        }
    });
    window_event_listener(ev::drop, move |event| {
        is_dragging.set(false);
        if let Some(transfer) = files_in(&event) {
            event.prevent_default();
            spawn_local(files::open_handed(page.bench(), script::handed_in(&transfer)));
        }
    });
    window_event_listener(ev::paste, move |event| paste(page, event.unchecked_ref()));
    window_event_listener(ev::keydown, move |event| press(page, &event));
    window_event_listener(ev::focus, move |_| page.bench().come_back());
    window_event_listener(ev::beforeunload, move |event| {
        if page.bench().has_work_to_lose() {
            event.prevent_default();
        }
    });
    open_shared_link(page);
    window_event_listener(ev::hashchange, move |_| open_shared_link(page));
    spawn_local(files::open_in_turn(page.bench(), script::take_early()));
}

fn files_in(event: &ev::DragEvent) -> Option<web_sys::DataTransfer> {
    event.data_transfer().filter(|transfer| transfer.types().includes(&"Files".into(), 0))
}

/// Whether the event is for something that takes text, and so has a paste and an undo of its own.
fn is_for_a_field(event: &web_sys::Event) -> bool {
    const FIELDS: &str = "input:not([type=file], [type=checkbox]), textarea, .cm-editor";
    event.default_prevented() || is_inside(event, FIELDS)
}

fn is_inside(event: &web_sys::Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

fn paste(page: Page, event: &web_sys::ClipboardEvent) {
    let is_for_the_page = !is_for_a_field(event) || is_inside(event, ".cm-editor:not(:focus-within)");
    if let Some(data) = event.clipboard_data().filter(|_| is_for_the_page) {
        spawn_local(files::open_handed(page.bench(), script::handed_in(&data)));
    }
}

fn press(page: Page, event: &ev::KeyboardEvent) {
    let is_undo = (event.ctrl_key() || event.meta_key()) && !event.shift_key() && event.key().eq_ignore_ascii_case("z");
    if event.key() == "F8" {
        event.prevent_default();
        page.bench().step(!event.shift_key());
    } else if is_undo && !is_for_a_field(event) {
        event.prevent_default();
        let is_editor_covered = page.peek(|state| state.screen.dialog.is_some());
        if !page.bench().undo()
            && !is_editor_covered
            && let Some(editor) = page.editor()
        {
            editor.undo();
        }
    }
}

fn open_shared_link(page: Page) {
    if let Some(packed) = take_shared_link() {
        page.bench().open_link(packed);
    }
}
