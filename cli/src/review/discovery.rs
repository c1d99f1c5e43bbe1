//! Finds the files that may be plans, in the folders that are named on the command line.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use planproof::Gathered;
use walkdir::WalkDir;

use crate::error::Error;
use crate::files;

/// A plan folder, or a file that may be a plan.
#[derive(Debug, PartialEq)]
pub struct Target {
    pub path: PathBuf,
    /// Whether it was only met in a folder, so that it is no error if it is something else.
    pub was_found: bool,
}

/// A file or a folder that got no review.
#[derive(Debug)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: String,
    pub kind: SkippedKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SkippedKind {
    /// It has the ending of a plan, and is none.
    NoPlan,
    OtherFile,
    Folder,
}

#[derive(Debug, Default)]
pub struct Found {
    pub targets: Vec<Target>,
    pub skipped: Vec<Skipped>,
    /// Folders that could not be listed, and links to plans that lead nowhere.
    pub failures: Vec<Error>,
}

pub fn find(named: &[PathBuf]) -> Found {
    let mut found = Found::default();
    for path in named {
        if path.is_dir() {
            found.search(path);
        } else {
            found.targets.push(Target { path: path.clone(), was_found: false });
        }
    }
    // A plan can be named twice, or be reached through a link as well.
    let mut seen = BTreeSet::new();
    found.targets.retain(|target| seen.insert(target.path.canonicalize().unwrap_or_else(|_| target.path.clone())));
    found
}

impl Found {
    fn search(&mut self, root: &Path) {
        let paths = self.list(root);
        let first_new = self.targets.len();
        for gathered in planproof::gather(&paths, &|path| files::read(&root.join(path), path).ok()) {
            match gathered {
                Gathered::File(path) => self.targets.push(Target { path: root.join(path), was_found: true }),
                Gathered::Folder { folder, .. } => {
                    let inside = folder.trim_end_matches('/');
                    let path = if inside.is_empty() { root.to_owned() } else { root.join(inside) };
                    self.targets.push(Target { path, was_found: false });
                }
                Gathered::PassedOver(path, reason) => self.skip(root.join(path), reason, SkippedKind::NoPlan),
            }
        }
        self.targets[first_new..].sort_by(|a, b| a.path.cmp(&b.path));
    }

    /// The paths inside `root` of the files that are worth reading.
    fn list(&mut self, root: &Path) -> Vec<String> {
        let mut paths = Vec::new();
        let mut entries = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.note_unlisted(root, error);
                    continue;
                }
            };
            // With the root's own name, since `.claude/skills` is known by both of its parts.
            let whole_path = files::path_from(Path::new(""), entry.path());
            if entry.file_type().is_dir() {
                if let Some(reason) = planproof::passes_over_folder(&whole_path) {
                    self.skip(entry.into_path(), reason, SkippedKind::Folder);
                    entries.skip_current_dir();
                }
            } else if let Some(reason) = planproof::passes_over_file(&whole_path) {
                self.skip(entry.into_path(), reason, SkippedKind::OtherFile);
            } else if entry.file_type().is_file() {
                paths.push(files::path_from(root, entry.path()));
            } else {
                self.skip(entry.into_path(), "It is a device or a pipe.", SkippedKind::OtherFile);
            }
        }
        paths
    }

    fn note_unlisted(&mut self, root: &Path, error: walkdir::Error) {
        let path = error.path().unwrap_or(root).to_owned();
        let name = files::path_from(Path::new(""), &path);
        if error.loop_ancestor().is_some() {
            self.skip(path, "It is a link to a folder above it.", SkippedKind::Folder);
        } else if path.is_symlink() && !path.exists() && planproof::passes_over_file(&name).is_some() {
            self.skip(path, "It is a link that leads nowhere.", SkippedKind::OtherFile);
        } else {
            let cause = error.into_io_error().unwrap_or_else(|| std::io::Error::other("it cannot be listed"));
            self.failures.push(Error::io("read", &path, cause));
        }
    }

    fn skip(&mut self, path: PathBuf, reason: &str, kind: SkippedKind) {
        self.skipped.push(Skipped { path, reason: reason.to_owned(), kind });
    }
}
