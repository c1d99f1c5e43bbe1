//! The command's modules form no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use walkdir::WalkDir;

/// The names that follow `crate::` in `code`, alone or in braces.
fn imports(code: &str) -> impl Iterator<Item = String> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().to_owned())
}

#[test]
fn no_module_leads_back_to_itself() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let first_part = file.path().strip_prefix(&root).unwrap().iter().next().unwrap();
        let module = first_part.to_str().unwrap().trim_end_matches(".rs");
        let code = std::fs::read_to_string(file.path()).unwrap();
        uses.entry(module.to_owned()).or_default().extend(imports(&code).filter(|used| used != module));
    }
    // An item of `main.rs` has no module's name, so a module that uses one is never taken away.
    let mut sound = BTreeSet::new();
    while let Some(module) = uses.iter().find(|(_, used)| used.is_subset(&sound)).map(|(module, _)| module.clone()) {
        uses.remove(&module);
        sound.insert(module);
    }
    assert!(uses.is_empty() && sound.contains("loader"), "{uses:?}");
}
