//! The JavaScript API, in a browser.
#![cfg(target_arch = "wasm32")]

use js_sys::JSON;
use planproof::{Input, Settings};
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const FLAWED: &str = include_str!("../../samples/flawed.json");

fn as_json(value: &JsValue) -> Value {
    serde_json::from_str(&String::from(JSON::stringify(value).unwrap())).unwrap()
}

#[wasm_bindgen_test]
fn a_review_is_a_plain_object_with_the_commands_keys() {
    let review = as_json(&planproof_wasm::review(FLAWED.as_bytes(), JsValue::UNDEFINED).unwrap());
    assert_eq!(review["score"], 78);
    assert_eq!(
        review,
        serde_json::to_value(planproof::review(&Input::text("", FLAWED), &Settings::default()).unwrap()).unwrap()
    );
}

#[wasm_bindgen_test]
fn bad_input_throws_a_real_error() {
    let thrown = JsValue::from(planproof_wasm::review(b"{}", JsValue::NULL).unwrap_err());
    assert!(String::from(thrown.dyn_into::<js_sys::Error>().unwrap().message()).contains("not a plan"));
}
