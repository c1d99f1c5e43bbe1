//! Auto-Claude's `implementation_plan.json`: subtasks in phases that depend on one another.

use super::{Profile, Shape, TreeShape};
use crate::plan::Expectations;

pub(super) static PROFILE: Profile = Profile {
    title: "Auto-Claude",
    expects: Expectations { task_ids: true, thin_below: 4, short_below: 7, ..Expectations::FIELDS },
    shape: Shape::Tree(TreeShape {
        recognises: |root, keys| keys.has(root, &["=workflow type"]) && keys.has(root, &["=phases"]),
        ..TreeShape::BASE
    }),
};
