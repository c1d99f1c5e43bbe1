//! CodeRef's `plan.json`.

use super::{Profile, Shape, TreeShape};
use crate::plan::Expectations;
use crate::plan::formats::tree::template;

pub(super) static PROFILE: Profile = Profile {
    title: "CodeRef",
    expects: Expectations::FIELDS,
    shape: Shape::Tree(TreeShape {
        recognises: |root, keys| {
            template::is_followed(root, keys) || keys.has(root, &["=meta documentation", "=workorder id", "=plan type"])
        },
        with_sections: Some(Expectations { goal: true, task_ids: true, full_template: true, ..Expectations::FIELDS }),
        ..TreeShape::BASE
    }),
};
