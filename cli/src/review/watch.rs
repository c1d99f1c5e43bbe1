//! `planproof review --watch`

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::args::ReviewArgs;
use super::batch;
use crate::error::{Error, Result};
use crate::loader::{plan_folder_names, review_file_of};
use crate::status::Status;
use crate::{files, output, search};

/// Polling sees saves that replace the file, and works on network and container mounts, where events do not arrive.
const INTERVAL: Duration = Duration::from_millis(250);

pub fn run(args: &ReviewArgs) -> Result<Status> {
    if args.plans.iter().chain(&args.opinion).any(|path| files::is_dash(path)) {
        return Err(Error::usage("--watch needs a file or a folder, not standard input."));
    }
    loop {
        let reviewed = stamps(args);
        if std::io::stdout().is_terminal() {
            output::print("\x1b[2J\x1b[H")?;
        }
        let status = batch::run(args).unwrap_or_else(|error| output::complain(&error));
        if output::is_closed() {
            return Ok(status);
        }
        output::say("Watching for changes. Ctrl+C stops.");
        let mut seen = reviewed.clone();
        // A save can take several writes, so the files have to hold still once.
        loop {
            std::thread::sleep(INTERVAL);
            let before = std::mem::replace(&mut seen, stamps(args));
            if seen != reviewed && seen == before {
                break;
            }
        }
    }
}

/// The time and size of each file that the reviews depend on.
fn stamps(args: &ReviewArgs) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let mut paths = [&args.opinion[..], &args.review_file].concat();
    for target in search::find(&args.plans, &args.reading.loader(), None).targets {
        paths.extend(args.reading.loader().settings_path(&target.path));
        let files = match target.path.is_dir() {
            true => {
                plan_folder_names(&target.path).unwrap_or_default().iter().map(|name| target.path.join(name)).collect()
            }
            false => vec![target.path],
        };
        paths.extend(files.into_iter().flat_map(|file| [review_file_of(&file), file]));
    }
    // Writing the output must not set off the next round.
    if let Some(output) = args.output_file().and_then(|output| output.canonicalize().ok()) {
        paths.retain(|path| !path.canonicalize().is_ok_and(|path| path == output));
    }
    let stamp = |path: &PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}
