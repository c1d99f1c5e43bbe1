//! What a first review does not need. In the built site, all the code that only [`PARTS`] leads to is a second wasm
//! module, which is downloaded later. The page and its worker each load it for themselves.

use std::cell::Cell;

use planproof_workbench::engine::Engine;

use crate::views::{self, LaterViews};

pub const NOT_LOADED: &str = "The rest of Planproof could not be downloaded. Check the connection and try again, or \
    reload the page if the site has been updated.";

pub struct Parts {
    pub answer: fn(&mut Engine, &[u8]) -> Vec<u8>,
    pub views: LaterViews,
}

static PARTS: Parts = Parts { answer: Engine::answer, views: views::LATER };

const AT_THE_START: Option<&Parts> = if cfg!(feature = "split") { None } else { Some(&PARTS) };

thread_local! {
    static LOADED: Cell<Option<&'static Parts>> = const { Cell::new(AT_THE_START) };
}

/// The parts, if they are here already.
pub fn loaded() -> Option<&'static Parts> {
    LOADED.get()
}

/// `None` if the download failed. The next call tries again.
pub async fn load() -> Option<&'static Parts> {
    let parts = download().await.ok()?;
    LOADED.set(Some(parts));
    Some(parts)
}

/// Afterwards [`loaded`] says how it went.
pub async fn load_the_rest() {
    load().await;
}

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(later, fallible)]
fn download() -> Result<&'static Parts, wasm_split_helpers::SplitLoaderError> {
    Ok(&PARTS)
}

#[cfg(not(feature = "split"))]
async fn download() -> Result<&'static Parts, std::convert::Infallible> {
    Ok(&PARTS)
}
