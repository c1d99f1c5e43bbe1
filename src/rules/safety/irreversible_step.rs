use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "irreversible-step",
    title: "Destructive steps have a way back",
    severity: Severity::Major,
    section: "quality",
    lens: Lens::Security,
    what: "A task drops or wipes data, or rewrites shared history, and the plan has no backup or rollback. If the \
        plan's spec files were not given, it is a note.",
    why: "An agent runs the step as written, and does not stop to wonder.",
    failing: "# Export plan

## Tasks

- [ ] Add GET /orders.csv to src/routes.rs
- [ ] Drop table legacy_exports in production",
    passing: "# Export plan

## Tasks

- [ ] Add GET /orders.csv to src/routes.rs
- [ ] Back up legacy_exports, then drop table legacy_exports",
    remedy: "Add a way back from the destructive steps",
    finds_absence: true,
    phrases: &[&DESTRUCTIVE, &WAY_BACK],
    check,
    ..Rule::BASE
};

static DESTRUCTIVE: Phrases = Phrases::new(&[
    "drop table", "drop the table", "drop column", "drop the column", "drop database", "drop the database",
    "drop schema", "drop existing", "truncate table", "truncate the table", "rm -rf", "force push", "push --force",
    "push -f", "reset --hard", "terraform destroy", "wipe the database", "wipe all", "delete all rows",
    "delete all records", "delete all data", "delete all users", "delete all existing", "delete the database",
    "delete the production", "delete production", "purge all", "permanently delete all", "drop",
]);
static WAY_BACK: Phrases = Phrases::new(&[
    "backup*", "back up", "backed up", "rollback*", "roll back", "restor*", "reversible", "revert*", "snapshot the",
    "pg_dump", "down migration", "archive*",
]);

const DATA: &[&str] = &["table", "tables", "column", "columns", "collection", "database"];

/// Words that forbid a step, or put it in a list of examples.
const FORBIDDING: &[&str] =
    &["no", "not", "never", "avoid", "without", "block", "blocks", "prevent", "reject", "rejects", "like"];

/// What a build makes again.
const DISPOSABLE: &[&str] =
    &["node_modules", "dist", "build", "target", "tmp", "cache", ".next", "venv", "coverage", "temp"];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if cx.mentions(&WAY_BACK) {
        return;
    }
    let mut steps: Vec<&Hit<'_>> = cx.hits(&DESTRUCTIVE).iter().filter(|hit| is_destructive(hit)).collect();
    steps.dedup_by_key(|hit| hit.passage.task);
    for hit in steps {
        let message =
            format!("{} cannot be undone, and the plan has no way back: {}.", cx.speaker(hit.passage), hit.excerpt());
        let fault = Fault::new(hit.text().span(), message, "Add a backup before it, or say how to roll it back.");
        let subject = cx.task_of(hit.passage).map(Task::label).unwrap_or_default();
        faults.push(fault.about(subject).advisory_if(!cx.plan.expects.self_contained));
    }
}

fn is_destructive(hit: &Hit<'_>) -> bool {
    const WORDS_OF_AN_OBJECT: usize = 4;
    let is_an_order = hit.passage.role == Role::Instruction && hit.passage.task.is_some();
    let words_after = hit.after().split_whitespace().map(|word| word.trim_matches(['`', '.', ',', ';']));
    let object: Vec<&str> = words_after.take(WORDS_OF_AN_OBJECT).collect();
    // A bare "drop" is as often said of a feature or an import.
    let is_about_data = !hit.text().eq_ignore_ascii_case("drop") || object.iter().any(|word| is_one_of(word, DATA));
    let is_disposable = object.iter().any(|word| contains_any(word, DISPOSABLE) || word.starts_with("test"));
    is_an_order && is_about_data && !is_disposable && !is_only_mentioned(hit)
}

/// "Never force-push", "block commands like rm -rf", or "drag and drop a column".
fn is_only_mentioned(hit: &Hit<'_>) -> bool {
    // Straight after "and", it starts an order of its own: "Do not wait and drop table a".
    let is_forbidden = hit.follows(4, FORBIDDING) && !hit.follows(1, &["and"]);
    is_forbidden || hit.follows(2, &["drag"])
}
