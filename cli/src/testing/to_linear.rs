//! `planproof test-plan STORY --to-linear`

use std::path::{Path, PathBuf};

use planproof::design;

use super::args::{TestPlanArgs, TestPlanFormat};
use super::preview::preview;
use super::sources;
use crate::error::Result;
use crate::loader::{Loaded, Origin};
use crate::status::Status;
use crate::tracking::{self, Tracked};
use crate::{files, output};

pub(super) fn run(args: &TestPlanArgs) -> Result<Status> {
    let (named, asker) = (args.sources.file.to_string_lossy(), sources::asker(&args.asking)?);
    let root = root(args);
    let (tracked, input) = Tracked::load(&named, args.team.as_deref(), &root.join(tracking::USUAL_BOARD))?;
    let settings = args.sources.reading.loader().settings_for(&root)?;
    let mut loaded = Loaded { input, settings, origin: Origin::named(&args.sources.file) };
    sources::add_answers(&mut loaded, &args.sources.answer)?;
    super::apply_options(&mut loaded, args)?;
    if args.format == Some(TestPlanFormat::Request) {
        return output::print(&design::request(&loaded.input, &loaded.settings, design::USUAL_BATCH)?)
            .map(|()| Status::Approved);
    }
    if let Some(asker) = asker {
        asker.add_test_cases(&mut loaded.input, &loaded.settings)?;
    }

    let mut proposal = tracked.propose(&loaded.input, &loaded.settings)?;
    let tests = if args.format == Some(TestPlanFormat::Markdown) {
        proposal.plan.task_markdown()
    } else {
        preview(&proposal.plan)
    };
    output::say(&format!("{tests}\n{}", proposal.preview()));
    let has_writes = proposal.has_writes();
    if has_writes {
        output::confirm(args.auto_approve)?;
        proposal.carry_out()?;
    }
    output::say(if has_writes { "Done." } else { "There is nothing to write." });
    match (args.format, proposal.task()) {
        (Some(TestPlanFormat::Json), _) => output::print(&output::indented_json(&proposal.json(has_writes)))?,
        (_, Some(task)) => output::print(&output::printable(&format!("{}\n", task.url)))?,
        (_, None) => {}
    }
    Ok(Status::of(!proposal.plan.is_blocked()))
}

/// Where the board and the settings are looked for.
fn root(args: &TestPlanArgs) -> PathBuf {
    args.project.clone().unwrap_or_else(|| files::repository_around(&files::real_path(Path::new("."))).to_owned())
}
