use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "risky-command",
    title: "No command puts shared work at risk",
    severity: Severity::Major,
    section: "quality",
    what: "The agent is told to force a push, reset hard, skip the hooks, or pipe a download into a shell. A way back, \
        a warning against it, and text in a test or a script are left alone. A download that is not run as root is a \
        note.",
    why: "The agent runs it as written: other people's commits, work that was never committed, or a check are lost.",
    failing: "- [ ] T001 Squash the commits, then run `git push --force origin main`",
    passing: "- [ ] T001 Squash the commits, then run `git push origin export`",
    remedy: "Replace the risky commands",
    lens: Lens::Security,
    phrases: &[&IN_WORDS],
    check,
    ..Rule::BASE
};

/// Prose may give the order without backticks.
static IN_WORDS: Phrases = Phrases::new(&["force push", "push --force", "push -f", "reset --hard"]);

const FORCED_PUSH: (&str, &str) = ("forces a push", "Push a branch of its own, or use `--force-with-lease`.");
const HARD_RESET: (&str, &str) =
    ("throws away uncommitted work", "Commit or stash first, or restore only the files that are meant.");
const SKIPPED_HOOKS: (&str, &str) = ("skips the hooks", "Mend what the hooks find.");
const PIPED_DOWNLOAD: (&str, &str) =
    ("runs a download unseen", "Install a fixed version from a package, or check its hash first.");

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for command in cx.commands().iter().filter(|command| command.passage.role != Role::Mitigation) {
        let Some(risk @ (what, advice)) = risk_of(command) else { continue };
        let message = format!("{} {what}: {}.", cx.speaker(command.passage), quote(&command.text));
        let is_a_usual_install = risk == PIPED_DOWNLOAD && !command.text.contains("sudo ");
        faults.push(
            Fault::new(command.text.span(), message, advice)
                .about(quote(&command.text))
                .advisory_if(is_a_usual_install),
        );
    }
    for hit in
        cx.hits(&IN_WORDS).iter().filter(|hit| hit.passage.role == Role::Instruction && hit.passage.task.is_some())
    {
        let is_an_order = hit.follows(2, &["then", "run"]) || hit.before().trim_end_matches("git ").is_empty();
        if is_an_order && hit.is_said() && !hit.after().starts_with("-with") {
            let (what, advice) = if hit.text().contains("reset") { HARD_RESET } else { FORCED_PUSH };
            let message = format!("{} {what}: {}.", cx.speaker(hit.passage), hit.excerpt());
            // A task that says it in words has mostly chosen it.
            faults.push(
                Fault::new(hit.text().span(), message, advice).about(quote(&hit.text())).advisory_if(hit.start == 0),
            );
        }
    }
}

fn risk_of(command: &Command<'_>) -> Option<(&'static str, &'static str)> {
    let has = |verbs: &[&str], flags: &[&str]| {
        command.arguments_of("git", verbs).is_some_and(|words| words.iter().any(|word| flags.contains(word)))
    };
    let downloads = command.words().any(|word| matches!(word, "curl" | "wget"));
    let mut piped_into = command
        .words()
        .skip_while(|word| *word != "|")
        .skip(1)
        .filter(|word| *word != "sudo" && !word.starts_with('-'));
    let forces_a_branch =
        command.arguments_of("git", &["push"]).is_some_and(|words| words.iter().any(|word| word.starts_with('+')));
    if has(&["push"], &["--force", "-f"]) || forces_a_branch {
        Some(FORCED_PUSH)
    } else if has(&["reset"], &["--hard"]) || has(&["clean"], &["-fdx", "-xdf", "-fd", "-df", "-dfx"]) {
        Some(HARD_RESET)
    } else if has(&["commit", "push"], &["--no-verify"]) {
        Some(SKIPPED_HOOKS)
    } else {
        (downloads && matches!(piped_into.next(), Some("sh" | "bash" | "zsh"))).then_some(PIPED_DOWNLOAD)
    }
}
