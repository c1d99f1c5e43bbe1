//! The wasm side of the JavaScript package and of `<plan-review>`: plain objects in and out. It holds no review logic.
//!
//! `wasm/web` has the typed API over these functions. A plan comes as bytes, so that any encoding reads as it does in
//! the command.

mod call;
mod decode;
#[cfg(feature = "package")]
mod package;

use planproof::report::{self, HtmlOptions};
use wasm_bindgen::prelude::*;

use self::call::{Call, Thrown, plain};
#[cfg(feature = "package")]
pub use self::package::{fix, fix_prompt, markdown_report, opinion_request, review};

/// Smaller than the standard library's, and as fast.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(js_name = htmlReport)]
pub fn html_report(plan: &[u8], options: JsValue) -> Result<String, Thrown> {
    let (analysis, options) = Call::new(plan, options)?.analyse()?;
    let options = HtmlOptions::new(options.time(), options.theme);
    // `<plan-review>` carries only what a review needs.
    #[cfg(feature = "package")]
    let options = options.with_tests();
    Ok(analysis.html(&options))
}

/// `[review, html, report name]`
#[wasm_bindgen]
pub fn embedded(plan: &[u8], options: JsValue) -> Result<JsValue, Thrown> {
    let (analysis, options) = Call::new(plan, options)?.analyse()?;
    plain(&(analysis.review(), analysis.embedded(options.view), report::file_name(analysis.input().name(), "html")))
}

#[wasm_bindgen(js_name = embedStyle)]
pub fn embed_style() -> String {
    report::embed_style()
}
