//! Writes files: whole or not at all, and never over somebody's work.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use planproof::OwnOutput;

use crate::cancellation;
use crate::error::{Error, Result};

/// Writes an output of the given kind, unless that would replace any other file than an earlier one like it.
pub fn output(path: &Path, kind: OwnOutput, text: &str) -> Result<()> {
    check_replaceable(path, kind)?;
    replace(path, text.as_bytes())
}

/// Like [`output`], and makes the folders above it.
pub fn output_in_new_folder(path: &Path, kind: OwnOutput, text: &str) -> Result<()> {
    cancellation::check()?;
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder).map_err(|cause| Error::io("make", &folder, cause))?;
    output(path, kind, text)
}

/// Adds `text` after whatever the file holds.
pub fn append(path: &Path, text: &str) -> Result<()> {
    let appended =
        fs::File::options().append(true).create(true).open(path).and_then(|mut file| writeln!(file, "{text}"));
    appended.map_err(|cause| Error::io("write", path, cause))
}

/// Writes one of Planproof's own files: whole or not at all, and readable by its owner alone.
pub fn privately(path: &Path, text: &str) -> Result<()> {
    let folder = path.with_file_name("");
    let written = fs::create_dir_all(&folder).and_then(|()| {
        let file = tempfile::NamedTempFile::new_in(&folder)?;
        fs::write(&file, text)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    });
    written.map_err(|cause| Error::io("write", path, cause))
}

pub fn check_replaceable(path: &Path, kind: OwnOutput) -> Result<()> {
    // A device or a pipe holds nothing that could be lost, even where it leads to a file.
    if !path.is_file() || path.starts_with("/dev") {
        return Ok(());
    }
    let bytes = fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
    let existing = String::from_utf8_lossy(&bytes);
    if existing.trim().is_empty() || OwnOutput::of(&existing).is_some_and(|earlier| kind.may_replace(earlier)) {
        Ok(())
    } else {
        Err(Error::ReplacesForeignFile(path.to_owned()))
    }
}

/// An error if writing to `output` would destroy one of `inputs`.
pub fn check_not_an_input(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    if output.is_file() && inputs.into_iter().any(|input| is_same_file(input.as_ref(), output)) {
        return Err(Error::ReplacesInput(output.to_owned()));
    }
    Ok(())
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// Writes all of `bytes` or nothing: a failure leaves an existing file as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    cancellation::check()?;
    replace_whole(path, bytes).map_err(|cause| Error::io("write", path, cause))
}

fn replace_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_file_or_link = fs::symlink_metadata(path).is_ok_and(|existing| existing.is_file() || existing.is_symlink());
    if !is_file_or_link || path.starts_with("/dev") {
        // There is nothing to protect in a new file, and a device or a pipe cannot be replaced.
        return fs::write(path, bytes);
    }
    let mut temporary = tempfile::NamedTempFile::new_in(std::path::absolute(path)?.with_file_name(""))?;
    temporary.write_all(bytes)?;
    if let Ok(target) = fs::metadata(path) {
        if give_same_owner(temporary.as_file(), &target).is_err() {
            // It is another user's file, which stays theirs only if it is written in place.
            return fs::write(path, bytes);
        }
        temporary.as_file().set_permissions(target.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(path).map(drop).map_err(|error| error.error)
}

#[cfg(unix)]
fn give_same_owner(file: &fs::File, target: &fs::Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(file, Some(target.uid()), Some(target.gid()))
}

#[cfg(not(unix))]
fn give_same_owner(_: &fs::File, _: &fs::Metadata) -> io::Result<()> {
    Ok(())
}
