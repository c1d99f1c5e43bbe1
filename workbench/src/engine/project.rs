//! The project's files, which the engine holds in memory for as long as the folder is open.

use std::collections::BTreeMap;
use std::sync::Arc;

use planproof::{File, Input, Project, ProjectFiles};

use super::{Engine, success};

#[derive(Debug, Default)]
pub(super) struct Held {
    texts: BTreeMap<String, String>,
    /// What Git ignores. A folder ends with a slash.
    passed_over: Vec<String>,
}

impl Engine {
    /// `files` are paths and lengths, and `contents` their bytes in a row.
    pub(super) fn add_project_files(&mut self, files: &[(String, usize)], mut contents: &[u8]) -> Vec<u8> {
        for (path, length) in files {
            let bytes = contents.split_off(..*length).unwrap_or_default();
            if let Ok(file) = File::decoded_by(String::new(), bytes, self.decode) {
                self.incoming.texts.insert(path.clone(), file.text);
            }
        }
        success(())
    }

    pub(super) fn open_project(&mut self, paths: &[String], passed_over: &[String]) -> Vec<u8> {
        self.incoming.passed_over = passed_over.to_vec();
        self.project = Some(Project::open(paths.iter().cloned(), std::mem::take(&mut self.incoming)));
        success(())
    }

    pub(super) fn close_project(&mut self) -> Vec<u8> {
        *self = Self::new(self.decode);
        success(())
    }

    pub(super) fn add_project_to(&self, input: &mut Arc<Input>) {
        if self.project.is_some() {
            Arc::make_mut(input).project.clone_from(&self.project);
        }
    }
}

impl ProjectFiles for Held {
    fn read(&self, path: &str) -> Option<String> {
        self.texts.read(path)
    }

    fn is_passed_over(&self, path: &str) -> bool {
        self.passed_over.iter().any(|ignored| ignored == path || (ignored.ends_with('/') && path.starts_with(ignored)))
    }
}
