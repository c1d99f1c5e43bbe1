//! The tests that a task was to add.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::changes::{ChangedFile, FileState};
use super::file_kinds::is_test;
use super::{Case, Finding};
use crate::plan::Role;
use crate::project::tests_in;
use crate::rules::work::TEST_NOT_ADDED;
use crate::rules::{Fault, Purpose};
use crate::source::Text;
use crate::testing::orders_a_test;
use crate::text::{count, length, list, quote, sentences, shorten};

pub(super) fn check(case: &Case<'_>, found: &mut Vec<Finding>) {
    /// In a language whose tests are not known, a new file of more lines than this is taken to hold one.
    const LONGEST_STUB: usize = 5;
    let works_on_a_test = |file: &ChangedFile| {
        let is_a_stub = file.state == FileState::Added && file.lines_added <= LONGEST_STUB;
        !file.tests.added.is_empty() || (is_test(&file.path) && file.lines_added > 0 && !is_a_stub)
    };
    if case.changes.files.iter().any(works_on_a_test) {
        return check_written_tests(case, found);
    }
    let mut promises: BTreeMap<usize, Text<'_>> = BTreeMap::new();
    let written = case.cx.listings().iter().filter(|listing| !tests_in(listing.code.as_str().lines()).is_empty());
    for listing in written.filter(|listing| listing.purpose == Purpose::Test) {
        promises.extend(listing.passage.task.map(|task| (task, listing.code)));
    }
    let is_an_order = |role| matches!(role, Role::Instruction | Role::Test);
    for passage in case.cx.plan.passages.iter().filter(|passage| is_an_order(passage.role) && !passage.is_code) {
        let mut all = sentences(&passage.text).into_iter().map(|sentence| passage.text.slice(sentence));
        promises.extend(passage.task.zip(all.find(|sentence| orders_a_test(sentence))));
    }
    for (task, promise) in promises.into_iter().filter(|(task, _)| case.is_to_be_looked_into(*task)) {
        let message = format!("{} was to add tests, and the change has none.", case.cx.task_or_plan(Some(task)));
        let fault = Fault::new(promise.span(), message, "Write them, or say in the plan why they are not needed.");
        found.push(Finding::new(&TEST_NOT_ADDED, fault));
    }
}

/// A test may be given another name, so only those are missed that the change has too few new ones to stand for.
fn check_written_tests(case: &Case<'_>, found: &mut Vec<Finding>) {
    let mut spare: usize = case.changes.files.iter().map(|file| file.tests.added.len()).sum();
    let added: FxHashSet<&str> =
        case.changes.files.iter().flat_map(|file| &file.tests.added).map(String::as_str).collect();
    let mut seen = FxHashSet::default();
    let mut missing: BTreeMap<usize, Vec<Text<'_>>> = BTreeMap::new();
    for listing in case.cx.listings().iter().filter(|listing| listing.purpose == Purpose::Test) {
        let Some(task) = listing.passage.task else { continue };
        for name in tests_in(listing.code.as_str().lines()).into_iter().filter(|name| seen.insert(*name)) {
            if added.contains(shorten(name, length::NAME).as_str()) {
                spare = spare.saturating_sub(1);
            } else if !case.changes.has_kept_test(name) {
                missing.entry(task).or_default().push(listing.code.part(name));
            }
        }
    }
    missing.retain(|task, _| case.is_to_be_looked_into(*task));
    if missing.values().map(Vec::len).sum::<usize>() <= spare {
        return;
    }
    for (task, names) in missing {
        let shown: Vec<String> = names.iter().map(|name| quote(name)).collect();
        let (who, tests) = (case.cx.task_or_plan(Some(task)), count(names.len(), "test"));
        let message = format!("{who} writes out {tests} that the change does not add: {}.", list(&shown, 3));
        let fault =
            Fault::new(names[0].span(), message, "Add what is missing, or say in the plan why it is not needed.");
        found.push(Finding::new(&TEST_NOT_ADDED, fault.advisory_if(names.len() <= spare)));
    }
}
