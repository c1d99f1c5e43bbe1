//! A project's paths, and where one that a plan names is among them.

use rustc_hash::FxHashMap;

use super::{Fact, Project, Question};
use crate::order::Order;
use crate::text::{hash, is_one_of, only_one, path_ends_in};

self_cell::self_cell!(
    pub(super) struct Paths {
        owner: String,
        #[covariant]
        dependent: Index,
    }
    impl {Debug}
);

#[derive(Debug)]
pub(super) struct Index<'a> {
    sorted: Vec<&'a str>,
    /// Files and folders, by the [`key`] of their names. A folder has a slash at its end.
    by_name: FxHashMap<u64, Vec<&'a str>>,
    source_files: FxHashMap<&'a str, usize>,
}

/// So many paths of one name or folder are tried, which keeps thousands of look-ups cheap.
const MOST_CANDIDATES: usize = 2000;

pub(crate) fn normalise(path: &str) -> String {
    path.trim().replace('\\', "/").trim_start_matches("./").trim_start_matches("../").to_owned()
}

pub(crate) fn name_of(path: &str) -> &str {
    path.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn extension_of(path: &str) -> &str {
    name_of(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

pub(crate) fn is_source_code(path: &str) -> bool {
    const EXTENSIONS: &[&str] = &[
        "ts", "tsx", "js", "jsx", "mjs", "py", "go", "rs", "java", "kt", "swift", "cs", "rb", "php", "c", "cc", "cpp",
        "h", "dart", "ex", "vue", "svelte", "scala",
    ];
    EXTENSIONS.contains(&extension_of(path))
}

pub(super) fn is_media(path: &str) -> bool {
    const EXTENSIONS: &[&str] = &[
        "png", "jpg", "jpeg", "gif", "webp", "ico", "svg", "pdf", "zip", "gz", "jar", "woff", "woff2", "ttf", "otf",
        "mp3", "mp4", "wav", "ogg", "wasm", "exe", "dll", "so", "bin", "db", "sqlite", "pyc", "map", "lock",
    ];
    is_one_of(extension_of(path), EXTENSIONS)
}

pub(super) fn is_skipped(path: &str) -> bool {
    path.rsplit('/').skip(1).any(Project::skips)
}

/// With its slash.
fn folder_of(path: &str) -> &str {
    &path[..path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)]
}

/// The same for `Cart.tsx` and `cart.jsx`.
fn key(path: &str) -> u64 {
    let name = name_of(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    hash(&stem.to_ascii_lowercase())
}

impl Default for Paths {
    fn default() -> Self {
        Self::from_lines(String::new())
    }
}

impl<'a> Index<'a> {
    fn new(lines: &'a str) -> Self {
        let mut index =
            Self { sorted: lines.lines().collect(), by_name: FxHashMap::default(), source_files: FxHashMap::default() };
        let mut before = "";
        for &path in &index.sorted {
            index.by_name.entry(key(path)).or_default().push(path);
            let folders = path.match_indices('/').map(|(slash, _)| &path[..=slash]);
            for folder in folders.filter(|folder| !before.starts_with(folder)) {
                index.by_name.entry(key(folder)).or_default().push(folder);
            }
            if is_source_code(path) {
                *index.source_files.entry(extension_of(path)).or_default() += 1;
            }
            before = path;
        }
        index
    }
}

impl Paths {
    pub(super) fn of(mut paths: Vec<String>) -> Self {
        paths.order();
        paths.dedup();
        Self::from_lines(paths.join("\n"))
    }

    pub(super) fn from_lines(sorted: String) -> Self {
        Self::new(sorted, |lines| Index::new(lines))
    }

    pub(super) fn text(&self) -> &str {
        self.borrow_owner()
    }

    pub(super) fn all(&self) -> &[&str] {
        &self.borrow_dependent().sorted
    }

    pub(super) fn has_file(&self, path: &str) -> bool {
        self.all().binary_search(&path).is_ok()
    }

    /// The files and folders whose name, without its extension and in any letter case, is that of `path`.
    pub(super) fn namesakes(&self, path: &str) -> &[&str] {
        self.borrow_dependent().by_name.get(&key(path)).map_or(&[], Vec::as_slice)
    }

    fn under<'s>(&'s self, folder: &'s str) -> impl Iterator<Item = &'s str> {
        let first = self.all().partition_point(|path| *path < folder);
        self.all()[first..].iter().copied().take_while(move |path| path.starts_with(folder))
    }

    fn has(&self, path: &str) -> bool {
        if path.ends_with('/') { self.under(path).next().is_some() } else { self.has_file(path) }
    }

    pub(super) fn answer(&self, question: Question<'_>) -> Fact {
        let source_files = &self.borrow_dependent().source_files;
        match question {
            Question::Path(path) => self.find(path),
            Question::Module(name) if self.namesakes(&format!("{name}.*")).is_empty() => Fact::Missing(None),
            Question::Module(_) => Fact::Found,
            Question::SourceFiles("") => Fact::Count(source_files.values().sum()),
            Question::SourceFiles(extension) => Fact::Count(source_files.get(extension).copied().unwrap_or(0)),
            _ => Fact::Unknown,
        }
    }

    /// `path` is [normalised](normalise).
    pub(super) fn find(&self, path: &str) -> Fact {
        const MOST_FOLDERS_DROPPED: usize = 16;
        if self.has(path) {
            return Fact::Found;
        }
        let namesakes = self.namesakes(path);
        let ends_with_it = |other: &&str| path_ends_in(other, path);
        let in_a_package = namesakes.iter().copied().take(MOST_CANDIDATES).find(ends_with_it);
        // The plan may start further out, as from the folder that holds the repository.
        let tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).take(MOST_FOLDERS_DROPPED);
        let from_outside = || tails.filter(|tail| tail.trim_end_matches('/').contains('/')).find(|tail| self.has(tail));
        let is_a_pattern = path.contains('*') || path.contains("..") || (path.contains('[') && !path.contains("/["));
        let is_outside =
            path.starts_with(['/', '~', '@', '$']) || is_skipped(path) || name_of(path).starts_with(".env");
        match in_a_package.or_else(from_outside) {
            Some(found) => Fact::Elsewhere(found.to_owned()),
            None if is_a_pattern || is_outside || namesakes.len() > MOST_CANDIDATES => Fact::Unknown,
            None => Fact::Missing(self.nearest(path).map(str::to_owned)),
        }
    }

    /// The same file in other letters or another language, a typo in the name, or the one file of that name.
    fn nearest<'s>(&'s self, path: &'s str) -> Option<&'s str> {
        let (folder, name) = (folder_of(path), name_of(path));
        let namesakes =
            self.namesakes(path).iter().copied().filter(|other| other.ends_with('/') == path.ends_with('/'));
        let is_a_typo = |other: &&str| {
            let other = &other[folder.len()..];
            (7..100).contains(&name.len())
                && other.len().abs_diff(name.len()) < 2
                && strsim::osa_distance(other, name) == 1
        };
        let moved = namesakes.clone().filter(|other| name_of(other) == name);
        (namesakes.clone().find(|other| folder_of(other).eq_ignore_ascii_case(folder)))
            .or_else(|| self.under(folder).take(MOST_CANDIDATES).find(is_a_typo))
            .or_else(|| only_one(moved))
    }
}
