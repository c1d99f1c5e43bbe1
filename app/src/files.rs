//! Hands the files that were dropped or picked to the workbench.

use gloo::file::futures::read_as_bytes;
use leptos::task::spawn_local;
use planproof::{Error, MAX_BYTES};
use planproof_workbench::{Dropped, Workbench};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::script::{self, Picked};

pub fn open_listed(bench: &Workbench, files: Option<web_sys::FileList>) {
    bench.open_files(to_dropped(&script::listed(files)));
}

pub fn open_dropped(bench: &Workbench, transfer: &web_sys::DataTransfer) {
    let enters = Closure::<dyn Fn(String) -> bool>::new(|path: String| Dropped::enters(&path));
    open_promised(bench.clone(), script::dropped(transfer, &enters.into_js_value()));
}

pub fn pick_folder(bench: &Workbench) {
    open_promised(bench.clone(), script::pick_folder());
}

/// Asks for the folder that the plan's paths are to be checked against.
pub fn pick_project(bench: &Workbench) {
    let (bench, picked) = (bench.clone(), JsFuture::from(script::pick_project()));
    spawn_local(async move {
        let paths = picked.await.ok().and_then(|paths| paths.as_string());
        bench.add_project(&paths.unwrap_or_default());
    });
}

fn open_promised(bench: Workbench, picked: js_sys::Promise) {
    spawn_local(async move {
        match JsFuture::from(picked).await {
            Ok(picked) => bench.open_files(to_dropped(&picked)),
            Err(error) => bench.complain(error.unchecked_into::<js_sys::Error>().message()),
        }
    });
}

fn to_dropped(picked: &JsValue) -> Vec<Dropped> {
    let dropped = |picked: Picked| Dropped { path: picked.path(), bytes: Box::pin(read(picked.file().into())) };
    js_sys::Array::from(picked).iter().map(Picked::unchecked_from_js).map(dropped).collect()
}

async fn read(file: gloo::file::File) -> Result<Vec<u8>, String> {
    if file.size() > MAX_BYTES as u64 {
        return Err(Error::too_large(file.size()).message);
    }
    read_as_bytes(&file).await.map_err(|error| format!("It could not be read: {error}."))
}
