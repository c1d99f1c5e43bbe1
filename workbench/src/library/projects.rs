//! Reads and changes test projects. A change is made to the stored project, so two tabs add to each other's work.

use planproof::store::{QaProject, VersionedProject};

use super::{Library, from_json, to_json};
use crate::storage::{Commit, Entry, Shelf, Unavailable};

/// Changes a project, or says why it cannot. It may be called more than once.
pub(crate) type ProjectChange<'a> = &'a dyn Fn(&mut VersionedProject) -> Result<(), String>;

/// Where a changed project is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kept {
    InStorage,
    OnlyInMemory,
}

impl Library {
    pub async fn project(&self, id: &str) -> Option<VersionedProject> {
        let unsaved = self.unsaved.borrow().projects.get(id).cloned();
        if unsaved.is_some() { unsaved } else { self.read(Shelf::Projects, id).await }
    }

    pub async fn projects(&self) -> Vec<VersionedProject> {
        let mut projects: Vec<VersionedProject> = self.read_all(Shelf::Projects).await;
        let unsaved = &self.unsaved.borrow().projects;
        projects.retain(|project| !unsaved.contains_key(&project.project.project_id));
        projects.extend(unsaved.values().cloned());
        projects
    }

    /// Changes the project with this id, which is made if it is new.
    pub async fn change_project(
        &self,
        id: &str,
        change: ProjectChange<'_>,
    ) -> Result<(VersionedProject, Kept), String> {
        let empty = VersionedProject::new(QaProject::named(id)).map_err(|_| "Give the project a name.")?;
        self.change_or_start(empty, change).await
    }

    /// Adds all that `arrived` has to the project of its id.
    pub async fn merge_project(&self, arrived: &VersionedProject) -> Result<(VersionedProject, Kept), String> {
        let merge = |project: &mut VersionedProject| {
            *project = project.merged(arrived).map_err(|error| error.message)?;
            Ok(())
        };
        self.change_or_start(arrived.clone(), &merge).await
    }

    async fn change_or_start(
        &self,
        start: VersionedProject,
        change: ProjectChange<'_>,
    ) -> Result<(VersionedProject, Kept), String> {
        let _turn = self.writing.lock().await;
        let id = start.project.project_id.as_str();
        loop {
            let found = self.read_entry(Shelf::Projects, id).await;
            let json = found.as_ref().ok().and_then(|found| found.json.as_deref());
            let stored: Option<VersionedProject> = from_json(json);
            let is_unreadable = json.is_some() && stored.is_none();
            let unsaved = self.unsaved.borrow().projects.get(id).cloned();
            let mut project = match (stored, unsaved) {
                (Some(stored), Some(unsaved)) => stored.merged(&unsaved).map_err(|error| error.message)?,
                (stored, unsaved) => stored.or(unsaved).unwrap_or_else(|| start.clone()),
            };
            change(&mut project)?;

            let writes = [Entry::new(Shelf::Projects, id, Some(to_json(&project)))];
            let commit = match found {
                // One that cannot be read is not written over.
                Ok(found) if !is_unreadable => self.storage.commit(Some(&found), &writes).await,
                _ => Err(Unavailable),
            };
            let projects = &mut self.unsaved.borrow_mut().projects;
            match commit {
                Ok(Commit::Outdated) => {}
                Ok(Commit::Done) => {
                    projects.remove(id);
                    return Ok((project, Kept::InStorage));
                }
                Err(Unavailable) => {
                    projects.insert(id.to_owned(), project.clone());
                    return Ok((project, Kept::OnlyInMemory));
                }
            }
        }
    }
}
