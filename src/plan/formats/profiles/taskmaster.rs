//! Task Master's `tasks.json`, with tags or without.

use super::{Profile, Shape, TreeShape};
use crate::plan::Expectations;
use crate::plan::formats::tree::keys::{Field, Keys};
use crate::plan::formats::tree::tags;
use crate::syntax::Node;

pub(super) static PROFILE: Profile = Profile {
    title: "Task Master",
    expects: Expectations { task_ids: true, ..Expectations::FIELDS },
    shape: Shape::Tree(TreeShape { recognises, has_tags: true, ..TreeShape::BASE }),
};

fn recognises(root: Node<'_>, keys: &Keys) -> bool {
    if keys.member(root, &["=tasks"]).is_some_and(|tasks| is_its_list(tasks, keys)) {
        return true;
    }
    let is_its_default_tag = |tag: Node<'_>| keys.of(tag).name.matches(&["=master"]);
    tags::candidates(root, keys).into_iter().any(|(tag, tasks)| is_its_default_tag(tag) || is_its_list(tasks, keys))
}

/// `testStrategy` is Task Master's own key. Without it, the list has to have the whole shape.
fn is_its_list(tasks: Node<'_>, keys: &Keys) -> bool {
    if keys.any_item_has(tasks, &["=test strategy", "=teststrategy"]) {
        return true;
    }
    let first_id = tasks.children().next().and_then(|task| keys.field(task, Field::Id)).and_then(Node::text);
    let is_numbered = first_id.is_some_and(|id| id.parse::<u32>().is_ok());
    is_numbered && keys.any_item_has(tasks, &["=subtasks", "=details"]) && keys.any_item_has(tasks, &["=dependencies"])
}
