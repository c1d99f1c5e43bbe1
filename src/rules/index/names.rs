//! The code names that tasks bring into being.

use super::listings::Purpose;
use crate::plan::{FileAction, Role};
use crate::rules::support::Context;
use crate::source::Text;
use crate::text::{is_one_of, start_of};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub name: Text<'a>,
    pub task: usize,
    /// If not, the task may only be changing something that is there already.
    pub is_new: bool,
}

const KEYWORDS: &[&str] =
    &["function", "class", "def", "fn", "struct", "enum", "interface", "trait", "func", "protocol"];
const MODIFIERS: &[&str] = &["export", "default", "async", "pub", "pub(crate)", "public", "final", "abstract", "data"];

/// The words of `text` that could be names in code and in no sentence: `TopAppBar`, `makeLimiter`, `read_rows`.
pub(crate) fn identifiers_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| is_distinctive(word))
}

fn is_distinctive(word: &str) -> bool {
    const SHORTEST: usize = 5;
    let has_a_joint = |pair: &[u8]| pair[0].is_ascii_lowercase() && (pair[1].is_ascii_uppercase() || pair[1] == b'_');
    word.len() >= SHORTEST && word.as_bytes().windows(2).any(has_a_joint)
}

pub(super) fn find<'a>(cx: &Context<'a>) -> Vec<Definition<'a>> {
    let mut definitions = Vec::new();
    for passage in cx.plan.passages.iter().filter(|passage| passage.role == Role::Instruction && !passage.is_code) {
        if let (Some(task), Some(name)) = (passage.task, ordered_in(passage.text.as_str())) {
            definitions.push(Definition { name: passage.text.part(name), task, is_new: true });
        }
    }
    // A component or a class is called after its file.
    for path in cx.paths().iter().filter(|path| path.action == Some(FileAction::Create) && !path.is_a_test()) {
        let stem = path.name().split('.').next().unwrap_or_default();
        if let Some(task) = path.task.filter(|_| is_distinctive(stem) && !stem.contains('_')) {
            definitions.push(Definition { name: path.path.part(stem), task, is_new: true });
        }
    }
    for listing in cx.listings().iter().filter(|listing| listing.purpose != Purpose::Commands) {
        let Some(task) = listing.passage.task else { continue };
        let is_new = listing.purpose == Purpose::Written && listing.is_of_a_new_file;
        for line in listing.code.as_str().lines() {
            let is_shared = !line.starts_with([' ', '\t'])
                && !["const ", "function ", "type "].iter().any(|local| line.starts_with(local));
            let name = defined_in(line).map(|name| listing.code.part(name));
            definitions.extend(name.map(|name| Definition { name, task, is_new: is_new && is_shared }));
        }
    }
    definitions
}

/// "Create `RegisterComponent`", "Build the TopAppBar component"
fn ordered_in(text: &str) -> Option<&str> {
    let mut words = start_of(text, 120).split(' ').filter(|word| !word.starts_with('['));
    if !is_one_of(words.next()?, &["create", "build", "implement", "define"]) {
        return None;
    }
    let word = words.find(|word| !is_one_of(word, &["a", "an", "the", "new"]))?;
    let name = word.trim_matches(['`', '*', ':', ',']);
    let is_called_code = word.starts_with('`') && name.starts_with(char::is_uppercase)
        || words.next().is_some_and(|kind| {
            is_one_of(kind.trim_end_matches([',', ':']), &["component", "class", "hook", "struct"])
        });
    (is_called_code && identifiers_in(name).next() == Some(name)).then_some(name)
}

fn defined_in(line: &str) -> Option<&str> {
    let mut words = start_of(line.trim_start(), 200).split(' ').skip_while(|word| MODIFIERS.contains(word));
    let keyword = words.next()?;
    let is_a_definition =
        KEYWORDS.contains(&keyword) || (matches!(keyword, "const" | "type") && !line.starts_with(' '));
    let name = words.next().filter(|_| is_a_definition)?;
    identifiers_in(name).next().filter(|found| name.starts_with(found))
}
