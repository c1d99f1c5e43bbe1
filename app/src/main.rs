//! The wasm module that both the page and its worker run.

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
    } else {
        planproof_app::warm_up();
    }
}

#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Option<Vec<u8>> {
    planproof_app::answer(request)
}

#[wasm_bindgen(js_name = loadTheRest)]
pub async fn load_the_rest() {
    planproof_app::load_the_rest().await;
}
