//! The browser tab, as the workbench's [`Host`].

use std::cell::OnceCell;

use async_trait::async_trait;
use gloo::storage::{SessionStorage, Storage};
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use planproof::MAX_BYTES;
use planproof_workbench::{Clock, Host, Task, engine};
use wasm_bindgen::{JsCast, JsValue};

use crate::later;
use crate::script::{self, Editor};

/// Each tab remembers its own open plan under this key.
const OPEN_PLAN: &str = "planproof.open";
/// Up to this width, the style sheet shows one pane at a time.
const NARROW: f64 = 800.0;

pub struct Browser {
    pub state_changed: Trigger,
    pub editor: OnceCell<Editor>,
}

impl Clock for Browser {
    fn now(&self) -> i64 {
        (js_sys::Date::now() / 1000.0) as i64
    }

    fn random_bytes(&self) -> [u8; 16] {
        let mut bytes = [0; 16];
        let _ = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
        bytes
    }
}

#[async_trait(?Send)]
impl Host for Browser {
    fn spawn(&self, task: Task) {
        wasm_bindgen_futures::spawn_local(task);
    }

    async fn sleep(&self, milliseconds: u32) {
        TimeoutFuture::new(milliseconds).await;
    }

    async fn ask(&self, request: Vec<u8>) -> Option<Vec<u8>> {
        Some(match script::ask(request).await.ok()?.dyn_into::<js_sys::Uint8Array>() {
            Ok(answer) => answer.to_vec(),
            Err(_) => engine::failure(&format!("That was not done, and nothing has changed. {}", later::NOT_LOADED)),
        })
    }

    fn redraw(&self) {
        self.state_changed.notify();
    }

    fn show_text(&self, opening: u32, file: &str, text: &str) {
        if let Some(editor) = self.editor.get() {
            editor.show(opening, file, text);
        }
    }

    fn undo_to(&self, text: &str) {
        if let Some(editor) = self.editor.get() {
            editor.undo_to(text);
        }
    }

    fn reveal(&self, from: u32, to: u32) {
        let Some(editor) = self.editor.get().cloned() else { return };
        editor.reveal(from, to);
        // On a narrow screen the editor has to be drawn before it can scroll.
        if self.is_narrow() {
            request_animation_frame(move || editor.reveal(from, to));
        }
    }

    fn is_narrow(&self) -> bool {
        window_width().is_some_and(|width| width <= NARROW)
    }

    fn remembered_plan(&self) -> Option<String> {
        if has_session_storage() { SessionStorage::get(OPEN_PLAN).ok() } else { None }
    }

    fn remember_plan(&self, id: &str) {
        if has_session_storage() {
            let _ = SessionStorage::set(OPEN_PLAN, id);
        }
    }

    fn decoder(&self) -> planproof::Decoder {
        script::decode
    }

    fn download(&self, name: &str, media_type: &str, bytes: &[u8]) {
        script::download(name, media_type, bytes);
    }

    async fn copy(&self, text: &str) -> bool {
        script::copy(text).await.is_ok()
    }

    fn address(&self) -> Option<String> {
        let address = location().href().ok()?;
        let without_fragment = address.split('#').next()?;
        address.starts_with("http").then(|| without_fragment.to_owned())
    }

    async fn pack(&self, text: &str) -> Option<String> {
        script::pack(text).await.ok()?.as_string()
    }

    async fn unpack(&self, packed: &str) -> Result<String, String> {
        let unpacked = script::unpack(packed, MAX_BYTES).await;
        let unpacked =
            unpacked.or(Err("This link is damaged or cut short. Ask for it again, or for the HTML report."))?;
        Ok(unpacked.as_string().ok_or("This link unpacks to more than the limit of 32 MB.")?)
    }
}

pub fn window_width() -> Option<f64> {
    window().inner_width().ok()?.as_f64()
}

/// The one-file page comes without the document that makes such calls.
pub fn can_ask_a_provider() -> bool {
    document().get_element_by_id("bindings").is_none()
}

/// Session storage can be blocked, and then even asking for it throws.
fn has_session_storage() -> bool {
    window().session_storage().is_ok_and(|storage| storage.is_some())
}

/// The packed plan in the address, if there is one. It is taken out of the address bar and the history.
pub fn take_shared_link() -> Option<String> {
    let packed = location().hash().ok()?.strip_prefix(planproof::LINK_PREFIX)?.to_owned();
    let page = location().pathname().unwrap_or_default() + &location().search().unwrap_or_default();
    let _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&page)));
    Some(packed)
}
