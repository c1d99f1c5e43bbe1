//! `planproof test-plan` and `planproof suite`

pub mod args;
pub mod sources;
pub mod suite;

use std::fmt::Write;

use planproof::testing::{Scenario, TestPlan};
use planproof::{Attachment, OwnOutput};

use self::args::{TestPlanArgs, TestPlanFormat};
use crate::error::Result;
use crate::status::Status;
use crate::{files, output, project, save};

pub fn run(args: &TestPlanArgs) -> Result<Status> {
    let mut loaded = args.sources.load()?;
    sources::attach(&mut loaded, Attachment::EarlierTestTask, args.earlier.as_deref())?;
    loaded.input.project = args.project.as_deref().map(project::open).transpose()?.or(loaded.input.project);
    loaded.settings.tests.limit = args.limit.unwrap_or(loaded.settings.tests.limit);
    let plan = sources::plan(&loaded)?;
    let file = args.output.as_deref().filter(|path| !files::is_dash(path));
    let by_name = file.map(|file| {
        if file.extension() == Some("json".as_ref()) { TestPlanFormat::Json } else { TestPlanFormat::Markdown }
    });
    let text = match args.format.or(by_name).unwrap_or(TestPlanFormat::Text) {
        TestPlanFormat::Text => preview(&plan),
        TestPlanFormat::Markdown => plan.task_markdown(),
        TestPlanFormat::Json => plan.task_json(),
    };
    match file {
        Some(file) => {
            save::check_not_an_input(file, &loaded.origin.paths)?;
            if args.earlier.as_deref().is_some_and(|earlier| save::is_same_file(earlier, file)) {
                save::replace(file, text.as_bytes())?;
            } else {
                save::output(file, OwnOutput::TestTask, &text)?;
            }
            output::say(&format!("{}Wrote {}", preview(&plan), file.display()));
        }
        None => output::print(&text)?,
    }
    Ok(Status::of(!plan.is_blocked()))
}

fn preview(plan: &TestPlan) -> String {
    const MOST_RISKS: usize = 10;
    let mut text = format!("{}: {}.\n", plan.name, plan.headline());
    for warning in &plan.warnings {
        let _ = writeln!(text, "warning: {warning}");
    }
    for test in &plan.tests {
        let scenario = plan.scenario_of(test);
        let _ = writeln!(
            text,
            "\n{:>4}  {:<12} {}",
            scenario.map(Scenario::priority_label).unwrap_or_default(),
            test.level.label(),
            plan.statement_of(test)
        );
        if let Some(scenario) = scenario {
            let _ = writeln!(text, "{:19}{}, {}. {}", "", scenario.id, scenario.source(), scenario.reason);
        }
    }
    let risks: Vec<_> = plan.open_risks().collect();
    text += if risks.is_empty() { "" } else { "\nOpen risks, which must be tested and are not:\n" };
    for risk in risks.iter().take(MOST_RISKS) {
        let _ = writeln!(text, "{:>4}  {}: {}", risk.priority_label(), risk.id, risk.statement);
    }
    if risks.len() > MOST_RISKS {
        let _ = writeln!(text, "      and {} more", risks.len() - MOST_RISKS);
    }
    for (index, change) in plan.replan.iter().flatten().enumerate() {
        let _ = writeln!(
            text,
            "{}{:<9}{}: {}",
            if index == 0 { "\n" } else { "" },
            change.operation.label(),
            change.test,
            change.action
        );
    }
    let missing = &plan.analysis.missing_information;
    text += if missing.is_empty() { "" } else { "\nMissing from the source:\n" };
    for what in missing {
        let _ = writeln!(text, "  - {what}");
    }
    if plan.scenarios.iter().any(Scenario::is_estimated) {
        text += "\n≈ marks a priority that is estimated from the wording.\n";
    }
    output::printable(&text)
}
