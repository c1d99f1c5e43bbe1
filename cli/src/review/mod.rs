//! `planproof review`

pub mod args;
mod batch;
mod opinions;
mod summary;
mod terminal;
mod watch;
mod writer;

use self::args::ReviewArgs;
use crate::error::Result;
use crate::status::Status;

pub fn run(args: &ReviewArgs) -> Result<Status> {
    if args.watch { watch::run(args) } else { batch::run(args) }
}
