//! Adding text to a plan: the part of reading that all formats share.

use std::sync::LazyLock;

use super::references::{Mention, Mentioner};
use crate::plan::{FileUse, Passage, Plan, Role};
use crate::source::Text;
use crate::text::scan::find_rare;
use crate::text::{PhraseIndex, paths_in, start_of};

/// Adds a passage, and lists it under its task.
pub(super) fn add<'a>(plan: &mut Plan<'a>, passage: Passage<'a>) {
    let text = passage.text.trimmed();
    if text.is_empty() {
        return;
    }
    if let Some(task) = passage.task {
        plan.tasks[task].passages.push(plan.passages.len());
    }
    plan.passages.push(Passage { text, ..passage });
}

/// Adds a JSON or YAML string, which may hold fenced code and the progress logs that Task Master appends.
pub(super) fn add_string<'a>(plan: &mut Plan<'a>, passage: Passage<'a>) {
    let whole = passage.text;
    if memchr::memchr(b'\n', whole.as_bytes()).is_none() {
        return add(plan, passage);
    }
    let (written, log) = whole.as_str().split_at(find_rare(&whole, "<info added on").unwrap_or(whole.len()));
    let (mut rest, mut is_fenced) = (Some(written), false);
    while let Some(text) = rest {
        let end = find_rare(text, "```");
        let part = whole.part(&text[..end.unwrap_or(text.len())]);
        add(plan, Passage { text: part, is_code: passage.is_code || is_fenced, ..passage });
        (rest, is_fenced) = (end.map(|end| &text[end + 3..]), !is_fenced);
    }
    add(plan, Passage { text: whole.part(log), role: Role::History, ..passage });
}

/// Gives each task that lists no files those that its instructions name.
pub(super) fn add_mentioned_files(plan: &mut Plan<'_>) {
    for task in plan.tasks.iter_mut().filter(|task| task.files.is_empty()) {
        let passages = task.passages.iter().map(|&index| &plan.passages[index]);
        for passage in passages.filter(|passage| passage.role == Role::Instruction && !passage.is_code) {
            let paths = paths_in(passage.text.as_str());
            task.files.extend(paths.map(|path| FileUse { path: passage.text.part(path), is_listed: false }));
        }
    }
}

/// Of two cues that start alike, the longer stands first.
const DEPENDENCY_CUES: &[&str] = &[
    "depends on", "depends upon", "dependent on", "blocked by", "requires", "(after", "(needs", "依赖于", "依赖",
    "依存関係", "依存",
];

/// These are cues only before a colon.
const DEPENDENCY_LABELS: &[&str] = &["dependencies", "dependency", "depends", "deps", "prerequisites", "prerequisite"];

/// Words before a cue that turn it round.
/// Whether the words before a cue deny it. "Deno" only ends like a denial.
fn ends_in_a_denial(before: &str) -> bool {
    let is_its_last_word =
        |word: &&str| before.strip_suffix(word).is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_alphabetic()));
    ["not", "cannot", "no", "no longer"].iter().any(is_its_last_word)
        || ["n't", "不", "无"].iter().any(|ending| before.ends_with(ending))
}

/// A list ends at the first other word, so these two bounds only guard against one endless line.
const MOST_CUES: usize = 100;
const LONGEST_LIST: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cue {
    InProse,
    Label,
}

static CUES: LazyLock<PhraseIndex<Cue>> = LazyLock::new(|| {
    let in_prose = DEPENDENCY_CUES.iter().map(|&cue| (cue, Cue::InProse));
    PhraseIndex::new(in_prose.chain(DEPENDENCY_LABELS.iter().map(|&label| (label, Cue::Label))))
});

/// What follows each "depends on" in a task's prose.
pub(super) fn inline_dependencies(text: Text<'_>, task: usize) -> Vec<Mention<'_>> {
    let written = text.as_str();
    let mut mentions = Vec::new();
    let mut latest_start = None;
    for (range, cue) in CUES.find(written) {
        let (before, rest) = (written[..range.start].trim_end(), &written[range.end..]);
        let has_colon = rest.trim_start_matches('*').starts_with([':', '：']);
        let is_denied = ends_in_a_denial(before);
        let is_part_of_longer_cue = latest_start == Some(range.start);
        if is_denied || is_part_of_longer_cue || (cue == Cue::Label && !has_colon) {
            continue;
        }
        latest_start = Some(range.start);
        let by = if has_colon { Mentioner::Labelled(task) } else { Mentioner::Prose(task) };
        mentions.push(Mention { text: text.part(start_of(rest, LONGEST_LIST)), by });
        if mentions.len() == MOST_CUES {
            break;
        }
    }
    mentions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Span;

    #[test]
    fn every_listed_cue_is_found() {
        let labels = DEPENDENCY_LABELS.iter().map(|label| format!("{label}:"));
        for cue in DEPENDENCY_CUES.iter().map(|&cue| cue.to_owned()).chain(labels) {
            let line = format!("Add the route {cue} T001");
            let mentions = inline_dependencies(Text::verbatim(&line, Span::new(0, line.len())), 0);
            assert!(matches!(mentions[..], [only] if only.text.ends_with("T001")), "{cue}");
        }
    }
}
