//! The `prd.json` of a Ralph loop.

use super::{Profile, Shape, TreeShape};
use crate::plan::Expectations;
use crate::plan::formats::tree::keys::Keys;
use crate::syntax::{Kind, Node};

pub(super) static PROFILE: Profile = Profile {
    title: "Ralph",
    expects: Expectations { goal: true, task_ids: true, task_checks: true, ..Expectations::FIELDS },
    // The bare list that some loops use has no room for a goal, and its `steps` are its checks.
    shape: Shape::Tree(TreeShape { recognises, as_a_list: Some(Expectations::FIELDS), ..TreeShape::BASE }),
};

fn recognises(root: Node<'_>, keys: &Keys) -> bool {
    match keys.member(root, &["=user stories", "=userstories", "=stories"]) {
        Some(stories) => keys.has(root, &["=branch name"]) || keys.any_item_has(stories, &["=passes"]),
        None => {
            root.kind() == Kind::Array
                && keys.any_item_has(root, &["=steps"])
                && keys.any_item_has(root, &["=passes", "=complete"])
        }
    }
}
