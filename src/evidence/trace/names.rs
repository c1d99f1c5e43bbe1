//! Finds the ids and the test names that a plan gives in the name of a test that has run.

use rustc_hash::FxHashMap;

use super::MOST_ROWS;

const MOST_WORDS_IN_NAME: usize = 30;

/// The letters and the numbers of a name apart, in lower case, so that `API-001` is found in `test_api001_login`.
pub(super) fn tokens(name: &str) -> Vec<String> {
    let (mut tokens, mut previous) = (Vec::<String>::new(), ' ');
    for c in name.chars() {
        let goes_on = previous.is_alphanumeric()
            && previous.is_numeric() == c.is_numeric()
            && !(previous.is_lowercase() && c.is_uppercase());
        match tokens.last_mut() {
            Some(last) if c.is_alphanumeric() && goes_on => last.extend(c.to_lowercase()),
            // A parameter in brackets, or the next part of a path, is no part of the id before it.
            _ if c.is_alphanumeric() || "[(›/".contains(c) => tokens.push(c.to_lowercase().collect()),
            _ => {}
        }
        previous = c;
    }
    tokens
}

/// Adds `row` to `rows`, which are in order, and keeps the first of them.
pub(super) fn add_row(rows: &mut Vec<usize>, row: usize) {
    if let Err(at) = rows.binary_search(&row) {
        rows.insert(at, row);
        rows.truncate(MOST_ROWS);
    }
}

/// The rows that each name stands for.
#[derive(Debug, Default)]
pub(super) struct Names {
    rows: FxHashMap<Vec<String>, Vec<usize>>,
    longest: usize,
}

impl Names {
    pub fn add(&mut self, name: &str, row: usize) {
        let tokens = tokens(name);
        self.longest = self.longest.max(tokens.len().min(MOST_WORDS_IN_NAME));
        add_row(self.rows.entry(tokens).or_default(), row);
    }

    /// A bare number or word is too common in test names, so it needs one of `words` in front.
    pub fn add_id(&mut self, id: &str, words: &[&str], row: usize) {
        let is_telling = id.contains(|c: char| c.is_alphabetic()) && tokens(id).len() > 1;
        for name in words.iter().map(|word| format!("{word} {id}")).chain(is_telling.then(|| id.to_owned())) {
            self.add(&name, row);
        }
    }

    /// The longest name wins, and `task 1.2` is never taken for `task 1`.
    pub fn find(&self, test: &str) -> Vec<usize> {
        let tokens = tokens(test);
        let is_cut = |start: usize, end: usize| {
            ["task", "subtask", "req", "requirement"].contains(&tokens[start].as_str())
                && tokens.get(end).is_some_and(|next| next.len() < 3 && next.starts_with(|c: char| c.is_ascii_digit()))
        };
        // `test_001_login` is the first test of its file, and has nothing to do with TEST-001.
        let is_numbered = |start: usize, end: usize| match &tokens[start..end] {
            [word, number] => {
                word == "test" && test.rsplit(' ').next().unwrap_or(test).starts_with(&format!("test_{number}"))
            }
            _ => false,
        };
        let at = |start: usize| {
            (start + 1..=tokens.len().min(start + self.longest))
                .rev()
                .filter(|&end| !is_cut(start, end) && !is_numbered(start, end))
                .find_map(|end| self.rows.get(&tokens[start..end]))
        };
        (0..tokens.len()).filter_map(at).flatten().copied().collect()
    }

    /// The rows of the longest name that `test` ends in. Runners put suites in front of a name, and parameters after.
    pub fn ending(&self, test: &str) -> &[usize] {
        let without_parameters = test.strip_suffix(']').and_then(|test| test.split_once('[')).map(|(name, _)| name);
        let in_name = |name: &str| {
            let tokens = tokens(name.trim_end_matches("()"));
            (tokens.len().saturating_sub(self.longest)..tokens.len()).find_map(|start| self.rows.get(&tokens[start..]))
        };
        in_name(test).or_else(|| in_name(without_parameters?)).map_or(&[], Vec::as_slice)
    }
}
