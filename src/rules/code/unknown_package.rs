use rustc_hash::FxHashSet;

use super::{has_its_project, suggest};
use crate::project::Language;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unknown-package",
    title: "Packages that the plan imports are there",
    severity: Severity::Major,
    section: "completeness",
    what: "With a project given, the plan's code imports an npm, Python, Cargo or Go package that is in no manifest, \
        that the project's code does not import yet, and that no task installs. Standard libraries, workspaces and \
        path aliases are known.",
    why: "The code does not build, and the agent installs whatever has that name, in any version.",
    failing: r#"### Task 1: Write the export
```ts
import { format } from "fast-csv";
```
--- project/package.json ---
{"dependencies": {"express": "5"}}"#,
    passing: r#"### Task 1: Write the export
Run `npm install fast-csv`.
```ts
import { format } from "fast-csv";
```
--- project/package.json ---
{"dependencies": {"express": "5"}}"#,
    remedy: "Install the packages",
    applies: has_its_project,
    check,
    ..Rule::BASE
};

/// Each that is missing takes a search of the plan.
const MOST_LOOKED_UP: usize = 300;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut seen = FxHashSet::default();
    let is_to_be_written =
        |listing: &&Listing<'_>| listing.passage.role.is_live() && !cx.is_finished(listing.passage.task);
    for listing in cx.listings().iter().filter(is_to_be_written) {
        for import in listing.imports() {
            let Some(package) = import
                .package()
                .filter(|&package| seen.len() < MOST_LOOKED_UP && seen.insert((import.language, package)))
            else {
                continue;
            };
            let question = Question::Package(import.language, package);
            let Fact::Missing(near) = cx.project().check(question) else { continue };
            if (near.is_none() && is_made_by_the_plan(cx, import.language, package))
                || is_installed_by_the_plan(cx, import.language, package)
            {
                continue;
            }
            cx.project().count_as_missing(question);
            let name = shorten(package, length::NAME);
            let message = format!(
                "{} imports {name}, which the project does not have, and no task installs.",
                cx.speaker(listing.passage)
            );
            let fault = Fault::new(
                listing.code.part(package).span(),
                message,
                "Add a step that installs or creates it, or use what the project has.",
            );
            faults
                .push(suggest(near.as_deref(), fault.about_name(name).advisory_if(listing.purpose == Purpose::Sample)));
        }
    }
}

fn fold(text: &str) -> String {
    text.to_lowercase().replace('-', "_")
}

/// A module of the plan's own, or in Go a folder.
fn is_made_by_the_plan(cx: &Context<'_>, language: Language, package: &str) -> bool {
    let module = fold(name_of(package));
    let is_in_a_path =
        cx.paths().iter().any(|path| fold(&path.path).split(['/', '\\', '.']).any(|part| part == module));
    let is_declared = || cx.listings().iter().any(|listing| listing.code.contains(&format!("mod {module}")));
    is_in_a_path || (language == Language::Rust && is_declared())
}

fn is_installed_by_the_plan(cx: &Context<'_>, language: Language, package: &str) -> bool {
    const CUES: &[&str] =
        &["install", "add ", "depend", "requirements", "go get", "package.json", "cargo.toml", "pyproject", "go.mod"];
    // A Go package is installed with its module, and a Python one often under another name.
    let parts: Vec<&str> = package.split('/').take(3).collect();
    let name = fold(&parts.join("/"));
    let is_in = |text: &str| {
        fold(text).split(|c: char| !c.is_alphanumeric() && !"@/._".contains(c)).any(|word| {
            word.trim_end_matches('.') == name
                || word.starts_with(&format!("{name}@"))
                || word.starts_with(&format!("{name}/"))
                || (language == Language::Python && crate::project::provides(word, &name))
        })
    };
    let installs = |(index, passage): (usize, &Passage<'_>)| match cx.listing_at(index) {
        Some(listing) => listing.language().is_none() && is_in(&listing.code),
        None => {
            is_in(&passage.text)
                && (contains_any(&passage.text.to_lowercase(), CUES) || passage.text.len() < name.len() + 12)
        }
    };
    let has_an_unseen_manifest =
        cx.paths().iter().any(|path| path.action == Some(FileAction::Create) && path.name() == language.manifest())
            && !cx.listings().iter().any(|listing| listing.code.contains("ependencies"));
    let tidies = language == Language::Go && cx.commands().iter().any(|command| command.text.contains("go mod tidy"));
    tidies || cx.scaffolds() || has_an_unseen_manifest || cx.plan.passages.iter().enumerate().any(installs)
}
