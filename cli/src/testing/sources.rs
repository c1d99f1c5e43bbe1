//! Loads what a test plan is made from, and makes it.

use std::path::{Path, PathBuf};

use planproof::testing::{self, TestPlan};
use planproof::{Attachment, FileRole, design};

use super::args::Sources;
use crate::ask::Asker;
use crate::ask::args::AskArgs;
use crate::error::{Error, Result};
use crate::loader::{Loaded, Loader};
use crate::{connectors, files, output};

impl Sources {
    pub(super) fn load(&self) -> Result<Loaded> {
        let mut loaded = Loader { takes_a_story: true, ..self.reading.loader() }.load(&self.file)?;
        attach(&mut loaded, Attachment::Story, self.story.as_deref())?;
        attach(&mut loaded, Attachment::ManualResults, self.results.as_deref())?;
        add_answers(&mut loaded, &self.answer)?;
        Ok(loaded)
    }
}

pub(super) fn attach(loaded: &mut Loaded, kind: Attachment, path: Option<&Path>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let text = connectors::read_text(path)?;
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

/// Adds a model's replies from files.
pub fn add_answers(loaded: &mut Loaded, paths: &[PathBuf]) -> Result<()> {
    for path in paths {
        let added = design::add_answer(&mut loaded.input, &loaded.settings, &files::read_text(path)?, None);
        let added = added.map_err(|cause| Error::refused(files::label(path), cause))?;
        if !added.faults.is_empty() {
            output::say(&format!("warning: {}: {}", files::label(path), added.sentence()));
        }
        loaded.origin.paths.push(path.clone());
    }
    Ok(())
}

pub(super) fn asker(args: &AskArgs) -> Result<Option<Asker>> {
    if args.with_code {
        return Err(Error::usage("The request for test cases holds no code, so it takes no --with-code."));
    }
    Asker::new(args)
}

pub(super) fn plan(loaded: &Loaded) -> Result<TestPlan> {
    let mut plan = testing::plan(&loaded.input, &loaded.settings).map_err(|cause| refusal(loaded, cause))?;
    // Kiro and OpenSpec call every plan "Implementation Plan" or "Tasks", and name its folder.
    let is_a_folder = loaded.input.further_files().any(|(role, _)| role == FileRole::Companion);
    if is_a_folder && planproof::is_generic_name(&plan.name) {
        let file = files::real_path(loaded.origin.main_path());
        let folder = if file.is_dir() { Some(file.as_path()) } else { file.parent() };
        let name = folder.and_then(Path::file_name).map(|name| planproof::mask_secrets(&name.to_string_lossy()));
        plan.name = name.unwrap_or(plan.name);
    }
    if loaded.input.attachment(Attachment::ModelTests).is_some() {
        for lack in design::shortfall(&plan) {
            output::say(&format!("warning: The model's answer falls short. {lack}"));
        }
    }
    with_scenarios(plan, &loaded.origin.label)
}

/// With an example, if it is manual results that are refused.
fn refusal(loaded: &Loaded, cause: planproof::Error) -> Error {
    let mut without_results = loaded.input.clone();
    let has_them = without_results.remove_file(Attachment::ManualResults.file_name()).is_some();
    let are_they_at_fault = testing::is_manual_results(&loaded.input.plan_file().text)
        || (has_them && testing::plan(&without_results, &loaded.settings).is_ok());
    match loaded.origin.refusal(cause) {
        error if are_they_at_fault => {
            Error::Lacking(format!("{error}\n\nThis is the form:\n\n{}", testing::MANUAL_RESULTS_EXAMPLE.trim_end()))
        }
        error => error,
    }
}

/// `plan`, or if it has no scenario, what its source lacks.
pub fn with_scenarios(plan: TestPlan, source: &str) -> Result<TestPlan> {
    if plan.scenarios.is_empty() {
        let lacking = plan.analysis.missing_information.join("\n- ");
        return Err(Error::Lacking(format!(
            "{source}: No scenarios were found. It lacks:\n- {lacking}\n\
             A model can propose some: see `test-plan --help` on --ask."
        )));
    }
    Ok(plan)
}
