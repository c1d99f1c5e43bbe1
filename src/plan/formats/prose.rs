//! Adding text to a plan: the part of reading that all formats share.

use super::references::{Mention, Mentioner};
use crate::plan::{FileUse, Passage, Plan, Role};
use crate::source::Text;
use crate::text::scan::find_rare;
use crate::text::{paths_in, strip_prefix_any_case};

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

#[rustfmt::skip]
const DEPENDENCY_CUES: &[&str] = &[
    "depends on", "depends upon", "dependent on", "blocked by", "requires", "(after", "(needs", "依赖于", "依赖", "依存関係", "依存",
];

/// These are cues only before a colon.
const DEPENDENCY_LABELS: &[&str] = &["dependencies", "dependency", "depends", "deps", "prerequisites", "prerequisite"];

/// The next word that starts as a cue does.
fn next_possible_cue(bytes: &[u8], from: usize) -> Option<usize> {
    let (mut at, mut latest) = (from, 0_u32);
    while at < bytes.len() {
        latest = latest >> 8 | ((bytes[at] | 0x20) as u32) << 16;
        at += 1;
        // With the bit of letter case set in each, the last is 依.
        if matches!(
            &latest.to_le_bytes(),
            b"dep\0" | b"blo\0" | b"req\0" | b"pre\0" | b"(af\0" | b"(ne\0" | b"\xe4\xbe\xbd\0"
        ) && (at == 3 || !bytes[at - 4].is_ascii_alphanumeric())
        {
            return Some(at - 3);
        }
    }
    None
}

/// What follows each "depends on" in a task's prose.
pub(super) fn inline_dependencies(text: Text<'_>, task: usize) -> impl Iterator<Item = Mention<'_>> {
    let written = text.as_str();
    let next = move |from: usize| next_possible_cue(written.as_bytes(), from);
    std::iter::successors(next(0), move |at| next(at + 1))
        .filter_map(move |at| {
            let after = |cue: &&str| strip_prefix_any_case(written.get(at..)?, cue);
            let is_label = |rest: &&str| rest.trim_start_matches('*').starts_with([':', '：']);
            let rest = DEPENDENCY_CUES
                .iter()
                .find_map(after)
                .or_else(|| DEPENDENCY_LABELS.iter().filter_map(after).find(is_label))?;
            let by = if is_label(&rest) { Mentioner::Labelled(task) } else { Mentioner::Prose(task) };
            let before = written[..at].trim_end();
            let is_denied = ["not", "no", "n't", "no longer", "不", "无"].iter().any(|word| before.ends_with(word));
            // The list ends at the first other word, so this bound and the next only guard against one endless line.
            let rest = &rest[..rest.floor_char_boundary(2000)];
            (!is_denied).then(|| Mention { text: text.part(rest), by })
        })
        .take(100)
}
