//! Data flows one way, so a module may use only those before it.

use std::fs;
use std::path::{Path, PathBuf};

const FLOW: &str = "VERSION FORMAT_VERSION error limits labelled order text timestamp stamp lens check source syntax plan project \
    anchor answer comment sign_off folder_layout input own_output reading rules brief settings review template testing analysis opinion verify feedback evidence design store report intake";

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then(|| path.to_owned())),
    }
}

#[test]
fn no_import_runs_against_the_flow() {
    let place = |name: &str| FLOW.split(' ').position(|known| known == name);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in files_in(&root).iter().filter(|file| !file.ends_with("src/lib.rs")) {
        let module = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let own = place(module).unwrap_or_else(|| panic!("{module} has no place in the flow"));
        let source = fs::read_to_string(file).unwrap();
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        for path in code.flat_map(|line| line.split("crate::").skip(1)) {
            let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(place(used).is_some_and(|used| used <= own), "{} uses crate::{used}", file.display());
        }
    }
}
