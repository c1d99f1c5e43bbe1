//! `planproof results`

use std::fmt::Write;
use std::path::PathBuf;

use planproof::evidence::{self, Evidence, History, Proof, TestRun, Trace};
use planproof::store::QaProject;
use serde_json::json;

use super::args::ResultsArgs;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::options::TextOrJson;
use crate::status::Status;
use crate::{files, host, output};

pub fn run(args: &ResultsArgs) -> Result<Status> {
    let runs = read(&args.files)?;
    let plan = args.plan.as_deref().map(|path| args.reading.loader().load(path)).transpose()?;
    let evidence = match &args.project_id {
        None => Evidence::new(Vec::new(), runs),
        Some(id) => {
            let (new, time) = ((!runs.is_empty()).then(|| QaProject::named(id)), host::now()?);
            Database::open(&args.place)?.change(id.trim(), new, |project| {
                let repeats = runs.iter().filter(|run| !project.keep_run(run, time));
                for run in repeats {
                    output::say(&format!("{} is already in the history.", run.source));
                }
                Ok(project.evidence(Vec::new()))
            })?
        }
    };
    let history = evidence.history();
    let trace = plan
        .map(|plan| evidence.trace(&plan.input, &plan.settings).map_err(|error| plan.origin.refusal(error)))
        .transpose()?;
    if let (Some(plan), Some(trace)) = (&args.plan, &trace)
        && trace.rows.is_empty()
    {
        return Err(Error::Lacking(format!("{} has no task or criterion to trace the results to.", plan.display())));
    }
    if args.format == TextOrJson::Json {
        let mut answer = json!(history);
        (answer["format_version"], answer["trace"]) = (planproof::FORMAT_VERSION.into(), json!(trace));
        output::print(&output::indented_json(&answer))?;
    } else {
        output::print(&output::printable(&describe(&history, trace.as_ref())))?;
    }
    history
        .has_passed()
        .map(Status::of)
        .ok_or_else(|| Error::Lacking("No test ran in these results, so nothing is proven.".to_owned()))
}

pub(super) fn read(paths: &[PathBuf]) -> Result<Vec<TestRun>> {
    let read_one = |path: &PathBuf| {
        let name = path.display().to_string();
        evidence::read_results(name.trim_start_matches("./"), &files::read_text(path)?)
            .map_err(|error| Error::refused(&name, error))
    };
    paths.iter().map(read_one).collect()
}

fn describe(history: &History, trace: Option<&Trace>) -> String {
    const RUNS_IN_TREND: usize = 15;
    let rate = |rate: Option<usize>| rate.map_or("–".to_owned(), |rate| format!("{rate}%"));
    let mut text = format!(
        "{}, in {:.1} s. Pass rate: {}.\n",
        history.totals.tally(),
        history.duration_seconds,
        rate(history.pass_rate_percent)
    );
    for warning in &history.warnings {
        let _ = writeln!(text, "warning: {warning}");
    }
    if history.trend.len() > 1 {
        let rates: Vec<String> =
            history.trend.iter().rev().take(RUNS_IN_TREND).rev().map(|run| rate(run.totals.pass_rate())).collect();
        let _ = writeln!(text, "Latest runs: {}", rates.join(" → "));
    }
    let flaky = (!history.flaky_tests.is_empty()).then_some(("Flaky", &history.flaky_tests));
    for (title, tests) in history.causes.iter().map(|cause| (cause.cause.as_str(), &cause.tests)).chain(flaky) {
        let _ = writeln!(text, "\n{title} ({})\n  {}", tests.len(), tests.join("\n  "));
    }
    let Some(trace) = trace else { return text };
    let _ = writeln!(text, "\nTrace: {}.", trace.headline());
    for warning in &trace.warnings {
        let _ = writeln!(text, "warning: {warning}");
    }
    for row in trace.rows.iter().filter(|row| row.proof != Proof::Untested || row.is_done) {
        let proof = row.label();
        let _ = writeln!(
            text,
            "  {proof:<19}{}{}",
            row.id.as_ref().map(|id| format!("{id} ")).unwrap_or_default(),
            row.title
        );
    }
    text
}
