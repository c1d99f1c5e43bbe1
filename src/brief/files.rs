//! The files that a plan works on, by folder.

use rustc_hash::{FxHashMap, FxHashSet};

use super::is_wanted;
use crate::order::Order;
use crate::plan::{FileAction, FileChange, Role, Syntax};
use crate::rules::Context;
use crate::source::Span;
use crate::text::{length, path_ends_in, paths_in, shorten, start_of};

#[derive(Debug)]
pub(crate) struct Folder {
    /// With a slash at its end. It is empty for the files that are named without a folder.
    pub path: String,
    pub files: Vec<FileLine>,
}

#[derive(Debug)]
pub(crate) struct FileLine {
    pub name: String,
    /// `None` where a task or a list names the file, and does not plainly say what happens to it.
    pub action: Option<FileAction>,
    pub span: Span,
}

impl FileLine {
    pub fn label(&self) -> &'static str {
        match self.action {
            Some(FileAction::Create) => "new",
            Some(FileAction::Delete) => "deleted",
            Some(_) => "changed",
            None => "named",
        }
    }
}

pub(super) fn find<'a>(cx: &Context<'a>) -> Vec<Folder> {
    let mentions: Vec<&FileChange<'_>> = cx.paths().iter().filter(|mention| is_worked_on(cx, mention)).collect();
    // A later task often calls a file by the end of its path.
    let mut longest: FxHashMap<&str, Option<&str>> = FxHashMap::default();
    for mention in &mentions {
        let (path, known) = (path_of(mention), longest.entry(mention.name()).or_insert(Some("")));
        *known = match *known {
            Some(known) if known.is_empty() || path_ends_in(path, known) => Some(path),
            Some(known) if path_ends_in(known, path) => Some(known),
            _ => None,
        };
    }
    // A list of files gives whole paths, so the README.md in one is not that of some folder.
    let whole_path =
        |mention: &FileChange<'a>| longest[mention.name()].filter(|_| !mention.is_listed).unwrap_or(path_of(mention));
    let mut strongest: Vec<(&str, &FileChange<'_>)> =
        mentions.iter().map(|&mention| (whole_path(mention), mention)).collect();
    strongest.order_by_key(|&(path, mention)| (split(path), weakness(mention.action)));
    strongest.dedup_by_key(|(path, _)| *path);

    // A new folder needs no line of its own where its files have theirs.
    let holding: FxHashSet<&str> = strongest.iter().map(|(path, _)| split(path).0).collect();
    strongest.retain(|(path, mention)| !holding.contains(path) || mention.action == Some(FileAction::Delete));

    let mut folders: Vec<Folder> = Vec::new();
    for (path, mention) in strongest {
        let (folder, name) = split(path);
        // A bare name in passing is as often a product, such as Node.js, or a file that is listed under its folder.
        if folder.is_empty() && mention.action.is_none() && !mention.is_listed {
            continue;
        }
        let folder = shorten(folder, length::NAME);
        let action = mention.action.filter(|_| !mention.is_conditional(cx.plan));
        let file = FileLine { name: shorten(name, length::NAME), action, span: mention.path.span() };
        match folders.last_mut() {
            Some(last) if last.path == folder => last.files.push(file),
            _ => folders.push(Folder { path: folder, files: vec![file] }),
        }
    }
    folders
}

fn is_worked_on(cx: &Context<'_>, mention: &FileChange<'_>) -> bool {
    const LONGEST_LEAD: usize = 16;
    let passage = &cx.plan.passages[mention.passage];
    let is_in_a_title = mention.task.is_some_and(|task| cx.plan.tasks[task].title.span().contains(mention.path.span()));
    // "Implement scrapers/hse.py", or an entry that starts with its file.
    let before = start_of(&passage.text, passage.text.offset_of(mention.path.span().start()).min(LONGEST_LEAD + 1));
    let opens_an_order = mention.task.is_some()
        && before.len() <= LONGEST_LEAD
        && before.split_whitespace().count() <= 2
        && !before.contains(':');
    let is_only_read = matches!(FileAction::named_by(before), Some(FileAction::Read | FileAction::Run));
    let is_ordered =
        matches!(passage.role, Role::Instruction | Role::Meta) && (is_in_a_title || opens_an_order) && !is_only_read;
    // "openai.py/claude.py" names two files, and no folder.
    if paths_in(split(path_of(mention)).0.trim_end_matches('/')).next().is_some() {
        return false;
    }
    let is_meant = match mention.action {
        Some(FileAction::Read | FileAction::Run) => false,
        Some(_) => true,
        // Outside its tasks, a JSON plan lists what it has read as well.
        None if mention.task.is_none() && cx.plan.syntax != Syntax::Markdown => false,
        None => !mention.is_a_folder() && (mention.is_listed || is_ordered),
    };
    is_meant && is_wanted(cx.plan, passage)
}

fn path_of<'a>(mention: &FileChange<'a>) -> &'a str {
    mention.path.as_str().trim_start_matches("./")
}

fn split(path: &str) -> (&str, &str) {
    path.split_at(path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1))
}

/// A file that is made and then changed is new, and one that is changed and then deleted is gone.
fn weakness(action: Option<FileAction>) -> u8 {
    match action {
        Some(FileAction::Delete) => 0,
        Some(FileAction::Create) => 1,
        Some(_) => 2,
        None => 3,
    }
}
