//! Finds the files that may be plans, in the folders that are named on the command line.

mod filter;
mod touched;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use planproof::{Analysis, Gathered, Identified};
use walkdir::WalkDir;

use self::filter::Filter;
pub use self::touched::Touched;
use crate::error::{Error, Result};
use crate::files;
use crate::loader::{Loaded, Loader, Reviewed};

/// Tools move a plan into one of these when its work is over.
const FINISHED_FOLDERS: &[&str] = &["archive", "archived", "completed", "done"];

/// A plan folder, or a file that may be a plan.
#[derive(Debug, PartialEq)]
pub struct Target {
    pub path: PathBuf,
    /// Whether it is a file that was only met in a folder, so that it is no error if it is something else.
    pub was_found: bool,
    /// A plan that was named is reviewed even if it is finished.
    was_named: bool,
    is_archived: bool,
}

/// What became of a target.
#[derive(Debug)]
pub enum Outcome {
    Reviewed(Box<Reviewed>),
    /// The settings leave finished plans alone.
    Finished,
    /// It was met in a folder, and is no plan, for this reason.
    NoPlan(String),
}

impl Target {
    /// `prepare` may add to the plan and its settings before they are reviewed.
    pub fn review(&self, loader: &Loader, prepare: impl FnOnce(&mut Loaded) -> Result<()>) -> Result<Outcome> {
        let mut loaded = match loader.load(&self.path) {
            Err(Error::Lacking(_)) if self.was_found => {
                return Ok(Outcome::NoPlan("This is an agent's run with no plan in it.".to_owned()));
            }
            loaded => loaded?,
        };
        prepare(&mut loaded)?;
        let Loaded { input, settings, origin } = loaded;
        let skips_finished = settings.plans.skip_finished && !self.was_named;
        match if self.was_found { planproof::identify_found(input) } else { planproof::identify(input) } {
            Identified::Plan(reading) if skips_finished && reading.is_finished() => Ok(Outcome::Finished),
            Identified::Plan(_) | Identified::BrokenPlan(..) if skips_finished && self.is_archived => {
                Ok(Outcome::Finished)
            }
            Identified::Other(kind, _) if self.was_found => Ok(Outcome::NoPlan(kind.refusal().message)),
            Identified::Unknown(_, cause) if self.was_found => Ok(Outcome::NoPlan(cause.message)),
            identified => {
                let analysis = identified.into_plan().and_then(|reading| Analysis::of(reading, settings));
                let analysis = analysis.map_err(|cause| origin.refusal(cause))?;
                Ok(Outcome::Reviewed(Box::new(Reviewed { analysis, origin })))
            }
        }
    }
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
    Finished,
    OtherFile,
    Folder,
}

#[derive(Debug, Default)]
pub struct Found {
    pub targets: Vec<Target>,
    pub skipped: Vec<Skipped>,
    /// Folders that could not be listed, and links to plans that lead nowhere.
    pub failures: Vec<Error>,
    /// Whether the settings kept anything out.
    pub is_filtered: bool,
}

/// With `touched`, only the plans that one of those files is part of.
pub fn find(named: &[PathBuf], loader: &Loader, touched: Option<&Touched>) -> Found {
    let mut found = Found::default();
    for path in named {
        if !path.is_dir() {
            found.targets.push(Target { path: path.clone(), was_found: false, was_named: true, is_archived: false });
            continue;
        }
        match Filter::new(path, loader) {
            Ok(filter) => found.search(path, filter, touched),
            Err(error) => found.failures.push(error),
        }
    }
    // A name that is misspelt has to be an error all the same.
    let is_wanted =
        |target: &Target| touched.is_none_or(|touched| touched.reaches(&target.path) || !target.path.exists());
    found.targets.retain(is_wanted);
    // A plan can be named twice, or be reached through a link as well.
    let mut seen = BTreeSet::new();
    found.targets.retain(|target| seen.insert(target.path.canonicalize().unwrap_or_else(|_| target.path.clone())));
    found
}

impl Found {
    fn search(&mut self, root: &Path, filter: Filter, touched: Option<&Touched>) {
        let paths = self.list(root, filter, touched);
        let first_new = self.targets.len();
        let target = |inside: &str, was_found| Target {
            path: if inside.is_empty() { root.to_owned() } else { root.join(inside.trim_end_matches('/')) },
            was_found,
            was_named: inside.is_empty() && touched.is_none(),
            is_archived: inside.rsplit('/').skip(1).any(|folder| FINISHED_FOLDERS.contains(&folder)),
        };
        for gathered in planproof::gather(&paths, &|path| files::read(&root.join(path), path).ok()) {
            match gathered {
                Gathered::File(path) => self.targets.push(target(&path, true)),
                Gathered::Folder { folder, .. } => self.targets.push(target(&folder, false)),
                Gathered::PassedOver(path, reason) => self.skip(root.join(path), reason, SkippedKind::NoPlan),
            }
        }
        self.targets[first_new..].sort_by(|a, b| a.path.cmp(&b.path));
    }

    /// The paths inside `root` of the files that are worth reading.
    fn list(&mut self, root: &Path, mut filter: Filter, touched: Option<&Touched>) -> Vec<String> {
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
                if touched.is_some_and(|touched| !touched.may_be_in(entry.path())) {
                    entries.skip_current_dir();
                } else if let Some(reason) =
                    planproof::passes_over_folder(&whole_path).or_else(|| self.keeps_out(&mut filter, &entry))
                {
                    self.skip(entry.into_path(), reason, SkippedKind::Folder);
                    entries.skip_current_dir();
                }
            } else if let Some(reason) =
                planproof::passes_over_file(&whole_path).or_else(|| self.keeps_out(&mut filter, &entry))
            {
                self.skip(entry.into_path(), reason, SkippedKind::OtherFile);
            } else if entry.file_type().is_file() {
                paths.push(files::path_from(root, entry.path()));
            } else {
                self.skip(entry.into_path(), "It is a device or a pipe.", SkippedKind::OtherFile);
            }
        }
        paths
    }

    fn keeps_out(&mut self, filter: &mut Filter, entry: &walkdir::DirEntry) -> Option<&'static str> {
        let reason = filter.keeps_out(entry.path(), entry.file_type().is_dir());
        self.is_filtered |= reason.is_some();
        reason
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
