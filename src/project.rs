//! The repository that a plan is about, known by its file names alone.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind};
use crate::order::Order;
use crate::text::only_one;

/// The paths of a repository's files, from its root.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Project {
    /// Sorted, and one to a line: the page copies this on every keystroke, and one string copies fastest.
    paths: String,
}

/// Installed or generated, so large and not what plans are about.
const SKIPPED_FOLDERS: &[&str] =
    &[".git", "node_modules", "target", "vendor", "dist", ".next", ".venv", "venv", "__pycache__", ".tox"];

impl Project {
    pub const MAX_FILES: usize = 200_000;

    /// Paths may use either slash. Those in [skipped](Project::skips) folders are left out.
    pub fn new(paths: impl IntoIterator<Item = String>) -> Result<Self, Error> {
        let mut paths: Vec<String> = (paths.into_iter())
            .map(|path| normalise(&path))
            .filter(|path| !path.is_empty() && !path.contains('\n') && !is_skipped(path))
            .take(Self::MAX_FILES + 1)
            .collect();
        if paths.len() > Self::MAX_FILES {
            return Err(Error::new(ErrorKind::Limit, "This project has more than the limit of 200,000 files."));
        }
        paths.order();
        paths.dedup();
        Ok(Self { paths: paths.join("\n") })
    }

    /// Whether a folder of this name is left out. Nothing is reported about a path inside one.
    pub fn skips(folder_name: &str) -> bool {
        SKIPPED_FOLDERS.contains(&folder_name)
    }

    /// Whether the file at `path` is a test, by its name or its folder.
    pub fn is_test(path: &str) -> bool {
        let is_data =
            [".md", ".json", ".yaml", ".yml", ".txt", ".xml", ".toml"].iter().any(|ending| path.ends_with(ending));
        !is_data && path.split(['/', '.', '_', '-']).any(|word| ["test", "tests", "spec"].contains(&word))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.paths.lines()
    }

    /// The files for which `keep` holds.
    pub(crate) fn only(&self, keep: impl Fn(&str) -> bool) -> Self {
        Self { paths: self.paths().filter(|path| keep(path)).collect::<Vec<_>>().join("\n") }
    }
}

pub(crate) fn normalise(path: &str) -> String {
    path.trim().replace('\\', "/").trim_start_matches("./").to_owned()
}

fn is_skipped(path: &str) -> bool {
    path.rsplit('/').skip(1).any(Project::skips)
}

fn folder_and_name(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn stem(name: &str) -> String {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase()
}

/// What a project has at a path that a plan names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence<'a> {
    Exactly(&'a str),
    /// The plan's path starts from another folder, such as one package of the repository.
    Elsewhere(&'a str),
    /// With the file that was probably meant.
    Missing(Option<&'a str>),
    /// A pattern, or a place that the list does not cover.
    Unknowable,
}

/// So many files of one name or folder are tried as hints, which keeps thousands of look-ups cheap.
const MOST_CANDIDATES: usize = 200;

#[derive(Debug)]
pub(crate) struct FileIndex<'a> {
    /// Ordered by their text read backwards, so that paths with one ending stand together.
    by_ending: Vec<&'a str>,
    by_stem: FxHashMap<String, Vec<&'a str>>,
    by_folder: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> FileIndex<'a> {
    pub fn new(project: &'a Project) -> Self {
        let mut index =
            Self { by_ending: project.paths().collect(), by_stem: Default::default(), by_folder: Default::default() };
        for &path in &index.by_ending {
            let (folder, name) = folder_and_name(path);
            index.by_stem.entry(stem(name)).or_default().push(path);
            index.by_folder.entry(folder).or_default().push(path);
        }
        index.by_ending.order_by(|a, b| a.bytes().rev().cmp(b.bytes().rev()));
        index
    }

    fn ending_with(&self, ending: &str) -> Option<&'a str> {
        let first = self.by_ending.partition_point(|path| path.bytes().rev().lt(ending.bytes().rev()));
        self.by_ending.get(first).copied().filter(|path| path.ends_with(ending))
    }

    fn exactly(&self, path: &str) -> Option<&'a str> {
        self.ending_with(path).filter(|found| found.len() == path.len())
    }

    /// `path` is [normalised](normalise).
    pub fn find(&self, path: &str) -> Presence<'a> {
        const MOST_FOLDERS_DROPPED: usize = 16;
        let tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).filter(|tail| tail.contains('/'));
        let in_another_root = || tails.take(MOST_FOLDERS_DROPPED).find_map(|tail| self.exactly(tail));
        if let Some(found) = self.exactly(path) {
            Presence::Exactly(found)
        } else if let Some(found) = self.ending_with(&format!("/{path}")).or_else(in_another_root) {
            Presence::Elsewhere(found)
        } else if path.starts_with(['/', '~', '@'])
            || path.contains(['*', '['])
            || path.contains("..")
            || is_skipped(path)
        {
            Presence::Unknowable
        } else {
            Presence::Missing(self.nearest(path))
        }
    }

    /// The same file in other letters or another language, a typo in the name, or the one file of that name.
    fn nearest(&self, path: &str) -> Option<&'a str> {
        fn some<'p, 'a>(paths: Option<&'p Vec<&'a str>>) -> impl Iterator<Item = &'a str> + Clone + use<'p, 'a> {
            paths.into_iter().flatten().copied().take(MOST_CANDIDATES)
        }
        let (folder, name) = folder_and_name(path);
        let namesakes = some(self.by_stem.get(&stem(name)));
        let is_a_typo = |other: &&str| {
            let other = folder_and_name(other).1;
            (7..100).contains(&name.len())
                && other.len().abs_diff(name.len()) < 2
                && strsim::osa_distance(other, name) == 1
        };
        let moved = namesakes.clone().filter(|other| folder_and_name(other).1 == name);
        (namesakes.clone().find(|other| folder_and_name(other).0.eq_ignore_ascii_case(folder)))
            .or_else(|| some(self.by_folder.get(folder)).find(is_a_typo))
            .or_else(|| only_one(moved))
    }

    /// The files that decide what [`FileIndex::find`] says of `path`. A project of just these says the same.
    pub fn evidence(&self, path: &str) -> Vec<&'a str> {
        match self.find(path) {
            Presence::Exactly(found) | Presence::Elsewhere(found) | Presence::Missing(Some(found)) => vec![found],
            // Two files of one name are no hint, and one of them alone would be.
            Presence::Missing(None) => {
                let name = folder_and_name(path).1;
                let namesakes = self.by_stem.get(&stem(name)).into_iter().flatten().copied().take(MOST_CANDIDATES);
                namesakes.filter(|other| folder_and_name(other).1 == name).take(2).collect()
            }
            Presence::Unknowable => Vec::new(),
        }
    }
}
