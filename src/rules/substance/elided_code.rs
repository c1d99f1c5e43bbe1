use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "elided-code",
    title: "Code that the plan gives is all there",
    severity: Severity::Minor,
    section: "quality",
    what: "A comment stands where new code should be, a function or a test has nothing but comments in it, or a \
        command has a blank such as `<server-ip>`. An excerpt that leaves out existing code, and a stub that is called \
        one, are left alone. A comment that says what to write, a blank, or a template's value is a note.",
    why: "The agent copies the code as it stands, and it builds and passes without doing the work.",
    failing: "### Task 1: Write the limiter

Create `src/limiter.ts`:

```ts
export function limit(key: string) {
  // ... rest of implementation
}
```",
    passing: "### Task 1: Write the limiter

Create `src/limiter.ts`:

```ts
export function limit(key: string) {
  return hits(key) < 100;
}
```",
    remedy: "Write out the missing code",
    check,
    ..Rule::BASE
};

/// With one of these, a comment stands for what is there already, or says that nothing is meant to be there.
const EXCUSES: &[&str] = &[
    "existing", "unchanged", "same", "other", "previous", "keep", "above", "below", "stay", "as before", "current",
    "as-is", "as is", "no-op", "noop", "nothing", "intentional", "stub", "placeholder", "task ", "later", "original",
    "remain", "empty", "optional", "ignore", "not needed", "already", "override", "compil", "phase ", "no ", "copy",
    "preview", "future", "available",
];

const GAPS: &[&str] = &["todo: implement", "implementation here", "implementation goes", "logic here", "logic goes"];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for listing in cx.listings().iter().filter(|listing| matches!(listing.purpose, Purpose::Written | Purpose::Test)) {
        let lead = listing.index.checked_sub(1).map_or("", |before| start_of(&cx.plan.passages[before].text, 400));
        let is_called_a_sketch =
            contains_any(&lead.to_lowercase(), &["stub", "skeleton", "placeholder", "sketch", "signature", "outline"]);
        let speaker = || cx.speaker(listing.passage);
        if let Some(comment) = first_elision(listing).filter(|_| !is_called_a_sketch) {
            let message = format!("{} has a comment where its code should be: {}.", speaker(), quote(comment));
            let fault = Fault::new(
                listing.code.part(comment).span(),
                message,
                "Write the code out, or say in words what it has to do.",
            );
            let only_shows_the_design = listing.passage.task.is_none();
            faults.push(
                fault.about(quote(comment)).advisory_if(only_shows_the_design || !is_a_gap(&comment.to_lowercase())),
            );
        }
        let is_a_template = listing.file.is_some_and(|file| contains_any(&file, &["example", ".md", "sample", ".env"]));
        if let Some(value) =
            template_value(&listing.code).filter(|_| listing.purpose == Purpose::Written && !is_a_template)
        {
            let message = format!("{} writes code that still has a template's value: {}.", speaker(), quote(value));
            faults.push(
                Fault::new(listing.code.part(value).span(), message, "Give the real value.")
                    .about(quote(value))
                    .advisory_if(true),
            );
        }
    }
    let mut reported = FxHashSet::default();
    for command in cx.commands() {
        if let Some(blank) = blank_in(command).filter(|&blank| reported.insert(blank)) {
            let message = format!(
                "{} has a command that cannot be run as it stands: {}.",
                cx.speaker(command.passage),
                quote(&command.text)
            );
            let fault = Fault::new(
                command.text.part(blank).span(),
                message,
                "Fill in the blank, or say where its value comes from.",
            );
            faults.push(fault.about(quote(blank)).advisory_if(true));
        }
    }
}

/// Any other comment in place of a body says in words what the code has to do.
fn is_a_gap(comment: &str) -> bool {
    comment.contains("...") || contains_any(comment, GAPS)
}

fn comment_in(line: &str) -> Option<&str> {
    let words = ["//", "# ", "/*", "{/*", "-- "].iter().find_map(|sign| line.strip_prefix(sign))?;
    Some(words.trim_matches(['/', '*', '}', ' ']))
}

fn first_elision<'a>(listing: &Listing<'a>) -> Option<&'a str> {
    let mut lines = listing.code.as_str().lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let is_all_new = listing.is_of_a_new_file || listing.purpose == Purpose::Test;
    let mut before = "";
    while let Some(line) = lines.next() {
        if comment_in(line).is_none() {
            before = line;
            continue;
        }
        let mut comments = vec![line];
        comments.extend(std::iter::from_fn(|| lines.next_if(|line| comment_in(line).is_some())));
        let words = comments.iter().filter_map(|line| comment_in(line)).collect::<Vec<_>>().join(" ").to_lowercase();
        let after = lines.peek().copied().unwrap_or_default();
        let has_words = words.contains(|c: char| c.is_ascii_alphabetic());
        let stands_for_code =
            (is_all_new && words.starts_with("...") && !words.starts_with("...but") && !words.starts_with("...and"))
                || contains_any(&words, GAPS);
        let is_a_bare_body = is_all_of_a_body(before, after) && (is_all_new || !words.contains("..."));
        if has_words && (stands_for_code || is_a_bare_body) && !contains_any(&words, EXCUSES) {
            return Some(line);
        }
    }
    None
}

/// Whether the lines around some comments open and close a function, a test, or a step of a workflow.
fn is_all_of_a_body(before: &str, after: &str) -> bool {
    const OPENERS: &[&str] = &["function ", "fn ", "func ", "it(", "test(", "fun "];
    let is_in_braces = before.ends_with('{') && after.starts_with('}') && contains_any(before, OPENERS);
    let is_in_python = before.contains("def ") && before.ends_with(':') && matches!(after, "pass" | "...");
    let is_in_a_workflow = before.ends_with("run: |") && (after.is_empty() || after.starts_with("- "));
    is_in_braces || is_in_python || is_in_a_workflow
}

fn template_value(code: &str) -> Option<&str> {
    const VALUES: &[&str] = &["your-username", "your-org", "your-domain", "yourdomain", "your-repo", "yourusername"];
    let value_at = |at: usize| {
        VALUES.iter().find(|value| code[at..].starts_with(**value)).map(|value| &code[at..at + value.len()])
    };
    code.match_indices("your").find_map(|(at, _)| value_at(at))
}

/// A value that is known only once the run has begun, such as `<commit>`, cannot be given beforehand.
fn blank_in<'a>(command: &Command<'a>) -> Option<&'a str> {
    const KNOWN_LATER: &[&str] = &[
        "id", "sha", "hash", "commit", "number", "file", "token", "time", "path", "pr", "branch", "name", "key", "n>",
    ];
    let is_a_blank = |word: &&str| {
        let is_named = word.len() > 4
            && word.starts_with('<')
            && word.ends_with('>')
            && !contains_any(&word.to_lowercase(), KNOWN_LATER);
        is_named || *word == "..." || *word == "...)"
    };
    if !command.is_plainly_one() || !command.text.contains(['<', '.']) || command.text.starts_with("git commit") {
        return None;
    }
    command.words().find(is_a_blank)
}
