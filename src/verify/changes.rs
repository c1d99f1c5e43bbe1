//! What is kept of a diff: its paths, its counts, and which of the plan's names it has. It holds no line of code.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::diff::{Diff, FileDiff, FileHunk};
use super::file_kinds::{is_an_import, is_document, says_it_is_generated};
use super::made_names;
use super::test_signs::TestChanges;
use crate::analysis::Analysis;
use crate::plan::{FileAction, FileChange};
use crate::project::{Fact, Project, Question, names_in, normalise, tests_in};
use crate::rules::{Context, identifiers_in};
use crate::text::path_ends_in;

/// A change, as far as one plan can be set against it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    pub(super) files: Vec<ChangedFile>,
    /// The plan's names that neither the changed code nor the project has. Of any other name nothing is claimed.
    pub(super) absent_names: BTreeSet<String>,
    /// Of the tests that the plan writes out, those that were there before.
    kept_tests: BTreeSet<String>,
    /// The plan's paths that no diff need show: Git ignores them, or they were to go and are gone.
    pub(super) unseen_paths: BTreeSet<String>,
    /// The plan's own file, from the root of the repository if that is known.
    pub(super) plan_path: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ChangedFile {
    pub path: String,
    pub earlier_path: Option<String>,
    pub state: FileState,
    pub lines_added: usize,
    pub lines_removed: usize,
    pub is_binary: bool,
    pub is_generated: bool,
    /// Whether all its added and removed lines are imports, as they are after a move.
    pub only_imports_differ: bool,
    /// The plan's names that its added and removed lines have.
    pub names: BTreeSet<String>,
    /// A name that the tasks speak of, where most of the file's change is about such names.
    pub follows_from: Option<String>,
    pub tests: TestChanges,
    /// For the plan's own file: the numbers of the lines that are new.
    pub new_lines: BTreeSet<usize>,
}

/// What a change does to a file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileState {
    Added,
    Changed,
    Deleted,
    Renamed,
    #[default]
    Untouched,
}

impl FileState {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Deleted => "deleted",
            Self::Renamed => "renamed",
            Self::Untouched => "untouched",
        }
    }
}

impl Changes {
    pub(super) fn has_kept_test(&self, name: &str) -> bool {
        self.kept_tests.contains(name)
    }
}

impl ChangedFile {
    /// For a new file.
    pub fn is_empty(&self) -> bool {
        self.lines_added == 0 && !self.is_binary
    }

    /// Whether this is the plan that is at `plan_path`, which may be only its name.
    pub fn is_at(&self, plan_path: &str) -> bool {
        path_ends_in(&self.path, plan_path)
    }
}

impl Diff {
    /// What `plan` can be set against. `plan_path` is its file, from the root of the repository or by its name alone.
    ///
    /// `project` is the repository after the work. With it, a name that was there already is not missed, and nor is a
    /// file that Git ignores.
    pub fn changes_for(&self, plan: &Analysis, plan_path: &str, project: Option<&Project>) -> Changes {
        let cx = Context::new(plan.reading().plan(), &[], None);
        let of_the_plan: BTreeSet<&str> = names_in(&plan.reading().source().text).collect();
        // Only a project can show that a name which may be old is not there.
        let made = made_names::find(&cx).into_iter().filter(|made| made.is_new || project.is_some());
        let mut absent: BTreeSet<&str> = made.map(|made| made.name.as_str()).collect();
        let prose = cx.plan.passages.iter().filter(|one| one.task.is_some() && one.role.is_live() && !one.is_code);
        let mut of_tasks: BTreeSet<&str> = prose.flat_map(|passage| identifiers_in(passage.text.as_str())).collect();
        of_tasks.extend(cx.definitions().iter().map(|made| made.name.as_str()));
        let mut files = Vec::new();
        for file in &self.files {
            let is_the_plan = path_ends_in(&file.path, plan_path);
            if !is_the_plan && !is_document(&file.path) && file.state != FileState::Deleted {
                for name in file.lines_with(&['+', ' ']).chain([file.path.as_str()]).flat_map(names_in) {
                    absent.remove(name);
                }
            }
            let follows_from = name_behind(file, &of_tasks).map(str::to_owned);
            files.push(ChangedFile { follows_from, ..summarise(file, &of_the_plan, is_the_plan) });
        }
        let ask = |question| project.and_then(|project| project.answer(question));
        absent.retain(|name| !ask(Question::Name(name)).is_some_and(|fact| fact.is_found()));
        let is_unseen = |mention: &&FileChange<'_>| match project
            .and_then(|project| project.answer(Question::Path(&normalise(&mention.path))))
        {
            Some(Fact::Unknown) => true,
            Some(Fact::Missing(_)) => mention.action == Some(FileAction::Delete),
            _ => false,
        };
        Changes {
            files,
            kept_tests: self.kept_tests(&cx, project),
            absent_names: absent.into_iter().map(str::to_owned).collect(),
            unseen_paths: cx.paths().iter().filter(is_unseen).map(|mention| normalise(&mention.path)).collect(),
            plan_path: crate::source::mask_secrets(plan_path),
        }
    }

    /// A plan also writes a test out to change it, or to show where a new one goes.
    fn kept_tests(&self, cx: &Context<'_>, project: Option<&Project>) -> BTreeSet<String> {
        let written: BTreeSet<&str> =
            cx.listings().iter().flat_map(|listing| tests_in(listing.code.as_str().lines())).collect();
        let mut kept = BTreeSet::new();
        for file in self.files.iter().filter(|file| !written.is_empty() && !is_document(&file.path)) {
            let whole = project.filter(|_| file.state != FileState::Added).and_then(|one| one.read(&file.path));
            let there = tests_in(file.lines_with(&[' ']).chain(whole.iter().flat_map(|text| text.lines())));
            kept.extend(there.intersection(&written).map(|name| (*name).to_owned()));
        }
        kept
    }
}

/// A task that changes a function also changes its callers, whether or not it lists them.
fn name_behind<'f>(file: &'f FileDiff, of_tasks: &BTreeSet<&str>) -> Option<&'f str> {
    /// One name in a long new file may be any passing use of it.
    const LINES_FOR_A_NAME: usize = 25;
    const ENOUGH_NAMES: usize = 3;
    let names_of = |hunk: &'f FileHunk| {
        let edited = || hunk.lines_with(&['+', '-']);
        let names: BTreeSet<&str> = edited().flat_map(names_in).filter(|name| of_tasks.contains(name)).collect();
        let is_enough = names.len() >= edited().count().div_ceil(LINES_FOR_A_NAME).min(ENOUGH_NAMES);
        names.into_iter().max_by_key(|name| name.len()).filter(|_| is_enough)
    };
    let explained: Vec<&str> = file.hunks.iter().filter_map(names_of).collect();
    explained.first().copied().filter(|_| 2 * explained.len() >= file.hunks.len())
}

fn summarise(file: &FileDiff, wanted_names: &BTreeSet<&str>, is_the_plan: bool) -> ChangedFile {
    let edited = file.lines_with(&['+', '-']).flat_map(names_in).filter(|name| wanted_names.contains(name));
    let mut new_lines = BTreeSet::new();
    for hunk in file.hunks.iter().filter(|_| is_the_plan && file.state != FileState::Added) {
        let numbered = (hunk.start..).zip(hunk.lines.lines().filter(|line| !line.starts_with('-')));
        new_lines.extend(numbered.filter(|(_, line)| line.starts_with('+')).map(|(number, _)| number));
    }
    ChangedFile {
        path: file.path.clone(),
        earlier_path: file.earlier_path.clone(),
        state: file.state,
        lines_added: file.lines_with(&['+']).count(),
        lines_removed: file.lines_with(&['-']).count(),
        is_binary: file.is_binary,
        only_imports_differ: !file.is_binary && file.lines_with(&['+', '-']).all(is_an_import),
        is_generated: says_it_is_generated(file),
        names: edited.collect::<BTreeSet<&str>>().into_iter().map(str::to_owned).collect(),
        follows_from: None,
        tests: TestChanges::of(file),
        new_lines,
    }
}
