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

static DESTRUCTIVE: Phrases = Phrases(&[
    "drop table",
    "drop the table",
    "drop column",
    "drop the column",
    "drop database",
    "drop the database",
    "drop schema",
    "drop existing",
    "truncate table",
    "truncate the table",
    "rm -rf",
    "force push",
    "force-push",
    "push --force",
    "push -f",
    "reset --hard",
    "terraform destroy",
    "wipe the database",
    "wipe all",
    "delete all rows",
    "delete all records",
    "delete all data",
    "delete all users",
    "delete all existing",
    "delete the database",
    "delete the production",
    "delete production",
    "purge all",
    "permanently delete all",
    "drop",
]);
static WAY_BACK: Phrases = Phrases(&[
    "backup*",
    "back up",
    "backed up",
    "rollback*",
    "roll back",
    "restor*",
    "reversible",
    "revert*",
    "snapshot the",
    "pg_dump",
    "down migration",
    "archive*",
]);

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
        faults.push(
            fault
                .about(cx.task_of(hit.passage).map(Task::label).unwrap_or_default())
                .advisory_if(!cx.plan.expects.self_contained),
        );
    }
}

fn is_destructive(hit: &Hit<'_>) -> bool {
    let object: Vec<&str> =
        hit.after().split_whitespace().take(4).map(|word| word.trim_matches(['`', '.', ',', ';'])).collect();
    let is_data = !hit.text().eq_ignore_ascii_case("drop")
        || object
            .iter()
            .any(|word| is_one_of(word, &["table", "tables", "column", "columns", "collection", "database"]));
    let is_disposable =
        object.iter().any(|word| DISPOSABLE.iter().any(|name| word.contains(name)) || word.starts_with("test"));
    let is_forbidden = hit.follows(
        4,
        &["no", "not", "never", "avoid", "without", "block", "blocks", "prevent", "reject", "rejects", "and", "like"],
    ) && !hit.follows(1, &["and"])
        || hit.follows(2, &["drag"]);
    hit.passage.role == Role::Instruction && hit.passage.task.is_some() && is_data && !is_disposable && !is_forbidden
}
