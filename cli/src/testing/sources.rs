//! Loads what a test plan is made from, and makes it.

use std::path::Path;

use planproof::Attachment;
use planproof::testing::{self, TestPlan};

use super::args::Sources;
use crate::error::{Error, Result};
use crate::files;
use crate::loader::Loaded;

impl Sources {
    pub(super) fn load(&self) -> Result<Loaded> {
        let mut loaded = self.reading.loader().load(&self.file)?;
        attach(&mut loaded, Attachment::Story, self.story.as_deref())?;
        attach(&mut loaded, Attachment::ManualResults, self.results.as_deref())?;
        Ok(loaded)
    }
}

pub(super) fn attach(loaded: &mut Loaded, kind: Attachment, path: Option<&Path>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let text = files::read_text(path)?;
    if text.trim().is_empty() {
        return Err(Error::Lacking(format!("{} is empty.", path.display())));
    }
    loaded.input.set_attachment(kind, text);
    loaded.origin.label += &format!(" with {}", path.display());
    // The earlier test task is there to be replaced by the new one.
    if kind != Attachment::EarlierTestTask {
        loaded.origin.paths.push(path.to_owned());
    }
    Ok(())
}

pub(super) fn plan(loaded: &Loaded) -> Result<TestPlan> {
    let plan = testing::plan(&loaded.input, &loaded.settings).map_err(|cause| loaded.origin.refusal(cause))?;
    with_scenarios(plan, &loaded.origin.label)
}

/// `plan`, or if it has no scenario, what its source lacks.
pub fn with_scenarios(plan: TestPlan, source: &str) -> Result<TestPlan> {
    if plan.scenarios.is_empty() {
        let lacking = plan.analysis.missing_information.join("\n- ");
        return Err(Error::Lacking(format!("{source}: No scenarios were found. It lacks:\n- {lacking}")));
    }
    Ok(plan)
}
