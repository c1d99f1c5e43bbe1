//! The last resort, for a plan whose work is in prose: each section that gives orders stands for a task.

use crate::plan::Role;
use crate::plan::formats::ids;
use crate::plan::formats::markdown::find::{Finder, Found};
use crate::syntax::markdown::{Block, BlockKind};
use crate::text::{paths_in, start_of, starts_with_a_verb};

pub(super) fn of_prose<'a>(finder: &Finder<'_, 'a>) -> Vec<Found<'a>> {
    let blocks = finder.sections.blocks;
    let mut found: Vec<Found<'a>> = Vec::new();
    let mut section = None;
    for (index, block) in finder.blocks() {
        let is_outermost = block.parent == finder.sections.title && Some(index) != finder.sections.title;
        if block.heading_level().is_some() && is_outermost {
            let may_be_work = matches!(finder.settings[index].role, Role::Other | Role::Instruction | Role::Files);
            section = may_be_work.then_some(index);
        } else if let Some(heading) = section
            && (tells_of_work(block) || ids::split_id(blocks[heading].text).is_some())
        {
            found.push(Found::line(heading, blocks[heading].text));
            section = None;
        }
    }
    found
}

fn tells_of_work(block: &Block<'_>) -> bool {
    const ENOUGH: usize = 600;
    let text = start_of(&block.text, ENOUGH);
    !matches!(block.kind, BlockKind::Code)
        && (paths_in(text).next().is_some() || text.split(". ").any(starts_with_a_verb))
}
