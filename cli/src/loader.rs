//! Loads a plan and its settings: from a file, a plan folder, standard input, a report, a run or a ticket.

use std::path::{Path, PathBuf};

use planproof::evidence::Evidence;
use planproof::feedback::ReviewFile;
use planproof::{Analysis, FileKind, Format, Gathered, Input, PlanSearch, Settings, TasksFrom, evidence, report};
use walkdir::WalkDir;

use crate::boundary::Boundary;
use crate::connectors::Reference;
use crate::error::{Error, Result};
use crate::files;

#[derive(Debug, Default)]
pub struct Loader {
    /// The format to read plans as, in place of the one that their content shows.
    pub format: Option<Format>,
    pub tasks_from: Option<TasksFrom>,
    pub settings: SettingsFile,
    /// In place of the `[plans]` of the settings.
    pub search: Option<PlanSearch>,
    /// Where set, no file outside it is read.
    pub boundary: Option<Boundary>,
    /// Whether a ticket is read as a story, with its comments and all, and not as a plan.
    pub takes_a_story: bool,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub enum SettingsFile {
    /// The nearest `planproof.toml` in or above the plan's folder.
    #[default]
    Nearest,
    Named(PathBuf),
    None,
}

/// Where a plan came from.
#[derive(Debug, Default)]
pub struct Origin {
    /// What was named: a file, a folder or `-`.
    pub named: PathBuf,
    /// What messages call it.
    pub label: String,
    /// The file with the tasks. Standard input and the plan inside a report or a run have none.
    plan_path: Option<PathBuf>,
    /// Every file that was read for it.
    pub paths: Vec<PathBuf>,
    /// What else the report held, if it came from one.
    pub evidence: Evidence,
    pub fixes_applied: Vec<String>,
}

/// A plan's files and settings, not yet read as a plan.
#[derive(Debug)]
pub struct Loaded {
    pub input: Input,
    pub settings: Settings,
    pub origin: Origin,
}

#[derive(Debug)]
pub struct Reviewed {
    pub analysis: Analysis,
    pub origin: Origin,
}

impl Origin {
    pub fn named(path: &Path) -> Self {
        Self { named: path.to_owned(), label: files::label(path), ..Self::default() }
    }

    /// Where the companion `name` is on disk, or for `None` the plan's own file.
    pub fn path_of(&self, name: Option<&str>) -> Option<PathBuf> {
        let plan = self.plan_path.as_ref()?;
        Some(name.map_or_else(|| plan.clone(), |name| plan.with_file_name(name)))
    }

    /// Where the plan's comments and sign-offs are kept, if it has any.
    pub fn review_file_path(&self) -> Option<PathBuf> {
        self.plan_path.as_deref().map(review_file_of)
    }

    /// Like [`Origin::path_of`], for a message.
    pub fn label_of(&self, name: Option<&str>) -> String {
        self.path_of(name).map_or_else(|| self.label.clone(), |path| path.display().to_string())
    }

    /// The file that holds the tasks, or else what was named.
    pub fn main_path(&self) -> &Path {
        self.plan_path.as_deref().unwrap_or(&self.named)
    }

    /// The plan's path as CI services want it.
    pub fn repository_path(&self) -> String {
        files::path_in_repository(self.main_path())
    }

    /// An error about this plan.
    pub fn refusal(&self, cause: planproof::Error) -> Error {
        Error::refused(&self.label, cause)
    }
}

impl Loaded {
    pub fn add_review_file(&mut self, path: &Path) -> Result<()> {
        let refusal = |cause| Error::refused(files::label(path), cause);
        let file = ReviewFile::from_json(&files::read_text(path)?).map_err(refusal)?;
        file.merge_into(&mut self.input, &mut self.settings).map_err(refusal)?;
        self.origin.paths.push(path.to_owned());
        Ok(())
    }

    pub fn review(self) -> Result<Reviewed> {
        let Self { input, settings, origin } = self;
        match planproof::identify(input).into_plan().and_then(|reading| Analysis::of(reading, settings)) {
            Ok(analysis) => Ok(Reviewed { analysis, origin }),
            Err(cause) => Err(origin.refusal(cause)),
        }
    }
}

impl Loader {
    /// A loader for an agent's project.
    pub fn inside(boundary: &Boundary) -> Self {
        Self { boundary: Some(boundary.clone()), ..Self::default() }
    }

    pub fn load(&self, path: &Path) -> Result<Loaded> {
        let path = &self.confined(path)?;
        let mut origin = Origin::named(path);
        let mut input = if files::is_dash(path) {
            files::read(path, "")?.into()
        } else if let Some(reference) = Reference::in_place_of(path) {
            let ticket = reference.fetch()?;
            // What is written beside a plan goes into the current folder.
            origin.named = ticket.file_name().into();
            Input::text(ticket.file_name(), if self.takes_a_story { ticket.markdown() } else { ticket.as_a_plan() })
        } else if path.is_dir() {
            let input = self.read_folder(path)?;
            origin.plan_path = Some(path.join(input.name()));
            origin.paths = input.roles().map(|(_, file)| path.join(&file.name)).collect();
            input
        } else {
            origin.plan_path = Some(path.clone());
            origin.paths = vec![path.clone()];
            Input::from(files::read(path, &path.file_name().unwrap_or_default().to_string_lossy())?)
        };

        let mut saved_settings = None;
        let text = &input.plan_file().text;
        if let Some(saved) = report::reopen(text) {
            let saved = saved.map_err(|cause| origin.refusal(cause))?;
            origin.evidence = saved.evidence().map_err(|cause| origin.refusal(cause))?;
            origin.fixes_applied = saved.fixes_applied;
            (input, saved_settings, origin.plan_path) = (saved.input, Some(saved.settings), None);
        } else if FileKind::of(input.plan_file()) == Some(FileKind::AgentRun) {
            (input, origin.plan_path) = (last_plan_in_run(text, &origin)?, None);
        }
        input.format = self.format.or(input.format);
        input.tasks_from = self.tasks_from.or(input.tasks_from);
        let settings = match saved_settings {
            Some(settings) if self.settings == SettingsFile::Nearest => settings,
            _ => self.settings_for(path)?,
        };
        let mut loaded = Loaded { input, settings, origin };
        if let Some(beside) = loaded.origin.review_file_path().filter(|beside| beside.is_file()) {
            loaded.add_review_file(&self.confined(&beside)?)?;
        }
        Ok(loaded)
    }

    /// The settings for a plan at `plan`, which need not exist.
    pub fn settings_for(&self, plan: &Path) -> Result<Settings> {
        let mut settings = match self.settings_path(plan) {
            Some(path) => Settings::from_toml(&files::read_text(&self.confined(&path)?)?)
                .map_err(|cause| Error::refused(path.display(), cause))?,
            None => Settings::default(),
        };
        settings.plans = self.search.clone().unwrap_or(settings.plans);
        Ok(settings)
    }

    pub fn settings_path(&self, plan: &Path) -> Option<PathBuf> {
        match &self.settings {
            SettingsFile::None => None,
            SettingsFile::Named(path) => Some(path.clone()),
            SettingsFile::Nearest => {
                let start = plan.canonicalize().or_else(|_| std::path::absolute(plan)).ok()?;
                let is_inside =
                    |folder: &&Path| self.boundary.as_ref().is_none_or(|boundary| folder.starts_with(boundary.root()));
                let folders = start.ancestors().take_while(is_inside);
                folders.map(|folder| folder.join("planproof.toml")).find(|path| path.is_file())
            }
        }
    }

    fn confined(&self, path: &Path) -> Result<PathBuf> {
        let Some(boundary) = &self.boundary else { return Ok(path.to_owned()) };
        let path = boundary.resolve(path)?;
        // A server that read one would wait for ever.
        if is_a_pipe_or_device(&path) {
            return Err(Error::Usage(format!("{} is a pipe or a device. Name a file.", path.display())));
        }
        Ok(path)
    }

    fn read_folder(&self, folder: &Path) -> Result<Input> {
        let read = |name: &str| files::read(&self.confined(&folder.join(name))?, name);
        let mut names = plan_folder_names(folder)?;
        // A file that has the name of a companion may still be another plan.
        for gathered in planproof::gather(&names.clone(), &|name| read(name).ok()) {
            match gathered {
                Gathered::Folder { folder, names: members } if folder.is_empty() => names = members,
                Gathered::File(alone) if !alone.eq_ignore_ascii_case("tasks.md") && names.len() > 1 => {
                    names.retain(|name| *name != alone);
                }
                _ => {}
            }
        }
        let files = names.iter().map(|name| read(name)).collect::<Result<_>>()?;
        Input::folder(files).map_err(|cause| Error::refused(folder.display(), cause))
    }
}

fn is_a_pipe_or_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

pub fn review_file_of(plan: &Path) -> PathBuf {
    let mut path = plan.as_os_str().to_owned();
    path.push(ReviewFile::ENDING);
    path.into()
}

/// The files in `folder` that can be part of its plan, by their paths inside it.
pub fn plan_folder_names(folder: &Path) -> Result<Vec<String>> {
    let may_hold_specs =
        |entry: &walkdir::DirEntry| entry.depth() != 1 || !entry.file_type().is_dir() || entry.file_name() == "specs";
    let mut names = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(may_hold_specs) {
        let entry = entry.map_err(|cause| Error::io("read", folder, cause.into()))?;
        let name = files::path_from(folder, entry.path());
        if Input::belongs_to_folder(&name) && !is_a_pipe_or_device(entry.path()) {
            names.push(name);
        }
    }
    Ok(names)
}

fn last_plan_in_run(run: &str, origin: &Origin) -> Result<Input> {
    let Some(plan) = evidence::plans_in_run(run).map_err(|cause| origin.refusal(cause))?.pop() else {
        let reason = "This is an agent's run with no plan in it. `planproof finding` says what it concluded.";
        return Err(Error::Lacking(format!("{}: {reason}", origin.label)));
    };
    let stem = origin.named.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Input::text(format!("{stem}.md"), plan))
}
