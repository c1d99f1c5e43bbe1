//! The packages and scripts that a project's manifests list. A repository's packages are taken together.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::paths::{Paths, name_of};
use super::scripts::{self, Runner, Scripts};
use super::{Fact, Language, ProjectFiles, standard};

#[derive(Debug, Default)]
pub(super) struct Manifests {
    /// A language has no entry if it has no manifest. The names are [folded](fold).
    packages: FxHashMap<Language, BTreeSet<String>>,
    scripts: FxHashMap<Runner, Scripts>,
    /// The starts of the imports that a `tsconfig.json` leads into the project.
    aliases: Vec<String>,
    go_modules: Vec<String>,
    /// The languages with a manifest that could not be read, so that nothing can be called missing.
    unreadable: Vec<Language>,
}

/// Python and Cargo take `-` and `_` for the same.
fn fold(language: Language, name: &str) -> String {
    match language {
        Language::Python | Language::Rust => name.to_ascii_lowercase().replace('-', "_"),
        _ => name.to_owned(),
    }
}

impl Manifests {
    pub fn read(paths: &Paths, files: &dyn ProjectFiles) -> Self {
        let mut manifests = Self::default();
        for &path in paths.all() {
            let name = name_of(path);
            let is_a_list_for_python = (path.contains("requirements") && name.ends_with(".txt"))
                || ["pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "environment.yml"].contains(&name);
            let text = || files.read(path).unwrap_or_default();
            match (name, Runner::of_file(name)) {
                (_, Some(Runner::Npm)) => manifests.add_npm(&text()),
                (_, Some(Runner::Cargo)) => manifests.add_cargo(&text()),
                (_, Some(runner)) => manifests.scripts.entry(runner).or_default().add_targets(runner, &text()),
                ("go.mod", _) => manifests.add_go(&text()),
                _ if is_a_list_for_python => manifests.add_python(&text()),
                _ if name.ends_with(".json") && (name.starts_with("tsconfig") || name == "jsconfig.json") => {
                    manifests.add_aliases(&text());
                }
                _ => {}
            }
        }
        manifests
    }

    fn add<'n>(&mut self, language: Language, names: impl IntoIterator<Item = &'n str>) {
        self.packages.entry(language).or_default().extend(names.into_iter().map(|name| fold(language, name)));
    }

    fn add_npm(&mut self, text: &str) {
        const LISTS: &[&str] = &["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
        let Ok(manifest) = serde_json::from_str::<Value>(text) else {
            return self.unreadable.push(Language::JavaScript);
        };
        let keys = |list: &str| manifest[list].as_object().into_iter().flatten().map(|(key, _)| key.as_str());
        let listed = LISTS.iter().flat_map(|list| keys(list)).map(|name| name.strip_prefix("@types/").unwrap_or(name));
        self.add(Language::JavaScript, listed.chain(manifest["name"].as_str()));
        self.scripts.entry(Runner::Npm).or_default().names.extend(keys("scripts").map(str::to_owned));
    }

    /// The file may have comments, and all that is needed of it are the keys of `paths`, whose values are lists.
    fn add_aliases(&mut self, text: &str) {
        let Some((_, paths)) = text.split_once("\"paths\"") else { return };
        let parts: Vec<&str> = paths.split('}').next().unwrap_or_default().split('"').collect();
        let keys = parts.windows(2).filter(|pair| pair[1].trim_start().starts_with(':')).map(|pair| pair[0]);
        self.aliases.extend(keys.map(|key| key.trim_end_matches(['*', '/']).to_owned()).filter(|key| !key.is_empty()));
    }

    fn add_cargo(&mut self, text: &str) {
        let Ok(manifest) = DeTable::parse(text) else { return self.unreadable.push(Language::Rust) };
        self.add(Language::Rust, []);
        self.scripts.entry(Runner::Cargo).or_default();
        // Dependencies are also listed under `workspace`, and under each `target`.
        let mut tables = vec![("", manifest.get_ref())];
        while let Some((heading, table)) = tables.pop() {
            for (key, value) in table.iter().map(|(key, value)| (key.get_ref().as_ref(), value.get_ref())) {
                match (heading, key, value) {
                    _ if heading.ends_with("dependencies") => self.add(Language::Rust, [key]),
                    ("package" | "lib", "name", DeValue::String(name)) => {
                        self.add(Language::Rust, [name.as_ref()]);
                        self.scripts.entry(Runner::Cargo).or_default().names.insert(name.to_string());
                    }
                    (_, _, DeValue::Table(inner)) => tables.push((key, inner)),
                    _ => {}
                }
            }
        }
    }

    fn add_go(&mut self, text: &str) {
        let modules = text.lines().filter_map(|line| line.trim().strip_prefix("module "));
        self.go_modules.extend(modules.map(|module| module.trim().to_owned()));
        self.add(Language::Go, text.split_whitespace().filter(|word| word.contains('/')));
    }

    /// Python has five kinds of manifest, and in each a package starts a line or a string.
    fn add_python(&mut self, text: &str) {
        let starts = text
            .lines()
            .filter(|line| !line.trim_start().starts_with('#'))
            .flat_map(|line| line.split(['"', '\'', '[', ',']));
        let is_in_a_name = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
        let names =
            starts.filter_map(|start| start.trim_start_matches([' ', '\t', '-']).split(|c| !is_in_a_name(c)).next());
        self.add(Language::Python, names.filter(|name| !name.is_empty()));
    }

    pub fn find_script(&self, runner: Runner, name: &str) -> Fact {
        let is_unreadable = |language| self.unreadable.contains(&language);
        match (runner, self.scripts.get(&runner)) {
            (Runner::Npm, _) if is_unreadable(Language::JavaScript) => Fact::Unknown,
            (Runner::Cargo, _) if is_unreadable(Language::Rust) => Fact::Unknown,
            // `cargo test -p serde` runs a dependency.
            (Runner::Cargo, _) if self.lists(Language::Rust, name) => Fact::Found,
            (_, Some(scripts)) => scripts.find(name),
            (_, None) => Fact::Unknown,
        }
    }

    fn lists(&self, language: Language, package: &str) -> bool {
        self.packages.get(&language).is_some_and(|packages| packages.contains(&fold(language, package)))
    }

    pub fn find_package(&self, language: Language, package: &str, paths: &Paths) -> Fact {
        let first = package.split('/').next().unwrap_or(package);
        let is_under = |outer: &String| {
            package.strip_prefix(outer.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        if let Some(module) =
            self.go_modules.iter().filter(|_| language == Language::Go).find(|module| is_under(module))
        {
            let folder = package[module.len()..].trim_start_matches('/');
            let is_there = folder.is_empty() || !paths.find(&format!("{folder}/")).is_missing();
            return if is_there { Fact::Found } else { Fact::Missing(None) };
        }
        if standard::has(language, first) || self.lists(language, package) {
            return Fact::Found;
        }
        let Some(packages) = self.packages.get(&language).filter(|_| !self.unreadable.contains(&language)) else {
            return Fact::Unknown;
        };
        let is_a_module_here = paths.namesakes(package).iter().any(|path| name_of(path).starts_with(package));
        let is_there = match language {
            Language::JavaScript => {
                self.aliases.iter().any(is_under)
                    || (is_a_module_here && paths.namesakes(package).iter().any(|path| path.ends_with('/')))
            }
            Language::Python => {
                is_a_module_here || packages.iter().any(|listed| provides(listed, &fold(language, package)))
            }
            Language::Rust => is_a_module_here,
            Language::Go => packages.iter().any(is_under),
        };
        // A Go package is a folder of a module, whose name has three parts.
        let (module, folder) =
            package.split_at(package.match_indices('/').nth(2).map_or(package.len(), |(slash, _)| slash));
        let near = || scripts::nearest(&fold(language, module), packages).map(|near| near + folder);
        if is_there { Fact::Found } else { Fact::Missing(near()) }
    }
}

/// Whether the Python package `listed` gives the module `imported`, whose name is often only a part of its own.
pub(crate) fn provides(listed: &str, imported: &str) -> bool {
    const OTHER_NAMES: &[(&str, &str)] = &[
        ("pillow", "pil"),
        ("opencv", "cv2"),
        ("scikit_learn", "sklearn"),
        ("scikit_image", "skimage"),
        ("beautifulsoup4", "bs4"),
        ("pymupdf", "fitz"),
        ("attrs", "attr"),
        ("pycryptodome", "crypto"),
        ("protobuf", "google"),
        ("djangorestframework", "rest_framework"),
        ("grpcio", "grpc"),
        ("pymongo", "bson"),
        ("fastapi", "starlette"),
        ("fastapi", "pydantic"),
        ("flask", "werkzeug"),
        ("boto3", "botocore"),
        ("pandas", "numpy"),
        ("langchain", "langchain_core"),
    ];
    let has_another_name =
        OTHER_NAMES.iter().any(|&(package, module)| listed.starts_with(package) && imported == module);
    has_another_name
        || listed.strip_prefix("py") == Some(imported)
        || listed.split(['_', '.']).any(|part| part == imported)
}
