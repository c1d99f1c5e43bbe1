//! The repository that a plan is about. Rules put a [`Question`] to it, and get a [`Fact`].

mod code;
mod facts;
mod imports;
mod manifests;
mod names;
mod paths;
mod scripts;
mod standard;
mod test_names;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::facts::LookedUp;
pub(crate) use self::facts::{Fact, Lookup, Question};
pub(crate) use self::imports::{Import, Language, imports_in};
pub(crate) use self::manifests::provides;
pub(crate) use self::names::names_in;
use self::paths::Paths;
pub(crate) use self::paths::{extension_of, is_source_code, name_of, normalise};
pub(crate) use self::scripts::Runner;
pub(crate) use self::test_names::tests_in;
use crate::error::{Error, ErrorKind};
use crate::plan::is_a_test_file;

/// How a host gives the core what is in a project's files. Paths are from its root, with forward slashes.
pub trait ProjectFiles: Send + Sync {
    /// The text of a listed file. `None` if it is binary, over [`Project::MAX_FILE_BYTES`], or cannot be read.
    fn read(&self, path: &str) -> Option<String>;

    /// Whether a path that was not listed may be there all the same, as one that Git ignores may.
    fn is_passed_over(&self, _path: &str) -> bool {
        false
    }

    /// Gives `work` all of `paths`, in any number of parts. A host that has threads can work on several at once.
    fn share_out(&self, paths: &[&str], work: &(dyn Fn(&[&str]) + Sync)) {
        work(paths);
    }
}

/// The texts of a project, by their paths.
impl ProjectFiles for BTreeMap<String, String> {
    fn read(&self, path: &str) -> Option<String> {
        self.get(path).cloned()
    }
}

/// A repository. Its copies share one index, so one project serves any number of plans.
///
/// Its JSON holds its paths or, in a report, the facts that were asked for. Those may have single names from the code.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Project {
    paths: Arc<Paths>,
    contents: Contents,
}

#[derive(Debug, Clone, Default)]
enum Contents {
    #[default]
    Unknown,
    /// Behind a trait, so that a build which never opens a project leaves the reading of one out.
    Open(Arc<dyn Answers>),
    /// What a report keeps in place of the project.
    Recorded(BTreeMap<String, Fact>),
}

trait Answers: Send + Sync + std::fmt::Debug {
    fn answer(&self, question: Question<'_>, paths: &Paths) -> Fact;

    fn read(&self, path: &str) -> Option<String>;
}

/// Installed or generated, so large and not what plans are about.
const SKIPPED_FOLDERS: &[&str] =
    &[".git", "node_modules", "target", "vendor", "dist", ".next", ".venv", "venv", "__pycache__", ".tox"];

impl Project {
    pub const MAX_FILES: usize = 200_000;
    /// A larger file is generated, or is data.
    pub const MAX_FILE_BYTES: u64 = 2_000_000;

    /// A project that is known by its paths alone. They may use either slash, and those in
    /// [skipped](Project::skips) folders are left out.
    pub fn new(paths: impl IntoIterator<Item = String>) -> Result<Self, Error> {
        match listed(paths) {
            (paths, true) => Ok(Self { paths: Arc::new(Paths::of(paths)), contents: Contents::Unknown }),
            (_, false) => Err(Error::new(ErrorKind::Limit, "This project has more than the limit of 200,000 files.")),
        }
    }

    /// A project whose files are read when a rule first needs them. Paths past [`Project::MAX_FILES`] are left out,
    /// and a review then says so, and takes nothing for missing.
    pub fn open(paths: impl IntoIterator<Item = String>, files: impl ProjectFiles + 'static) -> Self {
        let (paths, is_whole) = listed(paths);
        let code = code::Code::new(Box::new(files), is_whole);
        Self { paths: Arc::new(Paths::of(paths)), contents: Contents::Open(Arc::new(code)) }
    }

    /// Whether a folder of this name is left out. Nothing is reported about a path inside one.
    pub fn skips(folder_name: &str) -> bool {
        SKIPPED_FOLDERS.contains(&folder_name)
    }

    /// Whether the text of the file at `path` may be asked for. That of a picture or an archive never is.
    pub fn reads(path: &str) -> bool {
        !paths::is_skipped(path) && !paths::is_media(path)
    }

    /// Whether the file at `path` is a test, by its name or its folder.
    pub fn is_test(path: &str) -> bool {
        let is_data =
            [".md", ".json", ".yaml", ".yml", ".txt", ".xml", ".toml"].iter().any(|ending| path.ends_with(ending));
        !is_data && (is_a_test_file(path) || path.split('/').any(|folder| folder == "spec"))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.paths.all().iter().copied()
    }

    /// The text of a listed file, if the project is open.
    pub(crate) fn read(&self, path: &str) -> Option<String> {
        match &self.contents {
            Contents::Open(code) if self.paths.has_file(path) => code.read(path),
            _ => None,
        }
    }

    /// `None` if only some facts were kept, and this is not among them.
    pub(crate) fn answer(&self, question: Question<'_>) -> Option<Fact> {
        match &self.contents {
            Contents::Unknown => Some(self.paths.answer(question)),
            Contents::Open(code) => Some(code.answer(question, &self.paths)),
            Contents::Recorded(facts) => facts.get(&question.key()).cloned(),
        }
    }
}

/// The paths that count, and whether they are all of them.
fn listed(paths: impl IntoIterator<Item = String>) -> (Vec<String>, bool) {
    let mut paths: Vec<String> = (paths.into_iter())
        .map(|path| normalise(&path))
        .filter(|path| !path.is_empty() && !path.contains('\n') && !paths::is_skipped(path))
        .take(Project::MAX_FILES + 1)
        .collect();
    let is_whole = paths.len() <= Project::MAX_FILES;
    paths.truncate(Project::MAX_FILES);
    (paths, is_whole)
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        match (&self.contents, &other.contents) {
            (Contents::Unknown, Contents::Unknown) => self.paths.text() == other.paths.text(),
            (Contents::Open(own), Contents::Open(others)) => Arc::ptr_eq(own, others),
            (Contents::Recorded(own), Contents::Recorded(others)) => own == others,
            _ => false,
        }
    }
}

impl Eq for Project {}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Sorted, and one to a line.
    paths: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    facts: Option<BTreeMap<String, Fact>>,
}

impl From<Stored> for Project {
    fn from(Stored { paths, facts }: Stored) -> Self {
        Self {
            paths: Arc::new(Paths::from_lines(paths)),
            contents: facts.map_or(Contents::Unknown, Contents::Recorded),
        }
    }
}

impl From<Project> for Stored {
    fn from(project: Project) -> Self {
        let facts = match project.contents {
            Contents::Recorded(facts) => Some(facts),
            _ => None,
        };
        Self { paths: project.paths.text().to_owned(), facts }
    }
}

/// Masking finds most secrets, and in these files it would have to find all.
pub(crate) fn may_hold_keys(path: &str) -> bool {
    let name = name_of(path).to_ascii_lowercase();
    let is_data = !is_source_code(path);
    is_data && crate::text::contains_any(&name, &[".env", ".pem", ".key", "secret", "credential", ".npmrc", ".tfvars"])
}

/// `orders` for `test_orders`, `orders_spec` and `OrdersTest`, and `latest` for `latest`.
pub(crate) fn without_test_words(stem: &str) -> &str {
    const ENDINGS: [&str; 9] = ["_test", "_tests", "_spec", "-test", "-tests", "-spec", "Test", "Tests", "Spec"];
    let stem = ["test_", "test-", "Test"].iter().find_map(|start| stem.strip_prefix(start)).unwrap_or(stem);
    ENDINGS.iter().find_map(|ending| stem.strip_suffix(ending)).unwrap_or(stem)
}
