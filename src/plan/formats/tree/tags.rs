//! Task Master's tags: several lists of tasks in one file, each under a name that its user chose.

use super::keys::{Field, Keys};
use crate::syntax::{Kind, Node};

/// Each member that holds a list of tasks, with that list.
pub(crate) fn candidates<'a>(root: Node<'a>, keys: &Keys) -> Vec<(Node<'a>, Node<'a>)> {
    let is_wrapper = |member: Node<'_>| keys.of(member).name.as_str() == "tags" && member.kind() == Kind::Object;
    let members = root.children().filter(|member| member.key().is_some());
    let members =
        members.flat_map(|member| if is_wrapper(member) { member.children().collect() } else { vec![member] });
    let with_tasks = |tag: Node<'a>| {
        let is_bare_list =
            tag.kind() == Kind::Array && tag.children().any(|task| keys.field(task, Field::Id).is_some());
        let tasks = if is_bare_list { Some(tag) } else { keys.member(tag, &["=tasks"]) };
        Some((tag, tasks.filter(|tasks| tasks.kind() == Kind::Array)?))
    };
    members.filter_map(with_tasks).collect()
}

/// The tags that hold tasks, each with its number, and their names by number. The older layout has none.
pub(super) fn find<'a>(root: Node<'a>, keys: &Keys) -> (Vec<(Node<'a>, usize)>, Vec<&'a str>) {
    let mut candidates = candidates(root, keys);
    candidates.retain(|(_, tasks)| tasks.children().next().is_some());
    if keys.member(root, &["=tasks"]).is_some() && candidates.iter().all(|(tag, _)| tag.kind() == Kind::Array) {
        return Default::default();
    }
    let mut numbers = rustc_hash::FxHashMap::default();
    let mut names = Vec::new();
    let number = |(tag, _): (Node<'a>, Node<'a>)| {
        let name = tag.key().unwrap_or_default();
        let number = *numbers.entry(name).or_insert_with(|| {
            names.push(name);
            names.len()
        });
        (tag, number)
    };
    (candidates.into_iter().map(number).collect(), names)
}
