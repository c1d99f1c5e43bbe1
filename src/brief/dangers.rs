//! The steps that are hard to take back: migrations, deletions, releases, and commands that overwrite work.

use rustc_hash::FxHashSet;

use super::{Line, is_wanted, orders};
use crate::plan::FileAction;
use crate::rules::{self, Context};
use crate::text::{Words, contains_any};

const COMMANDS: &[&str] = &[
    " migrate", ":migrate", "alembic upgrade", "db push", "db:push", "db reset", "db:reset", "database update",
    "npm publish", "cargo publish", "twine upload", "terraform apply", "terraform destroy", "kubectl delete",
    "gh release create", "git rm ", "git filter-", "branch -D", "down -v", "volume rm", "rm -r", "git push",
    "gh pr merge",
];

const MIGRATIONS: &[&str] = &["migration", "migrations"];
const OF_A_DATABASE: &[&str] = &[
    "database", "db", "schema", "sql", "table", "tables", "column", "columns", "alembic", "prisma", "drizzle",
    "flyway", "supabase", "django", "index", "data",
];
const MAKING: &[&str] = &["^create", "^add", "^write", "^run", "^apply", "^generate", "^new", "and run", "and apply"];

/// Orders that say so by their first words, or by a phrase with no other use.
const IN_WORDS: &[&str] = &[
    "^breaking", "^backfill existing", "^backfill all", "^backfill the", "^deploy to", "^publish to",
    "^migrate existing", "^migrate data", "^migrate all existing", "^rotate the", "^decommission", "^purge", "^wipe",
    "irreversible",
];
const DELETING: &[&str] = &["^delete", "^remove"];
const WHOLE_THINGS: &[&str] = &[
    "directory", "directories", "folder", "folders", "bucket", "volume", "database", "table", "tables", "column",
    "columns", "endpoint", "endpoints", "branch",
];

pub(super) fn find(cx: &Context<'_>) -> Vec<Line> {
    let plan = cx.plan;
    let mut lines: Vec<Line> =
        rules::harmful_steps(cx).into_iter().filter_map(|span| Line::around(plan, span)).collect();
    let is_lasting = |command: &str| {
        // What stands in quotation marks is a message.
        let unquoted = command.split(['"', '\'']).next().unwrap_or_default();
        contains_any(unquoted, COMMANDS) && !rules::is_about_scratch(unquoted) && !unquoted.contains("pycache")
    };
    let commands = cx.commands().iter().filter(|command| is_wanted(plan, command.passage));
    lines.extend(commands.filter(|command| is_lasting(&command.text)).map(|command| Line::of_code(command.text)));
    let mut listed = FxHashSet::default();
    for mention in cx.paths().iter().filter(|mention| is_wanted(plan, &plan.passages[mention.passage])) {
        let is_a_migration = contains_any(&mention.path, &["migrations/", "db/migrate/", "alembic/versions/"]);
        let is_new = mention.action == Some(FileAction::Create);
        let is_lasting =
            mention.action == Some(FileAction::Delete) || (is_a_migration && is_new && !mention.is_a_test());
        if is_lasting && listed.insert(mention.path.as_str()) {
            lines.extend(Line::around(plan, mention.path.span()).map(|line| with_its_action(line, mention.action)));
        }
    }
    lines.extend(orders(plan).filter(|order| is_lasting_order(order)).map(Line::of_prose));
    lines
}

/// Under a heading such as "Deleted files", an entry is only a path.
fn with_its_action(mut line: Line, action: Option<FileAction>) -> Line {
    if !Words::new(&line.text).has(&["delet*", "remov*", "creat*", "new"]) {
        line.text.push_str(if action == Some(FileAction::Delete) { " (deleted)" } else { " (new)" });
    }
    line
}

fn is_lasting_order(order: &str) -> bool {
    const WORDS_OF_AN_OBJECT: usize = 6;
    let words = Words::new(order);
    if words.has(&["test", "tests", "guide", "doc", "docs", "documentation", "ui", "component"]) {
        return false;
    }
    let migrates = words.has(MAKING) && words.affirms(MIGRATIONS) && words.has(OF_A_DATABASE);
    let object: Vec<&str> = order
        .split_whitespace()
        .take(WORDS_OF_AN_OBJECT)
        .take_while(|word| !["from", "in", "and", "that", "after", "once", "(", "—", "-"].contains(word))
        .collect();
    let mut words_of_it = object.iter().filter(|word| !word.starts_with('`'));
    let head = words_of_it.clone().find(|word| word.ends_with([',', ':'])).or(words_of_it.next_back());
    let is_named_last = head.is_some_and(|word| WHOLE_THINGS.contains(&word.trim_end_matches(['.', ',', ':', '*'])));
    // "DELETE /orders" is a route that is being added.
    let deletes = words.has(DELETING) && is_named_last && !order.contains("DELETE");
    migrates || deletes || words.affirms(IN_WORDS)
}
