//! Reads plans and settings from disk or standard input.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use planproof::{Error, File, Input, MAX_BYTES, Review, Settings, evidence, report};

use crate::Result;
use crate::args::Reading;

/// A plan, and where it came from.
#[derive(Debug)]
pub struct Loaded {
    pub input: Input,
    pub settings: Settings,
    /// The path of each of the input's files. Standard input and the plan inside a report or a run have none.
    pub paths: Vec<PathBuf>,
    /// What was named: a file, a folder or `-`.
    pub origin: PathBuf,
    /// What messages call it.
    pub label: String,
}

impl Loaded {
    pub fn review(&self) -> Result<Review> {
        planproof::review(&self.input, &self.settings).map_err(|error| self.refusal(error))
    }

    /// The file that holds the tasks.
    pub fn main_path(&self) -> &Path {
        self.paths.first().unwrap_or(&self.origin)
    }

    /// A message for an error about this plan.
    pub fn refusal(&self, error: Error) -> String {
        format!("{}: {error}", self.label)
    }
}

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn load(path: &Path, reading: &Reading) -> Result<Loaded> {
    let label = if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() };
    let refusal = |error: Error| format!("{label}: {error}");
    let (mut input, mut paths) = if is_dash(path) {
        (decode("", std::io::stdin().lock(), &label)?.into(), Vec::new())
    } else if path.is_dir() {
        let input = Input::folder(folder_files(path, reading)?).map_err(refusal)?;
        let paths = input.files.iter().map(|file| path.join(&file.name)).collect();
        (input, paths)
    } else {
        (read(path, &path.file_name().unwrap_or_default().to_string_lossy())?.into(), vec![path.to_owned()])
    };
    if evidence::is_agent_run(&input.files[0].text) {
        let plan = evidence::plans_in_run(&input.files[0].text).map_err(refusal)?.pop();
        let none = || {
            format!("{label}: This is an agent's run with no plan in it. `planproof finding` says what it concluded.")
        };
        (input, paths) = (
            Input::text(
                format!("{}.md", path.file_stem().unwrap_or_default().to_string_lossy()),
                plan.ok_or_else(none)?,
            ),
            Vec::new(),
        );
    }
    let settings = match report::reopen(&input.files[0].text).transpose().map_err(refusal)? {
        Some(saved) => {
            (input, paths) = (saved.input, Vec::new());
            if reading.settings.is_none() && !reading.no_settings { saved.settings } else { settings(path, reading)? }
        }
        None => settings(path, reading)?,
    };
    input.format = reading.plan_format.or(input.format);
    Ok(Loaded { input, settings, paths, origin: path.to_owned(), label })
}

/// The text of any file, or of standard input, in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    if is_dash(path) { decode("", std::io::stdin().lock(), "standard input") } else { read(path, "") }
        .map(|file| file.text)
}

/// Where Planproof keeps what it has to remember between runs.
pub fn state_folder() -> Result<PathBuf> {
    own_folder("XDG_STATE_HOME", ".local/state")
}

/// Where it keeps what people have saved.
pub fn data_folder() -> Result<PathBuf> {
    own_folder("XDG_DATA_HOME", ".local/share")
}

fn own_folder(variable: &str, in_home: &str) -> Result<PathBuf> {
    let named = [variable, "LOCALAPPDATA"].iter().filter_map(std::env::var_os).find(|path| !path.is_empty());
    let folder = named.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(in_home)));
    Ok(folder.ok_or(format!("There is no home folder. Set {variable}."))?.join("planproof"))
}

fn confined(path: &Path, reading: &Reading) -> Result<PathBuf> {
    reading.boundary.as_ref().map_or_else(|| Ok(path.to_owned()), |boundary| boundary.resolve(path))
}

fn cannot_read(label: &str, error: &std::io::Error) -> String {
    format!("Cannot read {label}: {error}.")
}

fn read(path: &Path, name: &str) -> Result<File> {
    let label = path.display().to_string();
    let file = fs::File::open(path).map_err(|error| cannot_read(&label, &error))?;
    match file.metadata().map(|metadata| metadata.len()) {
        Ok(size) if size > MAX_BYTES as u64 => Err(format!("{label}: {}", Error::too_large(size))),
        _ => decode(name, file, &label),
    }
}

fn decode(name: &str, reader: impl Read, label: &str) -> Result<File> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse an endless stream.
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(label, &error))?;
    File::from_bytes(name, &bytes).map_err(|error| format!("{label}: {error}"))
}

/// The files of a plan folder, named by their paths inside it.
fn folder_files(folder: &Path, reading: &Reading) -> Result<Vec<File>> {
    let mut files = Vec::new();
    let mut pending = vec![String::new()];
    while let Some(prefix) = pending.pop() {
        let inside = folder.join(&prefix);
        let unreadable = |error| cannot_read(&inside.display().to_string(), &error);
        for entry in fs::read_dir(&inside).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && (name == "specs" || !prefix.is_empty()) {
                pending.push(name + "/");
            } else if Input::belongs_to_folder(&name) {
                files.push(read(&confined(&entry.path(), reading)?, &name)?);
            }
        }
    }
    Ok(files)
}

/// The settings file that is named, or else the nearest in or above the plan's folder.
pub fn settings_path(plan: &Path, reading: &Reading) -> Option<PathBuf> {
    reading.settings.clone().or_else(|| {
        let start = plan.canonicalize().or_else(|_| std::path::absolute(plan)).ok().filter(|_| !reading.no_settings)?;
        let is_inside =
            |folder: &&Path| reading.boundary.as_ref().is_none_or(|boundary| folder.starts_with(boundary.root()));
        start.ancestors().take_while(is_inside).map(|folder| folder.join("planproof.toml")).find(|path| path.is_file())
    })
}

pub fn settings(plan: &Path, reading: &Reading) -> Result<Settings> {
    let Some(path) = settings_path(plan, reading) else { return Ok(Settings::default()) };
    Settings::from_toml(&read(&confined(&path, reading)?, "")?.text)
        .map_err(|error| format!("{}: {error}", path.display()))
}
