//! `planproof finding`, `results` and `run`, and the evidence for a report.

pub mod args;
mod process;
pub mod run;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use planproof::evidence::{self, Evidence, Finding, FindingBasis, FindingStatus, History, Proof, TestRun, Trace};
use planproof::store::QaProject;
use serde_json::json;

use self::args::{FindingArgs, ForReport, ResultsArgs};
use crate::args::TextOrJson;
use crate::database::Database;
use crate::{Result, Status, files, output};

fn read_finding(path: &Path) -> Result<Finding> {
    match files::read_text(path) {
        Err(reason) if path.is_file() || files::is_dash(path) => Ok(Finding::unreadable(&reason)),
        text => Ok(evidence::finding(&text?)),
    }
}

fn read_runs(paths: &[PathBuf]) -> Result<Vec<TestRun>> {
    let read = |path: &PathBuf| {
        let name = path.display().to_string();
        evidence::read_results(name.trim_start_matches("./"), &files::read_text(path)?)
            .map_err(|error| format!("{name}: {error}"))
    };
    paths.iter().map(read).collect()
}

impl ForReport {
    pub fn gather(&self) -> Result<Evidence> {
        let findings = self.agent_run.iter().map(|path| read_finding(path)).collect::<Result<_>>()?;
        let mut evidence = match &self.project_id {
            Some(id) => Database::open(&self.place)?.project(id)?.evidence(findings),
            None => Evidence::new(findings, Vec::new()),
        };
        let mut runs = read_runs(&self.results)?;
        runs.retain(|run| evidence.runs.iter().all(|known| known.run_id != run.run_id));
        evidence.runs.extend(runs);
        Ok(evidence)
    }
}

pub fn finding(args: &FindingArgs) -> Result<Status> {
    let Some(path) = &args.file else { return output::print(evidence::FINDING_INSTRUCTION).map(|()| Status::Approved) };
    let finding = read_finding(path)?;
    output::print(&if args.format == TextOrJson::Json { output::json_line(&finding, true) } else { card(&finding) })?;
    Ok(match finding.basis {
        FindingBasis::Unreadable => Status::NoAnswer,
        _ => Status::of(
            !finding.incomplete && !matches!(finding.status, FindingStatus::Actionable | FindingStatus::Error),
        ),
    })
}

fn card(finding: &Finding) -> String {
    let facts = [finding.basis.label().to_owned(), finding.facts()].join(" · ");
    let mut text = format!("{}: {}\n{}\n", finding.status.label(), finding.title, facts.trim_end_matches([' ', '·']));
    finding.warnings.iter().for_each(|warning| _ = writeln!(text, "warning: {warning}"));
    if finding.summary != finding.title {
        let _ = writeln!(text, "\n{}", finding.summary);
    }
    if let Some((title, body)) =
        finding.issue().filter(|_| finding.issue_title.is_some() || finding.issue_body.is_some())
    {
        let _ = writeln!(text, "\nIssue: {title}\n\n{body}");
    }
    text
}

pub fn results(args: &ResultsArgs) -> Result<Status> {
    let runs = read_runs(&args.files)?;
    let plan = args.plan.as_deref().map(|path| files::load(path, &args.reading)).transpose()?;
    let evidence = match &args.project_id {
        None => Evidence::new(Vec::new(), runs),
        Some(id) => {
            let (new, time) = ((!runs.is_empty()).then(|| QaProject::named(id)), output::now()?);
            Database::open(&args.place)?.change(id.trim(), new, |project| {
                let repeats = runs.iter().filter(|run| !project.keep_run(run, time));
                repeats.for_each(|run| output::say(&format!("{} is already in the history.", run.source)));
                Ok(project.evidence(Vec::new()))
            })?
        }
    };
    let history = evidence.history();
    let trace = plan
        .map(|plan| evidence.trace(&plan.input, &plan.settings).map_err(|error| plan.refusal(error)))
        .transpose()?;
    if let Some(plan) = args.plan.as_ref().filter(|_| trace.as_ref().is_some_and(|trace| trace.rows.is_empty())) {
        return Err(format!("{} has no task or criterion to trace the results to.", plan.display()));
    }
    if args.format == TextOrJson::Json {
        let mut answer = json!(history);
        (answer["format_version"], answer["trace"]) = (planproof::FORMAT_VERSION.into(), json!(trace));
        output::print(&output::json_line(&answer, true))?;
    } else {
        output::print(&output::printable(&describe(&history, trace.as_ref())))?;
    }
    if history.tests.is_empty() {
        return Err("There is no test in these results, so nothing is proven.".to_owned());
    }
    Ok(Status::of(history.totals.failed + history.totals.error == 0))
}

fn describe(history: &History, trace: Option<&Trace>) -> String {
    let rate = |rate: Option<usize>| rate.map_or("–".to_owned(), |rate| format!("{rate}%"));
    let mut text = format!(
        "{}, in {:.1} s. Pass rate: {}.\n",
        history.totals.tally(),
        history.duration_seconds,
        rate(history.pass_rate_percent)
    );
    if history.trend.len() > 1 {
        let rates: Vec<String> =
            history.trend.iter().rev().take(15).rev().map(|run| rate(run.totals.pass_rate())).collect();
        let _ = writeln!(text, "Latest runs: {}", rates.join(" → "));
    }
    let flaky = (!history.flaky_tests.is_empty()).then_some(("Flaky", &history.flaky_tests));
    for (title, tests) in history.causes.iter().map(|cause| (cause.cause.as_str(), &cause.tests)).chain(flaky) {
        let _ = writeln!(text, "\n{title} ({})\n  {}", tests.len(), tests.join("\n  "));
    }
    let Some(trace) = trace else { return text };
    let _ = writeln!(text, "\nTrace: {}.", trace.headline());
    trace.warnings.iter().for_each(|warning| _ = writeln!(text, "warning: {warning}"));
    for row in trace.rows.iter().filter(|row| row.proof != Proof::Untested || row.is_done) {
        let proof = if row.is_done_without_evidence() { "Done, no evidence" } else { row.proof.label() };
        let _ = writeln!(
            text,
            "  {proof:<19}{}{}",
            row.id.as_ref().map(|id| format!("{id} ")).unwrap_or_default(),
            row.title
        );
    }
    text
}
