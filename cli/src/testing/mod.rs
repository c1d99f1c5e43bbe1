//! `planproof test-plan` and `planproof suite`

pub mod args;
pub mod suite;

use std::fmt::Write;
use std::path::Path;

use planproof::Input;
use planproof::testing::{self, Scenario, TestPlan};

use self::args::{Sources, TestPlanArgs, TestPlanFormat};
use crate::files::{self, Loaded};
use crate::{Result, Status, output, project};

impl Sources {
    fn load(&self) -> Result<Loaded> {
        let mut loaded = files::load(&self.file, &self.reading)?;
        attach(&mut loaded, Input::STORY_FILE, self.story.as_deref())?;
        attach(&mut loaded, Input::MANUAL_RESULTS_FILE, self.results.as_deref())?;
        Ok(loaded)
    }
}

fn attach(loaded: &mut Loaded, name: &str, path: Option<&Path>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let text = files::read_text(path)?;
    if text.trim().is_empty() {
        return Err(format!("{} is empty.", path.display()));
    }
    loaded.input.attach(name, text);
    loaded.label += &format!(" with {}", path.display());
    loaded.paths.extend((name != Input::EARLIER_TEST_TASK_FILE).then(|| path.to_owned()));
    Ok(())
}

fn plan(loaded: &Loaded) -> Result<TestPlan> {
    with_scenarios(
        testing::plan(&loaded.input, &loaded.settings).map_err(|error| loaded.refusal(error))?,
        &loaded.label,
    )
}

/// `plan`, or if it has no scenario, what its source lacks.
pub fn with_scenarios(plan: TestPlan, source: &str) -> Result<TestPlan> {
    match plan.scenarios.is_empty() {
        true => Err(format!(
            "{source}: No scenarios were found. It lacks:\n- {}",
            plan.analysis.missing_information.join("\n- ")
        )),
        false => Ok(plan),
    }
}

pub fn run(args: &TestPlanArgs) -> Result<Status> {
    let mut loaded = args.sources.load()?;
    attach(&mut loaded, Input::EARLIER_TEST_TASK_FILE, args.earlier.as_deref())?;
    loaded.input.project = args.project.as_deref().map(project::list).transpose()?.or(loaded.input.project);
    loaded.settings.tests.limit = args.limit.unwrap_or(loaded.settings.tests.limit);
    let plan = plan(&loaded)?;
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
            loaded
                .paths
                .iter()
                .chain([&loaded.origin])
                .try_for_each(|source| output::refuse_to_replace(file, source))?;
            output::write_file(file, text.as_bytes())?;
            output::say(&format!("{}Wrote {}", preview(&plan), file.display()));
        }
        None => output::print(&text)?,
    }
    Ok(Status::of(!plan.is_blocked()))
}

fn preview(plan: &TestPlan) -> String {
    const MOST_RISKS: usize = 10;
    let mut text = format!("{}: {}.\n", plan.name, plan.headline());
    plan.warnings.iter().for_each(|warning| _ = writeln!(text, "warning: {warning}"));
    for test in &plan.tests {
        let scenario = plan.scenario_of(test);
        let _ = writeln!(
            text,
            "\n{:>4}  {:<12} {}",
            scenario.map(Scenario::priority_label).unwrap_or_default(),
            test.level.label(),
            plan.statement_of(test)
        );
        scenario.iter().for_each(|scenario| {
            _ = writeln!(text, "{:19}{}, {}. {}", "", scenario.id, scenario.source(), scenario.reason);
        });
    }
    let risks: Vec<_> = plan.open_risks().collect();
    text += if risks.is_empty() { "" } else { "\nOpen risks, which must be tested and are not:\n" };
    risks
        .iter()
        .take(MOST_RISKS)
        .for_each(|risk| _ = writeln!(text, "{:>4}  {}: {}", risk.priority_label(), risk.id, risk.statement));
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
    missing.iter().for_each(|what| _ = writeln!(text, "  - {what}"));
    if plan.scenarios.iter().any(Scenario::is_estimated) {
        text += "\n≈ marks a priority that is estimated from the wording.\n";
    }
    output::printable(&text)
}
