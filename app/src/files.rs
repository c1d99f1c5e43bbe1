//! Hands what was pasted, dropped or picked to the workbench.

use gloo::file::futures::read_as_bytes;
use leptos::task::spawn_local;
use planproof::store::VersionedProject;
use planproof::{Error, MAX_BYTES, OwnOutput};
use planproof_workbench::{Dropped, Workbench};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::project;
use crate::script::{self, Handed, Picked};

pub fn open_listed(bench: &Workbench, files: Option<web_sys::FileList>) {
    bench.open_files(to_dropped(&script::listed(files)));
}

/// Each may be about the one before it, as a reply or a project is about a plan.
pub async fn open_in_turn(bench: Workbench, all: Vec<Handed>) {
    for handed in all {
        bench.queue_is_done().await;
        open_handed(bench.clone(), handed).await;
    }
}

pub async fn open_handed(bench: Workbench, handed: Handed) {
    if handed.files().length() == 0 {
        return bench.paste(script::pasted_text(&handed));
    }
    let has_a_plan = bench.read(|state| state.plan.outcome.is_some() || state.plan.is_stale());
    if !project::open_dropped(&bench, &handed).await {
        return open_picked(&bench, files_in(&handed).await);
    }
    // With no plan to check yet, those that the project holds are opened.
    if !has_a_plan && let Ok(picked) = files_in(&handed).await {
        bench.open_files(to_dropped(&picked));
    }
}

fn files_in(handed: &Handed) -> JsFuture {
    let enters = Closure::<dyn Fn(String) -> bool>::new(|path: String| Dropped::enters(&path));
    script::dropped(handed, &enters.into_js_value()).into()
}

pub fn pick_folder(bench: &Workbench) {
    let (bench, picked) = (bench.clone(), JsFuture::from(script::pick_folder()));
    spawn_local(async move { open_picked(&bench, picked.await) });
}

fn open_picked(bench: &Workbench, picked: Result<JsValue, JsValue>) {
    match picked {
        Ok(picked) => bench.open_files(to_dropped(&picked)),
        Err(error) => bench.complain(error.unchecked_into::<js_sys::Error>().message()),
    }
}

fn to_dropped(picked: &JsValue) -> Vec<Dropped> {
    let dropped = |picked: Picked| Dropped { path: picked.path(), bytes: Box::pin(read(picked.file().into())) };
    js_sys::Array::from(picked).iter().map(Picked::unchecked_from_js).map(dropped).collect()
}

async fn read(file: gloo::file::File) -> Result<Vec<u8>, String> {
    if file.size() > MAX_BYTES as u64 {
        const HEAD: u64 = 4096;
        let head = read_as_bytes(&file.slice(0, HEAD)).await.unwrap_or_default();
        if OwnOutput::of(&String::from_utf8_lossy(&head)) != Some(OwnOutput::TestProject) {
            return Err(Error::too_large(file.size()).message);
        }
        VersionedProject::check_export_size(file.size()).map_err(|error| error.message)?;
    }
    read_as_bytes(&file).await.map_err(|error| format!("It could not be read: {error}."))
}
