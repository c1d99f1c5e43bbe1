//! The two builds of the command that are compared.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::shell::{self, command, output, run, step};

const BUILD: &str = "cargo build --locked --package planproof-cli --target-dir";

pub fn of_working_tree() -> Result<PathBuf> {
    step("Building the working tree");
    let target = shell::root().join("target");
    run(command(BUILD).arg(&target))?;
    Ok(program_in(&target))
}

/// A commit never changes, so its build is kept for the next comparison.
pub fn of_commit(reference: &str) -> Result<PathBuf> {
    let commit = output(command("git rev-parse --verify --end-of-options").arg(format!("{reference}^{{commit}}")))
        .map_err(|_| format!("Git knows no commit {reference}. In a shallow clone, run `git fetch --unshallow`."))?;
    let commit = commit.trim();
    let folder = shell::root().join("target/ecosystem");
    let kept = folder.join(format!("planproof-{commit}{EXE_SUFFIX}"));
    if kept.is_file() {
        return Ok(kept);
    }

    step(&format!("Building {reference}"));
    let checkout = folder.join("checkout");
    if !checkout.exists() {
        run(command("git clone --quiet --shared --no-checkout .").arg(&checkout))?;
    }
    run(command("git checkout --quiet --force --detach").arg(commit).current_dir(&checkout))?;
    let target = folder.join("target");
    run(command(BUILD).arg(&target).current_dir(&checkout))?;
    fs::copy(program_in(&target), &kept).map_err(|error| format!("Cannot write {}: {error}.", kept.display()))?;
    Ok(kept)
}

fn program_in(target: &Path) -> PathBuf {
    target.join(format!("debug/planproof{EXE_SUFFIX}"))
}
