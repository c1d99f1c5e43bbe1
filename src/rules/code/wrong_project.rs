use super::needed::{self, Need};
use crate::project::{extension_of, is_source_code};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "wrong-project",
    title: "The plan is about this project",
    severity: Severity::Critical,
    section: "completeness",
    what: "With a project given, hardly any of the files that the plan relies on is there, or the project has code, \
        and none of the folders that the plan works in. The other rules about the project then keep quiet.",
    why: "It is the wrong folder or the wrong branch, or the plan was written without a look at the code.",
    failing: "- [ ] T001 Update src/routes.ts\n- [ ] T002 Update src/cart.ts\n- [ ] T003 Update src/app.ts
--- project files ---\nshop/views.py",
    passing: "- [ ] T001 Update src/routes.ts\n--- project files ---\nsrc/routes.ts",
    remedy: "Check the plan against its own project",
    applies: |cx| cx.lookup.is_some(),
    check,
    ..Rule::BASE
};

/// A path that the plan names, and whether the project has it.
pub(super) struct Sign<'c, 'a> {
    mention: &'c FileChange<'a>,
    path: String,
    is_there: bool,
}

const FEWEST_SIGNS: usize = 3;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if super::has_its_project(cx) {
        return;
    }
    let Some(signs) = evidence(cx) else { return };
    for sign in &signs {
        if !cx.project().check(Question::Path(&sign.path)).is_found() {
            cx.project().count_as_missing(Question::Path(&sign.path));
        }
    }
    let missing: Vec<&Sign<'_, '_>> = signs.iter().filter(|sign| !sign.is_there).collect();
    let Some(first) = missing.first() else { return };
    let names: Vec<String> = missing.iter().map(|sign| shorten(&sign.path, length::NAME)).collect();
    let message = format!(
        "This does not seem to be the plan's project. It lacks {} of the {} that the plan names: {}.",
        missing.len(),
        count(signs.len(), "path"),
        list(&names, 3)
    );
    let advice = "Use the paths that this project has, or check the plan against the folder that it was written for.";
    faults.push(Fault::of_plan(first.mention.path.span(), message, advice));
}

/// What shows that the plan is about another project, if anything does.
pub(super) fn evidence<'c, 'a>(cx: &'c Context<'a>) -> Option<Vec<Sign<'c, 'a>>> {
    let (mut needed, mut named) = (Vec::new(), Vec::new());
    for one in needed::paths(cx) {
        let signs = if matches!(one.need, Need::Named | Need::AddedTo) { &mut named } else { &mut needed };
        signs.extend(sign_of(cx, one.mention, one.path));
    }
    let found = needed.iter().chain(&named).filter(|sign| sign.is_there).count();
    if needed.len() >= FEWEST_SIGNS {
        let is_elsewhere = are_hardly_there(&needed) && found * 5 <= needed.len() + named.len();
        return is_elsewhere.then_some(needed);
    }

    // A plan that mostly creates files shows its project by their language, and by where it puts them.
    let source_files = |extension: &str| cx.project().count(Question::SourceFiles(extension)).unwrap_or(0);
    let files: Vec<&FileChange<'_>> = cx.paths().iter().filter(|mention| is_source_code(&mention.path)).collect();
    let is_in_another_language =
        files.len() >= FEWEST_SIGNS && files.iter().all(|file| source_files(extension_of(&file.path)) == 0);
    let homes = homes_of(cx, &files);
    let names_much = homes.len() >= FEWEST_SIGNS || named.len() >= 2 * FEWEST_SIGNS;
    let has_no_home = are_hardly_there(&homes) && names_much && !starts_a_package(cx);
    let lacks_what_it_needs =
        !needed.is_empty() && are_hardly_there(&needed) && named.len() >= FEWEST_SIGNS - needed.len();

    let signs: Vec<_> = needed.into_iter().chain(homes).chain(named).collect();
    let has_code = source_files("") >= FEWEST_SIGNS;
    let has_next_to_nothing = found * 10 <= signs.len() && signs.len() >= FEWEST_SIGNS;
    let is_foreign = || is_in_another_language || has_no_home || lacks_what_it_needs || uses_foreign_names(cx);
    (has_code && has_next_to_nothing && is_foreign()).then_some(signs)
}

/// Even new code calls on the libraries and the helpers that the rest of its project uses.
fn uses_foreign_names(cx: &Context<'_>) -> bool {
    const FEWEST_NAMES: usize = 8;
    let used = cx.name_uses().into_iter().filter(|one| one.stance == Stance::Uses);
    let facts: Vec<Fact> = used.map(|one| cx.project().ask(Question::Name(&one.hit.text()))).collect();
    let missing = facts.iter().filter(|fact| fact.is_missing()).count();
    missing >= FEWEST_NAMES && missing * 3 >= facts.len() * 2 && !starts_a_package(cx)
}

/// `None` if the path shows nothing either way, as README.md does not.
fn sign_of<'c, 'a>(cx: &Context<'a>, mention: &'c FileChange<'a>, path: String) -> Option<Sign<'c, 'a>> {
    let fact = cx.project().ask(Question::Path(&path));
    let has_a_folder = path.trim_end_matches('/').contains('/');
    let is_telling = match fact {
        Fact::Unknown => (path.starts_with("/Users/") || path.starts_with("/home/")) && !path.ends_with(".md"),
        Fact::Missing(_) => has_a_folder || is_source_code(&path) || is_source_code(&mention.path),
        _ => has_a_folder || is_source_code(&mention.path) && path.ends_with('/'),
    };
    is_telling.then_some(Sign { mention, path, is_there: fact.is_found() })
}

fn are_hardly_there(signs: &[Sign<'_, '_>]) -> bool {
    signs.iter().filter(|sign| sign.is_there).count() * 5 <= signs.len()
}

/// The folders that hold `files`. A new folder stands for those inside it too.
fn homes_of<'c, 'a>(cx: &Context<'a>, files: &[&'c FileChange<'a>]) -> Vec<Sign<'c, 'a>> {
    let home_of =
        |file: &&'c FileChange<'a>| sign_of(cx, file, format!("{}/", normalise(&file.path).rsplit_once('/')?.0));
    let mut homes: Vec<_> = files.iter().filter_map(home_of).collect();
    homes.order_by(|one, other| one.path.cmp(&other.path));
    homes.dedup_by(|inner, outer| inner.path == outer.path || (!outer.is_there && inner.path.starts_with(&outer.path)));
    homes
}

fn starts_a_package(cx: &Context<'_>) -> bool {
    const MANIFESTS: &[&str] = &["package.json", "Cargo.toml", "go.mod", "pyproject.toml", "Package.swift"];
    cx.paths().iter().any(|path| path.action == Some(FileAction::Create) && MANIFESTS.contains(&path.name()))
}
