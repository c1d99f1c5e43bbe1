//! What a project lets one run by name: npm scripts, make and just targets, and Cargo packages.

use std::collections::BTreeSet;

use super::Fact;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Runner {
    Npm,
    Make,
    Just,
    Cargo,
}

impl Runner {
    pub fn id(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Make => "make",
            Self::Just => "just",
            Self::Cargo => "cargo",
        }
    }

    /// The runner whose names a file of this name defines.
    pub fn of_file(name: &str) -> Option<Self> {
        match name {
            "package.json" => Some(Self::Npm),
            "Makefile" | "makefile" | "GNUmakefile" => Some(Self::Make),
            "justfile" | "Justfile" | ".justfile" => Some(Self::Just),
            "Cargo.toml" => Some(Self::Cargo),
            _ if name.ends_with(".mk") => Some(Self::Make),
            _ => name.ends_with(".just").then_some(Self::Just),
        }
    }
}

/// The names that one runner knows, over all packages of a repository.
#[derive(Debug, Default)]
pub(super) struct Scripts {
    pub names: BTreeSet<String>,
    /// The starts of the targets that a pattern such as `test-%` makes.
    patterns: Vec<String>,
}

impl Scripts {
    pub fn add_targets(&mut self, runner: Runner, text: &str) {
        for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#', '.'])) {
            let Some((head, rest)) = line.split_once(':') else { continue };
            let mut words = head.trim_start_matches('@').split_whitespace();
            match runner {
                _ if head.starts_with("alias ") => self.names.extend(words.nth(1).map(str::to_owned)),
                _ if rest.starts_with('=') => {}
                // What follows a recipe's name are its parameters.
                Runner::Just => self.names.extend(words.next().map(str::to_owned)),
                _ => {
                    for target in words {
                        match target.split_once('%') {
                            Some((start, "")) => self.patterns.push(start.to_owned()),
                            _ => _ = self.names.insert(target.to_owned()),
                        }
                    }
                }
            }
        }
    }

    pub fn find(&self, name: &str) -> Fact {
        if self.names.contains(name) {
            Fact::Found
        } else if self.patterns.iter().any(|start| name.starts_with(start)) {
            Fact::Unknown
        } else {
            Fact::Missing(nearest(name, &self.names))
        }
    }
}

/// The one of `names` that is at most two slips of the keys from `name`.
pub(super) fn nearest(name: &str, names: &BTreeSet<String>) -> Option<String> {
    const MOST_TRIED: usize = 2000;
    let most_slips = if name.len() < 8 { 1 } else { 2 };
    let candidates = names.iter().filter(|other| other.len().abs_diff(name.len()) <= most_slips).take(MOST_TRIED);
    let (slips, best) = candidates.map(|other| (strsim::osa_distance(name, other), other)).min()?;
    (slips <= most_slips).then(|| best.clone())
}
