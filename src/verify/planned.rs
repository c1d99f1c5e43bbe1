//! The files that a plan says will change, each with the changed files that it stands for.

use rustc_hash::FxHashSet;

use super::changes::{ChangedFile, Changes, FileState};
use super::file_kinds::{has_a_common_name, is_generated, is_index, is_lock_file, is_planning};
use super::finder::{Finder, endings};
use super::orders::is_plainly_ordered;
use crate::plan::{FileAction, FileChange};
use crate::project::{is_source_code, name_of, normalise};
use crate::rules::Context;
use crate::source::Span;
use crate::text::{Words, contains_any};

/// A bare name may stand for many files.
const MOST_MATCHES: usize = 20;
/// A file's new name is looked for among so many of the plan's paths.
const MOST_COMPARED: usize = 2000;

#[derive(Debug)]
pub(super) struct Planned {
    pub path: String,
    pub span: Span,
    pub task: Option<usize>,
    pub action: Option<FileAction>,
    /// Whether the plan plainly says that it will change. If not, it counts only where it has.
    pub is_firm: bool,
    /// Whether its entry speaks of removing, merging or moving something, which this file may be.
    may_go: bool,
    /// Indices into the changed files.
    pub changed: Vec<usize>,
    /// What has become of it instead, where it has changed and not as it was to.
    pub mismatch: Option<&'static str>,
}

impl Planned {
    /// A task often calls a file by the end of its path. Only a name that many files have needs its folder too.
    pub fn name(&self) -> &str {
        if has_a_common_name(&self.path) { &self.path } else { name_of(&self.path) }
    }
}

pub(super) fn find(cx: &Context<'_>, changes: &Changes, finder: &Finder<'_>) -> Vec<Planned> {
    let is_worked_on = |mention: &&FileChange<'_>| {
        !mention.is_a_folder() && !matches!(mention.action, Some(FileAction::Read | FileAction::Run))
    };
    // One task may give a path from inside a folder that Git ignores, and another the whole of it.
    let unseen: FxHashSet<&str> =
        changes.unseen_paths.iter().flat_map(|path| endings(path)).filter(|end| end.contains('/')).collect();
    let mut planned = Vec::new();
    for mention in cx.paths().iter().filter(is_worked_on) {
        let path = normalise(&mention.path);
        let changed = finder.find(&path).iter().copied().take(MOST_MATCHES).collect();
        let is_firm =
            is_plainly_ordered(cx.plan, mention) && could_show(&path, changes) && !unseen.contains(path.as_str());
        planned.push(Planned {
            span: mention.path.span(),
            task: mention.task,
            action: mention.action,
            path,
            is_firm,
            changed,
            mismatch: None,
            may_go: Words::new(&cx.plan.passages[mention.passage].text).has(&["delet*", "remov*", "merg*", "mov*"]),
        });
    }

    let taken: FxHashSet<usize> = planned.iter().flat_map(|file| &file.changed).copied().collect();
    let adds_a_migration =
        changes.files.iter().position(|file| file.state == FileState::Added && is_a_migration(&file.path));
    for file in planned.iter_mut().filter(|file| file.is_firm && file.changed.is_empty()) {
        // A tool names a migration, mostly by the time.
        let migration = adds_a_migration.filter(|_| is_a_migration(&file.path));
        file.changed.extend(finder.find_near(&file.path, &|other| !taken.contains(&other)).or(migration));
    }
    planned.retain(|file| file.is_firm || !file.changed.is_empty());

    let is_to_go = |file: &&Planned| file.action == Some(FileAction::Delete);
    let to_go: FxHashSet<usize> = planned.iter().filter(is_to_go).flat_map(|file| &file.changed).copied().collect();
    for file in planned.iter_mut().filter(|file| file.is_firm) {
        if let [only] = file.changed[..] {
            file.mismatch = mismatch(cx, file, &changes.files[only], to_go.contains(&only));
        }
    }
    planned
}

fn mismatch(cx: &Context<'_>, planned: &Planned, changed: &ChangedFile, is_to_go: bool) -> Option<&'static str> {
    let is_empty = changed.is_empty() && is_source_code(&changed.path) && !is_index(&changed.path);
    let is_named = |path: &str| cx.paths().iter().take(MOST_COMPARED).any(|mention| mention.name() == name_of(path));
    match (planned.action, changed.state) {
        (Some(FileAction::Delete), FileState::Changed) => Some("still there"),
        (Some(FileAction::Delete), FileState::Renamed) if !is_named(&changed.path) => Some("only renamed"),
        (Some(FileAction::Change), FileState::Deleted) if !is_to_go && !planned.may_go => Some("deleted"),
        (_, FileState::Added) if is_empty => Some("empty"),
        _ => None,
    }
}

fn is_a_migration(path: &str) -> bool {
    contains_any(path, &["migrations/", "db/migrate/", "alembic/versions/"])
}

/// Whether a diff would show a change to the file at `path`, and that would be a part of the work.
fn could_show(path: &str, changes: &Changes) -> bool {
    let is_a_pattern =
        contains_any(path, &["*", "..", "$", "XXX", "YYYY"]) || (path.contains('[') && !path.contains("/["));
    let is_outside = path.starts_with(['/', '~', '@']) || name_of(path) == ".env" || name_of(path) == ".env.local";
    let is_no_work = is_lock_file(path) || is_generated(path) || is_planning(path);
    !is_a_pattern && !is_outside && !is_no_work && !changes.unseen_paths.contains(path)
}
