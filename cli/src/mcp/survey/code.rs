//! How a repository's code is laid out and written.

use std::collections::BTreeMap;

use planproof::Project;
use serde_json::{Value, json};

use super::Repository;

const SOURCE_ENDINGS: &[&str] =
    &[".ts", ".tsx", ".js", ".jsx", ".mjs", ".vue", ".svelte", ".py", ".go", ".rs", ".java", ".rb", ".cs"];
const MOST_FILES_READ: usize = 200;

/// A habit, and the signs of it. It counts once three files show it at the start of a word.
const HABITS: &[(&str, &[&str])] = &[
    ("Errors are handled with try blocks", &["try {", "try:"]),
    ("Failures throw or raise errors", &["throw new ", "raise "]),
    ("Failures are returned as values", &["-> Result<", "if err != nil"]),
    ("Modules re-export their contents", &["export * from", "pub use ", "__all__"]),
    ("Asynchronous code uses async and await", &["await ", ".await"]),
];

fn sources<'a>(repository: &Repository<'a>) -> impl Iterator<Item = &'a str> {
    repository.paths.iter().copied().filter(|path| SOURCE_ENDINGS.iter().any(|ending| path.ends_with(ending)))
}

/// The source files whose paths share words with the feature's name, best first.
pub fn references(repository: &Repository<'_>, feature: &str) -> Value {
    let words: Vec<String> = feature.split(['-', '_']).filter(|word| word.len() > 3).map(str::to_lowercase).collect();
    let shared =
        |path: &str| words.iter().filter(|word| path.to_lowercase().contains(word.trim_end_matches('s'))).count();
    let mut found: Vec<&str> = sources(repository).filter(|path| shared(path) > 0).collect();
    found.sort_by_cached_key(|path| (Project::is_test(path), std::cmp::Reverse(shared(path)), path.len()));
    json!({
        "primary": found.first(),
        "secondary": found.iter().skip(1).take(5).collect::<Vec<_>>(),
        "total_found": found.len(),
    })
}

/// `range entry {` holds no `try {`.
fn shows(text: &str, sign: &str) -> bool {
    let is_inside_a_word =
        |at: usize| sign.starts_with(char::is_alphabetic) && text[..at].ends_with(char::is_alphanumeric);
    text.match_indices(sign).any(|(at, _)| !is_inside_a_word(at))
}

pub fn patterns(repository: &Repository<'_>) -> Vec<String> {
    let step = sources(repository).count() / MOST_FILES_READ + 1;
    let texts: Vec<String> = sources(repository).step_by(step).filter_map(|path| repository.read(path)).collect();
    let mut patterns = Vec::new();
    for (habit, signs) in HABITS {
        let files = texts.iter().filter(|text| signs.iter().any(|sign| shows(text, sign))).count();
        patterns.extend((files >= 3).then(|| format!("{habit} ({files} of {} files read)", texts.len())));
    }
    let names_after = |keywords: &[&str]| -> Vec<&str> {
        let words = texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let pairs = words.clone().zip(words.skip(1));
        pairs.filter(|(keyword, name)| keywords.contains(keyword) && !name.is_empty()).map(|(_, name)| name).collect()
    };
    let (functions, constants) = (names_after(&["function", "def", "fn", "func"]), names_after(&["const"]));
    let camel = functions
        .iter()
        .filter(|name| name.contains(char::is_uppercase) && name.starts_with(char::is_lowercase))
        .count();
    let snake = functions.iter().filter(|name| name.trim_matches('_').contains('_')).count();
    for (count, style) in [(camel, "camelCase"), (snake, "snake_case")] {
        patterns.extend(
            (count >= 3 && count * 10 > (camel + snake) * 7).then(|| format!("Functions are named in {style}")),
        );
    }
    let upper = constants.iter().filter(|name| name.len() > 1 && !name.contains(char::is_lowercase)).count();
    patterns.extend(
        (upper >= 3 && upper * 10 > constants.len() * 3).then(|| "Constants are named in UPPER_SNAKE_CASE".to_owned()),
    );
    patterns
}

pub fn structure(repository: &Repository<'_>) -> Value {
    const MOST_FOLDERS: usize = 10;
    let mut counts = BTreeMap::<&str, usize>::new();
    for path in repository.paths.iter().filter(|path| !path.starts_with('.')) {
        for (slash, _) in path.match_indices('/').take(2) {
            *counts.entry(&path[..slash]).or_default() += 1;
        }
    }
    let has =
        |names: &[&str]| sources(repository).any(|path| path.rsplit('/').skip(1).any(|folder| names.contains(&folder)));
    let pattern = match () {
        _ if has(&["features"]) => "feature-based",
        _ if has(&["components"]) => "component-based",
        _ if has(&["controllers", "services", "models", "repositories"]) => "layered",
        _ if sources(repository).next().is_none() => "unknown",
        _ if sources(repository).all(|path| path.matches('/').count() < 2) => "flat",
        _ => "modular",
    };
    let mut largest: Vec<(&str, usize)> = counts.into_iter().collect();
    largest.sort_by_key(|&(_, files)| std::cmp::Reverse(files));
    largest.truncate(MOST_FOLDERS);
    let folders: Vec<&str> = largest.iter().map(|&(folder, _)| folder).collect();
    json!({"main_directories": folders, "file_counts": BTreeMap::from_iter(largest), "organization_pattern": pattern})
}
