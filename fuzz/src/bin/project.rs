//! A plan against a project. A form feed starts the text that each of the project's files has.
#![no_main]

use std::collections::BTreeMap;

use planproof::{Analysis, Input, Project, Settings, opinion, report};

const PATHS: [&str; 11] = [
    "src/a.ts", "src/a.py", "src/a.rs", "src/a.go", "package.json", "tsconfig.json", "Cargo.toml", "go.mod",
    "pyproject.toml", "Makefile", "justfile",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (plan, code) = text.split_once('\x0c').unwrap_or((text, ""));
    let files: BTreeMap<String, String> = PATHS.map(|path| (path.to_owned(), code.to_owned())).into();
    let mut input = Input::text("plan.md", plan);
    input.project = Some(Project::open(PATHS.map(str::to_owned), files));
    let Ok(analysis) = Analysis::new(input, Settings::default()) else { return };
    let _ = opinion::request_with_files(&analysis, &opinion::project_files(analysis.reading()));

    // A mask is not the text that it hides, so a copy with one may raise other questions.
    let saved = report::Saved::new(analysis.input(), analysis.settings()).expect("a plan can be saved");
    if !saved.redacted {
        assert_eq!(planproof::review(&saved.input, &saved.settings).as_ref(), Ok(analysis.review()));
    }
});
