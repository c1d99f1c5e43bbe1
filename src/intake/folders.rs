//! Which files of a folder tree make one plan, which stand alone, and which are passed over. Paths use `/`.

use std::collections::{BTreeMap, BTreeSet};

use crate::input::Input;
use crate::project::Project;
use crate::reading::Reading;
use crate::source::File;
use crate::text::Gist;

pub(super) const TASKS_FILE: &str = "tasks.md";

/// A file of one of these names is meant as a plan, so it is an error if it is none.
const PLAN_NAMES: &[&str] = &["plan.json", "plan.yaml", "plan.yml", "prd.json", TASKS_FILE];
/// Files of these names often hold checklists or numbered steps, and are seldom plans.
const DOCUMENT_NAMES: &[&str] = &[
    "readme", "changelog", "contributing", "security", "license", "code_of_conduct", "claude", "agents", "gemini",
    "skill", "launch",
];
const PACKAGE_FILES: &[&str] = &["package.json", "package-lock.json", "pnpm-lock.yaml"];
const PLAN_ENDINGS: &[&str] = &[".md", ".markdown", ".json", ".yaml", ".yml"];
/// Of the hidden folders, tools keep plans in these.
const PLAN_HOMES: &[&str] = &[".kiro", ".taskmaster", ".claude", ".cursor", ".planning", ".ralph"];
/// Inside those, these hold instructions for agents, which are written much like plans.
const INSTRUCTION_FOLDERS: &[&str] = &["commands", "skills", "agents", "rules", "steering"];
/// What Spec Kit writes beside a plan, and is no part of it.
const SPEC_KIT_NOTES: &[&str] = &["research.md", "data-model.md", "quickstart.md", "contracts/", "checklists/"];

/// One answer of [`gather`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Gathered {
    /// A file that stands alone.
    File(String),
    /// A `tasks.md` and its spec files. `folder` is empty or ends in `/`, and `names` are paths inside it.
    Folder { folder: String, names: Vec<String> },
    /// A file that is not read, and the reason.
    PassedOver(String, &'static str),
}

/// Sorts the files at `paths`. Few are read for that, through `read`, which may fail.
pub fn gather(paths: &[String], read: &dyn Fn(&str) -> Option<File>) -> Vec<Gathered> {
    let known: BTreeSet<&str> = paths.iter().map(String::as_str).collect();
    let mut members: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut others = Vec::new();
    for &path in &known {
        let home = plan_folders_above(path, &known).find(|folder| is_member(path, folder, &known, read));
        match home {
            Some(folder) => members.entry(folder).or_default().push(path[folder.len()..].to_owned()),
            None => others.push(path),
        }
    }

    let mut gathered = Vec::new();
    for path in others {
        let is_note_in = |folder: &str| SPEC_KIT_NOTES.iter().any(|note| path[folder.len()..].starts_with(note));
        if plan_folders_above(path, &known).any(is_note_in) {
            gathered.push(Gathered::PassedOver(path.to_owned(), "It holds notes for the plan in its folder."));
        } else {
            gathered.push(Gathered::File(path.to_owned()));
        }
    }
    for (folder, names) in members {
        match &names[..] {
            [tasks] => gathered.push(Gathered::File(format!("{folder}{tasks}"))),
            _ => gathered.push(Gathered::Folder { folder: folder.to_owned(), names }),
        }
    }
    gathered
}

/// The folders above `path` that have a `tasks.md`, the nearest first.
fn plan_folders_above<'p>(path: &'p str, known: &BTreeSet<&str>) -> impl Iterator<Item = &'p str> {
    let folders = path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""]);
    folders.filter(|folder| known.contains(format!("{folder}{TASKS_FILE}").as_str()))
}

fn is_member(path: &str, folder: &str, known: &BTreeSet<&str>, read: &dyn Fn(&str) -> Option<File>) -> bool {
    let name = &path[folder.len()..];
    // Any plan may be called plan.md. It is Spec Kit's only beside a spec.md.
    let is_doubtful = name.eq_ignore_ascii_case("plan.md") && !known.contains(format!("{folder}spec.md").as_str());
    if is_doubtful && let (Some(file), Some(tasks)) = (read(path), read(&format!("{folder}{TASKS_FILE}"))) {
        return !is_another_plan(&file, &tasks);
    }
    Input::belongs_to_folder(name)
}

/// Whether `file` has tasks of its own, and little to do with `tasks`.
pub(super) fn is_another_plan(file: &File, tasks: &File) -> bool {
    /// Of the words of the shorter of the two, in percent.
    const LEAST_SHARED: usize = 40;
    let can_hold_tasks = base_name(&file.name).eq_ignore_ascii_case("plan.md");
    if !can_hold_tasks || !Reading::of_plan(file.clone().into()).is_ok_and(|reading| !reading.plan().tasks.is_empty()) {
        return false;
    }
    let (own, other) = (Gist::of_distinctive(&file.text), Gist::of_distinctive(&tasks.text));
    own.share_in(&other).max(other.share_in(&own)) < LEAST_SHARED
}

/// Why a search for plans does not enter the folder at `path`, if it does not.
pub fn passes_over_folder(path: &str) -> Option<&'static str> {
    let mut names = path.trim_end_matches('/').rsplit('/');
    let (name, parent) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
    if Project::skips(name) {
        Some("It holds installed or generated files.")
    } else if name == "templates" {
        Some("It holds templates.")
    } else if PLAN_HOMES.contains(&parent) && INSTRUCTION_FOLDERS.contains(&name) {
        Some("It holds instructions for agents.")
    } else if name.starts_with('.') && !PLAN_HOMES.contains(&name) {
        Some("It is hidden, and no tool is known to keep plans in it.")
    } else {
        None
    }
}

/// Why a search for plans does not read the file at `path`, if it does not.
pub fn passes_over_file(path: &str) -> Option<&'static str> {
    let name = base_name(path).to_lowercase();
    if !PLAN_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        Some("Its name does not end as that of Markdown, JSON or YAML does.")
    } else if PACKAGE_FILES.contains(&name.as_str()) {
        Some("It belongs to a package manager.")
    } else if name.starts_with('.') {
        Some("It is hidden.")
    } else {
        None
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

pub(super) fn is_companion_name(name: &str) -> bool {
    !name.eq_ignore_ascii_case(TASKS_FILE) && Input::belongs_to_folder(name)
}

pub(super) fn is_plan_name(path: &str) -> bool {
    PLAN_NAMES.contains(&base_name(path).to_lowercase().as_str())
}

/// Whether a file of this name is seldom a plan.
#[doc(hidden)]
pub fn is_document_name(path: &str) -> bool {
    let name = base_name(path).to_lowercase();
    let first_word = name.split('.').next().unwrap_or_default();
    DOCUMENT_NAMES.contains(&first_word) || name.ends_with("-review.md") || name.ends_with("-test-plan.md")
}
