//! What the JavaScript package has and `<plan-review>` does without.

use planproof::{FixLevel, report};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::call::{Call, Thrown, plain};

#[wasm_bindgen]
pub fn review(plan: &[u8], options: JsValue) -> Result<JsValue, Thrown> {
    let (analysis, _) = Call::new(plan, options)?.analyse()?;
    plain(analysis.review())
}

#[wasm_bindgen]
pub fn fix(plan: &[u8], options: JsValue, guesses: bool) -> Result<JsValue, Thrown> {
    #[derive(Serialize)]
    struct Fixed<'a> {
        text: &'a str,
        applied: &'a [String],
        left: &'a [String],
    }
    let call = Call::new(plan, options)?;
    let fixed = planproof::fix(&call.input, &call.settings, if guesses { FixLevel::Guesses } else { FixLevel::Safe })?;
    plain(&Fixed { text: &fixed.input.plan_file().text, applied: &fixed.applied, left: &fixed.left })
}

#[wasm_bindgen(js_name = markdownReport)]
pub fn markdown_report(plan: &[u8], options: JsValue) -> Result<String, Thrown> {
    let (analysis, options) = Call::new(plan, options)?.analyse()?;
    Ok(analysis.markdown(options.time()).report_markdown)
}

#[wasm_bindgen(js_name = fixPrompt)]
pub fn fix_prompt(plan: &[u8], options: JsValue) -> Result<String, Thrown> {
    let (analysis, _) = Call::new(plan, options)?.analyse()?;
    Ok(report::fix_prompt(analysis.review()))
}

#[wasm_bindgen(js_name = opinionRequest)]
pub fn opinion_request(plan: &[u8], options: JsValue) -> Result<String, Thrown> {
    let (analysis, _) = Call::new(plan, options)?.analyse()?;
    Ok(planproof::opinion::request(analysis.input(), analysis.review())?)
}
