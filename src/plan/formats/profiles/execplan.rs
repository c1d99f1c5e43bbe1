//! Codex's ExecPlans: milestones, and a log of progress.

use super::{Profile, Shape};
use crate::plan::formats::markdown::find::{Finder, Tasks};
use crate::plan::{Expectations, TasksFrom};

pub(super) static PROFILE: Profile = Profile {
    title: "Codex ExecPlan",
    expects: Expectations { goal: true, ..Expectations::LINES },
    shape: Shape::Markdown(tasks),
};

fn tasks<'a>(finder: &Finder<'_, 'a>) -> Option<Tasks<'a>> {
    const SECTIONS: &[&str] = &["=progress", "^surprises", "=decision log", "retrospective"];
    if finder.count_headings(SECTIONS) < 3 {
        return None;
    }
    // Progress only restates the milestones where there are any, and a list inside a milestone is its detail.
    let milestones = Some(finder.tasks(TasksFrom::PhaseHeadings)).filter(|milestones| milestones.found.len() > 1);
    Some(milestones.unwrap_or_else(|| finder.tasks(TasksFrom::Progress)))
}
