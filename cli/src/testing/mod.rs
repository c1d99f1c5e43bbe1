//! `planproof test-plan` and `planproof suite`

pub mod args;
mod preview;
pub mod sources;
pub mod suite;
mod task_file;
mod to_linear;

use planproof::testing::TestPlan;
use planproof::{Attachment, design};

use self::args::{TestPlanArgs, TestPlanFormat};
use self::preview::preview;
use crate::error::{Error, Result};
use crate::loader::Loaded;
use crate::status::Status;
use crate::{files, output, project, save};

pub fn run(args: &TestPlanArgs) -> Result<Status> {
    if args.to_linear {
        return to_linear::run(args);
    }
    let mut loaded = args.sources.load()?;
    apply_options(&mut loaded, args)?;
    let asker = sources::asker(&args.asking)?;
    let file = args.output.as_deref().filter(|path| !files::is_dash(path));
    if args.format == Some(TestPlanFormat::Request) {
        if asker.is_some() || file.is_some() {
            return Err(Error::usage("--format request prints the request, so it takes no --ask and no -o."));
        }
        let request = design::request(&loaded.input, &loaded.settings, design::USUAL_BATCH);
        return output::print(&request.map_err(|cause| loaded.origin.refusal(cause))?).map(|()| Status::Approved);
    }
    if let Some(file) = file {
        save::check_not_an_input(file, &loaded.origin.paths)?;
    }
    if let Some(asker) = asker {
        asker.add_test_cases(&mut loaded.input, &loaded.settings)?;
    }
    let plan = match file {
        Some(file) => task_file::write(loaded, file, args)?,
        None => {
            sources::attach(&mut loaded, Attachment::EarlierTestTask, args.earlier.as_deref())?;
            let plan = sources::plan(&loaded)?;
            output::print(&render(&plan, args.format.unwrap_or(TestPlanFormat::Text)))?;
            plan
        }
    };
    Ok(Status::of(!plan.is_blocked()))
}

fn apply_options(loaded: &mut Loaded, args: &TestPlanArgs) -> Result<()> {
    loaded.input.project = args.project.as_deref().map(project::open).transpose()?.or(loaded.input.project.take());
    let tests = &mut loaded.settings.tests;
    tests.limit = args.limit.unwrap_or(tests.limit);
    tests.regulated = args.regulated.clone().or(tests.regulated.take());
    tests.legacy |= args.legacy;
    tests.public_api |= args.public_api;
    tests.check_limit().map_err(|cause| Error::Usage(format!("--{cause}")))
}

fn render(plan: &TestPlan, format: TestPlanFormat) -> String {
    match format {
        TestPlanFormat::Markdown => plan.task_markdown(),
        TestPlanFormat::Json => plan.task_json(),
        TestPlanFormat::Text | TestPlanFormat::Request => preview(plan),
    }
}
