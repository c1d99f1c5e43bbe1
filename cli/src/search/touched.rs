//! The files that have changed, and the plans that they are part of.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use planproof::Input;

use crate::files;
use crate::loader::review_file_of;

#[derive(Debug)]
pub struct Touched(BTreeSet<PathBuf>);

impl Touched {
    pub fn new(paths: &[PathBuf]) -> Self {
        Self(paths.iter().map(|path| files::real_path(path)).collect())
    }

    /// Whether the plan at `target` has changed, or a spec or the review file that goes with it.
    pub(super) fn reaches(&self, target: &Path) -> bool {
        let target = files::real_path(target);
        let is_a_part = |path: &PathBuf| {
            let inside = files::path_from(&target, path);
            inside.is_empty()
                || Input::belongs_to_folder(inside.trim_end_matches(planproof::feedback::ReviewFile::ENDING))
        };
        self.under(&target).any(is_a_part) || self.0.contains(&review_file_of(&target))
    }

    /// Whether a search has to enter `folder`: for a changed file, or for the specs of a plan.
    pub(super) fn may_be_in(&self, folder: &Path) -> bool {
        let holds_specs = |outer: &Path| outer.ends_with("specs") && outer.with_file_name("tasks.md").is_file();
        self.under(&files::real_path(folder)).next().is_some() || folder.ancestors().any(holds_specs)
    }

    fn under<'s>(&'s self, start: &'s Path) -> impl Iterator<Item = &'s PathBuf> {
        self.0.range(start.to_owned()..).take_while(move |path| path.starts_with(start))
    }
}
