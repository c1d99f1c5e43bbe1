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
    let is_numbered =
        |task: Node<'_>| keys.field(task, Field::Id).and_then(Node::text).is_some_and(|id| id.parse::<u32>().is_ok());
    let is_its_list = |tasks: Node<'_>| {
        keys.any_item_has(tasks, &["=test_strategy", "=teststrategy"])
            || tasks.children().next().is_some_and(is_numbered)
                && keys.any_item_has(tasks, &["=subtasks", "=details"])
                && keys.any_item_has(tasks, &["=dependencies"])
    };
    keys.member(root, &["=tasks"]).is_some_and(is_its_list)
        || (tags::candidates(root, keys).into_iter())
            .any(|(tag, tasks)| is_its_list(tasks) || keys.of(tag).name.as_str() == "master")
}
