use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::prelude::*;
use crate::source::Text;

pub(crate) static RULE: Rule = Rule {
    id: "used-before-created",
    title: "Nothing is used before it is there",
    severity: Severity::Minor,
    section: "completeness",
    what: "A task needs a file or a code name that only a later task creates: later by its place, its wave or its \
        dependencies. Tests that are written first, stubs, and tasks that only read or design are left alone. Unless \
        the use is in code, it is a note.",
    why: "The earlier task does not build, or the agent invents the missing part and the later task makes it again.",
    failing: "- [ ] T001 Show `OrderTable` on the page in src/page.tsx
- [ ] T002 Create `OrderTable` in src/table.tsx",
    passing: "- [ ] T001 Create `OrderTable` in src/table.tsx
- [ ] T002 Show `OrderTable` on the page in src/page.tsx",
    remedy: "Put the tasks in an order that works",
    applies: |cx| cx.plan.tasks.len() > 1 && cx.plan.expects.in_order,
    check,
    ..Rule::BASE
};

/// With one of these, a passage knows that what it names comes later.
const FORESIGHT: &[&str] = &[
    "later", "will ", "stub", "placeholder", "until", "yet", "next ", "future", "for now", "temporar", "mock", "todo",
    "used by", "for use", "needed by", "consumed by", "called by", "so that", "instead of", "replace", "remove",
    "task ", "phase ",
];

struct Creation<'a> {
    task: usize,
    name: Text<'a>,
}

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let order = Sequence::new(cx.plan);
    let mut reported = FxHashSet::default();
    let mut report = |used: Text<'_>, user: usize, creation: &Creation<'_>, is_certain: bool| {
        if !order.is_too_late(creation.task, user) || !reported.insert((user, creation.task)) || makes_stubs(cx, user) {
            return;
        }
        let (name, user, creator) =
            (shorten(&used, length::NAME), &cx.plan.tasks[user], cx.plan.tasks[creation.task].label());
        let message = format!("{} needs {name}, which {creator} creates only later.", user.subject());
        let advice = format!("Move {creator} ahead of it, or move this use to after {creator}.");
        faults.push(
            Fault::new(used.span(), message, advice)
                .about_name(name)
                .related_to(creation.name.span())
                .advisory_if(!is_certain),
        );
    };

    let files = first_creations(
        cx.paths()
            .iter()
            .filter(|path| path.action == Some(FileAction::Create))
            .filter_map(|path| Some((path.path, path.task?))),
    );
    for path in cx.paths().iter().filter(|path| matches!(path.action, Some(FileAction::Change | FileAction::Run))) {
        if let (Some(task), Some(creation)) = (path.task, files.get(path.path.as_str()))
            && path.path.contains('/')
        {
            report(path.path, task, creation, false);
        }
    }

    let mut names = first_creations(cx.definitions().iter().filter(|one| one.is_new).map(|one| (one.name, one.task)));
    for other in cx.definitions() {
        // It is moved or rewritten, or two things have one name.
        if names.get(other.name.as_str()).is_some_and(|creation| other.task < creation.task) {
            names.remove(other.name.as_str());
        }
    }
    if names.is_empty() {
        return;
    }
    let (mut uses, mut foreseen) = (Vec::new(), FxHashSet::default());
    for (index, passage) in cx.plan.passages.iter().enumerate() {
        let Some(task) = passage.task else { continue };
        let is_written = cx.listing_at(index).is_some_and(|listing| listing.purpose == Purpose::Written);
        let is_of_the_work = is_written || (passage.role == Role::Instruction && !passage.is_code);
        for name in identifiers_in(passage.text.as_str()) {
            let Some(creation) = names.get(name).filter(|creation| order.is_too_late(creation.task, task)) else {
                continue;
            };
            if foreseen.contains(&(task, name)) {
                continue;
            }
            let hit = Hit::of(passage, index, name);
            if knows_it_is_to_come(&hit, &cx.plan.tasks[creation.task]) {
                foreseen.insert((task, name));
            } else if is_of_the_work && is_a_use(&hit) && !only_prepares(&cx.plan.tasks[task]) {
                uses.push((hit, task, creation));
            }
        }
    }
    for (hit, task, creation) in
        uses.into_iter().filter(|(hit, task, _)| !foreseen.contains(&(*task, hit.text().as_str())))
    {
        // Code is copied as it stands. Given only words, an agent puts two such tasks in order by itself.
        report(hit.text(), task, creation, hit.passage.is_code);
    }
}

fn first_creations<'a>(all: impl Iterator<Item = (Text<'a>, usize)>) -> FxHashMap<&'a str, Creation<'a>> {
    let mut first: FxHashMap<&str, Creation<'_>> = FxHashMap::default();
    for (name, task) in all {
        let known = first.entry(name.as_str()).or_insert(Creation { task, name });
        if task < known.task {
            *known = Creation { task, name };
        }
    }
    first
}

fn knows_it_is_to_come(hit: &Hit<'_>, creator: &Task<'_>) -> bool {
    let line = format!("{} {}", hit.before(), hit.after()).to_lowercase();
    contains_any(&line, FORESIGHT)
        || creator.id.as_ref().is_some_and(|id| id.len() > 2 && line.contains(&id.to_lowercase()))
}

/// In code, anything but a comment or a string. In prose, it takes a word that says that the thing is put to use.
fn is_a_use(hit: &Hit<'_>) -> bool {
    const USING: &[&str] = &[
        "import", "use", "using", "uses", "render", "renders", "call", "calls", "with", "wrap", "wrapping", "mount",
        "inject", "via", "show", "integrate", "wire", "register", "compose", "extends",
    ];
    let before = hit.before();
    if hit.passage.is_code {
        let is_a_comment = before.contains("//") || before.trim_start().starts_with(['#', '*', '/', '|']);
        let is_a_member_or_a_key = before.ends_with('.') || hit.after().starts_with([':', '?']);
        return !is_a_comment && !is_a_member_or_a_key && before.matches(['"', '\'']).count().is_multiple_of(2);
    }
    let is_in_a_path = before.ends_with('/')
        || hit.after().starts_with(['.', '/']) && !hit.after().starts_with(". ") && hit.after().len() > 1;
    !is_in_a_path && (hit.follows(4, USING) || before.trim_end_matches(['`', ' ']).ends_with('→'))
}

fn makes_stubs(cx: &Context<'_>, task: usize) -> bool {
    const MOST_PASSAGES: usize = 200;
    let mut prose = cx.plan.passages_of(&cx.plan.tasks[task]).take(MOST_PASSAGES).filter(|passage| !passage.is_code);
    prose.any(|passage| contains_any(start_of(&passage.text, 600), &["stub", "Stub", "placeholder"]))
}

fn only_prepares(task: &Task<'_>) -> bool {
    let title = start_of(&task.title, 300).to_lowercase();
    contains_any(&title, &["test", "spec", "research", "design", "review", "document", "read ", "investigate", "audit"])
}
