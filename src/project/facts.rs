//! What rules ask of a project. Each answer is noted, so that a report can keep just those.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Contents, Language, Project, Runner};
use crate::source::mask_secrets;
use crate::text::count;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Question<'q> {
    /// A file, or with a slash at its end a folder. It is found with the path that it has in the project.
    Path(&'q str),
    /// A file or a folder of this name, anywhere and with any extension.
    Module(&'q str),
    /// A word of the code.
    Name(&'q str),
    Command(Runner, &'q str),
    /// What an import names.
    Package(Language, &'q str),
    /// Whether the file at this path holds this line, however it is spaced.
    Line(&'q str, &'q str),
    /// How many lines the file at this path has.
    Length(&'q str),
    /// How many files of source code have this extension, or with none, how many there are.
    SourceFiles(&'q str),
    /// How many files of source code could not be read. It is missing if not even all paths are known.
    Unread,
}

impl Question<'_> {
    /// Reports store these, so they never change.
    pub(super) fn key(self) -> String {
        match self {
            Self::Path(path) => format!("path {path}"),
            Self::Module(name) => format!("path */{name}.*"),
            Self::Name(name) => format!("name {name}"),
            Self::Command(runner, name) => format!("command {} {name}", runner.id()),
            Self::Package(language, name) => format!("package {} {name}", language.id()),
            Self::Line(path, line) => format!("line {path} {line}"),
            Self::Length(path) => format!("length {path}"),
            Self::SourceFiles(extension) => format!("files {extension}"),
            Self::Unread => "unread".to_owned(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fact {
    Found,
    /// A path that the plan gives from another folder, such as that of one package.
    Elsewhere(String),
    /// With what was probably meant.
    Missing(Option<String>),
    Count(usize),
    /// It lies outside what was read.
    Unknown,
}

impl Fact {
    pub fn is_found(&self) -> bool {
        matches!(self, Self::Found | Self::Elsewhere(_))
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing(_))
    }
}

/// How much of a plan was checked against its project.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LookedUp {
    pub paths: usize,
    pub names: usize,
    pub commands: usize,
    pub packages: usize,
    /// Of all those together.
    pub not_found: usize,
    /// Files of source code that were too large, or could not be read.
    pub unread_files: usize,
    /// Whether the project has more than [`Project::MAX_FILES`].
    pub past_the_limit: bool,
    /// Whether the plan now names what the facts that were saved with it do not cover.
    pub out_of_date: bool,
}

impl LookedUp {
    pub fn is_nothing(&self) -> bool {
        self.paths + self.names + self.commands + self.packages == 0
    }
}

/// `Looked up 41 paths, 63 names, 5 commands; 3 not found.`
impl std::fmt::Display for LookedUp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let kinds =
            [(self.paths, "path"), (self.names, "name"), (self.commands, "command"), (self.packages, "package")];
        let counts: Vec<String> = kinds.iter().filter(|kind| kind.0 > 0).map(|kind| count(kind.0, kind.1)).collect();
        match self.not_found {
            _ if self.out_of_date => write!(f, "The plan has changed since it was checked against its project.")?,
            _ if self.is_nothing() => write!(f, "Nothing that the plan names could be checked against the project.")?,
            0 => write!(f, "Looked up {}; all found.", counts.join(", "))?,
            missing => write!(f, "Looked up {}; {missing} not found.", counts.join(", "))?,
        }
        if self.past_the_limit {
            write!(f, " Files past the first 200,000 were not read, so nothing is reported as missing.")?;
        } else if self.unread_files > 0 {
            write!(f, " Not read, as too large or unreadable: {}.", count(self.unread_files, "source file"))?;
        }
        Ok(())
    }
}

/// One review's questions to a project.
#[derive(Debug)]
pub(crate) struct Lookup<'a> {
    project: &'a Project,
    facts: RefCell<BTreeMap<String, Fact>>,
    /// What the plan relies on, by the question's key, and whether it is there.
    counted: RefCell<BTreeMap<String, bool>>,
    has_gaps: Cell<bool>,
}

impl<'a> Lookup<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, facts: RefCell::default(), counted: RefCell::default(), has_gaps: Cell::new(false) }
    }

    pub fn ask(&self, question: Question<'_>) -> Fact {
        if let Some(known) = self.facts.borrow().get(&question.key()) {
            return known.clone();
        }
        let fact = match self.project.answer(question) {
            Some(Fact::Missing(Some(near))) if mask_secrets(&near) != near => Fact::Missing(None),
            Some(fact) => fact,
            None => {
                self.has_gaps.set(true);
                return Fact::Unknown;
            }
        };
        self.facts.borrow_mut().insert(question.key(), fact.clone());
        fact
    }

    /// Asks, and counts what is found as checked. What is missing may be new, so it counts only once it is reported.
    pub fn check(&self, question: Question<'_>) -> Fact {
        let fact = self.ask(question);
        if fact.is_found() {
            self.counted.borrow_mut().insert(question.key(), true);
        }
        fact
    }

    pub fn count_as_missing(&self, question: Question<'_>) {
        self.counted.borrow_mut().insert(question.key(), false);
    }

    /// The project's own path for a file that a plan names.
    pub fn file(&self, path: &str) -> Option<String> {
        match self.ask(Question::Path(path)) {
            Fact::Found => Some(path.to_owned()),
            // A bare name may be that of any of several files.
            Fact::Elsewhere(found) if path.contains('/') => Some(found),
            _ => None,
        }
    }

    pub fn count(&self, question: Question<'_>) -> Option<usize> {
        match self.ask(question) {
            Fact::Count(count) => Some(count),
            _ => None,
        }
    }

    pub fn looked_up(&self) -> LookedUp {
        let counted = self.counted.borrow();
        let of_kind = |kind: &str| counted.keys().filter(|key| key.starts_with(kind)).count();
        LookedUp {
            paths: of_kind("path"),
            names: of_kind("name"),
            commands: of_kind("command"),
            packages: of_kind("package"),
            not_found: counted.values().filter(|&&is_there| !is_there).count(),
            unread_files: self.count(Question::Unread).unwrap_or(0),
            past_the_limit: self.ask(Question::Unread).is_missing(),
            out_of_date: self.has_gaps.get(),
        }
    }

    /// A project that answers the same questions in the same way, and knows nothing else.
    pub fn recorded(&self) -> Project {
        Project { contents: Contents::Recorded(self.facts.borrow().clone()), ..Project::default() }
    }
}
