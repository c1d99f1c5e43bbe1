//! Lists the files of a repository.

use std::path::Path;

use planproof::Project;
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

/// Links are listed and not followed. A folder inside that cannot be read is an error, since its files would seem
/// absent.
pub fn list(root: &Path) -> Result<Project> {
    if !root.is_dir() {
        return Err(Error::Usage(format!("The project {} is not a folder.", root.display())));
    }
    let is_listed = |entry: &DirEntry| entry.depth() == 0 || !Project::skips(&entry.file_name().to_string_lossy());
    let files = (WalkDir::new(root).into_iter().filter_entry(is_listed))
        .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
        .map(|entry| Ok(entry?.path().strip_prefix(root).unwrap_or(root).to_string_lossy().into_owned()))
        .take(Project::MAX_FILES + 1);
    let paths: walkdir::Result<Vec<String>> = files.collect();
    let paths =
        paths.map_err(|cause| Error::Io { action: "list", place: "the project".to_owned(), cause: cause.into() })?;
    Project::new(paths).map_err(|cause| Error::refused(root.display(), cause))
}
