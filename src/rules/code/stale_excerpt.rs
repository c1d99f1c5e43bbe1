use rustc_hash::FxHashSet;

use super::has_its_project;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "stale-excerpt",
    title: "Code that the plan replaces is there",
    severity: Severity::Major,
    section: "completeness",
    what: "With a project given, the plan quotes code that is to be replaced or removed, and the file has at most half \
        of its lines. Spacing, comments, and what an earlier task writes are left alone.",
    why: "The plan was written for other code, and the agent has to guess where the change goes.",
    failing: "### Task 1: Raise the limit
In `src/orders.ts`, replace:
```ts
const pageSize = Math.min(limit, 50);
```
--- project/src/orders.ts ---\nconst PAGE_SIZE = 50;",
    passing: "### Task 1: Raise the limit
In `src/orders.ts`, replace:
```ts
const PAGE_SIZE = 50;
```
--- project/src/orders.ts ---\nconst PAGE_SIZE = 50;",
    remedy: "Quote the code as it is",
    applies: has_its_project,
    check,
    ..Rule::BASE
};

/// Each takes a search of its files.
const MOST_EXCERPTS: usize = 200;
const MOST_LINES: usize = 12;
const MOST_FILES: usize = 8;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut written: FxHashSet<&str> = FxHashSet::default();
    let mut checked = 0;
    for (position, listing) in cx.listings().iter().enumerate() {
        let quoted = quoted_lines(cx, listing, cx.listings().get(position + 1));
        let lines: Vec<&str> =
            quoted.into_iter().filter(|line| is_telling(line) && !written.contains(line)).take(MOST_LINES).collect();
        written.extend(listing.code.as_str().lines().map(|line| line.trim_start_matches('+').trim()));
        if lines.is_empty() || cx.is_finished(listing.passage.task) || !listing.passage.role.is_live() {
            continue;
        }
        checked += 1;
        if checked > MOST_EXCERPTS {
            return;
        }
        // The words before it do not always say which of the task's files it is from.
        let Some(files) = files_around(cx, listing) else { continue };
        let is_gone = |line: &&str| files.iter().all(|file| cx.project().ask(Question::Line(file, line)).is_missing());
        let gone: Vec<&str> = lines.iter().copied().filter(is_gone).collect();
        if gone.len() * 2 > lines.len() {
            let (speaker, file) = (cx.speaker(listing.passage), shorten(&files[0], length::NAME));
            let message = format!("{speaker} replaces code that {file} does not hold: {}.", quote(gone[0]));
            faults.push(
                Fault::new(listing.code.part(gone[0]).span(), message, "Quote the file as it is today.").about(file),
            );
        }
    }
}

/// The lines of `listing` that are said to be in a file today.
fn quoted_lines<'a>(cx: &Context<'a>, listing: &Listing<'a>, next: Option<&Listing<'a>>) -> Vec<&'a str> {
    const SAYS_OLD: &[&str] =
        &["replace", "find", "before", "old", "current", "currently", "from", "remove", "delete", "change"];
    const SAYS_NEW: &[&str] =
        &["with", "replace with", "to", "after", "new", "replace it with", "change to", "change it to"];
    let lines = listing.code.as_str().lines();
    if listing.tag == "diff" {
        return lines
            .filter(|line| !line.starts_with("---"))
            .filter_map(|line| line.strip_prefix('-'))
            .map(str::trim)
            .collect();
    }
    let lead_of = |listing: &Listing<'_>| {
        let lead = listing.index.checked_sub(1).map(|before| &cx.plan.passages[before]).filter(|lead| !lead.is_code);
        lead.map(|lead| start_of(&lead.text, 600).to_lowercase().trim_matches(['*', ':', ' ']).to_owned())
            .unwrap_or_default()
    };
    let lead = lead_of(listing);
    let last_word =
        lead.trim_end_matches(" this").trim_end_matches(" code").rsplit([' ', '*']).next().unwrap_or_default();
    let is_followed_by_the_new =
        next.is_some_and(|next| next.index == listing.index + 2 && SAYS_NEW.contains(&lead_of(next).as_str()));
    let is_old =
        (SAYS_OLD.contains(&last_word) && !matches!(last_word, "change" | "from" | "before")) || is_followed_by_the_new;
    if is_old && listing.purpose != Purpose::Commands { lines.map(str::trim).collect() } else { Vec::new() }
}

fn is_telling(line: &str) -> bool {
    const SHORTEST: usize = 12;
    const LONGEST: usize = 200;
    let is_a_remark =
        line.starts_with(['#', '*', '/']) || contains_any(line, &["...", "…", "//", "/*", " # ", "<!--", "MASKED"]);
    (SHORTEST..=LONGEST).contains(&line.len()) && !is_a_remark
}

/// The files that its task names up to `listing`, the latest first. `None` if one of them is not there to be read.
fn files_around(cx: &Context<'_>, listing: &Listing<'_>) -> Option<Vec<String>> {
    const MOST_LOOKED_AT: usize = 40;
    let before = &cx.paths()[..cx.paths().partition_point(|path| path.passage < listing.index)];
    let of_task = before
        .iter()
        .rev()
        .take(MOST_LOOKED_AT)
        .take_while(|path| path.task == listing.passage.task)
        .filter(|path| !path.is_a_folder());
    let mut files = Vec::new();
    for (rank, mention) in of_task.enumerate() {
        let found = match cx.project().ask(Question::Path(&normalise(&mention.path))) {
            Fact::Found => normalise(&mention.path),
            Fact::Elsewhere(found) => found,
            _ if rank == 0 => return None,
            _ => continue,
        };
        if !files.contains(&found) && files.len() < MOST_FILES {
            files.push(found);
        }
    }
    Some(files).filter(|files| !files.is_empty())
}
