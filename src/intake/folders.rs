//! Which files of a folder tree make one plan, which stand alone, and which are passed over. Paths use `/`.

use std::collections::{BTreeMap, BTreeSet};

use crate::folder_layout::{CONDUCTOR, LAYOUTS, Layout, is_task_file};
use crate::plan::Format;
use crate::project::Project;
use crate::reading::Reading;
use crate::source::File;
use crate::text::Gist;

/// A file of one of these names is meant as a plan, so it is an error if it is none.
const PLAN_NAMES: &[&str] = &["plan.json", "plan.yaml", "plan.yml", "prd.json", "tasks.md", "implementation_plan.json"];
/// Files of these names often hold checklists or numbered steps, and are seldom plans.
const DOCUMENT_NAMES: &[&str] = &[
    "readme", "changelog", "contributing", "security", "license", "code_of_conduct", "claude", "agents", "gemini",
    "skill", "launch", "plans", "pull_request_template", "copilot-instructions", "workflow",
];
const PACKAGE_FILES: &[&str] = &["package.json", "package-lock.json", "pnpm-lock.yaml"];
const PLAN_ENDINGS: &[&str] = &[".md", ".markdown", ".json", ".yaml", ".yml", ".md.resolved", "issues.jsonl"];
/// What GSD writes about a phase, beside its plans.
const GSD_NOTES: &[&str] = &["-SUMMARY.md", "-CONTEXT.md", "-RESEARCH.md", "-VERIFICATION.md", "-UAT.md"];
/// Of the hidden folders, tools keep plans in these.
const PLAN_HOMES: &[&str] = &[
    ".kiro", ".taskmaster", ".claude", ".cursor", ".planning", ".ralph", ".beads", ".auto-claude", ".agent", ".agents",
    ".codex", ".gemini", ".github", ".backlog",
];
/// Inside those, these hold instructions for agents, which are written much like plans.
const INSTRUCTION_FOLDERS: &[&str] = &[
    "commands", "skills", "agents", "rules", "steering", "workflows", "prompts", "instructions", "chatmodes",
    "actions", "ISSUE_TEMPLATE", "get-shit-done",
];

/// One answer of [`gather`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Gathered {
    /// A file that stands alone.
    File(String),
    /// The files of one plan, such as a `tasks.md` and its specs. `folder` is empty or ends in `/`, and `names` are
    /// paths inside it.
    Folder { folder: String, names: Vec<String> },
    /// A file that is not read, and the reason.
    PassedOver(String, &'static str),
}

/// Sorts the files at `paths`. Few are read for that, through `read`, which may fail.
pub fn gather(paths: &[String], read: &dyn Fn(&str) -> Option<File>) -> Vec<Gathered> {
    let known: BTreeSet<&str> = paths.iter().map(String::as_str).collect();
    let layouts = layouts_of(&known, read);
    let mut members: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut gathered = Vec::new();
    for &path in &known {
        let own_folder = &path[..path.len() - base_name(path).len()];
        let plans_above = || folders_above(path).filter_map(|folder| Some((folder, *layouts.get(folder)?)));
        let home = plans_above().find(|&(folder, layout)| is_member(path, folder, layout, &known, read));
        let is_in_a_backlog = is_task_file(base_name(path)) && !layouts.contains_key(own_folder);
        let is_a_note =
            |(folder, layout): (&str, &Layout)| layout.notes.iter().any(|note| path[folder.len()..].starts_with(note));
        if let Some(folder) = home.map(|(folder, _)| folder).or(is_in_a_backlog.then_some(own_folder)) {
            members.entry(folder).or_default().push(path[folder.len()..].to_owned());
        } else if plans_above().any(is_a_note) || is_a_note_of_gsd(path) {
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

/// The folders that have the main file of a plan, and how that plan is laid out.
fn layouts_of<'p>(
    known: &BTreeSet<&'p str>,
    read: &dyn Fn(&str) -> Option<File>,
) -> BTreeMap<&'p str, &'static Layout> {
    // Any plan may be called plan.md.
    let is_of_conductor = |path: &str| {
        let reading = read(path).and_then(|file| Reading::of_plan(file.into()).ok());
        reading.is_some_and(|reading| reading.plan().format == Format::Conductor)
    };
    let mut layouts = BTreeMap::new();
    for layout in LAYOUTS {
        for &path in known.iter().filter(|path| layout.mains.contains(&base_name(path))) {
            let folder = &path[..path.len() - base_name(path).len()];
            if !layouts.contains_key(folder) && (!std::ptr::eq(layout, &CONDUCTOR) || is_of_conductor(path)) {
                layouts.insert(folder, layout);
            }
        }
    }
    layouts
}

/// The nearest first.
fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

fn is_member(
    path: &str,
    folder: &str,
    layout: &Layout,
    known: &BTreeSet<&str>,
    read: &dyn Fn(&str) -> Option<File>,
) -> bool {
    let name = &path[folder.len()..];
    // Antigravity keeps each file twice.
    if name.strip_suffix(".resolved").is_some_and(|plain| known.contains(format!("{folder}{plain}").as_str())) {
        return false;
    }
    // It is Spec Kit's plan.md only beside a spec.md.
    let is_doubtful = name.eq_ignore_ascii_case("plan.md") && !known.contains(format!("{folder}spec.md").as_str());
    if is_doubtful
        && layout.is_companion(name)
        && let (Some(file), Some(tasks)) = (read(path), read(&format!("{folder}{}", layout.mains[0])))
    {
        return !is_another_plan(&file, &tasks);
    }
    layout.is_main(name) || layout.is_companion(name)
}

fn is_a_note_of_gsd(path: &str) -> bool {
    let name = base_name(path);
    name.starts_with(|c: char| c.is_ascii_digit()) && GSD_NOTES.iter().any(|ending| name.ends_with(ending))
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
    LAYOUTS.iter().any(|layout| layout.is_companion(name))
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
