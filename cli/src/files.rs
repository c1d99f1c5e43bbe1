//! Reads text from disk or standard input, and knows Planproof's own folders.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use planproof::{File, MAX_BYTES};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the file at `path`.
pub fn label(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The text of any file, or of standard input, in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    read(path, "").map(|file| file.text)
}

/// The file at `path`, or standard input, under `name`.
pub fn read(path: &Path, name: &str) -> Result<File> {
    let cannot_read = |cause| Error::Io { action: "read", place: label(path), cause };
    let reader: Box<dyn Read> = if is_dash(path) {
        Box::new(std::io::stdin().lock())
    } else {
        let file = fs::File::open(path).map_err(cannot_read)?;
        let size = file.metadata().map_err(cannot_read)?.len();
        if size > MAX_BYTES as u64 {
            return Err(Error::refused(label(path), planproof::Error::too_large(size)));
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse an endless stream.
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
    File::from_bytes(name, &bytes).map_err(|cause| Error::refused(label(path), cause))
}

/// The path of `inside` from `root`, with `/` as the core writes paths.
pub fn path_from(root: &Path, inside: &Path) -> String {
    inside.strip_prefix(root).unwrap_or(inside).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The same from the current folder, and without a `./` in front.
pub fn path_from_here(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path_from(Path::new("."), path.strip_prefix(&here).unwrap_or(path))
}

/// The same from the root of the repository, as CI services want it.
pub fn path_in_repository(path: &Path) -> String {
    let here = real_path(Path::new("."));
    match repository_around(&here) {
        root if root != here && !is_dash(path) => path_from(root, &real_path(path)),
        _ => path_from_here(path),
    }
}

/// Where `path` really is, whether or not its end exists.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(absolute.strip_prefix(start).ok()?));
    // `components` drops the slash that joining nothing leaves.
    absolute.ancestors().find_map(real).unwrap_or_else(|| absolute.clone()).components().collect()
}

/// The repository that `folder` is in, or else the folder itself. A home folder that is one is no project.
pub fn repository_around(folder: &Path) -> &Path {
    let mut outwards = folder.ancestors().take_while(|outer| Some(*outer) != std::env::home_dir().as_deref());
    outwards.find(|outer| outer.join(".git").exists()).unwrap_or(folder)
}

/// A name for the file that is kept about `key`, whatever characters that has.
pub fn name_for(key: &str) -> String {
    Sha256::digest(key).iter().take(16).map(|byte| format!("{byte:02x}")).collect()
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
    Ok(folder.ok_or_else(|| Error::Environment(format!("There is no home folder. Set {variable}.")))?.join("planproof"))
}
