//! Finds the changed files that a path in the plan stands for.

use rustc_hash::FxHashMap;

use super::changes::{ChangedFile, FileState};
use super::file_kinds::{folder_of, has_a_common_name, letters_of, stem_of};
use crate::project::name_of;

/// A path is known by so many of its last parts.
const DEEPEST: usize = 16;

#[derive(Debug)]
pub(super) struct Finder<'c> {
    files: &'c [ChangedFile],
    /// By `src/a/b.rs`, `a/b.rs` and `b.rs`, and likewise by the path that a renamed file had.
    by_ending: FxHashMap<&'c str, Vec<usize>>,
    by_stem: FxHashMap<String, Vec<usize>>,
}

/// `path` without none, one, two and more of its first folders.
pub(super) fn endings(path: &str) -> impl Iterator<Item = &str> {
    let starts: Vec<usize> = path.rmatch_indices('/').take(DEEPEST).map(|(slash, _)| slash + 1).collect();
    std::iter::once(0).chain(starts.into_iter().rev()).map(|start| &path[start..]).filter(|end| !end.is_empty())
}

impl<'c> Finder<'c> {
    pub fn new(files: &'c [ChangedFile]) -> Self {
        let mut finder = Self { files, by_ending: FxHashMap::default(), by_stem: FxHashMap::default() };
        for (index, file) in files.iter().enumerate() {
            for ending in std::iter::once(&file.path).chain(&file.earlier_path).flat_map(|path| endings(path)) {
                let known = finder.by_ending.entry(ending).or_default();
                if known.last() != Some(&index) {
                    known.push(index);
                }
            }
            finder.by_stem.entry(letters_of(stem_of(&file.path))).or_default().push(index);
        }
        finder
    }

    /// The files whose path ends as `planned` does. A plan may give a path from a package, or from outside the root.
    pub fn find(&self, planned: &str) -> &[usize] {
        let starts_outside = planned.starts_with(['/', '~']) || planned.get(1..2) == Some(":");
        for ending in endings(planned) {
            let Some(found) = self.by_ending.get(ending) else { continue };
            let can_be_whole = ending.contains('/') || starts_outside;
            match found.iter().take(DEEPEST).position(|&file| self.files[file].path == ending) {
                Some(whole) if ending == planned || can_be_whole => return &found[whole..=whole],
                _ if ending == planned => return found,
                _ => {}
            }
        }
        &[]
    }

    /// The file that was meant, where the plan has its folder or its extension wrong.
    pub fn find_near(&self, planned: &str, is_free: &dyn Fn(usize) -> bool) -> Option<usize> {
        let is_near = |&file: &usize| {
            let ChangedFile { path, state, .. } = &self.files[file];
            let has_its_name = name_of(path) == name_of(planned) && !has_a_common_name(planned);
            let is_beside_it = !folder_of(planned).is_empty() && folder_of(path).ends_with(folder_of(planned));
            let is_a_test_of_it = path.matches('.').count() != planned.matches('.').count();
            is_free(file) && *state != FileState::Deleted && (has_its_name || (is_beside_it && !is_a_test_of_it))
        };
        self.by_stem.get(&letters_of(stem_of(planned)))?.iter().copied().take(DEEPEST).find(is_near)
    }
}
