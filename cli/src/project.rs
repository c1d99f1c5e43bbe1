//! Opens a repository for the core. Nothing in it is ever run, and no link is followed.

use std::io::Read;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::Gitignore;
use planproof::{File, Project, ProjectFiles};

use crate::error::{Error, Result};

/// Lists the files that Git does not ignore. They are read only if a review needs them.
///
/// A folder inside that cannot be listed is an error, since its files would seem absent.
pub fn open(root: &Path) -> Result<Project> {
    if !root.is_dir() {
        return Err(Error::Usage(format!("The project {} is not a folder.", root.display())));
    }
    // Only the project's own rules count, so that everyone gets the same review.
    let walk = WalkBuilder::new(root)
        .standard_filters(false)
        .git_ignore(true)
        .require_git(false)
        .filter_entry(|entry| entry.depth() == 0 || !Project::skips(&entry.file_name().to_string_lossy()))
        .build();
    let (mut paths, mut links) = (Vec::new(), Vec::new());
    for entry in walk {
        let entry = entry.map_err(|cause| Error::Io {
            action: "list",
            place: "the project".to_owned(),
            cause: std::io::Error::other(cause),
        })?;
        let Some(kind) = entry.file_type().filter(|kind| !kind.is_dir()) else { continue };
        let path = entry.path().strip_prefix(root).unwrap_or(root).to_string_lossy().replace('\\', "/");
        if !kind.is_file() {
            links.push(path.clone());
        }
        paths.push(path);
        if paths.len() > Project::MAX_FILES {
            break;
        }
    }
    links.sort();
    let (ignored, _) = Gitignore::new(root.join(".gitignore"));
    Ok(Project::open(paths, Folder { root: root.to_owned(), links, ignored }))
}

struct Folder {
    root: PathBuf,
    /// Sorted. A pipe or a device is among them too.
    links: Vec<String>,
    ignored: Gitignore,
}

impl ProjectFiles for Folder {
    fn read(&self, path: &str) -> Option<String> {
        if self.links.binary_search_by(|link| link.as_str().cmp(path)).is_ok() {
            return None;
        }
        let mut file = std::fs::File::open(self.root.join(path)).ok()?;
        let size = Some(file.metadata().ok()?.len()).filter(|&size| size <= Project::MAX_FILE_BYTES)?;
        let mut bytes = vec![0; usize::try_from(size).ok()?];
        file.read_exact(&mut bytes).ok()?;
        File::from_bytes("", &bytes).ok().map(|file| file.text)
    }

    fn is_passed_over(&self, path: &str) -> bool {
        let is_behind_a_link =
            self.links.iter().any(|link| path.strip_prefix(link.as_str()).is_some_and(|rest| rest.starts_with('/')));
        let is_inside = Path::new(path).is_relative() && !path.contains("..");
        let is_ignored = || self.ignored.matched_path_or_any_parents(path, path.ends_with('/')).is_ignore();
        is_behind_a_link || (is_inside && (is_ignored() || self.root.join(path).symlink_metadata().is_ok()))
    }

    fn share_out(&self, paths: &[&str], work: &(dyn Fn(&[&str]) + Sync)) {
        const MOST_THREADS: usize = 8;
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        std::thread::scope(|scope| {
            for part in paths.chunks(paths.len() / threads + 1) {
                scope.spawn(move || work(part));
            }
        });
    }
}
