//! An input that has been read: its clean text, its syntax and its plan, kept together as one owned value.

use self_cell::self_cell;

use crate::answer::Answer;
use crate::error::{Error, ErrorKind};
use crate::input::Input;
use crate::own_output::OwnOutput;
use crate::plan::formats::{self, Choice, Document};
use crate::plan::{Plan, TasksFrom};
use crate::project::Project;
use crate::source::Source;
use crate::syntax::Node;

// Each stage borrows its text from the one before, so each is kept in a cell with its owner.
self_cell!(
    struct Parsed {
        owner: Source,
        #[covariant]
        dependent: Document,
    }
    impl {Debug}
);

self_cell!(
    struct Stages {
        owner: Parsed,
        #[covariant]
        dependent: Plan,
    }
    impl {Debug}
);

/// A plan that has been read, and not yet judged. [`identify`](crate::identify) gives one, and
/// [`Analysis::of`](crate::Analysis::of) takes it.
#[derive(Debug)]
pub struct Reading {
    input: Input,
    stages: Stages,
    content: Content,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Plan,
    /// Another tool's validation result. Its [`Plan`] is empty.
    ValidationResult,
    /// Text that is no plan, and may hold something to test.
    Story,
}

/// An input that could not be read, handed back with the reason.
#[derive(Debug)]
pub(crate) struct Unread {
    pub input: Box<Input>,
    pub error: Error,
}

impl From<Unread> for Error {
    fn from(unread: Unread) -> Self {
        unread.error
    }
}

impl Reading {
    /// Reads a plan, or another tool's validation result.
    pub(crate) fn of_plan(input: Input) -> Result<Self, Unread> {
        match read_plan(&input) {
            Ok((stages, content)) => Ok(Self { input, stages, content }),
            Err(error) => Err(Unread { input: Box::new(input), error }),
        }
    }

    /// Reads a plan, or else any other Markdown as a story.
    pub(crate) fn of_plan_or_story(input: Input) -> Result<Self, Error> {
        let Unread { input, error } = match Self::of_plan(input) {
            Ok(reading) => return Ok(reading),
            Err(unread) => unread,
        };
        let text = &input.plan_file().text;
        let is_data = text.trim_start().starts_with(['{', '[']) || input.format.is_some();
        // Gherkin, and many a story, look like YAML that is broken or holds no plan.
        let may_be_a_story = matches!(error.kind, ErrorKind::NotAPlan | ErrorKind::Invalid);
        if is_data || !may_be_a_story || OwnOutput::of(text).is_some() {
            return Err(error);
        }
        let parsed = Parsed::try_new(input.source()?, |source| Document::parse_prose(source))?;
        let stages = Stages::try_new(parsed, |parsed| formats::read_prose(&parsed.borrow_dependent().outlines()[0]))?;
        Ok(Self { input: *input, stages, content: Content::Story })
    }

    /// The plan with its tasks read as the settings prefer, unless a choice was made for this very plan.
    pub(crate) fn preferring(mut self, tasks_from: Option<TasksFrom>) -> Result<Self, Error> {
        // Nearly every plan has sections, so a setting for all plans would hide the lists of those that have one.
        let is_a_last_resort = tasks_from == Some(TasksFrom::Sections) && self.plan().tasks_from != tasks_from;
        let can_be_read_so = !is_a_last_resort && self.plan().readings.iter().any(|(way, _)| Some(*way) == tasks_from);
        if self.input.tasks_from.is_none() && self.content == Content::Plan && can_be_read_so {
            self.stages = read_stages(self.stages.into_owner(), Choice { format: self.input.format, tasks_from })?;
        }
        Ok(self)
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    pub fn into_input(self) -> Input {
        self.input
    }

    /// Sets the repository that the plan's paths are checked against.
    pub fn set_project(&mut self, project: Project) {
        self.input.project = Some(project);
    }

    pub(crate) fn add_answer(&mut self, answer: Answer) {
        self.input.add_answer(answer);
    }

    pub(crate) fn content(&self) -> Content {
        self.content
    }

    pub(crate) fn source(&self) -> &Source {
        self.stages.borrow_owner().borrow_owner()
    }

    pub(crate) fn document(&self) -> &Document<'_> {
        self.stages.borrow_owner().borrow_dependent()
    }

    pub(crate) fn plan(&self) -> &Plan<'_> {
        self.stages.borrow_dependent()
    }
}

fn read_plan(input: &Input) -> Result<(Stages, Content), Error> {
    let source = input.source()?;
    match OwnOutput::of(&source.text) {
        // Like any tool's result, it can be shown again in another format.
        Some(OwnOutput::JsonReview) if input.format.is_none() => {}
        Some(output) => return Err(output.refusal()),
        None => {}
    }
    let parsed = Parsed::try_new(source, |source| Document::parse(source, input.format))?;
    if let Document::Tree(tree, _) = parsed.borrow_dependent()
        && input.format.is_none()
        && is_validation_result(tree.root())
    {
        return Ok((Stages::new(parsed, |_| Plan::default()), Content::ValidationResult));
    }
    Ok((read_stages(parsed, Choice { format: input.format, tasks_from: input.tasks_from })?, Content::Plan))
}

fn read_stages(parsed: Parsed, choice: Choice) -> Result<Stages, Error> {
    Stages::try_new(parsed, |parsed| formats::read(parsed.borrow_dependent(), parsed.borrow_owner(), choice))
}

/// Whether `root` sets out to be a validation result, even if it lacks a key or two.
fn is_validation_result(root: Node<'_>) -> bool {
    const KEYS: [&str; 5] = ["score", "validation_result", "issues", "checklist_results", "approved"];
    const FEWEST_KEYS: usize = 3;
    KEYS.iter().filter(|key| root.member(key).is_some()).count() >= FEWEST_KEYS && root.member("tasks").is_none()
}
