//! The imports in a piece of code, found line by line. It serves a plan's listings and a project's files alike.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    JavaScript,
    Python,
    Rust,
    Go,
}

impl Language {
    /// From the word after a code fence, or the extension of a file.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "javascript" | "typescript" | "vue" | "svelte" => {
                Some(Self::JavaScript)
            }
            "py" | "python" => Some(Self::Python),
            "rs" | "rust" => Some(Self::Rust),
            "go" | "golang" => Some(Self::Go),
            _ => None,
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::JavaScript => "npm",
            Self::Python => "python",
            Self::Rust => "cargo",
            Self::Go => "go",
        }
    }

    /// The file that lists a project's packages.
    pub fn manifest(self) -> &'static str {
        match self {
            Self::JavaScript => "package.json",
            Self::Python => "pyproject.toml",
            Self::Rust => "Cargo.toml",
            Self::Go => "go.mod",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Import<'a> {
    pub language: Language,
    /// As written: `./cart`, `shop.cart`, `crate::cart`.
    pub module: &'a str,
    /// The part of the statement that lists what is taken from it.
    pub names: &'a str,
}

impl<'a> Import<'a> {
    /// The name of the project's own file that it takes from, if its path says so.
    pub fn own_module(&self) -> Option<&'a str> {
        let is_a_path =
            self.language == Language::JavaScript && (self.module.starts_with('.') || self.module.starts_with("@/"));
        let name = self.module.rsplit('/').next().filter(|_| is_a_path)?.trim_end_matches(".js");
        Some(name)
            .filter(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)) && !name.is_empty())
    }

    /// What has to be installed for it. `None` if it is a path into the project, or belongs to a runtime.
    pub fn package(&self) -> Option<&'a str> {
        let module = self.module;
        let package = match self.language {
            Language::JavaScript
                if module.starts_with(['.', '/', '~', '#', '$'])
                    || module.starts_with("@/")
                    || module.contains(':') =>
            {
                ""
            }
            Language::JavaScript => {
                let end = module.match_indices('/').nth(usize::from(module.starts_with('@')));
                end.map_or(module, |(slash, _)| &module[..slash])
            }
            Language::Python => module.split('.').next().unwrap_or_default(),
            // `use Status::*` opens an enum.
            Language::Rust => {
                module.split("::").next().filter(|first| first.starts_with(char::is_lowercase)).unwrap_or_default()
            }
            Language::Go => module,
        };
        let is_a_name = |c: char| c.is_ascii_alphanumeric() || "@/._-".contains(c);
        Some(package).filter(|package| !package.is_empty() && package.chars().all(is_a_name) && !package.contains(".."))
    }
}

pub(crate) fn imports_in(language: Language, code: &str) -> Vec<Import<'_>> {
    /// No import is longer, so one that is never closed costs no more than this.
    const LONGEST: usize = 2000;
    let mut imports = Vec::new();
    let mut is_in_a_go_block = false;
    for line in code.lines().map(str::trim) {
        let start = line.as_ptr() as usize - code.as_ptr() as usize;
        let onwards = crate::text::start_of(&code[start..], LONGEST);
        let found = match language {
            Language::JavaScript => in_javascript(line, onwards),
            Language::Python => in_python(line, onwards),
            Language::Rust => in_rust(line, onwards),
            Language::Go => {
                is_in_a_go_block = line == "import (" || (is_in_a_go_block && line != ")");
                let is_an_import = (is_in_a_go_block && !line.starts_with("//")) || line.starts_with("import ");
                is_an_import.then(|| quoted(line)).flatten().map(|module| (module, &line[..0]))
            }
        };
        // `import csv, json`
        let further = line
            .strip_prefix("import ")
            .filter(|_| language == Language::Python)
            .into_iter()
            .flat_map(|rest| rest.split(", ").skip(1));
        let further = further.map(|module| (module.split(' ').next().unwrap_or(module), &line[..0]));
        imports.extend(found.into_iter().chain(further).map(|(module, names)| Import { language, module, names }));
    }
    imports
}

/// The first string in `text`.
fn quoted(text: &str) -> Option<&str> {
    let mut parts = text.splitn(3, ['"', '\'']).skip(1);
    parts.next().filter(|_| parts.next().is_some())
}

/// Each of these gives the module and the names. `onwards` starts with `line`, and runs on past it.
fn in_javascript<'a>(line: &'a str, onwards: &'a str) -> Option<(&'a str, &'a str)> {
    let is_a_comment = line.starts_with(['/', '*']);
    if line.starts_with("import ") || line.starts_with("export {") || line.starts_with("export * ") {
        let before = onwards.split(['"', '\'']).next()?;
        let is_whole = (before.trim_end().ends_with("from") || before == "import ") && !before.contains(';');
        let names =
            before.split_once('{').and_then(|(_, rest)| rest.split_once('}')).map_or(&line[..0], |(names, _)| names);
        return Some((quoted(onwards).filter(|_| is_whole)?, names));
    }
    let (before, call) =
        Some(line).filter(|line| !is_a_comment && line.contains("require("))?.split_once("require(")?;
    Some((quoted(call).filter(|_| call.starts_with(['"', '\'']) && !before.contains(['"', '\'', '`']))?, &line[..0]))
}

fn in_python<'a>(line: &'a str, onwards: &'a str) -> Option<(&'a str, &'a str)> {
    if let Some(rest) = line.strip_prefix("import ") {
        return Some((rest.split([' ', ',', ';']).next()?, &line[..0]));
    }
    let (module, names) = line.strip_prefix("from ")?.split_once(" import ")?;
    let in_brackets = names.starts_with('(').then(|| onwards.split(['(', ')']).nth(1)).flatten();
    Some((module, in_brackets.unwrap_or(names)))
}

fn in_rust<'a>(line: &'a str, onwards: &'a str) -> Option<(&'a str, &'a str)> {
    let rest = line.strip_prefix("use ").or_else(|| line.strip_prefix("pub use "))?;
    let (statement, _) = onwards.get(line.len() - rest.len()..)?.split_once(';')?;
    let path = statement.split(['{', ' ']).next()?;
    let module = path.rsplit_once("::").map_or(path, |(module, _)| module);
    Some((module, &statement[module.len()..]))
}
