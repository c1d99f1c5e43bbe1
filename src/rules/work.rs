//! What `verify` reports. These rules set a plan against a change, so their checks are in `src/verify`.

use crate::rules::prelude::*;

/// The rules of [`verify`](crate::verify). Their examples end with a line `--- change ---` and a diff.
pub static WORK_RULES: &[&Rule] = &[
    &DONE_WITHOUT_CHANGE, &PLANNED_FILE_UNTOUCHED, &UNPLANNED_FILE, &NAME_NOT_CREATED, &TEST_NOT_ADDED, &TEST_REMOVED,
    &CHANGED_SINCE_SIGN_OFF,
];

/// A plan, and a change to one line of the file at `path`.
macro_rules! example {
    ($plan:literal, $path:literal, $old:literal, $new:literal) => {
        concat!($plan, "\n--- change ---\n--- a/", $path, "\n+++ b/", $path, "\n@@ -1 +1 @@\n-", $old, "\n+", $new)
    };
}

const BASE: Rule = Rule { severity: Severity::Major, section: "work", ..Rule::BASE };

pub(crate) static DONE_WITHOUT_CHANGE: Rule = Rule {
    id: "done-without-change",
    title: "A task that is marked done has changed something",
    what: "A task is marked done, and none of the files that it names is in the change.",
    why: "An agent can tick a box without doing the work, and whoever reads the plan will believe it.",
    failing: example!("- [x] T001 Update src/routes.rs to serve CSV", "Cargo.lock", "old", "new"),
    passing: example!("- [x] T001 Update src/routes.rs to serve CSV", "src/routes.rs", "old", "new"),
    ..BASE
};

pub(crate) static PLANNED_FILE_UNTOUCHED: Rule = Rule {
    id: "planned-file-untouched",
    title: "The files that were to change have changed",
    what: "A file that the plan says to create, change or delete is not in the change. A task that is still open is \
        left alone, unless the plan marks no task as done.",
    why: "Either a part of the work is missing, or it was done in another way than the one that was approved.",
    failing: example!("- [x] T001 Update src/routes.rs, and create src/csv.rs", "src/routes.rs", "old", "new"),
    passing: example!("- [x] T001 Update src/routes.rs\n- [ ] T002 Create src/csv.rs", "src/routes.rs", "old", "new"),
    ..BASE
};

pub(crate) static UNPLANNED_FILE: Rule = Rule {
    id: "unplanned-file",
    title: "Nothing else has changed",
    severity: Severity::Minor,
    what: "A file has changed, and the plan speaks neither of it nor of a name in its changed lines. Lock files, \
        generated files, plans, renames and a changed file's own tests are left alone. It is a note where most tasks \
        name no file, or the tasks use the words of the file's name.",
    why: "Nobody approved that change, and a reader who follows the plan will not look for it.",
    failing: example!("- [ ] T001 Update src/routes.rs to serve CSV", "src/billing.rs", "old", "new"),
    passing: example!("- [ ] T001 Update src/routes.rs to serve CSV", "src/routes.rs", "old", "new"),
    ..BASE
};

pub(crate) static NAME_NOT_CREATED: Rule = Rule {
    id: "name-not-created",
    title: "What a task was to create is there",
    what: "A function, type or component that a finished task was to create is neither in the change nor in the \
        project.",
    why: "It was left out or given another name, and whatever relies on the plan's name will not find it.",
    failing: example!("- [x] T001 Create `CsvWriter` in src/csv.rs", "src/csv.rs", "old", "struct Writer;"),
    passing: example!("- [x] T001 Create `CsvWriter` in src/csv.rs", "src/csv.rs", "old", "struct CsvWriter;"),
    ..BASE
};

pub(crate) static TEST_NOT_ADDED: Rule = Rule {
    id: "test-not-added",
    title: "The tests that were promised are there",
    what: "A finished task orders tests and the change adds none, or it writes tests out and the change has fewer. A \
        test that was only given another name counts.",
    why: "Tests are the first thing that a hurried run leaves out, and the suite stays green without them.",
    failing: example!("- [x] T001 Update csv.py, and add tests for it", "csv.py", "old", "new"),
    passing: example!("- [x] T001 Update csv.py, and add tests for it", "test_csv.py", "old", "def test_rows():"),
    ..BASE
};

pub(crate) static TEST_REMOVED: Rule = Rule {
    id: "test-removed",
    title: "No test is deleted or skipped unasked",
    what: "The change deletes tests or turns them off, and no task says so. A test that is moved or renamed, or goes \
        with the file that it tested, is left alone.",
    why: "Deleting or skipping a test is the quickest way to make a failing suite pass.",
    failing: example!("- [x] T001 Update csv.py", "test_csv.py", "def test_rows():", "pass"),
    passing: example!("- [x] T001 Remove the test `test_rows`", "test_csv.py", "def test_rows():", "pass"),
    ..BASE
};

pub(crate) static CHANGED_SINCE_SIGN_OFF: Rule = Rule {
    id: "changed-since-sign-off",
    title: "The plan is the one that was signed off",
    severity: Severity::Note,
    what: "The plan's words have changed since a person approved it. Ticking a task is no change.",
    why: "Work that matches a rewritten plan need not match the one that was approved.",
    failing: "Reviewer approved an earlier draft.",
    passing: "Reviewer approved this text.",
    ..BASE
};
