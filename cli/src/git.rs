//! Asks Git what has changed. It changes neither the index nor the working tree, and runs no program for a diff.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use planproof::{File, MAX_BYTES};

use crate::error::{Error, Result};

#[derive(Debug)]
pub struct Repository {
    root: PathBuf,
}

/// The full hash of a commit. Only these reach Git's other commands, so no name is ever taken for an option.
#[derive(Debug)]
pub struct Commit(String);

impl Repository {
    /// The repository that `folder` is in.
    pub fn around(folder: &Path) -> Result<Self> {
        let outside = Self { root: folder.to_owned() };
        let root = line_of(outside.git().args(["rev-parse", "--show-toplevel"])).map_err(|error| match error {
            Error::Lacking(reason) => Error::Usage(format!("{} is in no Git repository. {reason}", folder.display())),
            other => other,
        })?;
        let root = Path::new(&root).canonicalize().map_err(|cause| Error::io("read", Path::new(&root), cause))?;
        Ok(Self { root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where the current work left `name`, so that what has happened there since is no part of the change.
    pub fn base(&self, name: &str) -> Result<Commit> {
        let resolved =
            line_of(self.git().args(["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")]));
        let Some(commit) = resolved.ok().filter(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit())) else {
            let advice = "Check the name, or fetch it. A branch of the remote is written as origin/main.";
            return Err(self.lacking(&format!("Git knows no commit {name:?}."), advice));
        };
        line_of(self.git().args(["merge-base", &commit, "HEAD"])).map(Commit).map_err(|_| {
            self.lacking(&format!("{name:?} and HEAD have no commit in common."), "Name a commit that HEAD comes from.")
        })
    }

    fn lacking(&self, what: &str, advice: &str) -> Error {
        const DEEPEN: &str =
            "This clone is shallow: run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.";
        let is_shallow =
            line_of(self.git().args(["rev-parse", "--is-shallow-repository"])).is_ok_and(|is| is == "true");
        Error::Usage(format!("{what} {}", if is_shallow { DEEPEN } else { advice }))
    }

    /// The files that differ from `base`, new ones included. One that was only moved is not among them.
    pub fn changed_files(&self, base: &Commit) -> Result<Vec<PathBuf>> {
        let differing = ["diff", "--name-only", "-z", "--no-relative", "-M100%", "--diff-filter=r", &base.0, "--"];
        let mut names = output_of(self.git().args(differing))?;
        names.extend(output_of(self.git().args(["ls-files", "-z", "--others", "--exclude-standard"]))?);
        Ok(String::from_utf8_lossy(&names).split_terminator('\0').map(|name| self.root.join(name)).collect())
    }

    /// The working tree against `base`, as far as it is in the folder `within`, new files included.
    pub fn diff(&self, base: &Commit, within: &Path) -> Result<String> {
        let scratch = tempfile::tempdir().map_err(|cause| Error::io("write in", &std::env::temp_dir(), cause))?;
        let index = scratch.path().join("index");
        self.copy_index(&index)?;
        let git = || {
            let mut git = self.git();
            git.current_dir(within).env("GIT_INDEX_FILE", &index);
            // A larger file is data, and is shown as a binary one is.
            git.args(["-c", "core.splitIndex=false", "-c", "core.bigFileThreshold=2m", "-c", "core.quotePath=false"]);
            git
        };
        // Git diffs a new file once an index lists it. It fails, after adding the rest, on a nested empty repository.
        let _ = output_of(git().args(["add", "--intent-to-add", "--ignore-errors", "--all", "--", "."]));
        let plainly =
            ["--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--submodule=short", "-M", "-U3"];
        let sides = ["--src-prefix=a/", "--dst-prefix=b/", &base.0, "--", "."];
        Ok(String::from_utf8_lossy(&output_of(git().arg("diff").args(plainly).args(sides))?).into_owned())
    }

    /// With its time, by which Git tells whether a file may have changed within the same second.
    fn copy_index(&self, copy: &Path) -> Result<()> {
        let index = self.root.join(line_of(self.git().args(["rev-parse", "--git-path", "index"]))?);
        let Ok(written) = index.metadata().and_then(|file| file.modified()) else { return Ok(()) };
        std::fs::copy(&index, copy)
            .and_then(|_| std::fs::File::options().write(true).open(copy)?.set_modified(written))
            .map_err(|cause| Error::io("copy", &index, cause))
    }

    /// The latest commits that changed any of `paths`, the newest first.
    pub fn commits_changing(&self, paths: &[String]) -> Vec<Commit> {
        let mut log = self.git();
        let listed = line_of(log.args(["rev-list", "--max-count=200", "HEAD", "--"]).args(paths));
        listed.unwrap_or_default().lines().map(|hash| Commit(hash.to_owned())).collect()
    }

    /// The text that the file at `path`, from the root, had in `commit`.
    pub fn text_at(&self, commit: &Commit, path: &str) -> Option<String> {
        let bytes = output_of(self.git().args(["cat-file", "blob", &format!("{}:{path}", commit.0)])).ok()?;
        File::from_bytes("", &bytes).ok().map(|file| file.text)
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.args(["--literal-pathspecs", "--no-optional-locks", "-c", "core.fsmonitor=false"]).current_dir(&self.root);
        git
    }
}

fn line_of(git: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&output_of(git)?).trim_end_matches(['\n', '\r']).to_owned())
}

fn output_of(git: &mut Command) -> Result<Vec<u8>> {
    let failed =
        |cause| Error::Environment(format!("Git could not be run: {cause}. Install it, and put it on the PATH."));
    // In a file, any number of warnings cannot hold Git up.
    let mut complaints = tempfile::NamedTempFile::new().map_err(failed)?;
    git.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(complaints.reopen().map_err(failed)?);
    let (mut child, mut output) = (git.spawn().map_err(failed)?, Vec::new());
    if let Some(pipe) = child.stdout.take() {
        pipe.take(MAX_BYTES as u64 + 1).read_to_end(&mut output).map_err(failed)?;
    }
    let status = child.wait().map_err(failed)?;
    if output.len() > MAX_BYTES {
        return Err(Error::usage(
            "The change is over the limit of 32 MB. Name a later base, or have Git ignore what is installed or built.",
        ));
    }
    let mut complaint = String::new();
    let _ = complaints.read_to_string(&mut complaint);
    if status.success() { Ok(output) } else { Err(Error::Lacking(format!("Git says: {}", complaint.trim()))) }
}
