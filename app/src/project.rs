//! Hands the folder of a project to the workbench.

use leptos::task::spawn_local;
use planproof::Project;
use planproof_workbench::{ProjectFolder, Workbench};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::script::{self, Handed, ListedProject};

pub fn pick(bench: &Workbench) {
    open_soon(bench.clone(), script::pick_project(&bounds()));
}

/// Opens the folder that was picked last, on this visit or an earlier one.
pub fn reopen(bench: &Workbench) {
    open_soon(bench.clone(), script::reopen_project(&bounds()));
}

pub async fn remembered_name() -> Option<String> {
    JsFuture::from(script::remembered_project()).await.ok()?.as_string()
}

/// The answer is whether it was a project.
pub async fn open_dropped(bench: &Workbench, handed: &Handed) -> bool {
    open(bench.clone(), script::dropped_project(handed, &bounds())).await
}

/// The `Bounds` of `web/project.ts`.
fn bounds() -> js_sys::Object {
    let (bounds, skips) =
        (js_sys::Object::new(), Closure::<dyn Fn(String) -> bool>::new(|name: String| Project::skips(&name)));
    let _ = js_sys::Reflect::set(&bounds, &"skips".into(), &skips.into_js_value());
    let _ = js_sys::Reflect::set(&bounds, &"mostFiles".into(), &Project::MAX_FILES.into());
    bounds
}

fn open_soon(bench: Workbench, listed: js_sys::Promise) {
    spawn_local(async move {
        open(bench, listed).await;
    });
}

async fn open(bench: Workbench, listed: js_sys::Promise) -> bool {
    match JsFuture::from(listed).await {
        Ok(listed) if listed.is_undefined() => return false,
        Ok(listed) => bench.open_project(folder(listed.unchecked_into())),
        Err(error) => {
            let reason = error.unchecked_into::<js_sys::Error>().message();
            bench.complain(format!("The project's folder could not be read. {reason}"));
        }
    }
    true
}

fn folder(listed: ListedProject) -> ProjectFolder {
    let (name, paths, passed_over) = (listed.name(), listed.paths(), listed.passed_over());
    let read = move |index: usize| -> std::pin::Pin<Box<dyn Future<Output = _>>> {
        let bytes = JsFuture::from(listed.read(index, Project::MAX_FILE_BYTES as f64));
        Box::pin(async move { Some(bytes.await.ok()?.dyn_into::<js_sys::Uint8Array>().ok()?.to_vec()) })
    };
    ProjectFolder { name, paths, passed_over, read: Box::new(read) }
}

pub fn close(bench: &Workbench) {
    script::forget_project();
    bench.close_project();
}
