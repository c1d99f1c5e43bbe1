//! Which of the paths that a plan names have to be there already.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Changed,
    Deleted,
    /// A task that is marked done has made it.
    Finished,
    Read,
    /// Something is added to it, which an agent may also do by making it.
    AddedTo,
    /// The words around it do not say, so it may as well be new.
    Named,
}

#[derive(Debug)]
pub(super) struct Needed<'c, 'a> {
    pub mention: &'c FileChange<'a>,
    pub path: String,
    pub need: Need,
}

/// Each path once, at the mention that says most.
pub(super) fn paths<'c, 'a>(cx: &'c Context<'a>) -> Vec<Needed<'c, 'a>> {
    let has_begun = cx.plan.has_begun();
    let (mut made, mut gone) = (FxHashSet::default(), FxHashSet::default());
    for mention in cx.paths() {
        let may_have_happened = mention.task.map_or(has_begun, |_| cx.is_finished(mention.task));
        if mention.action == Some(FileAction::Create) {
            made.extend(mention.path.as_str().split(['/', '\\']));
        } else if is_a_result(cx, mention) {
            made.insert(name_of(mention.path.as_str()));
        } else if may_have_happened && (mention.action == Some(FileAction::Delete) || is_moved(cx, mention)) {
            gone.insert(name_of(mention.path.as_str()));
        }
    }

    let (mut needed, mut places): (Vec<Needed<'_, '_>>, FxHashMap<String, usize>) = Default::default();
    let mut first_mentions = FxHashMap::default();
    for mention in
        cx.paths().iter().filter(|mention| mention.task.is_none_or(|task| cx.plan.state_of(task) != Status::Dropped))
    {
        let name = name_of(mention.path.as_str());
        // An earlier task that names the file, and does not say what happens to it, may be the one that makes it.
        let first: &FileChange<'_> = first_mentions.entry(name).or_insert(mention);
        let may_be_made =
            made.contains(name) || (first.action.is_none() && first.task.is_some() && first.task != mention.task);
        let is_done = mention.task.is_some_and(|task| cx.plan.state_of(task) == Status::Done);
        let need = match mention.action {
            _ if gone.contains(name) => continue,
            Some(FileAction::Create) if is_done => Need::Finished,
            None if is_done && is_built_into(cx, mention) => Need::Finished,
            _ if made.contains(name) => continue,
            _ if may_be_made || is_hedged(cx, mention) => Need::Named,
            Some(FileAction::Change) => Need::Changed,
            Some(FileAction::Delete) => Need::Deleted,
            Some(FileAction::Read) => Need::Read,
            None if is_moved(cx, mention) => Need::Changed,
            None if is_added_to(cx, mention) => Need::AddedTo,
            _ => Need::Named,
        };
        let path = normalise(&mention.path);
        let place = *places.entry(path.clone()).or_insert(needed.len());
        match needed.get_mut(place) {
            Some(known) if matches!(known.need, Need::Named | Need::Read | Need::AddedTo) && need != Need::Named => {
                *known = Needed { mention, path, need }
            }
            Some(_) => {}
            None => needed.push(Needed { mention, path, need }),
        }
    }
    needed
}

fn words_around<'a>(cx: &Context<'a>, mention: &FileChange<'a>) -> Hit<'a> {
    Hit::of(&cx.plan.passages[mention.passage], mention.passage, mention.path.as_str())
}

/// "Create the CSV writer in src/export.rs" leaves that file behind, whether or not it was there.
fn is_built_into<'a>(cx: &Context<'a>, mention: &FileChange<'a>) -> bool {
    let hit = words_around(cx, mention);
    let builds = is_one_of(
        first_word(hit.before().rsplit(']').next().unwrap_or_default()),
        &["create", "implement", "add", "write", "build", "define"],
    );
    builds
        && hit.passage.role == Role::Instruction
        && hit.follows(1, &["in", "at"])
        && mention.path.contains('/')
        && !is_hedged(cx, mention)
}

/// "Move src/a.rs to lib/"
fn is_moved<'a>(cx: &Context<'a>, mention: &FileChange<'a>) -> bool {
    let hit = words_around(cx, mention);
    hit.passage.role == Role::Instruction && hit.follows(1, &["move", "rename"]) && hit.after().contains(" to ")
}

/// The b of "Copy a to b", "Split a into b" or "a → b".
fn is_a_result<'a>(cx: &Context<'a>, mention: &FileChange<'a>) -> bool {
    const VERBS: &[&str] = &["move", "rename", "copy", "split", "extract", "generate", "generates", "mv", "cp"];
    let hit = words_around(cx, mention);
    let mut words = hit.before().rsplit(". ").next().unwrap_or_default().split(|c: char| !c.is_alphabetic());
    let follows_its_source = contains_any(hit.before(), &[" to ", " into ", " mv ", "cp "]) && !hit.follows(1, VERBS);
    (follows_its_source && words.any(|word| is_one_of(word, VERBS)))
        || hit.before().trim_end_matches('`').ends_with("→ ")
}

/// "Add a field to src/a.rs", "In src/a.rs, add a field"
fn is_added_to<'a>(cx: &Context<'a>, mention: &FileChange<'a>) -> bool {
    let hit = words_around(cx, mention);
    let says_so =
        (hit.follows(1, &["to"]) && hit.before().contains("Add ")) || hit.before().trim_end_matches('`') == "In ";
    says_so && hit.passage.role == Role::Instruction && mention.path.contains('/') && !mention.is_a_folder()
}

/// "src/a.rs (create it if it is missing)", "src/a.rs, or wherever the routes are"
fn is_hedged<'a>(cx: &Context<'a>, mention: &FileChange<'a>) -> bool {
    const SIGNS: &[&str] = &[
        " if ", "(if ", "(or ", " or `", "wherever", "equivalent", "create", "e.g.", "new file", "optional",
        "whichever",
    ];
    let hit = words_around(cx, mention);
    contains_any(&start_of(hit.after(), 120).to_lowercase(), SIGNS)
        || contains_any(hit.before(), &["e.g.", " or ", "/Create", "Create/"])
}
