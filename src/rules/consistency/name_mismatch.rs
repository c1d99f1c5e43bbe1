use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::prelude::*;
use crate::source::Text;

pub(crate) static RULE: Rule = Rule {
    id: "name-mismatch",
    title: "One thing has one name",
    severity: Severity::Minor,
    section: "completeness",
    what: "The plan imports a name that it never defines, and defines one that differs only in its verb, such as \
        `createLimiter` and `makeLimiter`; or it creates a file, and spells its name in another style elsewhere.",
    why: "The code does not build, or the agent makes both.",
    failing: "### Task 1: Write the limiter

```ts
export function makeLimiter() { return new Map(); }
```

### Task 2: Use it

Import `createLimiter` from `src/limiter.ts`.",
    passing: "### Task 1: Write the limiter

```ts
export function makeLimiter() { return new Map(); }
```

### Task 2: Use it

Import `makeLimiter` from `src/limiter.ts`.",
    remedy: "Use one name for each thing",
    phrases: &[&IMPORTING],
    check,
    ..Rule::BASE
};

static IMPORTING: Phrases = Phrases::new(&["import"]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut reported = FxHashSet::default();
    let mut report = |used: Text<'_>, made: Text<'_>, task: Option<usize>| {
        let (name, other) = (shorten(&used, length::NAME), shorten(&made, length::NAME));
        if reported.insert(name.clone()) {
            let message = format!("{} names {name}, but what the plan makes is called {other}.", cx.task_or_plan(task));
            faults.push(
                Fault::new(used.span(), message, "Use the same name in both places.")
                    .about_name(name)
                    .related_to(made.span()),
            );
        }
    };

    let defined: FxHashSet<&str> = cx.definitions().iter().map(|one| one.name.as_str()).collect();
    let by_noun: FxHashMap<&str, Text<'_>> =
        cx.definitions().iter().filter_map(|one| Some((without_verb(one.name.as_str())?, one.name))).collect();
    for hit in cx.hits(&IMPORTING).iter().filter(|hit| !by_noun.is_empty() && hit.passage.task.is_some()) {
        // What comes from a package is no name of the plan's.
        let is_from_the_project = paths_in(hit.after()).next().is_some() || contains_any(hit.after(), &["./", "@/"]);
        for name in identifiers_in(hit.after()).filter(|name| is_from_the_project && !defined.contains(name)) {
            if let Some(&made) = without_verb(name).and_then(|noun| by_noun.get(noun)) {
                report(hit.passage.text.part(name), made, hit.passage.task);
            }
        }
    }

    let made = || cx.paths().iter().filter(|path| path.action == Some(FileAction::Create));
    let created: FxHashSet<&str> = made().map(|path| path.path.as_str()).collect();
    let by_letters: FxHashMap<String, Text<'_>> =
        made().filter(|path| path.path.contains('/')).map(|path| (letters_of(&path.path), path.path)).collect();
    let deleted: FxHashSet<&str> = cx
        .paths()
        .iter()
        .filter(|path| path.action == Some(FileAction::Delete))
        .map(|path| path.path.as_str())
        .collect();
    let is_another_spelling =
        |path: &&FileChange<'_>| !created.contains(path.path.as_str()) && !deleted.contains(path.path.as_str());
    for path in
        cx.paths().iter().filter(|path| !by_letters.is_empty() && path.task.is_some()).filter(is_another_spelling)
    {
        if let Some(&made) = by_letters.get(&letters_of(&path.path)) {
            report(path.path, made, path.task);
        }
    }
}

fn without_verb(name: &str) -> Option<&str> {
    ["create", "make", "build", "new"].iter().find_map(|verb| name.strip_prefix(verb))
}

/// The same for `use-todos.ts` and `useTodos.ts`.
fn letters_of(path: &str) -> String {
    path.chars().filter(|c| !matches!(c, '-' | '_')).map(|c| c.to_ascii_lowercase()).collect()
}
