//! Free-form Markdown. It has no way of its own to list tasks, so the evidence alone decides.

use super::{Profile, Shape};
use crate::plan::Expectations;
use crate::plan::formats::markdown::find::{Finder, Tasks};

pub(super) static PROFILE: Profile = Profile {
    title: "Markdown",
    expects: Expectations { goal: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    Some(finder.first_of(&[]))
}
