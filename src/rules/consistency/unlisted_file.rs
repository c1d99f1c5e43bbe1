use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unlisted-file",
    title: "A task stages the files that it lists",
    severity: Severity::Note,
    section: "completeness",
    what: "A task that lists its files stages one that is not on the list, or changes one that no command ever stages. \
        Folders, patterns, `git add -A`, and the manifests that an install changes are left alone.",
    why: "Either the list hides a change from whoever reads it, or the commit goes in without a part of the work.",
    failing: "### Task 1: Add the route

**Files:**
- Modify: `src/routes.rs`

Run `git add src/routes.rs src/orders.rs`.",
    passing: "### Task 1: Add the route

**Files:**
- Modify: `src/routes.rs`

Run `git add src/routes.rs`.",
    remedy: "Make the lists of files match the commits",
    check,
    ..Rule::BASE
};

const MANIFESTS: &[&str] =
    &["package.json", "Cargo.toml", "go.mod", "pyproject.toml", "requirements.txt", "Gemfile", "composer.json"];
/// Tools write these.
const GENERATED: &[&str] = &["lock", "go.sum", ".pbxproj", "__init__.py", ".snap", ".gen.", ".g.dart", "schema.rb"];

/// What the commands of one task, or of the whole plan, stage.
#[derive(Default)]
struct Staged<'a> {
    names: FxHashSet<&'a str>,
    /// Whether a folder, a pattern or everything is among it.
    is_open_ended: bool,
}

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let staging: Vec<(&Command<'_>, Vec<&str>)> =
        cx.commands().iter().filter_map(|command| Some((command, command.staged()?))).collect();
    if staging.is_empty() {
        return;
    }
    let listed: Vec<&FileChange<'_>> = cx.paths().iter().filter(|path| path.is_listed && path.task.is_some()).collect();
    let listed_by: FxHashSet<(Option<usize>, &str)> = listed.iter().map(|path| (path.task, path.name())).collect();
    let first_lister: FxHashMap<&str, Option<usize>> =
        listed.iter().rev().map(|path| (path.name(), path.task)).collect();
    let first_listed: FxHashMap<Option<usize>, &FileChange<'_>> =
        listed.iter().rev().map(|path| (path.task, *path)).collect();
    let has_a_loose_list: FxHashSet<Option<usize>> =
        listed.iter().filter(|path| path.is_a_folder() || path.path.contains('*')).map(|path| path.task).collect();
    let installs: FxHashSet<Option<usize>> = cx
        .commands()
        .iter()
        .filter(|command| !command.packages().is_empty())
        .map(|command| command.passage.task)
        .collect();

    let (mut whole, mut by_task) = (Staged::default(), FxHashSet::default());
    for (command, arguments) in &staging {
        let task = command.passage.task;
        by_task.insert(task);
        let files: Vec<&str> = arguments.iter().copied().filter(|word| is_one_file(word)).collect();
        // What stands in quotation marks is not among the arguments.
        whole.is_open_ended |= files.len() < arguments.len()
            || files.is_empty()
            || command.text.split("&&").next().is_some_and(|add| add.contains(['"', '\'']));
        let is_unlisted = |path: &&str| {
            let name = name_of(path);
            let was_left_for_this_commit =
                first_lister.get(name).is_some_and(|lister| *lister < task) && !whole.names.contains(name);
            let is_installed = installs.contains(&task) && MANIFESTS.contains(&name);
            !listed_by.contains(&(task, name))
                && !was_left_for_this_commit
                && !is_installed
                && !contains_any(name, GENERATED)
                && !path.contains("plans/")
        };
        let unlisted: Vec<&str> = files.iter().copied().filter(is_unlisted).collect();
        if let (Some(first), Some(list_start)) = (unlisted.first(), first_listed.get(&task))
            && !has_a_loose_list.contains(&task)
        {
            let names: Vec<String> = unlisted.iter().map(|path| shorten(path, length::NAME)).collect();
            let message =
                format!("{} stages {}, which its list of files leaves out.", cx.task_or_plan(task), list(&names, 3));
            let fault = Fault::new(
                command.text.part(first).span(),
                message,
                "Add it to the list, with the step that changes it, or do not stage it.",
            );
            faults.push(fault.about(&names[0]).related_to(list_start.path.span()));
        }
        whole.names.extend(files.into_iter().map(name_of));
    }

    let is_changed = |path: &&&FileChange<'_>| {
        matches!(path.action, Some(FileAction::Create | FileAction::Change)) && !path.is_a_folder()
    };
    for path in listed.iter().filter(is_changed).filter(|path| !whole.is_open_ended && by_task.contains(&path.task)) {
        let is_hedged = contains_any(
            &cx.plan.passages[path.passage].text,
            &["if ", "(or ", "optional", "unchanged", "*.", "ignored"],
        );
        if !path.name().starts_with(".env")
            && !cx.plan.passages[path.passage].text.contains("`/")
            && !is_hedged
            && whole.names.insert(path.name())
        {
            let name = shorten(&path.path, length::NAME);
            let message = format!("{} changes {name}, which no command stages.", cx.task_or_plan(path.task));
            faults.push(Fault::new(path.path.span(), message, "Add it to the task's `git add`.").about(name));
        }
    }
}

fn is_one_file(word: &str) -> bool {
    paths_in(word).next() == Some(word) && !word.contains('*')
}
