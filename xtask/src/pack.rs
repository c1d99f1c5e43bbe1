//! Compresses wasm for `wasm/web/unpack.ts`.

use std::io::Write;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

use crate::{Result, shell};

/// Writes `PATH.xz` beside the wasm at `path`.
pub fn xz(path: &str) -> Result {
    let wasm = shell::read_bytes(path)?;
    let mut options = XzOptions::with_preset(9);
    options.check_type = CheckType::Crc32;
    // The decoder sets the whole dictionary aside, and nothing in wasm is aligned.
    let lzma = &mut options.lzma_options;
    (lzma.dict_size, lzma.nice_len, lzma.lc, lzma.pb) = (4 << 20, 273, 4, 0);
    let packed = XzWriter::new(Vec::new(), options).and_then(|mut writer| writer.write_all(&wasm).and(writer.finish()));
    shell::write(&format!("{path}.xz"), packed.map_err(|error| format!("Cannot compress {path}: {error}."))?)
}
