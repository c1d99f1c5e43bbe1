//! Bytes to a [`File`].

use planproof::{Error, File};

#[cfg(feature = "package")]
pub fn file(name: String, bytes: &[u8]) -> Result<File, Error> {
    File::from_bytes(name, bytes)
}

/// The tables of `encoding_rs` do not fit the budget of `<plan-review>`, and every browser has the same decoders.
#[cfg(not(feature = "package"))]
pub fn file(name: String, bytes: &[u8]) -> Result<File, Error> {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;
        #[wasm_bindgen(constructor)]
        fn new(label: &str) -> TextDecoder;
        #[wasm_bindgen(method)]
        fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
    }
    File::decoded_by(name, bytes, |encoding, bytes| TextDecoder::new(encoding).decode(bytes))
}
