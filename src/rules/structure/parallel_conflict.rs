use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;
use crate::source::Text;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "parallel-conflict",
    title: "Parallel tasks touch different files",
    severity: Severity::Note,
    section: "quality",
    what: "Tasks of one phase that are marked as parallel, or that the text says can run in parallel, change the same \
        file, and do not depend on each other.",
    why: "Two agents that edit one file at once overwrite each other's work.",
    failing: "- [ ] T001 [P] Add the export route in src/routes.rs
- [ ] T002 [P] Add the import route in src/routes.rs",
    passing: "- [ ] T001 [P] Add the export route in src/routes.rs
- [ ] T002 [P] Add the import route in src/import.rs",
    remedy: "Separate the parallel tasks",
    phrases: &[&PARALLEL],
    applies: |cx| cx.plan.tasks.iter().any(|task| task.is_parallel) || cx.mentions(&PARALLEL),
    check,
    ..Rule::BASE
};

static PARALLEL: Phrases = Phrases::new(&["in parallel", "run parallel", "parallel with"]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let dependencies = LazyCell::new(|| dependencies(cx.plan));
    let changed = LazyCell::new(|| changed_files(cx));
    let mut reported = FxHashSet::default();
    let indices: Vec<usize> = (0..cx.plan.tasks.len()).filter(|&task| cx.plan.tasks[task].is_parallel).collect();
    let place = |task: usize| (cx.plan.tasks[task].phase, cx.plan.tasks[task].parent);
    for group in indices.chunk_by(|&one, &next| place(one) == place(next)).filter(|group| group.len() > 1) {
        let sides: Vec<Vec<usize>> = group.iter().map(|&task| vec![task]).collect();
        for sharing in shared_files(&sides, &changed) {
            let (first, second) = (&sharing[0], &sharing[1]);
            if dependencies.contains(&(second.task, first.task)) {
                continue;
            }
            let labels: Vec<String> = sharing.iter().map(|touch| cx.plan.tasks[touch.task].label()).collect();
            let (tasks, path) = (capitalise(&list(&labels, 4)), shorten(&second.path, length::QUOTATION));
            let message = format!("{tasks} are marked as parallel, but share the file {path}.");
            let advice = "Remove the parallel mark, or merge them into one task.";
            reported.insert(second.path.as_str());
            faults.push(Fault::new(second.path.span(), message, advice).about_name(path).related_to(first.path.span()));
        }
    }

    const MOST_STATEMENTS: usize = 100;
    for hit in cx.hits(&PARALLEL).iter().filter(|hit| hit.passage.role.is_live() && hit.is_said()).take(MOST_STATEMENTS)
    {
        let sides = said_to_be_parallel(cx, hit);
        let Some(sharing) =
            shared_files(&sides, &changed).into_iter().find(|sharing| reported.insert(sharing[0].path.as_str()))
        else {
            continue;
        };
        let [one, other] = [0, 1].map(|side| cx.plan.tasks[sharing[side].task].label());
        let path = shorten(&sharing[0].path, length::QUOTATION);
        let message =
            format!("The plan says that this can run in parallel, but {one} and {other} share the file {path}.");
        let fault = Fault::new(hit.text().span(), message, "Say that they run one after the other.").about_name(path);
        faults.push(fault.related_to(sharing[1].path.span()));
    }
}

/// The tasks of each thing that the clause around `hit` names.
fn said_to_be_parallel(cx: &Context<'_>, hit: &Hit<'_>) -> Vec<Vec<usize>> {
    const TURNS: &[&str] = &[
        ". ", ";", " - ", " — ", " then ", "after ", "After ", "once ", "Once ", "→", " depend", "Depend", " but ",
        "except", " before ", "(",
    ];
    let (before, after) = (hit.before(), hit.after());
    let start = TURNS.iter().filter_map(|turn| before.rfind(turn)).max();
    let is_a_condition = |at: usize| {
        ["after ", "once ", " depend", "depend"].iter().any(|turn| before[at..].to_lowercase().starts_with(turn))
    };
    let clause_start = match start {
        Some(at) if is_a_condition(at) => hit.start,
        _ => hit.start - before.len() + start.unwrap_or(0),
    };
    let clause_end = hit.end + TURNS.iter().filter_map(|turn| after.find(turn)).min().unwrap_or(after.len());
    if hit.follows(4, &["not", "cannot", "never"]) {
        return Vec::new();
    }
    let citations = cx.citations();
    let own = &citations[citations.partition_point(|one| one.hit.index < hit.index)
        ..citations.partition_point(|one| one.hit.index <= hit.index)];
    // "Story 4: can run in parallel with Story 2"
    let subject = own
        .first()
        .filter(|first| first.hit.start < 4 && format!("{}{after}", hit.text().as_str()).contains("parallel with"));
    let in_clause = own.iter().filter(|one| (clause_start..clause_end).contains(&one.hit.start));
    let named: Vec<&Citation<'_>> = subject.into_iter().chain(in_clause).take(20).collect();
    // Which of "Tasks 1-3 and 4-6" go together is not said.
    let is_clear = named.iter().all(|one| one.kind == named[0].kind)
        && (named.len() == 2 || named.iter().all(|one| one.range_start.is_none()));
    let mut sides: Vec<Vec<usize>> = named.iter().filter(|_| is_clear).map(|one| tasks_of(cx.plan, one)).collect();
    sides.order();
    sides.dedup();
    sides
}

fn tasks_of(plan: &Plan<'_>, citation: &Citation<'_>) -> Vec<usize> {
    let (id, story) = (citation.id.as_str(), format!("User Story {} ", citation.id.as_str()));
    let is_named = |task: &Task<'_>| match (citation.kind, task.phase.map(|phase| &plan.phases[phase])) {
        (Cited::Task | Cited::Step, _) => task.id.as_deref() == Some(id),
        (Cited::Phase, Some(phase)) => phase.labels.iter().any(|label| label == id),
        (Cited::Story, Some(phase)) => phase.name.contains(&story),
        _ => false,
    };
    (0..plan.tasks.len()).filter(|&task| is_named(&plan.tasks[task])).collect()
}

/// Each task that waits, and the task that it waits for.
fn dependencies(plan: &Plan<'_>) -> FxHashSet<(usize, usize)> {
    let mut pairs = FxHashSet::default();
    for (index, task) in plan.tasks.iter().enumerate() {
        pairs.extend(task.dependencies.iter().filter_map(|reference| Some((index, reference.target?))));
    }
    pairs
}

/// A task changes a file.
#[derive(Clone, Copy)]
struct Touch<'a> {
    side: usize,
    task: usize,
    path: Text<'a>,
}

/// For each file that several of `sides` change, the first change that each makes.
fn shared_files<'a>(sides: &[Vec<usize>], changed: &[Vec<Text<'a>>]) -> Vec<Vec<Touch<'a>>> {
    let mut touches = Vec::new();
    for (side, tasks) in sides.iter().enumerate() {
        for &task in tasks {
            touches.extend(changed[task].iter().map(|&path| Touch { side, task, path }));
        }
    }
    touches.order_by_key(|touch| touch.path.as_str());
    touches.dedup_by_key(|touch| (touch.path.as_str(), touch.side));
    let by_file = touches.chunk_by(|one, other| one.path.as_str() == other.path.as_str());
    by_file.filter(|sharing| sharing.len() > 1).map(<[Touch<'a>]>::to_vec).collect()
}

/// For each task, the files that it lists; or, of those that it only mentions, the last with a folder, where such
/// lines put it. A file that it only reads or runs is not among them.
fn changed_files<'a>(cx: &Context<'a>) -> Vec<Vec<Text<'a>>> {
    let only_used = cx.paths().iter().filter(|path| matches!(path.action, Some(FileAction::Read | FileAction::Run)));
    let only_used: FxHashSet<usize> = only_used.map(|path| path.path.span().start()).collect();
    let of_task = |task: &Task<'a>| {
        let only_looks = is_one_of(
            first_word(&task.title),
            &["read", "verify", "check", "review", "run", "confirm", "audit", "inspect", "validate"],
        );
        let files = task.files.iter().filter(|file| !only_used.contains(&file.path.span().start()) && !only_looks);
        let is_target = |file: &&FileUse<'_>| !file.is_listed && file.path.contains('/') && !file.path.ends_with(".md");
        files
            .clone()
            .filter(|file| file.is_listed)
            .chain(files.clone().rfind(is_target))
            .map(|file| file.path)
            .collect()
    };
    cx.plan.tasks.iter().map(of_task).collect()
}
