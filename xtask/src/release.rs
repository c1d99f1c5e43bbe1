//! `cargo xtask archive`: what a release offers for this system.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};

use crate::Result;
use crate::shell::{self, command, run, step};

/// The page lies beside the command, where `planproof open` finds it.
pub fn archive() -> Result {
    step("Building the command for a release");
    let page = shell::read_bytes("dist/planproof.html").map_err(|error| format!("{error} Run `cargo xtask dist`."))?;
    run(&mut command("cargo build --release --locked --package planproof-cli"))?;

    let name = format!("planproof-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let (folder, program) = (format!("build/{name}"), format!("planproof{EXE_SUFFIX}"));
    shell::write(&format!("{folder}/planproof.html"), page)?;
    let built = format!("target/release/{program}");
    for (from, to) in
        [(built.as_str(), program.as_str()), ("LICENSE-MIT", "LICENSE-MIT"), ("LICENSE-APACHE", "LICENSE-APACHE")]
    {
        std::fs::copy(shell::root().join(from), shell::root().join(&folder).join(to))
            .map_err(|error| format!("Cannot copy {from}: {error}."))?;
    }
    run(&mut command(&format!("tar -czf {folder}.tar.gz -C build {name}")))?;
    println!("Wrote {folder}.tar.gz");
    Ok(())
}
