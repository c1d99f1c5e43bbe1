//! Makes wasm small, and compresses it for `wasm/web/unpack.ts`.

use std::io::Write;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

use crate::Result;
use crate::shell::{self, run};
use crate::tools::WebTools;

/// The features that our wasm uses, and then choices that make it larger but compress better: a function with one
/// caller stays where it is, repeated code and runs of zeros stay too, and alike names stand together.
const WASM_OPT: &str = "--enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
    --enable-reference-types --enable-multivalue --enable-simd -ocimfs=0 --skip-pass=local-cse \
    --skip-pass=merge-similar-functions --skip-pass=memory-packing --flatten --rereloop -Oz -Oz \
    --reorder-functions-by-name";

/// Optimises the wasm at `path` in place, and writes it as xz to `packed_path`.
pub fn optimise_and_compress(tools: &WebTools, path: &str, packed_path: &str) -> Result {
    run(&mut tools.command(&format!("wasm-opt {WASM_OPT} {path} -o {path}")))?;
    let wasm = shell::read_bytes(path)?;
    let mut options = XzOptions::with_preset(9);
    options.check_type = CheckType::Crc32;
    // The decoder sets the whole dictionary aside, and nothing in wasm is aligned.
    let lzma = &mut options.lzma_options;
    (lzma.dict_size, lzma.nice_len, lzma.lc, lzma.pb) = (4 << 20, 273, 4, 0);
    let packed = XzWriter::new(Vec::new(), options).and_then(|mut writer| writer.write_all(&wasm).and(writer.finish()));
    shell::write(packed_path, packed.map_err(|error| format!("Cannot compress {path}: {error}."))?)
}
