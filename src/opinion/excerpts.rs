//! The files of a project that a request may show: its own rules, and the parts that the plan changes.

use crate::order::Order;
use crate::plan::{FileAction, FileChange};
use crate::project::{Lookup, Project, may_hold_keys, name_of, names_in, normalise};
use crate::reading::Reading;
use crate::source::mask_secrets;
use crate::text::start_of;

const RULES: &[&str] = &["AGENTS.md", "CLAUDE.md", ".specify/memory/constitution.md", "memory/constitution.md"];
const MOST_CHANGED_FILES: usize = 12;
const MOST_BYTES_OF_A_FILE: usize = 10_000;
const MOST_BYTES_OF_A_LINE: usize = 300;

/// The paths that [`request_with_files`](super::request_with_files) can show for this plan: the project's own rules,
/// and then the files that the plan changes. Show them to the user before anything is sent.
pub fn project_files(plan: &Reading) -> Vec<String> {
    let Some(project) = &plan.input().project else { return Vec::new() };
    let is_readable = |path: &String| !may_hold_keys(path) && project.read(path).is_some();
    let rules = RULES.iter().map(|&path| path.to_owned()).filter(is_readable);

    let mut mentions = plan.plan().file_changes();
    mentions.retain(|mention| {
        mention.action == Some(FileAction::Change)
            || (mention.action.is_none() && (mention.is_listed || mention.task.is_some()))
    });
    mentions.order_by_key(|mention| mention.action.is_none());
    let (lookup, mut changed) = (Lookup::new(project), Vec::new());
    for path in mentions.iter().filter_map(|mention| lookup.file(&normalise(&mention.path))) {
        if changed.len() < MOST_CHANGED_FILES
            && !changed.contains(&path)
            && !RULES.contains(&path.as_str())
            && is_readable(&path)
        {
            changed.push(path);
        }
    }
    rules.chain(changed).collect()
}

/// A line that names the file, and then its numbered lines: all of them, or those around what the plan speaks of.
pub(super) fn of(path: &str, project: &Project, plan: &Reading) -> Vec<String> {
    const LINES_BEFORE: usize = 20;
    let text = mask_secrets(&project.read(path).unwrap_or_default());
    let lines: Vec<&str> = text.lines().collect();
    let is_shown_from_its_start = text.len() <= MOST_BYTES_OF_A_FILE || RULES.contains(&path);
    let first =
        if is_shown_from_its_start { 0 } else { place_of_change(path, &lines, plan).saturating_sub(LINES_BEFORE) };

    let (mut shown, mut size) = (Vec::new(), 0);
    for (index, line) in lines.iter().enumerate().skip(first) {
        let line = start_of(line, MOST_BYTES_OF_A_LINE);
        size += line.len() + 1;
        if size > MOST_BYTES_OF_A_FILE {
            break;
        }
        shown.push(format!("{}| {line}", index + 1));
    }
    let heading = format!(
        "project file: {}, lines {} to {} of {}",
        mask_secrets(path),
        first + 1,
        first + shown.len(),
        lines.len()
    );
    shown.insert(0, heading);
    shown
}

/// The line that the plan points to, or else the first that has a name which the plan says beside the path.
fn place_of_change(path: &str, lines: &[&str], plan: &Reading) -> usize {
    const MOST_MENTIONS: usize = 20;
    let is_of_the_file = |mention: &FileChange<'_>| mention.name() == name_of(path);
    let mentions: Vec<_> = plan.plan().file_changes().into_iter().filter(is_of_the_file).take(MOST_MENTIONS).collect();
    let stated =
        mentions.iter().filter_map(|mention| mention.line?.parse().ok()).find(|&line: &usize| line <= lines.len());
    let beside = mentions.iter().map(|mention| start_of(plan.plan().passages[mention.passage].text.as_str(), 400));
    let mut names = beside
        .flat_map(|text| text.split('`').skip(1).step_by(2))
        .flat_map(names_in)
        .filter(|name| !path.contains(name));
    stated.or_else(|| names.find_map(|name| lines.iter().position(|line| line.contains(name)))).unwrap_or(0)
}
