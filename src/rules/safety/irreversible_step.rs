use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "irreversible-step",
    title: "Destructive steps have a way back",
    severity: Severity::Major,
    section: "quality",
    lens: Lens::Security,
    what: "A task drops or wipes data, and the plan has no backup or rollback. What a script or a test holds is left \
        alone. If the plan's spec files were not given, it is a note.",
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
    "drop schema", "drop existing", "truncate table", "truncate the table", "rm -rf", "terraform destroy",
    "migrate reset", "wipe the database", "wipe all", "delete all rows", "delete all records", "delete all data",
    "delete all users", "delete all existing", "delete the database", "delete the production", "delete production",
    "purge all", "permanently delete all", "drop",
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
const DISPOSABLE: &[&str] = &[
    "node_modules", "dist", "build", "target", "tmp", "cache", "venv", "coverage", "temp", "test", "tests",
    "temporary", "next", "lists", "out", "if",
];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_a_way_back = |hit: &Hit<'_>| hit.passage.role.is_live() && !hit.follows(2, &["no", "without", "not"]);
    if cx.hits(&WAY_BACK).iter().any(is_a_way_back) {
        return;
    }
    let mut steps = destructive_steps(cx);
    steps.dedup_by_key(|hit| hit.passage.task);
    for hit in steps {
        let message =
            format!("{} cannot be undone, and the plan has no way back: {}.", cx.speaker(hit.passage), hit.excerpt());
        let fault = Fault::new(hit.text().span(), message, "Add a backup before it, or say how to roll it back.");
        let subject = cx.task_of(hit.passage).map(Task::label).unwrap_or_default();
        faults.push(fault.about(subject).advisory_if(!cx.plan.expects.self_contained));
    }
}

pub(in crate::rules) fn destructive_steps<'c, 'a>(cx: &'c Context<'a>) -> Vec<&'c Hit<'a>> {
    cx.hits(&DESTRUCTIVE).iter().filter(|hit| is_destructive(hit) && is_an_order(cx, hit)).collect()
}

/// Whether `words` name something that a build or a test makes again.
pub(crate) fn is_about_scratch(words: &str) -> bool {
    let mut parts = words.split(|c: char| !c.is_alphanumeric() && c != '_');
    parts.any(|part| {
        is_one_of(part, DISPOSABLE) || part.split('_').any(|word| is_one_of(word, &["tmp", "temp", "test"]))
    })
}

/// Of written code, only a migration is carried out on real data.
fn is_an_order(cx: &Context<'_>, hit: &Hit<'_>) -> bool {
    let is_run = match cx.listing_at(hit.index) {
        Some(listing) => {
            let is_a_migration = listing.file.is_some_and(|file| file.ends_with(".sql")) && hit.before().is_empty();
            listing.purpose == Purpose::Commands || (listing.purpose == Purpose::Written && is_a_migration)
        }
        None => hit.is_said() || hit.before().ends_with('`') && hit.follows(1, &["run", "with", "then"]),
    };
    // "On confirm → drop the column" is what the product will do.
    let follows_an_event = hit.sentence().starts_with("On ") && hit.before().contains('→');
    hit.passage.role == Role::Instruction && is_run && !follows_an_event
}

fn is_destructive(hit: &Hit<'_>) -> bool {
    const WORDS_OF_AN_OBJECT: usize = 4;
    let words_after = hit.after().split_whitespace().map(|word| word.trim_matches(['`', '.', ',', ';']));
    let object: Vec<&str> = words_after.take(WORDS_OF_AN_OBJECT).collect();
    let is_about_data = match hit.text().to_ascii_lowercase().as_str() {
        // A bare "drop" is as often said of a feature or an import.
        "drop" => object.iter().any(|word| is_one_of(word, DATA)),
        // What is inside the project can be had back from its history.
        "rm -rf" => {
            object.first().is_some_and(|path| path.starts_with(['/', '~']) || contains_any(path, &["data", "upload"]))
        }
        _ => true,
    };
    is_about_data && !object.iter().any(|word| is_about_scratch(word)) && !is_only_mentioned(hit)
}

/// "Never drop a table", "block commands like rm -rf", or "drag and drop a column".
fn is_only_mentioned(hit: &Hit<'_>) -> bool {
    // Straight after "and", it starts an order of its own: "Do not wait and drop table a".
    let is_forbidden = hit.follows(4, FORBIDDING) && !hit.follows(1, &["and"]);
    is_forbidden || hit.follows(2, &["drag"])
}
