//! `planproof results`

use std::fmt::Write;
use std::path::{Path, PathBuf};

use planproof::evidence::{self, Evidence, History, Proof, TestRun, Trace};
use planproof::store::QaProject;
use serde_json::json;

use super::args::ResultsArgs;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::loader::Loader;
use crate::options::TextOrJson;
use crate::status::Status;
use crate::{files, host, output};

pub fn run(args: &ResultsArgs) -> Result<Status> {
    let runs = read(&args.files)?;
    let mut plan = args
        .plan
        .as_deref()
        .map(|path| Loader { takes_a_story: true, ..args.reading.loader() }.load(path))
        .transpose()?;
    if let Some(plan) = &mut plan {
        crate::testing::sources::add_answers(plan, &args.answer)?;
    }
    let evidence = match &args.project_id {
        None => Evidence::new(Vec::new(), runs),
        Some(id) => {
            let (new, time) = ((!runs.is_empty()).then(|| QaProject::named(id)), host::now()?);
            Database::open(&args.place)?.change(id.trim(), new, |project| {
                let repeats = runs.iter().filter(|run| !project.keep_run(run, time));
                for run in repeats {
                    output::say(&format!("{} is already in the history.", run.source));
                }
                if let Some(plan) = &mut plan {
                    project.give_decisions(&mut plan.settings.tests);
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
    let mut runs = Vec::new();
    for path in paths {
        if path.is_dir() {
            runs.extend(read_folder(path)?);
        } else {
            runs.push(read_one(path, &files::read_text(path)?)?);
        }
    }
    Ok(runs)
}

fn read_one(path: &Path, text: &str) -> Result<TestRun> {
    let name = path.display().to_string();
    evidence::read_results(name.trim_start_matches("./"), text).map_err(|error| Error::refused(&name, error))
}

/// The result files anywhere in `folder`, in the order of their paths.
fn read_folder(folder: &Path) -> Result<Vec<TestRun>> {
    // Results are mostly among what Git ignores.
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).sort_by_file_path(Path::cmp);
    walk.filter_entry(|entry| entry.file_name() != "node_modules" && entry.file_name() != ".git");
    let mut runs = Vec::new();
    for entry in walk.build() {
        let path = entry.map_err(|error| Error::Environment(format!("Cannot list {error}.")))?.into_path();
        if path.is_file() && path.extension().is_some_and(|end| end == "xml" || end == "json") {
            let text = files::read_text(&path)?;
            // An empty file is what a runner leaves when it is killed, and must not be passed over.
            if evidence::is_test_results(&text) || text.trim().is_empty() {
                runs.push(read_one(&path, &text)?);
            }
        }
    }
    if runs.is_empty() {
        return Err(Error::Lacking(format!("{} holds no JUnit XML and no Playwright JSON.", folder.display())));
    }
    Ok(runs)
}

fn describe(history: &History, trace: Option<&Trace>) -> String {
    const RUNS_IN_TREND: usize = 15;
    const MOST_TIES: usize = 5;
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
        // Runs from several files may be the parts of a matrix, and then an arrow would pass for progress.
        let is_one_series = history.trend.windows(2).all(|pair| pair[0].source == pair[1].source);
        let (title, between) = if is_one_series { ("Latest runs", " → ") } else { ("Latest files, each", ", ") };
        let _ = writeln!(text, "{title}: {}", rates.join(between));
    }
    let flaky = (!history.flaky_tests.is_empty()).then_some(("Flaky", &history.flaky_tests));
    for (title, tests) in history.causes.iter().map(|cause| (cause.cause.as_str(), &cause.tests)).chain(flaky) {
        let _ = writeln!(text, "\n{title} ({})\n  {}", tests.len(), tests.join("\n  "));
    }
    let Some(trace) = trace else { return text };
    let _ = writeln!(text, "\nTrace: {}.", trace.headline());
    if trace.removed_ties > 0 {
        let _ = writeln!(text, "Ties that are removed by hand: {}.", trace.removed_ties);
    }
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
        for ((test, status), reason) in row.tests.iter().zip(&row.reasons).take(MOST_TIES) {
            let _ = writeln!(text, "{:23}{test}: {} ({reason})", "", status.label());
        }
        if row.tests.len() > MOST_TIES {
            let _ = writeln!(text, "{:23}and {} more", "", row.tests.len() - MOST_TIES);
        }
        if let Some(cited) = row.cited {
            let _ = writeln!(text, "{:23}The criteria that it cites: {}", "", cited.label().to_lowercase());
        }
    }
    text
}
