//! The wasm module that both the page and its worker run.

use std::cell::RefCell;

use planproof_workbench::engine::Engine;
use wasm_bindgen::prelude::wasm_bindgen;

/// Smaller than the standard library's, and as fast.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    console_error_panic_hook::set_once();
    // A worker has no window, and only answers.
    if web_sys::window().is_some() {
        leptos::mount::mount_to_body(planproof_app::App);
    }
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new(planproof_app::decode));
}

#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    ENGINE.with_borrow_mut(|engine| engine.answer(request))
}
