use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "parallel-conflict",
    title: "Parallel tasks touch different files",
    severity: Severity::Minor,
    section: "quality",
    what: "Tasks that stand together, are marked as parallel and do not depend on each other change the same file.",
    why: "Two agents that edit one file at once overwrite each other's work.",
    failing: "- [ ] T001 [P] Add the export route in src/routes.rs
- [ ] T002 [P] Add the import route in src/routes.rs",
    passing: "- [ ] T001 [P] Add the export route in src/routes.rs
- [ ] T002 [P] Add the import route in src/import.rs",
    remedy: "Separate the parallel tasks",
    applies: |cx| cx.plan.tasks.iter().any(|task| task.is_parallel),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let run_together =
        |a: &Task<'_>, b: &Task<'_>| a.is_parallel && b.is_parallel && (a.phase, a.parent) == (b.phase, b.parent);
    let edges = std::cell::LazyCell::new(|| {
        let edges =
            cx.plan.tasks.iter().flat_map(|task| task.dependencies.iter().map(move |needed| (task, needed.target)));
        edges
            .filter_map(|(task, needed)| Some((task.head.start(), cx.plan.tasks[needed?].head.start())))
            .collect::<rustc_hash::FxHashSet<_>>()
    });
    for group in cx.plan.tasks.chunk_by(run_together).filter(|group| group.len() > 1) {
        let mut touches: Vec<(&FileUse<'_>, &Task<'_>)> =
            group.iter().flat_map(|task| changed_files(task).map(move |file| (file, task))).collect();
        touches.order_by_key(|(file, _)| file.path.as_str());
        touches.dedup_by(|a, b| a.0.path.as_str() == b.0.path.as_str() && std::ptr::eq(a.1, b.1));
        for sharing in touches.chunk_by(|a, b| a.0.path.as_str() == b.0.path.as_str()) {
            let [(first_file, first), (file, second), ..] = sharing else { continue };
            if edges.contains(&(second.head.start(), first.head.start())) {
                continue;
            }
            let labels = list(&sharing.iter().map(|(_, task)| task.label()).collect::<Vec<_>>(), 4);
            let path = shorten(&file.path, 80);
            let message = format!("{} are marked as parallel, but share the file {path}.", capitalise(&labels));
            let fault = Fault::new(file.path.span(), message, "Remove the parallel mark, or merge them into one task.");
            faults.push(fault.about(path).related_to(first_file.path.span()));
        }
    }
}

/// The files that a task lists; or, of those that it only mentions, the last with a folder, where such lines put it.
fn changed_files<'t, 'a>(task: &'t Task<'a>) -> impl Iterator<Item = &'t FileUse<'a>> {
    let is_target = |file: &&FileUse<'_>| !file.is_listed && file.path.contains('/') && !file.path.ends_with(".md");
    task.files.iter().filter(|file| file.is_listed).chain(task.files.iter().rfind(is_target))
}
