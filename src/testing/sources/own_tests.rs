//! The tests that a plan has already: those that it writes out in code, and those that it orders.

use rustc_hash::{FxHashMap, FxHashSet};

use super::entries;
use super::prose::{plain, sentences};
use super::statements::{self, Owners};
use crate::order::Order;
use crate::plan::{FileAction, FileChange, Role, Status, is_a_test_file};
use crate::project::{is_source_code, name_of, normalise, tests_in};
use crate::rules::{Context, Purpose};
use crate::source::Text;
use crate::syntax::markdown::Outline;
use crate::testing::scenario::{Level, Origin, OwnTest, Scenario};
use crate::text::{Words, contains_any, folders_and_plain_files_in, length, paths_in, shorten, start_of};

/// How an order to write a test starts where it has no verb.
const KINDS_OF_TEST: &[&str] = &[
    "^unit test*", "^integration test*", "^contract test*", "^e2e test*", "^end to end test*", "^property test*",
    "^property based test*", "^component test*", "^regression test*", "^snapshot test*", "^api test*",
    "^acceptance test*", "^feature test*", "^widget test*", "^ui test*", "^performance test*", "^smoke test*",
];
/// The headings and keys under which each item is an automated test.
const LISTS_OF_TESTS: &[&str] = &[
    "unit", "integration", "e2e", "end to end", "automated", "contract test*", "regression test*", "property based",
    "test cases", "test scenarios", "new tests", "tests to add", "tests to write",
];
const CHANGES_TO_TESTS: &[&str] = &[
    "^update unit tests", "^update integration tests", "^extend tests", "^extend the tests", "^extend unit tests",
    "^implement tests for", "^implement unit tests", "^augment existing tests",
];
const BY_HAND: &[&str] = &["manual*", "by hand", "visual*"];
/// What has to do with tests, and is not the writing of one.
const AROUND_TESTS: &[&str] = &[
    "test framework", "testing framework", "test infrastructure", "test setup", "test config*", "test director*",
    "test fixture*", "test helper*", "test util*", "test data", "test script", "test environment", "test runner",
    "test factor*", "test package", "test user*", "testing cli", "testing script",
];

/// A test file that a task works on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct TestFile {
    pub path: String,
    pub task: usize,
    /// Whether the plan says that it is there already, and so holds tests of other things.
    pub is_old: bool,
}

/// Whether the file at `path` is one of tests, and not of what they share.
fn holds_tests(path: &str) -> bool {
    const SHARED: &[&str] =
        &["conftest", "config", "setup", "init", "helper*", "fixture*", "factor*", "utils", "mock*"];
    is_a_test_file(path) && is_source_code(path) && !Words::new(name_of(path)).has(SHARED)
}

fn works_on_tests(change: &FileChange<'_>) -> bool {
    let is_only_used = matches!(change.action, Some(FileAction::Read | FileAction::Run | FileAction::Delete));
    holds_tests(&change.path) && !is_only_used
}

pub(super) fn test_files(cx: &Context<'_>) -> Vec<TestFile> {
    let file = |change: &FileChange<'_>| {
        let is_old = change.action == Some(FileAction::Change);
        Some(TestFile { path: normalise(&change.path), task: change.task?, is_old })
    };
    cx.paths().iter().filter(|change| works_on_tests(change)).filter_map(file).collect()
}

/// In document order.
pub(super) fn scenarios(cx: &Context<'_>, outlines: &[Outline<'_>]) -> Vec<Scenario> {
    let mut finder = Finder { cx, files: files_by_task(cx), owners: Owners::default(), found: Vec::new() };
    let mut writers = finder.add_written();
    writers.extend(finder.add_named(outlines));
    finder.add_ordered(&writers);
    finder.found.order_by_key(|scenario| scenario.span);
    finder.found
}

/// The test file of each task that names just one.
fn files_by_task(cx: &Context<'_>) -> FxHashMap<usize, Option<String>> {
    let mut files: FxHashMap<usize, Option<String>> = FxHashMap::default();
    for TestFile { path, task, .. } in test_files(cx) {
        let only = files.entry(task).or_insert_with(|| Some(path.clone()));
        only.take_if(|only| *only != path);
    }
    files
}

struct Finder<'c, 'a> {
    cx: &'c Context<'a>,
    files: FxHashMap<usize, Option<String>>,
    owners: Owners,
    found: Vec<Scenario>,
}

impl Finder<'_, '_> {
    /// The answer is the tasks that write tests out.
    fn add_written(&mut self) -> FxHashSet<usize> {
        let mut writers = FxHashSet::default();
        for listing in self.cx.listings().iter().filter(|listing| listing.purpose == Purpose::Test) {
            let task = listing.passage.task;
            let file = listing.file.filter(|file| holds_tests(file)).map(|file| normalise(&file));
            for name in tests_in(listing.code.as_str().lines()).into_iter().filter(|name| !name.is_empty()) {
                writers.extend(task);
                let short = shorten(name, length::LINE);
                let statement = if short.contains([' ', '`']) { short.clone() } else { format!("`{short}`") };
                let (span, origin) = (listing.code.part(name).span(), Origin::StatedTest);
                let scenario = Scenario { statement, span, origin, ..Scenario::default() };
                self.add(scenario, task, OwnTest { name: Some(short), file: file.clone(), is_of_a_test_task: false });
            }
        }
        writers
    }

    /// Tests that are listed by name, as under "Tests to include". The answer is the tasks that list some.
    fn add_named(&mut self, outlines: &[Outline<'_>]) -> FxHashSet<usize> {
        const LISTS_OF_NAMES: &[&str] = &["^tests to", "^test cases", "^test methods", "^new tests", "=tests"];
        let mut writers = FxHashSet::default();
        let mut known: FxHashSet<String> =
            self.found.iter().filter_map(|it| it.own_test.as_ref()?.name.clone()).collect();
        for passage in self.cx.plan.passages.iter().filter(|passage| !passage.is_code && passage.role.is_live()) {
            let Some(name) = leading_name(passage.text.as_str()) else { continue };
            let span = passage.text.span();
            let is_listed = entries::captions(outlines, span).any(|text| Words::new(&text).has(LISTS_OF_NAMES));
            if is_listed && known.insert(name.to_owned()) {
                writers.extend(passage.task);
                let (statement, origin) = (plain(&passage.text), Origin::StatedTest);
                let scenario = Scenario { statement, span, origin, ..Scenario::default() };
                self.add(scenario, passage.task, OwnTest { name: Some(name.to_owned()), ..OwnTest::default() });
            }
        }
        writers
    }

    fn add_ordered(&mut self, writers: &FxHashSet<usize>) {
        let plan = self.cx.plan;
        let mut has_tests_below = vec![false; plan.tasks.len()];
        // Backwards, so that "Write the tests" is known to be spelled out by its subtasks before it is reached.
        for (index, task) in plan.tasks.iter().enumerate().rev() {
            let prose = plan.body_of(task).filter(|passage| passage.role == Role::Instruction && !passage.is_code);
            let is_about_tests = is_an_order(&task.title) || is_one_test(&task.title);
            let counts = |sentence: &Text<'_>| is_an_order(sentence) || (is_about_tests && is_one_test(sentence));
            let mut orders: Vec<Text<'_>> = prose.flat_map(|passage| sentences(passage.text)).filter(counts).collect();
            // "Create tests/test_cart.py" only makes room for the tests that follow it.
            let only_makes_room = task.parent.is_some_and(|parent| has_tests_below[parent])
                && Words::new(&task.title).has(&["^create"])
                && !orders_a_test(&without_paths(&task.title));
            if is_about_tests && orders.is_empty() && !has_tests_below[index] && !only_makes_room {
                orders.push(task.title);
            }
            if let Some(parent) = task.parent {
                has_tests_below[parent] |= !orders.is_empty() || has_tests_below[index];
            }
            for order in orders.into_iter().filter(|_| !writers.contains(&index)) {
                let test = OwnTest { is_of_a_test_task: is_about_tests, ..OwnTest::default() };
                self.add(statements::scenario(order, Origin::StatedTest), Some(index), test);
            }
        }
    }

    fn add(&mut self, mut scenario: Scenario, task: Option<usize>, mut test: OwnTest) {
        if task.is_some_and(|task| self.cx.plan.state_of(task) == Status::Dropped) {
            return;
        }
        test.file = test.file.or_else(|| self.files.get(&task?)?.clone());
        scenario.level = level_of(&scenario, &test);
        scenario.own_test = Some(test);
        self.owners.assign(&mut scenario, self.cx.plan, task);
        self.found.push(scenario);
    }
}

/// The name in backticks that `text` starts with, if its words are joined by underscores as a test's are.
fn leading_name(text: &str) -> Option<&str> {
    let (name, _) = text.strip_prefix('`')?.split_once('`')?;
    let is_one_word = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_one_word && name.contains('_') && name.len() <= length::LINE).then_some(name)
}

fn level_of(scenario: &Scenario, test: &OwnTest) -> Level {
    let words = Words::new(&format!("{} {}", test.file.as_deref().unwrap_or_default(), scenario.statement));
    if words.has(&["e2e", "end to end", "playwright", "cypress"]) {
        Level::E2e
    } else if words.has(&["integration", "contract"]) {
        Level::Integration
    } else {
        Level::Unit
    }
}

/// "Test that an empty cart is refused"
pub(super) fn is_one_test(sentence: &str) -> bool {
    let words = Words::new(sentence);
    let starts_as_one = words.has(&["^test"]) && !words.has(&["^test should"]);
    starts_as_one && !words.has(BY_HAND) && !words.has(AROUND_TESTS) && words.iter().count() > 2
}

fn without_paths(sentence: &str) -> String {
    const MOST_PATHS: usize = 10;
    let sentence = start_of(sentence, length::CONCERN);
    let paths = paths_in(sentence).chain(folders_and_plain_files_in(sentence)).take(MOST_PATHS);
    paths.fold(sentence.to_owned(), |prose, path| prose.replace(path, " "))
}

pub(super) fn is_an_order(sentence: &str) -> bool {
    let names_a_test_file = paths_in(sentence).next().is_some_and(holds_tests);
    if !names_a_test_file && !contains_any(sentence, &["test", "Test", "TEST"]) {
        return false;
    }
    let prose = without_paths(sentence);
    let words = Words::new(&prose);
    // "Add to tests/test_cart.py" says only where the tests go.
    let makes_a_test_file = words.has(&["^create", "^write", "^add"]) && names_a_test_file && !words.has(&["=add to"]);
    let names_a_test = words.has(KINDS_OF_TEST) || words.has(CHANGES_TO_TESTS) || makes_a_test_file;
    let is_left_open = words.has(BY_HAND) || words.has(&["if", "no", "not needed"]);
    (orders_a_test(&prose) || (names_a_test && !is_left_open)) && !words.has(AROUND_TESTS)
}

/// "Add unit tests for the parser", and not "Add a test button" or "Write the tests if there is time".
pub(crate) fn orders_a_test(sentence: &str) -> bool {
    const AFTER_A_TEST: [&str; 10] =
        ["for", "that", "in", "case", "cases", "to", "which", "covering", "verifying", "asserting"];
    const MOST_WORDS_BETWEEN: usize = 3;
    let words = Words::new(sentence);
    let mut after_verb = words.iter().skip_while(|word| !["add", "write", "create"].contains(word)).skip(1).peekable();
    let object = after_verb.by_ref().take(MOST_WORDS_BETWEEN).find(|word| ["test", "tests"].contains(word));
    let is_the_object =
        object.is_some_and(|word| word == "tests" || after_verb.peek().is_none_or(|next| AFTER_A_TEST.contains(next)));
    is_the_object && !words.has(&["if", "optional*", "manual*", "not", "no"])
}

/// Whether an item under the heading or key `group` is a test that the plan orders, and no check by hand.
pub(super) fn is_listed_as_a_test(scenario: &Scenario, group: &Words) -> bool {
    let statement = scenario.statement.as_str();
    let is_by_hand = Words::new(statement).has(BY_HAND) || group.has(BY_HAND);
    let starts_with_a_test_file =
        statement.strip_prefix('`').and_then(|rest| rest.split('`').next()).is_some_and(holds_tests);
    let says_so = is_one_test(statement) || is_an_order(statement) || starts_with_a_test_file;
    let is_for_people = Words::new(statement).has(&["deploy*", "publish*", "onboard*", "review*", "feedback"]);
    !is_by_hand && (says_so || group.has(LISTS_OF_TESTS) || (scenario.task.is_some() && !is_for_people))
}
