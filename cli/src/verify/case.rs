//! A plan and the change that is set against it. The command and the MCP tool share this.

use std::path::Path;

use planproof::verify::{Diff, Verification, Work};
use planproof::{Input, Project};

use crate::error::Result;
use crate::files;
use crate::git::Repository;
use crate::loader::Reviewed;

#[derive(Debug)]
pub struct Case {
    pub plan: Reviewed,
    pub diff: Diff,
    pub work: Work,
}

impl Case {
    /// `project` is the repository after the work.
    pub fn new(plan: Reviewed, diff: Diff, repository: Option<&Repository>, project: Option<&Project>) -> Self {
        let in_repository = repository.and_then(|repository| path_in(repository, &plan.origin.path_of(None)?));
        let path = in_repository.as_deref().unwrap_or(plan.analysis.input().name());
        let changes = diff.changes_for(&plan.analysis, path, project);
        let drafts = repository.into_iter().flat_map(|repository| committed_drafts(&plan, repository));
        Self { work: Work::new(changes, &plan.analysis, drafts), plan, diff }
    }

    pub fn verification(&self) -> Result<Verification> {
        self.work.verification(&self.plan.analysis).map_err(|cause| self.plan.origin.refusal(cause))
    }

    pub fn request(&self) -> Result<String> {
        Ok(self.diff.request(&self.plan.analysis, &self.verification()?)?)
    }
}

/// The newest first. Each is read only when it is asked for.
fn committed_drafts(plan: &Reviewed, repository: &Repository) -> impl Iterator<Item = Input> {
    let input = plan.analysis.input();
    let path_of = |file: &planproof::File| path_in(repository, &plan.origin.path_of(Some(&file.name))?);
    let paths: Option<Vec<String>> = input.files.iter().map(path_of).collect();
    let commits = paths.as_deref().map(|paths| repository.commits_changing(paths)).unwrap_or_default();
    commits.into_iter().filter_map(move |commit| {
        let mut draft = input.clone();
        for (file, path) in draft.files.iter_mut().zip(paths.as_ref()?) {
            file.text = repository.text_at(&commit, path)?;
        }
        Some(draft)
    })
}

fn path_in(repository: &Repository, file: &Path) -> Option<String> {
    let file = file.canonicalize().ok().filter(|file| file.starts_with(repository.root()))?;
    Some(files::path_from(repository.root(), &file))
}
