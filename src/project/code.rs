//! A project whose files can be read. Its code is read once, for the first review.

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::manifests::Manifests;
use super::names::{self, Names};
use super::paths::{Paths, extension_of, is_source_code};
use super::{Answers, Fact, Language, Project, ProjectFiles, Question, imports_in};
use crate::text::{contains_any, is_one_of, start_of};

pub(super) struct Code {
    files: Box<dyn ProjectFiles>,
    /// Whether every path is listed.
    is_whole: bool,
    words: OnceLock<Words>,
    manifests: OnceLock<Manifests>,
    /// The [squeezed](squeeze) texts of the files that were last asked for a line.
    quoted: Mutex<FxHashMap<String, Option<String>>>,
}

/// What one pass over the code finds.
#[derive(Debug, Default)]
struct Words {
    names: Vec<Names>,
    /// What the code already imports is there, whatever the manifests say.
    imported: FxHashSet<(Language, String)>,
    unread: usize,
}

impl Code {
    pub fn new(files: Box<dyn ProjectFiles>, is_whole: bool) -> Self {
        Self { files, is_whole, words: OnceLock::new(), manifests: OnceLock::new(), quoted: Mutex::default() }
    }

    fn manifests(&self, paths: &Paths) -> &Manifests {
        self.manifests.get_or_init(|| Manifests::read(paths, &*self.files))
    }

    fn words(&self, paths: &Paths) -> &Words {
        self.words.get_or_init(|| {
            let code: Vec<&str> = paths.all().iter().copied().filter(|path| may_be_code(path)).collect();
            let all = Mutex::new(Words::default());
            self.files.share_out(&code, &|part| {
                let words = self.words_of(part);
                let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
                all.names.extend(words.names);
                all.imported.extend(words.imported);
                all.unread += words.unread;
            });
            all.into_inner().unwrap_or_else(PoisonError::into_inner)
        })
    }

    fn words_of(&self, paths: &[&str]) -> Words {
        const WHERE_IMPORTS_STAND: usize = 1500;
        let (mut words, mut names) = (Words::default(), Names::default());
        for path in paths {
            // A component or a class is often called after its file.
            names.add(path);
            let Some(text) = self.files.read(path) else {
                words.unread += usize::from(is_source_code(path));
                continue;
            };
            if is_a_plan_as_data(path, &text) {
                continue;
            }
            names.add(&text);
            if let Some(language) = Language::named(extension_of(path)) {
                let imports = imports_in(language, start_of(&text, WHERE_IMPORTS_STAND));
                words
                    .imported
                    .extend(imports.iter().filter_map(|import| Some((language, import.package()?.to_owned()))));
            }
        }
        Words { names: vec![names], ..words }
    }

    fn holds(&self, path: &str, line: &str) -> Fact {
        const MOST_KEPT: usize = 16;
        let mut quoted = self.quoted.lock().unwrap_or_else(PoisonError::into_inner);
        if quoted.len() > MOST_KEPT {
            quoted.clear();
        }
        match quoted.entry(path.to_owned()).or_insert_with(|| self.files.read(path).map(|text| squeeze(&text))) {
            Some(text) if text.contains(&squeeze(line)) => Fact::Found,
            Some(_) => Fact::Missing(None),
            None => Fact::Unknown,
        }
    }
}

impl Answers for Code {
    fn answer(&self, question: Question<'_>, paths: &Paths) -> Fact {
        let fact = match question {
            Question::Line(path, _) | Question::Length(path) if !paths.has_file(path) => return Fact::Unknown,
            Question::Line(path, line) => return self.holds(path, line),
            Question::Length(path) => {
                self.files.read(path).map_or(Fact::Unknown, |text| Fact::Count(text.lines().count()))
            }
            Question::Unread if !self.is_whole => return Fact::Missing(None),
            Question::Unread => Fact::Count(self.words(paths).unread),
            Question::Name(name) => names::find(name, &self.words(paths).names),
            Question::Command(runner, name) => self.manifests(paths).find_script(runner, name),
            Question::Package(language, name) => match self.manifests(paths).find_package(language, name, paths) {
                Fact::Missing(_) if self.words(paths).imported.contains(&(language, name.to_owned())) => Fact::Found,
                fact => fact,
            },
            Question::Path(path) => match paths.find(path) {
                Fact::Missing(_) if self.files.is_passed_over(path) => Fact::Unknown,
                fact => fact,
            },
            Question::Module(_) | Question::SourceFiles(_) => paths.answer(question),
        };
        if fact.is_missing() && !self.is_whole { Fact::Unknown } else { fact }
    }

    fn read(&self, path: &str) -> Option<String> {
        self.files.read(path)
    }
}

impl std::fmt::Debug for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Code").field("is_whole", &self.is_whole).finish_non_exhaustive()
    }
}

/// Without what a formatter may change.
fn squeeze(code: &str) -> String {
    code.chars().filter(|c| !c.is_whitespace() && !"\"'`,;()".contains(*c)).collect()
}

/// Plans and documents speak of what is yet to be built, so they prove nothing.
fn may_be_code(path: &str) -> bool {
    const DOCUMENTS: &[&str] = &["md", "mdx", "mdc", "markdown", "txt", "rst", "adoc", "jsonl", "log", "patch", "diff"];
    const FOLDERS_OF_DOCUMENTS: &[&str] =
        &["docs", "doc", "plans", "specs", ".planning", ".taskmaster", "coderef", "openspec"];
    let is_among_documents = path.rsplit('/').skip(1).any(|folder| FOLDERS_OF_DOCUMENTS.contains(&folder));
    let is_generated = contains_any(path, &["-lock.", "-review.", ".min."]);
    Project::reads(path)
        && !is_one_of(extension_of(path), DOCUMENTS)
        && (is_source_code(path) || !is_among_documents)
        && !is_generated
}

fn is_a_plan_as_data(path: &str, text: &str) -> bool {
    const KEYS: &[&str] = &["\"tasks\"", "\ntasks:", "\"userStories\"", "\"subtasks\"", "workorder_id", "planproof"];
    let is_data = matches!(extension_of(path), "json" | "yaml" | "yml" | "html");
    is_data && (text.starts_with("tasks:") || contains_any(text, KEYS))
}
