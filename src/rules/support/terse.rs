//! Short tasks to which there is nothing to add.

use super::first_word;
use crate::plan::Task;
use crate::text::{contains_any, is_one_of, names_something_concrete, start_of, word_count};

/// A task that goes on for longer than this is not short, so the rest need not be read.
const MOST_BYTES: usize = 600;

/// Once the object is named, these leave nothing to decide.
const MECHANICAL: &[&str] = &[
    "run", "re", "rerun", "move", "rename", "copy", "delete", "remove", "install", "read", "bump", "backup", "apply",
    "export", "import", "call", "register", "generate", "regenerate", "port", "archive", "grep", "rebuild", "checkout",
    "uninstall",
];
/// These change one place. "Create" and "implement" do not: a new file's name says little of what goes in it.
const EDITS: &[&str] =
    &["add", "update", "change", "replace", "set", "pass", "wire", "migrate", "refactor", "integrate"];
const CHECKS: &[&str] = &["test", "verify", "confirm", "query", "check", "validate", "audit", "compare"];

/// The title of a task, as an order.
struct Order<'t> {
    text: &'t str,
    verb: &'t str,
    /// How many files and pieces of code it names. A list of files counts as one.
    names: usize,
}

pub(crate) fn is_complete_as_it_is(task: &Task<'_>) -> bool {
    let text = start_of(&task.title, MOST_BYTES);
    let order = Order { text, verb: first_word(text), names: count_names(text) + task.listed_files().min(1) };
    let is_a_marked_file = text.starts_with('[') && !task.files.is_empty();
    is_a_marked_file
        || order.is_a_command()
        || order.is_routine()
        || order.is_mechanical()
        || order.is_a_small_edit()
        || order.is_a_check()
}

impl Order<'_> {
    /// "npx prisma migrate dev". In "Add a --force flag", the command is what is to be built.
    fn is_a_command(&self) -> bool {
        let builds_something = is_one_of(self.verb, &["add", "implement", "create"]);
        contains_any(self.text, &["npx ", "npm ", "cargo ", "git ", "pytest ", " --"]) && !builds_something
    }

    /// Work that is done the same way in every project: a commit, a branch, a folder, a run of the tests.
    fn is_routine(&self) -> bool {
        let is_a_commit = is_one_of(self.verb, &["commit", "push", "stage"]) || self.text.contains(" git commit");
        let checks_out_a_branch = self.text.contains(" out ") && self.text.ends_with(" branch");
        let makes_a_folder = self.text.contains("director") && self.text.split(' ').any(|word| word.ends_with('/'));
        let runs_the_tests = self.text.contains(" suite") && (self.has_verb("run") || self.text.contains(" green"));
        is_a_commit || checks_out_a_branch || makes_a_folder || runs_the_tests
    }

    /// "Delete src/old.rs", or "Bump the version to 2.1".
    fn is_mechanical(&self) -> bool {
        let has_an_object = self.names > 0 || self.text.contains(|c: char| c.is_ascii_digit());
        is_one_of(self.verb, MECHANICAL) && has_an_object
    }

    /// An edit that names what and where, or names one thing and says how it changes.
    fn is_a_small_edit(&self) -> bool {
        const WORDS_THAT_SAY_HOW: usize = 7;
        let says_how =
            word_count(self.text) >= WORDS_THAT_SAY_HOW && contains_any(self.text, &[" - ", " to ", " with ", " for "]);
        let adds_a_package = self.has_verb("add") && self.text.contains(" dependenc");
        let is_specified = match self.names {
            0 => false,
            1 => says_how || adds_a_package || self.text.split(' ').any(is_a_constant),
            _ => true,
        };
        is_one_of(self.verb, EDITS) && is_specified
    }

    /// A check that names what it checks, or is long enough to give the outcome too.
    fn is_a_check(&self) -> bool {
        // "Test the login flow with errors" is only a topic, while "Verify that old links still redirect" is a claim.
        let words_with_an_outcome = if self.has_verb("test") { 7 } else { 6 };
        let is_called_a_check = is_one_of(self.verb, CHECKS) || contains_any(self.text, &[" test: ", " test - "]);
        let says_enough = self.names > 0 || word_count(self.text) >= words_with_an_outcome;
        // "Smoke: empty cart → checkout is off"
        let gives_case_and_outcome = self.text.contains(": ") && self.text.contains(" → ");
        (is_called_a_check && says_enough) || gives_case_and_outcome
    }

    fn has_verb(&self, verb: &str) -> bool {
        self.verb.eq_ignore_ascii_case(verb)
    }
}

/// Whether `text` is dense with facts: it names two things in the code, or lists three items.
pub(crate) fn is_specific(text: &str) -> bool {
    let text = start_of(text, MOST_BYTES);
    count_names(text) >= 2 || text.split(", ").count() >= 3
}

pub(crate) fn states_a_fact(text: &str) -> bool {
    start_of(text, MOST_BYTES).split(' ').any(|word| is_a_name(word) || word.starts_with(|c: char| c.is_ascii_digit()))
}

fn count_names(text: &str) -> usize {
    text.split(' ').filter(|word| is_a_name(word)).count()
}

fn is_a_name(word: &str) -> bool {
    // A route, a tag, a quoted value, a scoped package or a folder.
    let is_marked = word.starts_with(['/', '<', '\'', '@']) || word.ends_with('/');
    let is_more_than_a_sign = word.len() > 2;
    names_something_concrete(word) || is_a_constant(word) || (is_marked && is_more_than_a_sign)
}

fn is_a_constant(word: &str) -> bool {
    word.contains('_') && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
}
