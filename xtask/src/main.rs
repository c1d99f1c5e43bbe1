//! `cargo xtask`: sets up what is missing, then builds, serves or checks Planproof.

mod bench;
mod built_command;
mod checks;
mod ecosystem;
mod formatting;
mod generated;
mod javascript;
mod offline;
mod pack;
mod page_wasm;
mod release;
mod shell;
mod single_file;
mod site;
mod size;
mod surface;
mod tools;

use std::process::ExitCode;

/// An error is a whole message: what failed, and what to do about it.
type Result<T = ()> = std::result::Result<T, String>;

const USAGE: &str = "usage: cargo xtask COMMAND

  serve [ARG...]   build the page and serve it on loopback; arguments such as --port 9000 go to Trunk
  dist             write the static site to dist/
  package          write the npm package to build/, as a tarball
  archive          write the command, the one-file page from dist/ and the licences to build/, as an archive
  test [PART...]   run every check, or some of: lint native surface wasm browser integration asking services;
                   agents and webkit run only when they are named
  format           format all Rust, with the bodies of the page's views
  bench [PART...]  measure everything, or some of: native memory command folder project hostile companions browser
  ecosystem FOLDER [--against REF]
                   show what the working tree changes in the reviews of a folder of plans, against REF or HEAD
  surface          add what is new to the listing of the released surface
  generate         rewrite the generated files that are checked in
  bundle           bundle the page's TypeScript; Trunk runs this before each build";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match args.split_first().map(|(command, rest)| (command.as_str(), rest)) {
        Some(("serve", rest)) => site::serve(rest),
        Some(("dist", [])) => site::dist(),
        Some(("package", [])) => javascript::package(),
        Some(("archive", [])) => release::archive(),
        Some(("test", parts)) => checks::run_parts(parts),
        Some(("bench", parts)) => bench::run_parts(parts),
        Some(("ecosystem", args)) => ecosystem::run(args),
        Some(("format", [])) => formatting::apply(),
        Some(("surface", [])) => surface::record(),
        Some(("generate", [])) => generated::write(),
        Some(("bundle", [])) => site::bundle(),
        _ => Err(USAGE.to_owned()),
    };
    if let Err(message) = &outcome {
        eprintln!("\n{message}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
