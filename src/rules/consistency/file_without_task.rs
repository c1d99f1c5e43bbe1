use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "file-without-task",
    title: "Each file on the list has a task",
    severity: Severity::Note,
    section: "completeness",
    what: "The plan's own list of files has one to create or change that no task names, although most of the others \
        have a task.",
    why: "The agent works from the tasks, so that change is never made.",
    failing: "## Files

- Modify: `src/routes.rs`
- Modify: `src/orders.rs`
- Modify: `src/config.rs`

## Tasks

- [ ] Add the query to `src/orders.rs`
- [ ] Add the route to `src/routes.rs`",
    passing: "## Files

- Modify: `src/routes.rs`
- Modify: `src/orders.rs`

## Tasks

- [ ] Add the query to `src/orders.rs`
- [ ] Add the route to `src/routes.rs`",
    remedy: "Give each listed file a task",
    finds_absence: true,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_on_the_list = |path: &&FileChange<'_>| {
        let is_to_change = matches!(path.action, Some(FileAction::Create | FileAction::Change));
        path.task.is_none() && path.is_listed && is_to_change && !path.is_a_folder()
    };
    let mut seen = FxHashSet::default();
    let listed: Vec<&FileChange<'_>> =
        cx.paths().iter().filter(is_on_the_list).filter(|path| seen.insert(path.name())).collect();
    if listed.is_empty() {
        return;
    }
    // A task may call a file by the name of what is in it.
    let of_tasks = cx.plan.passages.iter().filter(|passage| passage.task.is_some());
    let words = of_tasks
        .flat_map(|passage| passage.text.as_str().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-'));
    let stem =
        |path: &FileChange<'_>| path.name().trim_start_matches('.').split('.').next().unwrap_or_default().to_owned();
    let mut unnamed: FxHashSet<String> = listed.iter().map(|path| stem(path)).collect();
    for word in words {
        unnamed.remove(word);
    }
    let is_optional =
        |path: &FileChange<'_>| contains_any(&cx.plan.passages[path.passage].text, &["optional", "no change"]);
    let left: Vec<&&FileChange<'_>> =
        listed.iter().filter(|path| unnamed.contains(&stem(path)) && !is_optional(path)).collect();
    if let Some(first) = left.first().filter(|_| left.len() * 3 <= listed.len()) {
        let names: Vec<String> = left.iter().map(|path| shorten(&path.path, length::NAME)).collect();
        let message = format!("The list of files has {}, which no task names.", list(&names, 3));
        faults.push(Fault::of_plan(
            first.path.span(),
            message,
            "Name it in the task that changes it, or take it off the list.",
        ));
    }
}
