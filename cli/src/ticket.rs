//! `planproof ticket`

use crate::error::Result;
use crate::status::Status;
use crate::{connectors, output};

#[derive(Debug, clap::Args)]
pub struct TicketArgs {
    /// Its address, or a key such as ENG-123, jira:SHOP-7, owner/repository#12 or slack:CHANNEL/TIMESTAMP
    reference: String,
}

pub fn run(args: &TicketArgs) -> Result<Status> {
    output::print(&output::printable(&connectors::fetch(&args.reference)?.markdown())).map(|()| Status::Approved)
}
