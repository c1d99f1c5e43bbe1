//! Adds the second opinions that the command line names, or asks for.

use std::path::Path;

use planproof::opinion;

use super::args::{OutputFormat, ReviewArgs};
use crate::ask::Asker;
use crate::error::{Error, Result};
use crate::files;
use crate::loader::Reviewed;

#[derive(Debug)]
pub struct Opinions<'a> {
    /// Each file, and its text.
    replies: Vec<(&'a Path, String)>,
    asker: Option<Asker>,
}

impl<'a> Opinions<'a> {
    pub fn new(args: &'a ReviewArgs, is_for_several: bool) -> Result<Self> {
        if is_for_several && !args.opinion.is_empty() {
            return Err(Error::usage("An answer is about one plan, so --opinion takes one plan."));
        }
        if args.plans.iter().chain(&args.opinion).filter(|path| files::is_dash(path)).count() > 1
            && !args.opinion.is_empty()
        {
            return Err(Error::usage("Standard input can hold the plan or an answer, and not both."));
        }
        if args.asking.ask.is_some() && matches!(args.format, OutputFormat::Request) {
            return Err(Error::usage("--format request prints the request, and --ask sends it. Choose one."));
        }
        let read = |path: &'a std::path::PathBuf| Ok((path.as_path(), files::read_text(path)?));
        Ok(Self { replies: args.opinion.iter().map(read).collect::<Result<_>>()?, asker: Asker::new(&args.asking)? })
    }

    pub fn add_to(&self, Reviewed { mut analysis, origin }: Reviewed) -> Result<Reviewed> {
        for (path, reply) in &self.replies {
            let refusal = |cause| Error::refused(files::label(path), cause);
            let mut answer = opinion::read_answer(reply, analysis.reading()).map_err(refusal)?;
            if answer.model.is_empty() && !files::is_dash(path) {
                answer.model = planproof::mask_secrets(&path.file_name().unwrap_or_default().to_string_lossy());
            }
            analysis = analysis.with_answers(vec![answer]).map_err(refusal)?;
        }
        if let Some(asker) = &self.asker {
            let series = origin.main_path().canonicalize().ok().map(|path| path.display().to_string());
            analysis = asker.add_opinion(analysis, series.as_deref()).map_err(|error| match error {
                Error::Refused { place: None, cause } => origin.refusal(cause),
                Error::NoOpinion { asked, reason } => {
                    Error::NoOpinion { asked: format!("{asked} on {}", origin.label), reason }
                }
                other => other,
            })?;
        }
        Ok(Reviewed { analysis, origin })
    }
}
