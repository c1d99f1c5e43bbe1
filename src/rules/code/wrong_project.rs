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

/// What the plan names, and whether each is there.
pub(super) struct Evidence<'c, 'a> {
    paths: Vec<(&'c FileChange<'a>, String, bool)>,
}

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let Some(Evidence { paths }) = evidence(cx) else { return };
    let mut missing = Vec::new();
    for (mention, path, _) in &paths {
        if !cx.project().check(Question::Path(path)).is_found() {
            cx.project().count_as_missing(Question::Path(path));
            missing.push((mention.path.span(), shorten(path, length::NAME)));
        }
    }
    let Some(&(first, _)) = missing.first() else { return };
    let names: Vec<&str> = missing.iter().map(|(_, name)| name.as_str()).collect();
    let message = format!(
        "This does not seem to be the plan's project. It lacks {} of the {} that the plan relies on: {}.",
        missing.len(),
        count(paths.len(), "path"),
        list(&names, 3)
    );
    faults.push(Fault::of_plan(first, message, "Give the folder and the branch that the plan was written for."));
}

/// What shows that the plan is about another project, if anything does.
pub(super) fn evidence<'c, 'a>(cx: &'c Context<'a>) -> Option<Evidence<'c, 'a>> {
    const FEWEST_PATHS: usize = 3;
    const SOURCE_FILES_OF_A_PROJECT: usize = 10;
    let look_up = |mention: &'c FileChange<'a>, path: String| {
        // Any project has a README.md, and many a src/main.rs somewhere.
        let fact = cx.project().ask(Question::Path(&path));
        let is_telling = path.trim_end_matches('/').contains('/') || (fact.is_missing() && is_source_code(&path));
        let is_on_another_machine = path.starts_with("/Users/") || path.starts_with("/home/");
        (is_telling && (fact != Fact::Unknown || is_on_another_machine && is_source_code(&path))).then_some((
            mention,
            path,
            fact.is_found(),
        ))
    };
    let hardly_any =
        |paths: &[(&FileChange<'_>, String, bool)]| paths.iter().filter(|path| path.2).count() * 5 <= paths.len();

    let (certain, named): (Vec<_>, Vec<_>) = needed::paths(cx).into_iter().partition(|one| one.need != Need::Named);
    let certain: Vec<_> = certain.into_iter().filter_map(|one| look_up(one.mention, one.path)).collect();
    let named: Vec<_> = named.into_iter().filter_map(|one| look_up(one.mention, one.path)).collect();
    let found = certain.iter().chain(&named).filter(|path| path.2).count();
    if certain.len() >= FEWEST_PATHS {
        return (hardly_any(&certain) && found * 5 <= certain.len() + named.len())
            .then_some(Evidence { paths: certain });
    }

    // A plan that mostly creates files shows its project by where it puts them.
    let files = || cx.paths().iter().filter(|mention| is_source_code(&mention.path));
    let mut folders: Vec<_> =
        files().filter_map(|mention| look_up(mention, home_of(&normalise(&mention.path))?)).collect();
    folders.order_by(|one, other| one.1.cmp(&other.1));
    folders.dedup_by(|one, other| one.1 == other.1);
    let source_files = |extension: &str| cx.project().count(Question::SourceFiles(extension)).unwrap_or(0);
    let has_code = source_files("") >= SOURCE_FILES_OF_A_PROJECT;
    let is_in_another_language =
        files().count() >= FEWEST_PATHS && files().all(|mention| source_files(extension_of(&mention.path)) == 0);
    let has_no_home = hardly_any(&folders) && (is_in_another_language || !certain.is_empty() || !starts_a_package(cx));
    let paths: Vec<_> = certain.into_iter().chain(folders).chain(named).collect();
    (has_code && found * 10 <= paths.len() && has_no_home && paths.len() >= FEWEST_PATHS).then_some(Evidence { paths })
}

/// The folder that holds `path`, unless that is as common as `src/`.
fn home_of(path: &str) -> Option<String> {
    path.rsplit_once('/').filter(|(folder, _)| folder.contains('/')).map(|(folder, _)| format!("{folder}/"))
}

fn starts_a_package(cx: &Context<'_>) -> bool {
    const MANIFESTS: &[&str] = &["package.json", "Cargo.toml", "go.mod", "pyproject.toml", "Package.swift"];
    cx.paths().iter().any(|path| path.action == Some(FileAction::Create) && MANIFESTS.contains(&path.name()))
}
