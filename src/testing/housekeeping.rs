//! The work around the new tests: the last four sections of the test task, from a plan's files and tasks.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::sources::plain;
use super::test_setup::{CONFIGURATIONS, TestSetup};
use crate::order::Order;
use crate::plan::{FileAction, Plan, Status, Task};
use crate::project::{Project, name_of, normalise, without_test_words};
use crate::text::Words;
use crate::text::{length, list, shorten};

/// Each list holds sentences, with paths between backticks.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Housekeeping {
    pub existing_tests: Vec<String>,
    pub infrastructure: Vec<String>,
    pub documentation: Vec<String>,
    pub cleanup: Vec<String>,
    /// Whether the names of the project's files were known.
    pub has_project: bool,
    pub setup: TestSetup,
}

const INFRASTRUCTURE: &[&str] = &[
    "package.json", "pyproject.toml", "requirements", "Dockerfile", "docker-compose", "compose.y", ".env",
    ".gitlab-ci", ".coveragerc", "Makefile", "pom.xml", "build.gradle",
];

/// `orders` for `src/orders.ts`, `orders.test.ts` and `test_orders.py`.
fn subject(path: &str) -> &str {
    without_test_words(name_of(path).split('.').next().unwrap_or_default())
}

pub(super) fn task_line(task: &Task<'_>) -> String {
    task.id.as_ref().map_or_else(
        || task.plain_title(length::NAME),
        |id| format!("{}: {}", shorten(id, length::ID), task.plain_title(length::NAME)),
    )
}

pub(super) fn gather(plan: Option<&Plan<'_>>, project: Option<&Project>) -> Housekeeping {
    let setup = TestSetup::of(plan, project);
    let infrastructure = [&setup.tools[..], &setup.thresholds].concat();
    let mut work = Housekeeping { has_project: project.is_some(), infrastructure, setup, ..Housekeeping::default() };
    work.infrastructure.extend(project.and_then(|project| place_of_tests(project, &work.setup)));
    let mut changed = Vec::new();
    if let Some(plan) = plan {
        let mut is_listed = vec![false; plan.tasks.len()];
        changed = work.add_files(plan, &mut is_listed);
        work.add_tasks(plan, &is_listed);
    }
    if let Some(project) = project {
        work.add_project(project, &changed);
    }
    work
}

fn place_of_tests(project: &Project, setup: &TestSetup) -> Option<String> {
    let folder = |test: &str| format!("`{}/`", test.split_once('/').map_or(".", |(top, _)| top));
    let mut folders: Vec<String> = project.paths().filter(|path| Project::is_test(path)).map(folder).collect();
    folders.order();
    folders.dedup();
    match (folders.is_empty(), setup.command.is_some()) {
        (false, _) => Some(format!("The project keeps its tests under {}.", list(&folders, 4))),
        (true, false) => Some("No test file and no test runner was found in the project.".to_owned()),
        (true, true) => None,
    }
}

impl Housekeeping {
    /// The answer is the source files that the plan changes or deletes. A task that gets a line is marked in
    /// `is_listed`.
    fn add_files(&mut self, plan: &Plan<'_>, is_listed: &mut [bool]) -> Vec<String> {
        let changes = plan.file_changes();
        let created: FxHashSet<String> = changes
            .iter()
            .filter(|change| change.action == Some(FileAction::Create))
            .map(|change| normalise(&change.path))
            .collect();
        let (mut seen, mut sources) = (FxHashSet::default(), Vec::new());
        for change in &changes {
            let path = normalise(&change.path);
            // A route such as `tags/<id>/delete/` is no file.
            if path.contains(['<', '>', '{', '}']) {
                continue;
            }
            let verb = match change.action {
                Some(FileAction::Create) => "creates",
                Some(FileAction::Delete) => "deletes",
                Some(FileAction::Change) => "changes",
                None if change.task.is_some() => "names",
                Some(FileAction::Read | FileAction::Run) | None => continue,
            };
            let name = name_of(&path);
            let is_old = matches!(verb, "changes" | "deletes") && !created.contains(&path);
            let is_setup = INFRASTRUCTURE
                .iter()
                .chain(CONFIGURATIONS.iter().map(|(start, ..)| start))
                .any(|start| name.starts_with(start))
                || name.contains(".config.");
            let lines = if name.ends_with(".md") || name.ends_with(".rst") {
                change.action.is_some().then_some(&mut self.documentation)
            } else if is_setup || path.contains(".github/workflows/") {
                Some(&mut self.infrastructure)
            } else if Project::is_test(&path) && verb != "deletes" {
                is_old.then_some(&mut self.existing_tests)
            } else {
                sources.extend((!created.contains(&path)).then(|| path.clone()));
                (verb == "deletes").then_some(&mut self.cleanup)
            };
            if let Some(lines) = lines
                && seen.insert(path.clone())
            {
                if let Some(task) = change.task {
                    is_listed[task] = true;
                }
                let subject = change.task.map_or("The plan".to_owned(), |task| plan.tasks[task].subject());
                lines.push(format!("{subject} {verb} `{}`.", shorten(&path, length::LINE)));
            }
        }
        sources
    }

    fn add_tasks(&mut self, plan: &Plan<'_>, is_listed: &[bool]) {
        let unlisted = plan.tasks.iter().zip(is_listed).filter(|(task, is_listed)| {
            !**is_listed && !task.has_subtasks && !matches!(task.status, Status::Done | Status::Dropped)
        });
        for (task, _) in unlisted {
            let words = Words::new(&task.plain_title(length::LINE));
            let lines =
                if words.has(&["^update", "^fix", "^adjust", "^migrate"]) && words.has(&["existing test*", "tests"]) {
                    &mut self.existing_tests
                } else if words.has(&["^document", "readme", "changelog", "documentation"]) {
                    &mut self.documentation
                } else if words.has(&["^install", "docker*", "ci", "test framework", "test infrastructure"])
                    || words.has(&["^add"]) && words.has(&["dependency", "dependencies"])
                {
                    &mut self.infrastructure
                } else if words.has(&[
                    "legacy", "deprecat*", "workaround*", "shim*", "dead code", "^clean up", "^cleanup", "^remove",
                    "^delete",
                ]) {
                    let check = plan.passages_of(task).find(|passage| passage.role.is_check());
                    let check = check.map(|check| format!(" Check: {}", plain(&check.text))).unwrap_or_default();
                    self.cleanup.push(format!("{}.{check}", task_line(task).trim_end_matches('.')));
                    continue;
                } else {
                    continue;
                };
            lines.push(task_line(task));
        }
    }

    fn add_project(&mut self, project: &Project, changed: &[String]) {
        const TOO_COMMON: [&str; 7] = ["index", "main", "mod", "lib", "page", "route", "__init__"];
        let changed: rustc_hash::FxHashMap<&str, &String> = changed.iter().map(|path| (subject(path), path)).collect();
        let tests: Vec<&str> = project.paths().filter(|path| Project::is_test(path)).collect();
        for test in tests.iter().filter(|test| !TOO_COMMON.contains(&subject(test))) {
            let source = changed.get(subject(test));
            self.existing_tests
                .extend(source.map(|source| format!("`{test}` is named after `{source}`, which the plan touches.")));
        }

        if let Some(command) = self.setup.command.as_ref().filter(|_| !tests.is_empty()) {
            self.existing_tests.push(format!("Run `{command}` before you write new tests, and mend what fails."));
        }
        let guide = project.paths().find(|path| ["tests/README.md", "test/README.md"].contains(path));
        self.documentation.extend(guide.map(|guide| format!("Describe the new tests in `{guide}`.")));
    }
}
