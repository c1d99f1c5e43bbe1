//! The jobs that lead to a review. The page can do these before the rest of its code has come.

use std::sync::Arc;

use planproof::{Analysis, Error, Input};
use serde::Deserialize;

use super::arrivals::{self, Found, Sorted};
use super::{Arrival, Engine, Purpose, Request, failure, has_text_of, is_draft_of, read_request, success};

/// Some of [`Job`](super::Job), which is not used here since it would bring the reader of every job along.
#[derive(Debug, Deserialize)]
enum FirstJob {
    Review,
    HasTextOf(Arc<Input>),
    IsDraftOf(Arc<Input>),
    Sort { files: Vec<(String, usize)>, purpose: Purpose },
    AddProjectFiles(Vec<(String, usize)>),
    OpenProject { paths: Vec<String>, passed_over: Vec<String> },
    CloseProject,
}

impl Engine {
    /// What [`Engine::answer`] would give, or `None` for another job, and for files that are not all plans.
    pub fn answer_for_first_review(&mut self, message: &[u8]) -> Option<Vec<u8>> {
        let (mut request, contents) = read_request(message)?;
        self.add_project_to(&mut request.input);
        self.run_first(&request, contents).unwrap_or_else(|error| Some(failure(&error.message)))
    }

    fn run_first(&mut self, request: &Request<FirstJob>, contents: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        Ok(Some(match &request.job {
            FirstJob::Review => success(self.analyse(request)?.review()),
            FirstJob::HasTextOf(other) => success(has_text_of(&request.input, other)?),
            FirstJob::IsDraftOf(earlier) => success(is_draft_of(&request.input, earlier)?),
            FirstJob::Sort { files, purpose } => {
                let decode = self.decode;
                let open = self.analyse(request).ok().map(Analysis::reading);
                let Sorted { found, last_plan, .. } = arrivals::sort(files, contents, decode, *purpose, open);
                self.arrived = last_plan;
                let if_read = |found| if let Found::Read(arrival) = found { Some(arrival) } else { None };
                let arrivals: Option<Vec<Arrival>> = found.into_iter().map(if_read).collect();
                return Ok(arrivals.map(success));
            }
            FirstJob::AddProjectFiles(files) => self.add_project_files(files, contents),
            FirstJob::OpenProject { paths, passed_over } => self.open_project(paths, passed_over),
            FirstJob::CloseProject => self.close_project(),
        }))
    }
}
