//! Reports the changed files that the plan does not account for.

use rustc_hash::FxHashSet;

use super::changes::ChangedFile;
use super::file_kinds::{has_a_common_name, stem_of};
use super::other_files::OtherFile;
use super::tasks::{TaskOutcome, TaskState};
use super::{Case, Finding};
use crate::rules::Fault;
use crate::rules::work::UNPLANNED_FILE;
use crate::text::{Words, code_spans, count, list};

/// More files than this are one sweep, or a wrong base. They get one issue, and a note each.
const MOST_ISSUES: usize = 8;
/// The rest are only among the other files.
const MOST_REPORTED: usize = 200;

pub(super) fn check(
    case: &Case<'_>,
    outcomes: &[TaskOutcome],
    others: &[(usize, OtherFile)],
    found: &mut Vec<Finding>,
) {
    let unplanned = others.iter().filter(|(_, other)| other.reason.is_none());
    let files: Vec<&ChangedFile> = unplanned.map(|(index, _)| &case.changes.files[*index]).collect();
    let (is_mostly_without_files, spoken) = (is_mostly_without_files(case, outcomes), words_of_tasks(case));
    let may_be_meant = |file: &ChangedFile| is_mostly_without_files || is_spoken_of(&file.path, &spoken);
    let foreign: Vec<&str> = files.iter().filter(|file| !may_be_meant(file)).map(|file| file.path.as_str()).collect();
    let is_a_flood = foreign.len() > MOST_ISSUES;
    if is_a_flood {
        let message =
            format!("{} have changed that no task names: {}.", count(foreign.len(), "file"), list(&foreign, 3));
        let advice = "If the base is right, take those changes back, or add them to the plan.";
        found.push(Finding::new(&UNPLANNED_FILE, Fault::of_plan(case.cx.plan.head, message, advice)));
    }
    for file in files.into_iter().take(MOST_REPORTED) {
        let ChangedFile { path, state, lines_added, lines_removed, .. } = file;
        let has_lines = lines_added + lines_removed > 0;
        let size = if has_lines { format!(" (+{lines_added} −{lines_removed})") } else { String::new() };
        let message = format!("{path} is {}{size}, and no task names it.", state.as_str());
        let advice = match may_be_meant(file) {
            true => "A task may ask for it in other words. Look at the change.",
            false => "Take the change back, or add it to the plan.",
        };
        let fault = Fault::new(case.cx.plan.head, message, advice).advisory_if(is_a_flood || may_be_meant(file));
        found.push(Finding::about_file(&UNPLANNED_FILE, fault.about_name(path), path));
    }
}

/// Whether so many tasks say what to build, and not where, that any file may be theirs.
fn is_mostly_without_files(case: &Case<'_>, outcomes: &[TaskOutcome]) -> bool {
    const CHORES: &[&str] = &[
        "^run", "^verify", "^check", "^confirm", "^ensure", "^review", "^commit", "^test", "^manual*", "^validate",
        "verification", "validation",
    ];
    let is_work =
        |outcome: &&TaskOutcome| !Words::new(&outcome.title).has(CHORES) && outcome.state != TaskState::Dropped;
    let without_files =
        outcomes.iter().filter(is_work).filter(|outcome| outcome.state == TaskState::CannotTell).count();
    case.planned.is_empty() || 2 * without_files > outcomes.iter().filter(is_work).count()
}

/// The words of the tasks' prose, without their paths and code.
fn words_of_tasks(case: &Case<'_>) -> FxHashSet<String> {
    let prose = case.cx.plan.passages.iter().filter(|one| one.task.is_some() && one.role.is_live() && !one.is_code);
    let pieces = prose.flat_map(|passage| code_spans(passage.text.as_str())).filter(|(_, is_code)| !is_code);
    let words = pieces.flat_map(|(piece, _)| piece.split_whitespace());
    words.filter(|word| !word.trim_end_matches('.').contains(['/', '.'])).flat_map(words_in).collect()
}

/// "Add a link to the venue admin" may well be about `VenueAdmin.tsx`, or `venue-admin/page.tsx`.
fn is_spoken_of(path: &str, spoken: &FxHashSet<String>) -> bool {
    const FOLDERS_THAT_NAME: usize = 3;
    let is_a_test_or_root = |folder: &&str| ["src", "app", "lib", "test", "tests"].contains(folder);
    let mut names = vec![stem_of(path)];
    if has_a_common_name(path) {
        names = path.rsplit('/').skip(1).take(FOLDERS_THAT_NAME).filter(|folder| !is_a_test_or_root(folder)).collect();
    }
    names.into_iter().any(|name| {
        let words: Vec<String> = words_in(name).filter(|word| word != "test").collect();
        !words.is_empty() && 2 * words.iter().filter(|word| spoken.contains(*word)).count() >= words.len()
    })
}

/// `venue` and `layout`, of `VenueLayouts` or `venue-layout`.
fn words_in(name: &str) -> impl Iterator<Item = String> {
    const SHORTEST: usize = 3;
    let words = name.as_bytes().chunk_by(|one, next| one.is_ascii_alphabetic() && next.is_ascii_lowercase());
    let words = words.filter(|word| word.len() >= SHORTEST).map(|word| String::from_utf8_lossy(word).to_lowercase());
    words.map(|word| word.trim_end_matches('s').to_owned())
}
