use rustc_hash::FxHashSet;

use super::{has_its_project, suggest};
use crate::project::Runner;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unknown-command",
    title: "Commands that the plan runs exist",
    severity: Severity::Major,
    section: "completeness",
    what: "With a project given, the plan runs an npm script, a make or just target, a Cargo package or a script file \
        that no package of the project has, and that the plan does not add.",
    why: "The check fails for the wrong reason, and the agent skips it or makes up another.",
    failing: r#"- [ ] T001 Add the export route, then run `npm run typecheck`
--- project/package.json ---
{"scripts": {"type-check": "tsc"}}"#,
    passing: r#"- [ ] T001 Add the export route, then run `npm run type-check`
--- project/package.json ---
{"scripts": {"type-check": "tsc"}}"#,
    remedy: "Correct the commands",
    applies: has_its_project,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut seen = FxHashSet::default();
    let named_elsewhere: FxHashSet<&str> = cx
        .paths()
        .iter()
        .filter(|path| path.action != Some(FileAction::Run) && (path.action.is_some() || path.is_listed))
        .map(FileChange::name)
        .collect();
    for command in cx.named_commands().iter().filter(|command| !cx.is_finished(command.passage.task)) {
        for (runner, name) in
            command.scripts().into_iter().filter(|&script| seen.len() < MOST_LOOKED_UP && seen.insert(script))
        {
            let path = normalise(name);
            let question = runner.map_or(Question::Path(&path), |runner| Question::Command(runner, name));
            let Fact::Missing(near) = cx.project().check(question) else { continue };
            let is_added = match runner {
                Some(runner) => {
                    is_defined_by_the_plan(cx, runner, name)
                        || (near.is_none() && may_come_with_a_new_package(cx, runner, name))
                        || is_said_to_be_added(cx, name)
                }
                None => named_elsewhere.contains(name_of(name)) || is_said_to_be_added(cx, name_of(name)),
            };
            if is_added
                || command.text.contains("--if-present")
                || may_be_a_program(command, runner, name, near.as_deref())
            {
                continue;
            }
            cx.project().count_as_missing(question);
            let kind = match runner {
                Some(Runner::Npm) | None => "the script",
                Some(Runner::Make | Runner::Just) => "the target",
                Some(Runner::Cargo) => "the package",
            };
            let name_shown = shorten(name, length::NAME);
            let message =
                format!("{} runs {kind} {name_shown}, which the project does not have.", cx.speaker(command.passage));
            let fault = Fault::new(
                command.text.part(name).span(),
                message,
                "Run one that is there, or add a step that creates it.",
            );
            faults.push(suggest(near.as_deref(), fault.about_name(name_shown)));
        }
    }
}

/// Each that is missing takes a search of the plan.
const MOST_LOOKED_UP: usize = 200;

/// `pnpm vitest` runs a script if there is one, and otherwise an installed program or one of its own commands.
fn may_be_a_program(command: &Command<'_>, runner: Option<Runner>, name: &str, near: Option<&str>) -> bool {
    const USUAL_SCRIPTS: &[&str] = &["test", "build", "dev", "lint", "start", "typecheck", "check", "format"];
    let is_plainly_a_script = command.text.contains("npm run") || name.contains(':') || USUAL_SCRIPTS.contains(&name);
    runner == Some(Runner::Npm) && !is_plainly_a_script && (near.is_none() || name.len() < 5)
}

fn is_defined_by_the_plan(cx: &Context<'_>, runner: Runner, name: &str) -> bool {
    let (as_a_key, as_a_target, as_a_value) =
        (format!("\"{name}\":"), format!("{name}:"), format!("name = \"{name}\""));
    let defines_it = |listing: &Listing<'_>| match runner {
        Runner::Npm => listing.code.contains(&as_a_key),
        Runner::Cargo => listing.code.contains(&as_a_value),
        _ => listing
            .code
            .lines()
            .any(|line| line.starts_with(&as_a_target) || line.starts_with(&format!("{name} ")) && line.contains(':')),
    };
    let sets_it = |command: &Command<'_>| command.text.contains(&format!("scripts.{name}="));
    cx.listings().iter().any(defines_it) || cx.commands().iter().any(sets_it)
}

fn may_come_with_a_new_package(cx: &Context<'_>, runner: Runner, name: &str) -> bool {
    let is_a_new_manifest =
        |path: &FileChange<'_>| path.action == Some(FileAction::Create) && Runner::of_file(path.name()) == Some(runner);
    let has_unseen_contents =
        |path: &FileChange<'_>| is_a_new_manifest(path) && (runner != Runner::Cargo || path.path.contains(name));
    cx.paths().iter().any(has_unseen_contents) || cx.scaffolds()
}

/// "Add a `lint` script"
fn is_said_to_be_added(cx: &Context<'_>, name: &str) -> bool {
    let says_so = |text: &str| {
        let Some(sentence) = text.split(". ").find(|sentence| sentence.contains(name)) else { return false };
        let is_a_command = |piece: &str| piece.contains(' ');
        let words = code_spans(sentence).filter(|&(piece, is_code)| !is_code || !is_a_command(piece));
        let lower = words.map(|(piece, _)| piece).collect::<String>().to_lowercase();
        contains_any(&lower, &["add", "creat", "new ", "defin", "writ"])
            && contains_any(&lower, &["script", "target", "recipe", "crate", "package.json", "makefile"])
    };
    cx.plan.passages.iter().any(|passage| !passage.is_code && passage.text.contains(name) && says_so(&passage.text))
}
