//! Running programs, and saying what is being done.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

pub fn step(title: &str) {
    eprintln!("\n==> {title}");
}

/// A program and its arguments, which are split at spaces. It runs in the root of the repository.
pub fn command(line: &str) -> Command {
    command_on(std::env::var_os("PATH").as_deref(), line)
}

/// The same, where the program is looked for in the folders of `path`.
pub fn command_on(path: Option<&OsStr>, line: &str) -> Command {
    let mut words = line.split(' ');
    let program = words.next().unwrap_or_default();
    // On Windows, npm and all that it installs are scripts, which `Command` does not find without their extension.
    let mut command = Command::new(which::which_in(program, path, root()).unwrap_or(program.into()));
    command.args(words).current_dir(root());
    command
}

fn describe(command: &Command) -> String {
    let words: Vec<_> =
        std::iter::once(command.get_program()).chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    format!("`{}`", words.join(" "))
}

pub fn run(command: &mut Command) -> Result {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{} failed ({status}).", describe(command))),
        Err(error) => Err(format!("{} could not be started: {error}.", describe(command))),
    }
}

/// What `command` prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    match command.stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        Ok(output) => Err(format!("{} failed:\n{}", describe(command), String::from_utf8_lossy(&output.stderr))),
        Err(error) => Err(format!("{} could not be started: {error}.", describe(command))),
    }
}

/// The first of `names` on the `PATH`.
pub fn find(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

pub fn read(path: &str) -> Result<String> {
    std::fs::read_to_string(root().join(path)).map_err(|error| format!("Cannot read {path}: {error}."))
}

pub fn read_bytes(path: &str) -> Result<Vec<u8>> {
    std::fs::read(root().join(path)).map_err(|error| format!("Cannot read {path}: {error}."))
}

pub fn write(path: &str, text: impl AsRef<[u8]>) -> Result {
    let full = root().join(path);
    let folder = full.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| std::fs::write(full, text)).map_err(|error| format!("Cannot write {path}: {error}."))
}

/// A job that can be asked for by name.
pub type Part = (&'static str, fn() -> Result);

/// The parts that `names` ask for, in their own order. No name asks for all.
pub fn choose(parts: &[Part], names: &[String]) -> Result<Vec<fn() -> Result>> {
    let known: Vec<&str> = parts.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("There is no part \"{unknown}\". The parts are {}.", known.join(", ")));
    }
    let is_wanted = |(name, _): &&Part| names.is_empty() || names.iter().any(|wanted| wanted == name);
    Ok(parts.iter().filter(is_wanted).map(|(_, part)| *part).collect())
}
