//! Fences, the outline, ids and dependency lists, and spec files. A form feed starts the spec.
#![no_main]

use planproof::{File, Format, Input};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut files = text.splitn(2, '\x0c');
    let mut input = Input::text("tasks.md", files.next().unwrap_or_default());
    input.files.extend(files.map(|spec| File::new("spec.md", spec)));
    // Without a format, each tool's profile is tried too.
    input.format = Some(Format::Markdown).filter(|_| text.len().is_multiple_of(2));
    planproof_fuzz::checked_review(&input);
});
