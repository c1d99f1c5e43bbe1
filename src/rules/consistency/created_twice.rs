use rustc_hash::FxHashMap;

use crate::rules::prelude::*;
use crate::source::Text;

pub(crate) static RULE: Rule = Rule {
    id: "created-twice",
    title: "Each thing is created once",
    severity: Severity::Note,
    section: "completeness",
    what: "Two tasks, or two steps of one task, create the same file, or two tasks create the same component or class.",
    why: "The second writes over the first, or the agent stops to find the file already there.",
    failing: "- [ ] T001 Create src/export.rs with the query
- [ ] T002 Create src/export.rs with the route",
    passing: "- [ ] T001 Create src/export.rs with the query
- [ ] T002 Add the route to src/export.rs",
    remedy: "Create each file once",
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut report = |first: (Text<'_>, usize), again: (Text<'_>, usize)| {
        let (name, tasks) = (shorten(&again.0, length::NAME), &cx.plan.tasks);
        let message = match first.1 == again.1 {
            true => format!("{} creates {name} in two of its steps.", tasks[again.1].subject()),
            false => format!(
                "{} creates {name}, which {} has already created.",
                tasks[again.1].subject(),
                tasks[first.1].label()
            ),
        };
        let fault = Fault::new(again.0.span(), message, "Say that this changes it, or leave one of the two out.");
        faults.push(fault.about_name(name).related_to(first.0.span()));
    };
    let are_apart = |one: usize, other: usize| {
        let holds =
            |outer: usize, inner: usize| cx.plan.lineage(inner).any(|task| std::ptr::eq(task, &cx.plan.tasks[outer]));
        !holds(one, other) && !holds(other, one) && cx.plan.state_of(one) != Status::Dropped
    };

    // For each file, where it was created, and where its contents were given. `None` once it is reported.
    let mut created: FxHashMap<&str, Option<(&FileChange<'_>, Option<&FileChange<'_>>)>> = FxHashMap::default();
    for path in cx.paths().iter().filter(|path| path.path.contains('/') && !path.is_a_folder()) {
        let (Some(task), Some(action)) = (path.task, path.action) else { continue };
        if action == FileAction::Delete {
            created.remove(path.path.as_str());
        }
        // "The new src/a.rs" only speaks of it.
        let is_ordered = path.is_listed || start_of(&cx.plan.passages[path.passage].text, 400).contains("reate");
        if action != FileAction::Create || !is_ordered {
            continue;
        }
        let with_contents = Some(path).filter(|path| !path.is_listed && cx.listing_at(path.passage + 1).is_some());
        let entry = created.entry(path.path.as_str()).or_insert(Some((path, None)));
        let Some((first, contents)) = *entry else { continue };
        let first_task = first.task.unwrap_or(task);
        let earlier =
            if are_apart(first_task, task) { Some(first) } else { contents.filter(|_| with_contents.is_some()) };
        *entry = match earlier.filter(|earlier| !is_provisional(cx, earlier) && !is_provisional(cx, path)) {
            Some(earlier) => {
                report((earlier.path, first_task), (path.path, task));
                None
            }
            None => Some((first, contents.or(with_contents))),
        };
    }

    let mut defined: FxHashMap<&str, Option<&Definition<'_>>> = FxHashMap::default();
    let is_in_a_title = |one: &&Definition<'_>| cx.plan.tasks[one.task].title.span().contains(one.name.span());
    for definition in
        cx.definitions().iter().filter(is_in_a_title).filter(|one| cx.plan.tasks[one.task].title.starts_with("Create"))
    {
        let entry = defined.entry(definition.name.as_str()).or_insert(Some(definition));
        let has_other_files = |first: &Definition<'_>| {
            let file_of = |task: usize| cx.plan.tasks[task].files.first().map(|file| file.path.as_str());
            file_of(first.task).is_some() && file_of(definition.task).is_some()
        };
        if let Some(first) = entry.filter(|first| are_apart(first.task, definition.task) && !has_other_files(first)) {
            report((first.name, first.task), (definition.name, definition.task));
            *entry = None;
        }
    }
}

/// A stub is meant to be written over.
fn is_provisional(cx: &Context<'_>, path: &FileChange<'_>) -> bool {
    const SIGNS: &[&str] =
        &["stub", "placeholder", "empty", "skeleton", "replace", "overwrit", "minimal", "scaffold", "if ", "temporar"];
    contains_any(&start_of(&cx.plan.passages[path.passage].text, 400).to_lowercase(), SIGNS)
}
