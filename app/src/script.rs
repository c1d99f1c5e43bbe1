//! The parts of the page that are written in TypeScript. Each is described in `app/web`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = planproofHost)]
extern "C" {
    #[derive(Debug, Clone)]
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(
        parent: &web_sys::Element,
        on_change: &JsValue,
        on_paste: &JsValue,
        on_fix: &JsValue,
        on_scroll_away: &JsValue,
    ) -> Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, opening: u32, file: &str, text: &str);
    #[wasm_bindgen(method, js_name = setSyntax)]
    pub fn set_syntax(this: &Editor, syntax: JsValue);
    #[wasm_bindgen(method, js_name = stretchToMark)]
    pub fn stretch_to_mark(this: &Editor) -> Vec<u32>;
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, marks: JsValue);
    #[wasm_bindgen(method)]
    pub fn undo(this: &Editor);
    #[wasm_bindgen(method, js_name = undoTo)]
    pub fn undo_to(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, from: u32, to: u32);

    #[derive(Debug)]
    pub type AskFrame;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::Element, on_response: &JsValue) -> AskFrame;
    #[wasm_bindgen(method)]
    pub fn offer(this: &AskFrame, call: JsValue, choice: JsValue);
    #[wasm_bindgen(js_name = rememberedChoice)]
    pub fn remembered_choice() -> JsValue;
    #[wasm_bindgen(js_name = forgetKeys)]
    pub fn forget_keys();

    #[wasm_bindgen(catch)]
    pub async fn ask(request: Vec<u8>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn copy(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = askToPersist)]
    pub async fn ask_to_persist() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = downloadPage)]
    pub async fn download_page() -> Result<JsValue, JsValue>;
    pub fn download(name: &str, media_type: &str, bytes: &[u8]);
    #[wasm_bindgen(catch)]
    pub async fn pack(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn unpack(packed: &str, limit: usize) -> Result<JsValue, JsValue>;

    /// These three give a [`ListedProject`], or nothing.
    #[wasm_bindgen(js_name = pickProject)]
    pub fn pick_project(bounds: &JsValue) -> js_sys::Promise;
    #[wasm_bindgen(js_name = reopenProject)]
    pub fn reopen_project(bounds: &JsValue) -> js_sys::Promise;
    #[wasm_bindgen(js_name = droppedProject)]
    pub fn dropped_project(handed: &Handed, bounds: &JsValue) -> js_sys::Promise;
    #[wasm_bindgen(js_name = rememberedProject)]
    pub fn remembered_project() -> js_sys::Promise;
    #[wasm_bindgen(js_name = forgetProject)]
    pub fn forget_project();

    #[derive(Debug)]
    pub type ListedProject;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &ListedProject) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn paths(this: &ListedProject) -> Vec<String>;
    #[wasm_bindgen(method, getter, js_name = passedOver)]
    pub fn passed_over(this: &ListedProject) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn read(this: &ListedProject, index: usize, limit: f64) -> js_sys::Promise;

    #[wasm_bindgen(js_name = showPlan)]
    pub fn show_plan(parent: &web_sys::Element, html: &str);
    #[wasm_bindgen(js_name = attendToPreview)]
    pub fn attend_to_preview(frame: &web_sys::Element);
    #[wasm_bindgen(js_name = offerComments)]
    pub fn offer_comments(button: &web_sys::Element, on_comment: &JsValue);

    #[derive(Debug)]
    pub type Handed;

    #[wasm_bindgen(js_name = handedIn)]
    pub fn handed_in(transfer: &web_sys::DataTransfer) -> Handed;
    #[wasm_bindgen(method, getter)]
    pub fn files(this: &Handed) -> js_sys::Array;
    #[wasm_bindgen(js_name = pastedText)]
    pub fn pasted_text(handed: &Handed) -> String;

    /// These three give a list of [`Picked`].
    pub fn listed(files: Option<web_sys::FileList>) -> JsValue;
    pub fn dropped(handed: &Handed, enters: &JsValue) -> js_sys::Promise;
    #[wasm_bindgen(js_name = pickFolder)]
    pub fn pick_folder() -> js_sys::Promise;

    #[derive(Debug)]
    pub type Picked;

    #[wasm_bindgen(method, getter)]
    pub fn path(this: &Picked) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn file(this: &Picked) -> web_sys::File;
}

#[wasm_bindgen(js_namespace = planproofEarly)]
extern "C" {
    #[wasm_bindgen(js_name = takeEarly)]
    pub fn take_early() -> Vec<Handed>;
}

pub fn to_js(value: &impl serde::Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or(JsValue::UNDEFINED)
}

/// A time as the user's own locale writes it.
pub fn local_time(seconds: i64) -> String {
    let options = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#).unwrap_or_default();
    js_sys::Date::new(&(seconds as f64 * 1000.0).into()).to_locale_string("default", &options).into()
}

/// Moves the focus to the first element that matches `selector`, once the page has been drawn again. If it has gone to
/// a field meanwhile, it stays there, since someone may be typing.
pub fn focus_soon(selector: impl Into<String>) {
    let (selector, document) = (selector.into(), leptos::prelude::document());
    let before = document.active_element();
    leptos::prelude::request_animation_frame(move || {
        let moved_to = document.active_element().filter(|now| Some(now) != before.as_ref());
        let is_in_a_new_field = moved_to.is_some_and(|now| now.matches("input, textarea") == Ok(true));
        if !is_in_a_new_field && let Ok(Some(element)) = document.query_selector(&selector) {
            let _ = element.unchecked_into::<web_sys::HtmlElement>().focus();
        }
    });
}

pub fn scroll_results_to_top() {
    if let Ok(Some(results)) = leptos::prelude::document().query_selector(".results") {
        results.set_scroll_top(0);
    }
}

#[wasm_bindgen]
extern "C" {
    type TextDecoder;

    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method, js_name = decode)]
    fn text_of(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// The browser's own [`planproof::Decoder`]. The tables of `encoding_rs` would add 120 KB to the first load.
pub fn decode(encoding: &str, bytes: &[u8]) -> String {
    TextDecoder::new(encoding).text_of(bytes)
}
