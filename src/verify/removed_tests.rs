//! The tests that a change deletes or turns off, where no task says so.

use rustc_hash::FxHashSet;

use super::changes::{ChangedFile, FileState};
use super::file_kinds::{is_generated, is_test, subject_of};
use super::{Case, Finding};
use crate::plan::FileAction;
use crate::project::tests_in;
use crate::project::{is_source_code, name_of, names_in};
use crate::rules::Fault;
use crate::rules::work::TEST_REMOVED;
use crate::text::{Words, count, list, quote, sentences};

const REMOVING: &[&str] = &["remov*", "delet*", "drop*", "replac*", "rewrit*", "consolidat*", "merg*", "retir*"];
const SKIPPING: &[&str] = &["skip*", "disabl*", "ignor*", "xfail"];

pub(super) fn check(case: &Case<'_>, found: &mut Vec<Finding>) {
    let files = &case.changes.files;
    let (removes, skips) = (Leave::new(case, REMOVING), Leave::new(case, SKIPPING));
    let added: FxHashSet<&str> = files.iter().flat_map(|file| &file.tests.added).map(String::as_str).collect();
    let is_deleted_code = |file: &&ChangedFile| file.state == FileState::Deleted && !is_test(&file.path);
    let deleted_subjects: FxHashSet<String> =
        files.iter().filter(is_deleted_code).map(|file| subject_of(&file.path)).collect();
    let planned_deletions = case.planned.iter().filter(|file| file.action == Some(FileAction::Delete));
    let planned_deletions: FxHashSet<usize> = planned_deletions.flat_map(|file| &file.changed).copied().collect();

    let written: FxHashSet<&str> =
        case.cx.listings().iter().flat_map(|one| tests_in(one.code.as_str().lines())).collect();

    for (index, file) in files.iter().enumerate().filter(|(_, file)| !is_generated(&file.path)) {
        let mut report = |message: String, is_a_guess: bool| {
            let fault = Fault::new(case.cx.plan.head, message, "Put it back, or have the plan say why it goes.");
            let fault = fault.about_name(&file.path).advisory_if(is_a_guess);
            found.push(Finding::about_file(&TEST_REMOVED, fault, &file.path));
        };
        let gone = file.tests.removed.iter().filter(|name| !added.contains(name.as_str()) && !removes.names(name));
        let gone: Vec<String> = gone.map(|name| quote(name)).collect();
        let may_go = planned_deletions.contains(&index)
            || deleted_subjects.contains(&subject_of(&file.path))
            || removes.covers(file);
        // New tests may be the old ones written anew, unless the plan has asked for them.
        let spare =
            file.tests.added.iter().filter(|name| !file.names.contains(*name) && !written.contains(name.as_str()));
        let is_put_aside = file.earlier_path.as_deref().is_some_and(|was| is_test(was) && is_source_code(was))
            && !(is_test(&file.path) && is_source_code(&file.path));
        let path = &file.path;
        if !gone.is_empty() && !may_go {
            let (tests, names) = (count(gone.len(), "test"), list(&gone, 3));
            report(format!("{path} loses {tests}, and no task says so: {names}."), gone.len() <= spare.count());
        } else if is_put_aside && !may_go {
            report(format!("{path} was a file of tests, and under this name it is not run."), false);
        } else if let Some(mark) = file.tests.skips.first().filter(|_| !skips.covers(file)) {
            report(format!("{path} turns tests off with `{mark}`, and no task says so."), false);
        }
    }
}

/// What the plan says may be removed, or may be skipped.
struct Leave<'w> {
    /// Whether it says so of tests, without naming a file.
    is_for_any_test: bool,
    /// The files and the names from the code that it says so of.
    words: FxHashSet<&'w str>,
}

impl<'w> Leave<'w> {
    fn new(case: &'w Case<'_>, verbs: &[&str]) -> Self {
        let mut leave = Self { is_for_any_test: false, words: FxHashSet::default() };
        for passage in case.cx.plan.passages.iter().filter(|passage| passage.role.is_live() && !passage.is_code) {
            for sentence in sentences(&passage.text).into_iter().map(|range| &passage.text.as_str()[range]) {
                let words = Words::new(sentence);
                if !words.affirms(verbs) {
                    continue;
                }
                let paths: Vec<&str> = crate::text::paths_in(sentence).map(name_of).collect();
                leave.is_for_any_test |= paths.is_empty() && has_tests_as_its_object(&words, verbs);
                leave.words.extend(paths.into_iter().chain(names_in(sentence)));
            }
        }
        leave
    }

    fn names(&self, test: &str) -> bool {
        self.words.contains(test)
    }

    fn covers(&self, file: &ChangedFile) -> bool {
        let is_about_what_goes = file.names.iter().any(|name| self.words.contains(name.as_str()) && is_code(name));
        self.is_for_any_test || self.words.contains(name_of(&file.path)) || is_about_what_goes
    }
}

fn is_code(name: &str) -> bool {
    crate::rules::identifiers_in(name).next().is_some()
}

/// "Remove the old tests", and not "Add tests for removing an order".
fn has_tests_as_its_object(words: &Words, verbs: &[&str]) -> bool {
    const REACH: usize = 6;
    let is_the_verb = |word: &&str| verbs.iter().any(|verb| word.starts_with(verb.trim_end_matches('*')));
    words.iter().skip_while(|word| !is_the_verb(word)).take(REACH).any(|word| word == "test" || word == "tests")
}
