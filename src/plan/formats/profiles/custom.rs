//! Any other JSON or YAML.

use super::{Profile, Shape, TreeShape};
use crate::plan::Expectations;

pub(super) static PROFILE: Profile = Profile {
    title: "Custom JSON or YAML",
    expects: Expectations { thin_below: 4, short_below: 7, ..Expectations::FIELDS },
    shape: Shape::Tree(TreeShape::BASE),
};
