//! Keeps the paths that an agent names inside its project.

use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result};

/// A project's real root.
#[derive(Debug, Clone)]
pub struct Boundary(PathBuf);

impl Boundary {
    pub fn new(project_path: &str) -> Result<Self> {
        let path = Path::new(project_path);
        if !path.is_absolute() {
            return Err(Error::Usage(format!("project_path must be an absolute path, and {project_path:?} is not.")));
        }
        match path.canonicalize() {
            Ok(root) if root.is_dir() => Ok(Self(root)),
            _ => Err(Error::Usage(format!(
                "project_path {project_path:?} is not a folder. Give the root of the repository."
            ))),
        }
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    /// Where `path` really leads from the root, after every `..` and link. Its end need not exist yet.
    pub fn resolve(&self, path: impl AsRef<Path>) -> Result<PathBuf> {
        let path = path.as_ref();
        let outside = || Error::OutsideProject { path: path.to_owned(), root: self.0.clone() };
        let mut real = self.0.clone();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = real.pop(),
                _ => real.push(component),
            }
            // Each step is resolved, since on Windows only that gives a path the form that the root has.
            match real.canonicalize() {
                Ok(resolved) => real = resolved,
                // A link that leads nowhere could create a file anywhere.
                Err(_) if real.is_symlink() => return Err(outside()),
                Err(_) => {}
            }
        }
        if real.starts_with(&self.0) { Ok(real) } else { Err(outside()) }
    }
}
