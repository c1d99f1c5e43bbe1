//! Tells which of a plan's test files a result comes from, as far as its runner shows that.

use rustc_hash::FxHashMap;

use super::names::add_row;
use crate::evidence::TestResult;
use crate::testing::TestFile;
use crate::text::path_ends_in;

/// pytest writes `tests.test_cart`, Vitest `tests/cart.test.ts`, and cargo-nextest `shop::cart`.
fn segments(path: &str) -> Vec<&str> {
    path.split(['/', '\\', '.', ':', ' ', '›']).filter(|segment| !segment.is_empty()).collect()
}

/// The folders of `path`, and the parts of its file's name without the extension.
fn split(path: &str) -> (Vec<&str>, Vec<&str>) {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    // Cargo puts the name of the package where the folder would be.
    (if extension == "rs" { Vec::new() } else { segments(folders) }, segments(stem))
}

/// Whether `test` comes from the file at `path`. A runner may leave out folders at the start, or add some.
pub(super) fn is_from(test: &TestResult, path: &str) -> bool {
    let (place, (folders, stem)) = (segments(test.place()), split(path));
    let is_at = |start: usize| {
        let mut pairs = place[..start].iter().rev().zip(folders.iter().rev());
        place[start..].starts_with(&stem) && pairs.all(|(own, its)| own == its)
    };
    !stem.is_empty() && (0..place.len()).any(is_at)
}

#[derive(Debug)]
pub(super) struct NamedFile<'p> {
    pub path: &'p str,
    /// Those of the tasks that name it.
    pub rows: Vec<usize>,
    is_old: bool,
}

impl NamedFile<'_> {
    /// Whether every test in it is about one task: it is new, and no other task works on it.
    pub fn is_of_one_task(&self) -> bool {
        self.rows.len() == 1 && !self.is_old
    }
}

/// By the first part of their names.
#[derive(Debug, Default)]
pub(super) struct Files<'p>(FxHashMap<&'p str, Vec<NamedFile<'p>>>);

impl<'p> Files<'p> {
    pub fn add(&mut self, file: &'p TestFile, row: usize) {
        /// So many files of one name, such as `index.test.ts`, are told apart.
        const MOST_NAMESAKES: usize = 50;
        let Some(&start) = split(&file.path).1.first() else { return };
        let namesakes = self.0.entry(start).or_default();
        // A later task often leaves the folders out.
        let is_it =
            |known: &NamedFile<'_>| path_ends_in(known.path, &file.path) || path_ends_in(&file.path, known.path);
        match namesakes.iter().position(is_it) {
            Some(known) => add_row(&mut namesakes[known].rows, row),
            None if namesakes.len() == MOST_NAMESAKES => {}
            None => namesakes.push(NamedFile { path: &file.path, rows: vec![row], is_old: file.is_old }),
        }
    }

    pub fn of(&self, test: &TestResult) -> Vec<&NamedFile<'p>> {
        let candidates = segments(test.place()).into_iter().filter_map(|segment| self.0.get(segment)).flatten();
        let mut files: Vec<&NamedFile<'p>> = candidates.filter(|file| is_from(test, file.path)).collect();
        files.dedup_by_key(|file| file.path);
        files
    }
}
