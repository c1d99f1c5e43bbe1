//! Takes the messages and source places of panics out of wasm that has no panic hook. Nothing could show them there:
//! a panic traps before and after. The compiler's own switch for this needs nightly Rust.

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, FunctionKind, Module};

use crate::{Result, shell};

/// The standard library's ways into a panic. None of them returns.
const PANICS: &[&str] = &[
    "::panicking::",
    "::slice_error_fail",
    "::slice_index_fail",
    "::unwrap_failed",
    "::expect_failed",
    "::assert_failed",
    "::len_mismatch_fail",
    "::capacity_overflow",
    "::raw_vec::handle_error",
    "::handle_alloc_error",
];

/// Rewrites the wasm at `path`, which still has to have its function names.
pub fn strip(path: &str) -> Result {
    let mut module =
        Module::from_buffer(&shell::read_bytes(path)?).map_err(|error| format!("Cannot read {path}: {error}."))?;
    for function in module.funcs.iter_mut() {
        let is_std =
            |name: &str| ["core", "alloc"].iter().any(|library| name.trim_start_matches('<').starts_with(library));
        let is_a_panic =
            function.name.as_deref().is_some_and(|name| is_std(name) && PANICS.iter().any(|part| name.contains(part)));
        if let (true, FunctionKind::Local(body)) = (is_a_panic, &mut function.kind) {
            // wasm-opt then drops the rest of the body, and the arguments at each call.
            body.builder_mut().func_body().unreachable_at(0);
        }
    }
    for id in module.data.iter().map(walrus::Data::id).collect::<Vec<_>>() {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind {
            blank_locations(&mut segment.value, address as usize);
        }
    }
    shell::write(path, module.emit_wasm())
}

/// Zeroes each `core::panic::Location` in `data`, which is loaded at `address`, and the file names that they point to.
/// One is four words: where its file name is, the length of that, a line and a column. Only these names end in a NUL.
fn blank_locations(data: &mut [u8], address: usize) {
    let location_at = |at: usize| {
        let (words, _) = data.get(at..at + 16)?.as_chunks();
        let [pointer, length, line, column] = [0, 1, 2, 3].map(|index| u32::from_le_bytes(words[index]) as usize);
        let name = pointer.checked_sub(address).map(|start| start..start + length)?;
        let text = std::str::from_utf8(data.get(name.start..=name.end)?).ok()?;
        let is_a_source = text.ends_with(".rs\0") && text.contains("src");
        (is_a_source && (1..100_000).contains(&line) && (1..1000).contains(&column)).then_some([at..at + 16, name])
    };
    let aligned = (address.next_multiple_of(4) - address..data.len()).step_by(4);
    for range in aligned.filter_map(location_at).flatten().collect::<Vec<_>>() {
        data[range].fill(0);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_location_goes_and_a_string_that_looks_like_its_file_stays() {
        let words = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
        let (location, string) = (words([1000, 8, 12, 5]), words([1009, 8, 12, 5]));
        let mut data = [b"src/a.rs\0src/b.rs and   ".as_slice(), &location, &string].concat();
        super::blank_locations(&mut data, 1000);
        assert_eq!(data, [b"\0\0\0\0\0\0\0\0\0src/b.rs and   ".as_slice(), &[0; 16], &string].concat());
    }
}
