//! The tests that a change adds, removes and turns off. No language is parsed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::changes::FileState;
use super::diff::{FileDiff, FileHunk};
use super::file_kinds::{is_document, is_test};
use crate::project::tests_in;
use crate::source::mask_secrets;
use crate::text::{length, shorten};

const SKIPS: &[&str] = &[
    "it.skip(", "test.skip(", "describe.skip(", "test.describe.skip(", "test.fixme(", "xit(", "xit ", "xtest(",
    "xdescribe(", "it.only(", "test.only(", "describe.only(", "@pytest.mark.skip", "@pytest.mark.xfail",
    "pytest.skip(", "pytestmark = pytest.mark.skip", "@unittest.skip", "@skip(", "#[ignore", "t.Skip", "@Disabled",
    "@Ignore", "[Ignore", "[Fact(Skip",
];

/// What a change does to the tests of one file, by their names.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TestChanges {
    /// Those that are new, and not turned off from the start.
    pub added: Vec<String>,
    /// Those that are gone, and not only renamed.
    pub removed: Vec<String>,
    /// The marks that turn off a test which was there before.
    pub skips: Vec<String>,
}

impl TestChanges {
    pub fn of(file: &FileDiff) -> Self {
        // Rust keeps tests beside the code.
        let may_hold_tests = (is_test(&file.path) || file.path.ends_with(".rs")) && !is_document(&file.path);
        if !may_hold_tests {
            return Self::default();
        }
        let (before, after) = (tests_in(file.lines_with(&['-', ' '])), tests_in(file.lines_with(&['+', ' '])));
        let mut added: BTreeSet<&str> = after.difference(&before).copied().collect();
        let mut removed: BTreeSet<&str> = before.difference(&after).copied().collect();
        let mut skips = Vec::new();
        for hunk in &file.hunks {
            let moved = hunk.lines_with(&['-']).filter_map(skip_in).count();
            for (mark, test) in skips_in(hunk).into_iter().skip(moved) {
                match test.filter(|test| !before.contains(test)) {
                    Some(new_test) => _ = added.remove(new_test),
                    None if file.state == FileState::Added => {}
                    None => skips.push(mark.to_owned()),
                }
            }
            for name in renamed_in(hunk) {
                removed.remove(name);
            }
        }
        let shown = |name: &str| shorten(&mask_secrets(name), length::NAME);
        Self { added: added.into_iter().map(shown).collect(), removed: removed.into_iter().map(shown).collect(), skips }
    }
}

/// The tests whose first line gives way to that of another test, while their bodies stay.
fn renamed_in(hunk: &FileHunk) -> impl Iterator<Item = &str> {
    let pairs = hunk.lines.lines().zip(hunk.lines.lines().skip(1));
    let replaced = pairs.filter_map(|(old, new)| Some((old.strip_prefix('-')?, new.strip_prefix('+')?)));
    // In Rust, the line that shows it to be a test stands above.
    let declared = |line| tests_in([line].into_iter()).pop_first().or_else(|| function_in(line));
    replaced.filter_map(move |(old, new)| declared(new).and(declared(old)))
}

fn function_in(line: &str) -> Option<&str> {
    let signature = line.trim_start().trim_start_matches("async ").strip_prefix("fn ")?;
    signature.split('(').next()
}

/// Each mark that the hunk adds with no condition, and the test that it is on, if the hunk shows that.
fn skips_in(hunk: &FileHunk) -> Vec<(&'static str, Option<&str>)> {
    /// A mark stands within so many lines above its test, or below its first line.
    const REACH: usize = 4;
    let lines: Vec<(&str, &str)> =
        hunk.lines.lines().filter_map(|line| line.split_at_checked(1)).filter(|(sign, _)| *sign != "-").collect();
    let mut found = Vec::new();
    for (at, (_, line)) in lines.iter().enumerate().filter(|(_, (sign, _))| *sign == "+") {
        let Some(mark) = skip_in(line) else { continue };
        let is_conditional = lines[..at].last().is_some_and(|(_, before)| before.trim_start().starts_with("if "));
        let is_in_the_body = matches!(mark, "t.Skip" | "pytest.skip");
        let test = if is_in_the_body {
            lines[..at].iter().rev().take(REACH).find_map(|(_, line)| test_in(line))
        } else {
            lines[at..].iter().take(REACH).find_map(|(_, line)| test_in(line))
        };
        found.extend((!is_conditional).then_some((mark, test)));
    }
    found
}

fn test_in(line: &str) -> Option<&str> {
    tests_in([line].into_iter()).pop_first().or_else(|| function_in(line))
}

fn skip_in(line: &str) -> Option<&'static str> {
    let line = line.trim_start();
    let is_conditional = line.contains("skipif") || line.contains("skipIf") || line.contains("skipUnless");
    let mark = SKIPS.iter().find(|mark| line.starts_with(**mark)).filter(|_| !is_conditional)?;
    Some(mark.trim_end_matches(['(', ' ']))
}
