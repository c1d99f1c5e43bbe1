//! `planproof verify`

pub mod args;
pub mod case;
mod text;

use std::path::{Path, PathBuf};

use planproof::OwnOutput;
use planproof::evidence::Proof;
use planproof::report::{self, HtmlOptions, SarifLog, Theme};
use planproof::verify::{Diff, Verification};

use self::args::{VerifyArgs, VerifyFormat};
use self::case::Case;
use crate::ask::Asker;
use crate::connectors::github::GitHub;
use crate::error::{Error, Result};
use crate::git::Repository;
use crate::loader::Reviewed;
use crate::status::Status;
use crate::{files, host, output, project, save};

pub fn run(args: &VerifyArgs) -> Result<Status> {
    check_usage(args)?;
    let mut loaded = args.reading.loader().load(&args.plan)?;
    for path in &args.review_file {
        loaded.add_review_file(path)?;
    }
    let mut case = open(loaded.review()?, args)?;
    let target = target(args, &case.plan);
    if let Some(target) = &target {
        save::check_not_an_input(target, case.plan.origin.paths.iter().chain(&args.diff).chain(&args.opinion))?;
        save::check_replaceable(target, OwnOutput::Verification)?;
    }
    add_opinions(&mut case, args)?;

    let mut found = case.verification()?;
    if args.evidence.is_asked_for() && args.format != VerifyFormat::Html {
        let evidence = args.evidence.gather()?;
        let (history, trace) = (evidence.history(), evidence.trace_of(&case.plan.analysis));
        trace.add_to(&mut found);
        output::say(&format!("Tests: {}. Trace: {}.", history.totals.tally(), trace.headline()));
        for row in trace.rows.iter().filter(|row| row.proof == Proof::Failing) {
            let failed = row.tests.iter().filter(|(_, status)| status.is_failure()).map(|(name, _)| name.as_str());
            output::say(&format!("Failing: {} ({})", row.title, failed.collect::<Vec<_>>().join(", ")));
        }
        for warning in history.warnings.iter().chain(&trace.warnings) {
            output::say(&format!("warning: {warning}"));
        }
    }
    let text = render(&case, &found, args)?;
    match (target, args.format) {
        (Some(target), _) => {
            save::output(&target, OwnOutput::Verification, &anstream::adapter::strip_str(&text).to_string())?;
            output::say(&format!("{}. Wrote {}", found.headline, target.display()));
        }
        (None, VerifyFormat::Text) => output::print_styled(&text)?,
        (None, _) => output::print(&text)?,
    }
    if let Some(pull_request) = &args.comment {
        output::say(&GitHub::connect()?.keep_comment(pull_request, "verification", &found.markdown(), true)?);
    }
    Ok(Status::of(found.as_planned == Some(true)))
}

fn check_usage(args: &VerifyArgs) -> Result<()> {
    let inputs = std::iter::once(&args.plan).chain(&args.diff).chain(&args.opinion);
    let refusal = if inputs.filter(|path| files::is_dash(path)).count() > 1 {
        "Standard input can hold only one of the plan, the diff and an answer."
    } else if args.asking.ask.is_some() && args.format == VerifyFormat::Request {
        "--format request prints the request, and --ask sends it. Choose one."
    } else if args.asking.with_code {
        "The request of `verify` always holds the changed lines, so it takes no --with-code."
    } else if !args.evidence.agent_run.is_empty() && args.format != VerifyFormat::Html {
        "Agent runs go only into the HTML report. Add --format html, or use `planproof finding`."
    } else if args.evidence.is_asked_for() && !args.format.shows_tasks() {
        "This format has no place for results. Choose text, json, markdown or html."
    } else {
        return Ok(());
    };
    Err(Error::usage(refusal))
}

fn open(plan: Reviewed, args: &VerifyArgs) -> Result<Case> {
    let repository = match &args.project {
        Some(folder) if !folder.is_dir() => {
            Err(Error::Usage(format!("The project {} is not a folder.", folder.display())))
        }
        Some(folder) => Repository::around(folder),
        None => repository_of(&plan).map_or_else(|| Repository::around(Path::new(".")), Ok),
    };
    let (text, label) = match (&args.diff, &args.pull_request) {
        (Some(path), _) => (files::read_text(path)?, files::label(path)),
        (None, Some(pull_request)) => (GitHub::connect()?.diff(pull_request)?, pull_request.to_string()),
        (None, None) => {
            let repository = repository?;
            let base = repository.base(args.base.as_deref().unwrap_or_default())?;
            let diff = Diff::read(&repository.diff(&base, args.project.as_deref().unwrap_or(repository.root()))?)?;
            return Ok(Case::new(plan, diff, Some(&repository), Some(&project::open(repository.root())?)));
        }
    };
    let diff = Diff::read(&text).map_err(|cause| Error::refused(label, cause))?;
    let project = args.project.as_deref().map(project::open).transpose()?;
    Ok(Case::new(plan, diff, repository.ok().as_ref(), project.as_ref()))
}

/// Claude Code keeps plans in the home folder, which may be a repository, and is no project.
fn repository_of(plan: &Reviewed) -> Option<Repository> {
    let file = plan.origin.path_of(None)?.canonicalize().ok()?;
    Repository::around(file.parent()?).ok().filter(|found| Some(found.root()) != std::env::home_dir().as_deref())
}

fn add_opinions(case: &mut Case, args: &VerifyArgs) -> Result<()> {
    for path in &args.opinion {
        let answer = case.diff.read_answer(&files::read_text(path)?, &case.plan.analysis);
        case.work.answers.push(answer.map_err(|cause| Error::refused(files::label(path), cause))?);
    }
    if let Some(asker) = Asker::new(&args.asking)? {
        let id = case.diff.id_with(&case.plan.analysis);
        let answer = asker.ask_about_change(&case.request()?, &id, case.plan.analysis.reading())?;
        case.work.answers.push(answer);
    }
    Ok(())
}

/// The file to write, if any.
fn target(args: &VerifyArgs, plan: &Reviewed) -> Option<PathBuf> {
    let report_name = || report::file_name(plan.analysis.input().name(), "html");
    match &args.output {
        Some(path) if files::is_dash(path) => None,
        Some(path) if path.is_dir() && args.format == VerifyFormat::Html => Some(path.join(report_name())),
        Some(path) => Some(path.clone()),
        None if args.format == VerifyFormat::Html => Some(plan.origin.path_of(None)?.with_file_name(report_name())),
        None => None,
    }
}

fn render(case: &Case, found: &Verification, args: &VerifyArgs) -> Result<String> {
    let Reviewed { analysis, origin } = &case.plan;
    Ok(match args.format {
        VerifyFormat::Text => text::render(origin, found),
        VerifyFormat::Json => output::indented_json(found),
        VerifyFormat::Markdown => found.markdown(),
        VerifyFormat::Github => report::github_verification(&origin.repository_path(), found),
        VerifyFormat::Request => case.request()?,
        VerifyFormat::Sarif => {
            let mut log = SarifLog::default();
            log.add_verification(&origin.repository_path(), found);
            log.finish()
        }
        VerifyFormat::Html => {
            let mut evidence = args.evidence.gather()?;
            evidence.work = Some(Box::new(case.work.clone()));
            evidence.merge(origin.evidence.clone());
            let options = HtmlOptions::new(host::now()?, Theme::Default).with_tests();
            analysis.html(&options.with_evidence_for(&evidence, analysis))
        }
    })
}
