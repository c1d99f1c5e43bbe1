//! The changed files that no task names, and which of them the plan accounts for all the same.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::Case;
use super::changes::{ChangedFile, FileState};
use super::file_kinds::{self as kinds, folder_of, letters_of, stem_of, subject_of};
use super::finder::{Finder, endings};
use crate::plan::{FileAction, Role};
use crate::project::normalise;
use crate::rules::identifiers_in;
use crate::text::{Words, code_spans, contains_any};

/// Plans call these files by a word, and not by their paths.
const WELL_KNOWN: &[&str] = &["readme", "changelog", "changeset", "gitignore", "dockerfile", "makefile"];

/// A changed file that belongs to no one task.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OtherFile {
    pub path: String,
    pub state: FileState,
    /// Why it is no drift. `None` if it is unplanned.
    pub reason: Option<String>,
}

pub(super) fn find(case: &Case<'_>, finder: &Finder<'_>) -> Vec<(usize, OtherFile)> {
    let of_tasks = case.planned.iter().filter(|file| file.task.is_some());
    let of_tasks: FxHashSet<usize> = of_tasks.flat_map(|file| &file.changed).copied().collect();
    let scope = Scope::new(case, finder);
    let others = case.changes.files.iter().enumerate().filter(|(index, _)| !of_tasks.contains(index));
    let explain = |(index, file): (usize, &ChangedFile)| {
        let reason = aside_from_the_work(case, file).map(str::to_owned).or_else(|| scope.reason_for(index, file));
        (index, OtherFile { path: file.path.clone(), state: file.state, reason })
    };
    others.map(explain).collect()
}

/// Why a change to `file` is no drift, whatever the plan says.
fn aside_from_the_work(case: &Case<'_>, file: &ChangedFile) -> Option<&'static str> {
    let path = file.path.as_str();
    let plan_folder = folder_of(&case.changes.plan_path);
    let is_a_companion = case.has_companions && !plan_folder.is_empty() && path.starts_with(plan_folder);
    if file.is_at(&case.changes.plan_path) || is_a_companion || kinds::is_planning(path) {
        Some("a plan")
    } else if kinds::is_lock_file(path) {
        Some("a lock file")
    } else if file.is_generated || kinds::is_generated(path) {
        Some("generated")
    } else if file.state == FileState::Renamed && file.only_imports_differ {
        Some("only moved")
    } else if file.state == FileState::Added && file.is_empty() && kinds::may_be_our_output(path) {
        // A shell makes the file before the command that is to fill it has started.
        Some("empty")
    } else {
        None
    }
}

/// All that the plan speaks of, however loosely.
struct Scope<'w> {
    /// Indices into the changed files.
    named_files: FxHashSet<usize>,
    /// The folders that it makes, deletes or lists, and those of its patterns.
    folders: FxHashSet<String>,
    /// All that it names. Where their files are deleted, the words for that are too many to list.
    named_folders: FxHashSet<String>,
    /// The folders that have a file which is changed and not deleted.
    kept_folders: FxHashSet<&'w str>,
    /// The folders in which it adds or deletes a file.
    reordered_folders: FxHashSet<&'w str>,
    /// The [letters](letters_of) of whatever its tasks write as code.
    spellings: FxHashSet<String>,
    /// What the changed files are [about](subject_of), apart from the tests.
    subjects: FxHashSet<String>,
    /// Whether a task asks for these, and does not say in which file.
    orders_documents: bool,
    orders_tests: bool,
    /// Those of the [`WELL_KNOWN`] names that it uses.
    well_known: Vec<&'static str>,
    adds_packages: bool,
}

impl<'w> Scope<'w> {
    fn new(case: &'w Case<'_>, finder: &Finder<'_>) -> Self {
        let (cx, files) = (case.cx, &case.changes.files);
        let orders = || cx.plan.passages.iter().filter(|passage| passage.task.is_some() && passage.role.is_live());
        let prose = || orders().filter(|passage| !passage.is_code).map(|passage| passage.text.as_str());
        let in_backticks = || prose().flat_map(code_spans).filter(|(_, is_code)| *is_code).map(|(piece, _)| piece);
        let spellings = in_backticks().chain(prose().flat_map(identifiers_in)).map(letters_of).collect();
        let wordings: Vec<Words> = prose().map(Words::new).collect();
        let says = |phrases: &[&str]| wordings.iter().any(|words| words.has(phrases));

        let asks_loosely = |phrases: &[&str], is_such_a_file: fn(&str) -> bool| {
            let names_one = |task| case.planned_by(task).iter().any(|file| is_such_a_file(&file.path));
            let mut tasks = orders()
                .filter(|one| !one.is_code && asks_for(&one.text, phrases))
                .map(|one| one.task)
                .collect::<Vec<_>>();
            tasks.dedup();
            !tasks.into_iter().all(names_one)
        };

        let planned = case.planned.iter().flat_map(|file| &file.changed).map(|&index| &files[index]);
        let installs = cx.named_commands().iter().any(|command| !command.packages().is_empty());
        Self {
            named_files: named_files(case, finder),
            folders: folders(case),
            named_folders: cx
                .paths()
                .iter()
                .filter(|path| path.is_a_folder() && path.path.as_str() != "src/")
                .map(|one| normalise(&one.path))
                .collect(),
            reordered_folders: planned
                .filter(|file| file.state != FileState::Changed)
                .map(|file| folder_of(&file.path))
                .collect(),
            kept_folders: files
                .iter()
                .filter(|file| file.state != FileState::Deleted)
                .map(|file| folder_of(&file.path))
                .collect(),
            spellings,
            subjects: files
                .iter()
                .filter(|file| !kinds::is_test(&file.path))
                .map(|file| subject_of(&file.path))
                .collect(),
            orders_documents: asks_loosely(&["documentation", "docs", "^document", "doc"], kinds::is_document),
            well_known: WELL_KNOWN.iter().copied().filter(|name| says(&[name])).collect(),
            orders_tests: asks_loosely(&["tests", "test", "coverage"], kinds::is_test),
            adds_packages: installs || cx.scaffolds() || says(&["dependency", "dependencies", "install", "version"]),
        }
    }

    fn reason_for(&self, index: usize, file: &ChangedFile) -> Option<String> {
        let path = file.path.as_str();
        let is_a_test = kinds::is_test(path);
        let is_called_by_name = !kinds::has_a_common_name(path) && self.spellings.contains(&letters_of(stem_of(path)));
        let is_cleared_out = file.state == FileState::Deleted && !self.kept_folders.contains(folder_of(path));
        let is_well_known = contains_any(&path.to_ascii_lowercase(), &self.well_known);
        let reason = if self.named_files.contains(&index) || is_called_by_name || is_well_known {
            "named in the plan"
        } else if is_in(&self.folders, path) || (is_cleared_out && is_in(&self.named_folders, path)) {
            "in a folder that the plan names"
        } else if is_a_test && self.subjects.contains(&subject_of(path)) {
            "a changed file's test"
        } else if is_a_test && self.orders_tests {
            "the plan orders tests"
        } else if kinds::is_document(path) && self.orders_documents {
            "the plan orders documentation"
        } else if kinds::is_manifest(path) && self.adds_packages {
            "the plan changes packages"
        } else if kinds::is_index(path) && self.reordered_folders.contains(folder_of(path)) {
            "it lists a planned file"
        } else {
            return file.follows_from.as_ref().map(|name| format!("its change is about `{name}`"));
        };
        Some(reason.to_owned())
    }
}

fn is_in(folders: &FxHashSet<String>, path: &str) -> bool {
    const DEEPEST: usize = 16;
    let mut above = path.match_indices('/').take(DEEPEST).map(|(slash, _)| &path[..=slash]);
    above.any(|folder| endings(folder).any(|ending| folders.contains(ending)))
}

/// "Update the docs", and not "Run the tests".
fn asks_for(order: &str, phrases: &[&str]) -> bool {
    const VERBS: &[&str] = &["add", "write", "create", "update", "fix", "extend", "migrate", "document", "cover"];
    let words =
        Words::new(&code_spans(order).filter(|(_, is_code)| !is_code).map(|(piece, _)| piece).collect::<String>());
    words.has(VERBS) && words.has(phrases) && !words.has(&["^run", "^verify", "^commit", "^expected"])
}

fn words_like_paths(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"/\\._-@[]+".contains(c));
    let words = words.map(|word| word.trim_start_matches('[').trim_end_matches(['.', ']']));
    words.filter(|word| word.contains(['.', '/']) || word.ends_with("file"))
}

/// The changed files whose paths stand anywhere in the plan, but as something to read or as out of its scope.
fn named_files(case: &Case<'_>, finder: &Finder<'_>) -> FxHashSet<usize> {
    let mut times: FxHashMap<&str, usize> = FxHashMap::default();
    for word in words_like_paths(case.text) {
        *times.entry(word).or_default() += 1;
    }
    let only_read = case.cx.paths().iter().filter(|path| path.action == Some(FileAction::Read)).map(|path| path.path);
    let put_off = case.cx.plan.passages.iter().filter(|passage| passage.role == Role::Future).map(|one| one.text);
    for word in only_read.chain(put_off).flat_map(|text| words_like_paths(text.as_str())) {
        times.entry(word).and_modify(|times| *times = times.saturating_sub(1));
    }
    let mut named: FxHashSet<usize> = case.planned.iter().flat_map(|file| &file.changed).copied().collect();
    for word in words_like_paths(case.text) {
        if times.remove(word).is_some_and(|times| times > 0) {
            named.extend(finder.find(&normalise(word)));
        }
    }
    named
}

fn folders(case: &Case<'_>) -> FxHashSet<String> {
    let mut folders = FxHashSet::default();
    for mention in case.cx.paths().iter().filter(|path| path.action != Some(FileAction::Read)) {
        let path = normalise(&mention.path);
        let folder = folder_of(path.split('*').next().unwrap_or_default());
        let is_whole = matches!(mention.action, Some(FileAction::Create | FileAction::Delete));
        // "Search src/ for the old name" gives no leave to change all of it.
        let is_worked_in = mention.is_listed || mention.action == Some(FileAction::Change) || path.contains('*');
        let is_narrow = folder.matches('/').count() > 1 && is_worked_in;
        if (mention.is_a_folder() || path.contains('*')) && (is_whole || is_narrow) {
            folders.insert(folder.to_owned());
        }
    }
    folders
}
