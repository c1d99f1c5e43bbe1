//! What a visitor has to download, and the budgets that hold it.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Result, javascript, offline, shell};

/// In bytes, gzipped. The first is the mark in `docs/performance.md`, and the others stop further growth.
const FIRST_LOAD_BUDGET: usize = 1_100_000;
const LATER_BUDGET: usize = 540_000;
const EMBED_BUDGET: usize = 550_000;

fn gzipped(path: &str) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let packed = encoder.write_all(&shell::read_bytes(path)?).and_then(|()| encoder.finish());
    packed.map(|packed| packed.len()).map_err(|error| format!("Cannot compress {path}: {error}."))
}

/// Prints the sizes of the built site and embed, and fails if one is over its budget.
pub fn check() -> Result {
    let first_load = offline::page_files().map(|name| gzipped(&format!("dist/{name}"))).sum::<Result<usize>>()?;
    let sizes = [
        ("The first load", first_load, FIRST_LOAD_BUDGET),
        ("The later module", gzipped(&format!("dist/{}", offline::later_file()?))?, LATER_BUDGET),
        ("The embed", gzipped(javascript::EMBED)?, EMBED_BUDGET),
    ];
    let line =
        |(name, size, budget)| format!("{name} is {} KB gzipped, of a budget of {} KB.", size / 1000, budget / 1000);
    println!("\n{}", sizes.map(line).join("\n"));
    sizes.into_iter().find(|(_, size, budget)| size > budget).map(line).map_or(Ok(()), Err)
}
