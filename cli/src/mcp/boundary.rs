//! Keeps the paths that an agent names inside its project.

use std::path::{Component, Path, PathBuf};

use planproof::Settings;

use crate::args::Reading;
use crate::files::{self, Loaded};
use crate::{Result, output};

/// A project's real root.
#[derive(Debug, Clone)]
pub struct Boundary(PathBuf);

impl Boundary {
    pub fn new(project_path: &str) -> Result<Self> {
        let path = Path::new(project_path);
        if !path.is_absolute() {
            return Err(format!("project_path must be an absolute path, and {project_path:?} is not."));
        }
        let root = path.canonicalize().ok().filter(|root| root.is_dir());
        root.map(Self).ok_or(format!("project_path {project_path:?} is not a folder. Give the root of the repository."))
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    /// Where `path` really leads from the root, after every `..` and link. Its end need not exist yet.
    pub fn resolve(&self, path: impl AsRef<Path>) -> Result<PathBuf> {
        let path = path.as_ref();
        let outside = || format!("{} is outside the project. Give a path inside {}.", path.display(), self.0.display());
        let mut real = self.0.clone();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = real.pop(),
                _ => real.push(component),
            }
            // A link that leads nowhere could create a file anywhere.
            if real.is_symlink() {
                real = real.canonicalize().map_err(|_| outside())?;
            }
        }
        let real = real.canonicalize().unwrap_or(real);
        if real.starts_with(&self.0) { Ok(real) } else { Err(outside()) }
    }

    pub fn load(&self, plan: &str) -> Result<Loaded> {
        files::load(&self.resolve(plan)?, &self.reading())
    }

    /// The settings for text that is pasted: those of a plan at the root.
    pub fn settings(&self) -> Result<Settings> {
        files::settings(&self.0.join("plan"), &self.reading())
    }

    fn reading(&self) -> Reading {
        Reading { boundary: Some(self.clone()), ..Reading::default() }
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, path: impl AsRef<Path>, text: &str) -> Result<PathBuf> {
        let real = self.resolve(path)?;
        std::fs::create_dir_all(real.parent().unwrap_or(&self.0))
            .map_err(|error| format!("Cannot write {}: {error}.", real.display()))?;
        output::write_file(&real, text.as_bytes()).map(|()| real)
    }
}
