//! Finds the plans in the folders that are named on the command line.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use planproof::{Input, Project};
use walkdir::{DirEntry, WalkDir};

/// A plan file or a plan folder.
#[derive(Debug, PartialEq)]
pub struct Target {
    pub path: PathBuf,
    /// Whether it is an error if it is none: it was named, or its name says that it is one.
    pub must_be_a_plan: bool,
}

#[derive(Debug, Default)]
pub struct Found {
    pub targets: Vec<Target>,
    /// Messages about folders that could not be listed.
    pub failures: Vec<String>,
    /// Whether the output is for many plans. It follows from what was named, so that scripts get one shape.
    pub is_several: bool,
}

/// These often hold checklists or numbered steps, and are never plans.
const DOCUMENTS: &[&str] = &[
    "readme", "changelog", "contributing", "security", "license", "code_of_conduct", "claude", "agents", "gemini",
    "skill", "package", "package-lock", "pnpm-lock", "launch",
];
const PLAN_NAMES: &[&str] = &["plan.json", "prd.json", "tasks.md"];
/// Of the hidden folders, tools keep plans in these.
const PLAN_HOMES: &[&str] = &[".kiro", ".taskmaster", ".claude", ".cursor", ".planning", ".ralph"];
/// Instructions for agents, which are written much like plans.
const NOT_PLAN_HOMES: &[&str] = &["templates", "commands", "skills", "agents", "rules", "steering"];

/// `output` is never taken for a plan.
pub fn find(named: &[PathBuf], output: Option<&Path>) -> Found {
    let mut found = Found { is_several: named.len() > 1, ..Found::default() };
    for path in named {
        if path.is_dir() && !is_plan_folder(path) {
            let before = found.targets.len();
            walk(path, output, &mut found);
            found.is_several |= !matches!(&found.targets[before..], [only] if only.path == path.join("tasks.md"));
        } else {
            found.targets.push(Target { path: path.clone(), must_be_a_plan: true });
        }
    }
    let mut seen = BTreeSet::new();
    found.targets.retain(|target| seen.insert(std::path::absolute(&target.path).unwrap_or_default()));
    found
}

/// Whether it has a `tasks.md` with spec files beside it.
fn is_plan_folder(folder: &Path) -> bool {
    let is_spec = |name: &str| name != "tasks.md" && Input::belongs_to_folder(name) || name == "specs";
    let mut entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    folder.join("tasks.md").is_file() && entries.any(|entry| is_spec(&entry.file_name().to_string_lossy()))
}

fn walk(root: &Path, output: Option<&Path>, found: &mut Found) {
    let output = output.and_then(|output| output.canonicalize().ok());
    let is_worth_a_look = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_in_hidden = entry
            .path()
            .parent()
            .and_then(Path::file_name)
            .is_some_and(|parent| parent.to_string_lossy().starts_with('.'));
        let is_aside = Project::skips(&name) || name == "templates" || is_in_hidden && NOT_PLAN_HOMES.contains(&&*name);
        entry.depth() == 0 || !is_aside && (!name.starts_with('.') || PLAN_HOMES.contains(&&*name))
    };
    let mut entries = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_worth_a_look);
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                found.failures.push(format!("Cannot list a folder: {error}."));
                continue;
            }
        };
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.file_type().is_dir() && is_plan_folder(entry.path()) {
            found.targets.push(Target { path: entry.into_path(), must_be_a_plan: true });
            entries.skip_current_dir();
        } else if could_be_a_plan(&name)
            && entry.path().is_file()
            && (output.is_none() || entry.path().canonicalize().ok() != output)
        {
            found.targets.push(Target { path: entry.into_path(), must_be_a_plan: PLAN_NAMES.contains(&name.as_str()) });
        }
    }
}

fn could_be_a_plan(name: &str) -> bool {
    let first_word = name.split('.').next().unwrap_or_default();
    let is_text = [".md", ".markdown", ".json", ".yaml", ".yml"].iter().any(|extension| name.ends_with(extension));
    is_text && !DOCUMENTS.contains(&first_word) && !name.ends_with("-review.md") && !name.ends_with("-test-plan.md")
}
