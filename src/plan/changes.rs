//! Which files a plan creates, changes, deletes, reads and runs, as far as it says so plainly.

use super::{Passage, Plan, Role};
use crate::order::Order;
use crate::source::Text;
use crate::text::{Words, contains_any, folders_and_plain_files_in, is_one_of, paths_in, start_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileAction {
    Create,
    Change,
    Delete,
    Read,
    Run,
}

/// One place where the plan names a file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FileChange<'a> {
    pub path: Text<'a>,
    /// `None` if the words around it leave that open.
    pub action: Option<FileAction>,
    pub task: Option<usize>,
    /// The index of its passage.
    pub passage: usize,
    /// Whether it heads an entry in a list of files.
    pub is_listed: bool,
    /// The 12 of `src/a.rs:12-30`.
    pub line: Option<Text<'a>>,
}

impl<'a> FileChange<'a> {
    /// Without its folder, as a later task often calls it.
    pub fn name(&self) -> &'a str {
        self.path.as_str().rsplit(['/', '\\']).next().unwrap_or_default()
    }

    pub fn is_a_folder(&self) -> bool {
        self.path.ends_with('/')
    }

    /// Whether its entry leaves open that nothing happens to it: "only if needed", "optional".
    pub fn is_conditional(&self, plan: &Plan<'_>) -> bool {
        const SIGNS: &[&str] = &[
            "only if", "if needed", "if necessary", "if required", "if any", "if applicable", "as needed", "optional*",
            "possibly", "maybe", "may need", "might", "if it", "if they", "if not", "if present", "if missing",
        ];
        const REACH: usize = 200;
        let text = plan.passages[self.passage].text;
        let at = text.offset_of(self.path.span().start());
        let before = &text[text.ceil_char_boundary(at.saturating_sub(REACH))..at];
        let after = start_of(&text[at..], self.path.len() + REACH);
        let sides = [before.rsplit(". ").next(), after.split(". ").next()];
        sides.into_iter().flatten().any(|side| Words::new(side).has(SIGNS))
    }

    pub fn is_a_test(&self) -> bool {
        is_a_test_file(&self.path)
    }
}

pub(crate) fn is_a_test_file(path: &str) -> bool {
    let mut words = path.split(|c: char| !c.is_alphabetic());
    words.any(|word| matches!(word, "test" | "tests" | "conftest") || word.ends_with("Test") || word.ends_with("Tests"))
        || contains_any(path, &[".spec.", "_spec.", "e2e/"])
}

const VERBS: &[(FileAction, &[&str])] = &[
    (FileAction::Create, &["create", "created", "new", "scaffold"]),
    (
        FileAction::Change,
        &[
            "modify", "modified", "modifications", "update", "updated", "edit", "change", "refactor", "extend",
            "existing", "fix",
        ],
    ),
    (FileAction::Delete, &["delete", "deleted", "remove", "removed"]),
    (FileAction::Read, &["read", "see", "reference", "follow", "following", "mirror", "like", "per", "inspect"]),
    (FileAction::Run, &["run", "execute"]),
];
/// Words that can stand between a verb and the path that it is about.
const FILLERS: &[&str] = &["a", "an", "the", "file", "files", "module", "script", "at", "fixture"];
const BESIDE: &[&str] = &["after", "before", "like", "as", "from", "with", "by", "use", "reuse", "using", "alongside"];

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl FileAction {
    fn of(word: &str) -> Option<Self> {
        VERBS.iter().find(|(_, verbs)| is_one_of(word, verbs)).map(|&(action, _)| action)
    }

    /// What a key, a heading or a remark says happens. "Files to create or modify" does not say.
    pub fn named_by(caption: &str) -> Option<Self> {
        let mut actions = words(caption).filter_map(Self::of);
        let action = actions.next().filter(|&first| actions.all(|other| other == first));
        // "Not modified", "Files that we do not change"
        let is_denied = words(caption).any(|word| is_one_of(word, &["not", "no", "never"]));
        if is_denied { action.map(|_| Self::Read) } else { action }
    }

    /// What a cell says happens to the file in its row: "Create", "Modify (add the route)" or "No change".
    pub fn stated_in(cell: &str) -> Option<Self> {
        const LONGEST: usize = 24;
        let head = start_of(cell, 2 * LONGEST).split(['(', '—', ':']).next()?.trim();
        if head.len() > LONGEST || head.contains('.') {
            return None;
        }
        let first = words(head).next()?;
        if is_one_of(first, &["unchanged", "untouched"]) || (is_one_of(first, &["no"]) && head.contains("hange")) {
            return Some(Self::Read);
        }
        // "Delete tag" is what the code in the file does.
        let is_of_the_file =
            |word: &str| Self::of(word).is_some() || is_one_of(word, FILLERS) || word == "to" || word == "be";
        let has_another_object = !words(head).all(is_of_the_file) && !is_one_of(first, &["new"]);
        Self::named_by(head).filter(|action| !has_another_object || !matches!(action, Self::Create | Self::Delete))
    }
}

impl<'a> Plan<'a> {
    /// Every mention of a file in what is to be done, in document order.
    pub fn file_changes(&self) -> Vec<FileChange<'a>> {
        let mut changes = Vec::new();
        for (index, passage) in self.passages.iter().enumerate().filter(|(_, passage)| passage.role.is_live()) {
            // The paths in code are the product's own business.
            if passage.is_code {
                continue;
            }
            let is_an_order = matches!(passage.role, Role::Instruction | Role::Files);
            // In a scenario, it is the product's user who deletes or changes a file.
            let is_in_a_scenario =
                ["**GIVEN", "**WHEN", "**THEN", "**AND"].iter().any(|start| passage.text.starts_with(start));
            let may_act = (is_an_order || passage.file_action.is_some()) && !is_in_a_scenario;
            let mut paths: Vec<&str> = paths_in(passage.text.as_str()).collect();
            if passage.role == Role::Files || memchr::memchr(b'`', passage.text.as_bytes()).is_some() {
                paths.extend(folders_and_plain_files_in(passage.text.as_str()));
                paths.order_by_key(|path| path.as_ptr());
            }
            for path in paths {
                let action = may_act.then(|| action_on(passage, path)).flatten();
                let is_listed = passage.role == Role::Files || is_after_a_label(passage.text.as_str(), path);
                changes.push(FileChange {
                    path: passage.text.part(path),
                    action,
                    task: passage.task,
                    passage: index,
                    is_listed,
                    line: line_after(passage.text.as_str(), path).map(|line| passage.text.part(line)),
                });
            }
        }
        changes
    }
}

fn line_after<'t>(text: &'t str, path: &str) -> Option<&'t str> {
    let end = path.as_ptr() as usize - text.as_ptr() as usize + path.len();
    let rest = text[end..].strip_prefix(':').or_else(|| text[end..].strip_prefix("#L"))?;
    rest.split(|c: char| !c.is_ascii_digit()).next().filter(|digits| !digits.is_empty())
}

/// `Modify: src/a.rs`
fn is_after_a_label(text: &str, path: &str) -> bool {
    let before = &text[..path.as_ptr() as usize - text.as_ptr() as usize];
    before.len() < 16
        && before
            .trim_matches(['*', '`', ' '])
            .strip_suffix(':')
            .is_some_and(|label| FileAction::of(label).is_some_and(|action| action != FileAction::Run))
}

fn action_on(passage: &Passage<'_>, path: &str) -> Option<FileAction> {
    const REACH: usize = 120;
    let text = passage.text.as_str();
    let start = path.as_ptr() as usize - text.as_ptr() as usize;
    let before = &text[text.ceil_char_boundary(start.saturating_sub(REACH))..start];
    let ends_a_clause = |&at: &usize| before.as_bytes()[at] != b'.' || before[at..].starts_with(". ");
    let before = match memchr::memchr3_iter(b'\n', b';', b'.', before.as_bytes()).rev().find(ends_a_clause) {
        Some(at) => &before[at + if before[at..].starts_with('.') { 2 } else { 1 }..],
        None => before,
    };
    let after =
        text[start + path.len()..text.floor_char_boundary(start + path.len() + REACH)].trim_start_matches(['`', '*']);
    // `src/a.rs:12-30`
    let after = after
        .strip_prefix(':')
        .map_or(after, |lines| lines.trim_start_matches(|c: char| c.is_ascii_digit() || "-,`".contains(c)));
    if after.starts_with('(') {
        return None;
    }
    // `src/a.rs` - no changes needed
    let remark = after.trim_start_matches(|c: char| !c.is_alphanumeric());
    if ["No change", "no change", "Unchanged", "unchanged"].iter().any(|start| remark.starts_with(start)) {
        return Some(FileAction::Read);
    }

    // `src/a.rs (new)`
    let remark = after.trim_start().strip_prefix(['(', '[']).and_then(|rest| rest.split([')', ']']).next());
    if let Some(remark) = remark.filter(|remark| words(remark).any(|word| FileAction::of(word).is_some()))
        && words(remark).all(|word| FileAction::of(word).is_some() || is_one_of(word, &["file", "or"]))
    {
        return FileAction::named_by(remark);
    }

    let mut leading = words(before).rev().filter(|word| !is_one_of(word, FILLERS));
    let Some(last) = leading.next() else { return if start < REACH { passage.file_action } else { None } };
    let is_hedged = [before, after].iter().any(|side| words(side).any(|word| is_one_of(word, &["if", "or", "not"])));
    let is_all_of_it = words(after.split(['(', ',', '.', '\n']).next()?).next().is_none();
    match FileAction::of(last) {
        _ if is_hedged || before.contains('/') && paths_in(before).next().is_none() => None,
        // "Remove a.js imports" is not about the file.
        Some(FileAction::Delete) => is_all_of_it.then_some(FileAction::Delete),
        // "After the existing a.js" only needs it to be there.
        Some(_) if last == "existing" && leading.clone().next().is_some_and(|word| is_one_of(word, BESIDE)) => {
            Some(FileAction::Read)
        }
        Some(action) => Some(action),
        // "Update the parser in src/a.rs" needs the file. "Create a parser in src/a.rs" may or may not make it.
        None if last == "in" => FileAction::of(words(before).next()?)
            .filter(|&action| {
                matches!(action, FileAction::Change | FileAction::Delete)
                    && !leading.any(|word| is_one_of(word, &["and", "new"]))
            })
            .map(|_| FileAction::Change),
        None => None,
    }
}
