//! The `issues.jsonl` of beads: a whole tracker, so with no one goal.

use super::{Profile, Shape, TreeShape};
use crate::plan::Expectations;
use crate::plan::formats::tree::keys::Keys;
use crate::syntax::{Kind, Node};

pub(super) static PROFILE: Profile = Profile {
    title: "beads",
    expects: Expectations {
        task_ids: true,
        in_order: false,
        bare_titles: true,
        verification: false,
        self_contained: false,
        thin_below: 4,
        short_below: 7,
        ..Expectations::FIELDS
    },
    shape: Shape::Tree(TreeShape { recognises, is_all_tasks: true, ..TreeShape::BASE }),
};

fn recognises(root: Node<'_>, keys: &Keys) -> bool {
    let is_an_issue = |node: Node<'_>| ["=id", "=title", "=issue type"].iter().all(|key| keys.has(node, &[key]));
    root.kind() == Kind::Array && root.children().take(50).any(is_an_issue)
}
