//! Sends each review where its format belongs: standard output, one file for all, or a file for each plan.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use planproof::evidence::Evidence;
use planproof::report::{self, HtmlOptions, Overview, PlanAt, SarifLog};
use planproof::{OwnOutput, Review, opinion};
use serde::Serialize;

use super::args::{OutputFormat, ReviewArgs};
use super::terminal;
use crate::connectors::github::GitHub;
use crate::error::{Error, Result};
use crate::loader::{Origin, Reviewed};
use crate::search::Target;
use crate::{files, host, output, save};

/// A review in any format may replace one in any other.
const KIND: OwnOutput = OwnOutput::TextReview;

/// One line of JSON Lines, which has to say which plan it is about.
#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    review: &'a Review,
}

#[derive(Debug)]
pub struct Writer<'a> {
    args: &'a ReviewArgs,
    is_several: bool,
    evidence: Evidence,
    /// What goes to the one output file.
    collected: String,
    written: HashSet<PathBuf>,
    /// These are written at the end, and keep only the worst of all reviews and failures.
    log: SarifLog,
    overview: Overview,
    has_failed: bool,
    /// For the comment, if one is wanted.
    github: Option<GitHub>,
}

impl<'a> Writer<'a> {
    pub fn new(args: &'a ReviewArgs, targets: &[Target], is_several: bool) -> Result<Self> {
        let names_a_folder = args.output.as_ref().is_none_or(|path| path.is_dir());
        if is_several && args.format.file_ending().is_some() && !names_a_folder {
            return Err(Error::usage(
                "Each plan gets a file of its own in this format, so with several plans -o has to name a folder.",
            ));
        }
        if is_several && args.format == OutputFormat::Request {
            return Err(Error::usage("A request is about one plan, so --format request takes one plan."));
        }
        if args.evidence.is_asked_for() && args.format != OutputFormat::Html {
            return Err(Error::usage(
                "Results and agent runs go only into the HTML report. Add --format html, or use `planproof results`.",
            ));
        }
        if let Some(file) = args.output_file() {
            let named = targets.iter().filter(|target| !target.was_found).map(|target| &target.path);
            let attached = args
                .opinion
                .iter()
                .chain(&args.review_file)
                .chain(&args.ticket)
                .chain(&args.evidence.results)
                .chain(&args.evidence.agent_run);
            save::check_not_an_input(file, named.chain(attached))?;
            save::check_replaceable(file, KIND)?;
        }
        let evidence = args.evidence.gather()?;
        if let Some(file) = &args.summary {
            save::check_not_an_input(file, targets.iter().map(|target| &target.path))?;
        }
        let (collected, written, log, overview) = Default::default();
        let github = args.comment.as_ref().map(|_| GitHub::connect()).transpose()?;
        Ok(Self { args, is_several, github, evidence, collected, written, log, overview, has_failed: false })
    }

    /// `path` is that of the plan that got no review, if it is known.
    pub fn fail(&mut self, path: Option<&Path>, error: &Error) {
        self.log.add_failure(&error.to_string());
        self.overview.add_failure(path.map(files::path_in_repository).as_deref(), &error.to_string());
        self.has_failed = true;
        output::complain(error);
    }

    pub fn count_finished(&mut self) {
        self.overview.add_finished();
    }

    pub fn write(&mut self, plan: &Reviewed) -> Result<()> {
        let (args, analysis, origin, review) = (self.args, &plan.analysis, &plan.origin, plan.analysis.review());
        let gap = if self.is_several { "\n" } else { "" };
        let path = origin.repository_path();
        self.overview.add(&PlanAt::new(&path, review));
        let text = match args.format {
            OutputFormat::Text => terminal::render(origin, review) + gap,
            OutputFormat::Json if self.is_several => output::json_line(&Line { file: &origin.label, review }),
            OutputFormat::Json => output::indented_json(review),
            OutputFormat::Markdown => analysis.markdown(host::now()?).report_markdown + gap,
            OutputFormat::Brief => analysis.brief(&self.link_to(origin)) + gap,
            OutputFormat::Prompt => report::fix_prompt(review) + gap,
            OutputFormat::Request => {
                let files = if args.asking.with_code { crate::ask::code::listed(analysis) } else { Vec::new() };
                opinion::request_with_files(analysis, &files).map_err(|cause| origin.refusal(cause))?
            }
            OutputFormat::Github if self.is_several => return Ok(()),
            OutputFormat::Github => report::github(&PlanAt::new(&path, review)),
            OutputFormat::Badge => report::badge(review) + "\n",
            OutputFormat::Fragment => analysis.static_fragment(args.view, args.theme),
            OutputFormat::Html => {
                let mut options = HtmlOptions::new(host::now()?, args.theme).with_tests();
                options.fixes_applied.clone_from(&origin.fixes_applied);
                let mut evidence = self.evidence.clone();
                evidence.merge(origin.evidence.clone());
                analysis.html(&options.with_evidence_for(&evidence, analysis))
            }
            OutputFormat::Sarif => {
                self.log.add(&PlanAt::new(&path, review));
                return Ok(());
            }
        };
        let Some(target) = self.own_file(plan) else { return self.send(&text) };
        if self.written.contains(&target) {
            return Err(Error::Usage(format!(
                "{}: its report would replace another at {}.",
                origin.label,
                target.display()
            )));
        }
        save::output(&target, KIND, &text)?;
        output::say(&format!("{}/100. {}. Wrote {}", review.score, review.headline, target.display()));
        self.written.insert(target);
        Ok(())
    }

    /// The plan's file as seen from the output, or nothing if the plan has no file of its own.
    fn link_to(&self, origin: &Origin) -> String {
        let Some(plan) = origin.path_of(None) else { return String::new() };
        let Some(output) = self.args.output_file() else { return files::path_from_here(&plan) };
        let absolute = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
        let (plan, folder) = (absolute(&plan), absolute(&output.with_file_name(".")));
        let shared = plan.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
        let down: Vec<_> = plan.iter().skip(shared).map(|name| name.to_string_lossy()).collect();
        "../".repeat(folder.components().count() - shared) + &down.join("/")
    }

    fn send(&mut self, text: &str) -> Result<()> {
        match (self.args.output_file(), self.args.format) {
            (None, OutputFormat::Text) => return output::print_styled(text),
            (None, _) => return output::print(text),
            (_, OutputFormat::Text) => self.collected += &anstream::adapter::strip_str(text).to_string(),
            _ => self.collected += text,
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        let whole = match self.args.format {
            OutputFormat::Sarif => std::mem::take(&mut self.log).finish(),
            OutputFormat::Github if self.is_several || self.has_failed => self.overview.annotations(),
            _ => String::new(),
        };
        self.send(&whole)?;
        if let Some(file) = &self.args.summary {
            save::append(file, &self.overview.summary())?;
        }
        if let Some(file) = self.args.output_file().filter(|_| !self.collected.is_empty()) {
            save::output(file, KIND, &self.collected)?;
        }
        if let Some((github, pull_request)) = self.github.as_ref().zip(self.args.comment.as_ref()) {
            output::say(&github.keep_comment(
                pull_request,
                "review",
                &self.overview.summary(),
                !self.overview.is_empty(),
            )?);
        }
        Ok(())
    }

    /// Where the plan's own file goes, in a format that has one for each plan.
    fn own_file(&self, plan: &Reviewed) -> Option<PathBuf> {
        let ending = self.args.format.file_ending()?;
        let name = report::file_name(plan.analysis.input().name(), ending);
        match &self.args.output {
            Some(output) if files::is_dash(output) => None,
            // Plans in a tree are often all called plan.json or tasks.md, so the folder tells them apart.
            Some(output) if output.is_dir() && self.written.contains(&output.join(&name)) => Some(
                output
                    .join(report::file_name(&files::path_from_here(plan.origin.main_path()).replace('/', "-"), ending)),
            ),
            Some(output) if output.is_dir() => Some(output.join(name)),
            Some(output) => Some(output.clone()),
            None if files::is_dash(&plan.origin.named) => None,
            None if self.args.format != OutputFormat::Html && !self.is_several => None,
            None => Some(plan.origin.main_path().with_file_name(name)),
        }
    }
}
