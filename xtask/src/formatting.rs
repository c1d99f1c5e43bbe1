//! `cargo xtask format`, and the check that nothing has escaped it.

use crate::Result;
use crate::shell::{self, command, output, run};
use crate::tools;

/// As in `rustfmt.toml`.
const MAX_WIDTH: usize = 120;

pub fn apply() -> Result {
    format_with(&[])
}

pub fn check() -> Result {
    format_with(&["--check"])?;
    let mut faults = Vec::new();
    // A test may quote a plan whose lines are as long as real ones.
    for path in rust_files()?.iter().filter(|path| !path.contains("tests/") && !path.ends_with("tests.rs")) {
        let source = shell::read(path)?;
        faults.extend(unformatted_lines(&source).into_iter().map(|line| format!("{path}:{line}")));
    }
    if faults.is_empty() {
        return Ok(());
    }
    Err(format!("These lines are wider than {MAX_WIDTH} columns, or turn rustfmt off:\n{}", faults.join("\n")))
}

/// Each file is named, since `cargo fmt` does not find a module that is declared inside a macro.
fn format_with(flags: &[&str]) -> Result {
    run(command("rustfmt --edition 2024").args(flags).args(rust_files()?))?;
    run(tools::leptosfmt()?.args(flags).args(["--quiet", "app/src"]))
}

fn rust_files() -> Result<Vec<String>> {
    let listed = output(&mut command("git ls-files --cached --others --exclude-standard -- *.rs"))?;
    Ok(listed.lines().filter(|path| shell::root().join(path).is_file()).map(str::to_owned).collect())
}

/// rustfmt leaves a whole statement as it is, and says nothing, if one line of it cannot be made to fit.
fn unformatted_lines(source: &str) -> Vec<usize> {
    let escapes = |line: &str| line.chars().count() > MAX_WIDTH || line.trim_start().starts_with("#[rustfmt::skip");
    (1..).zip(source.lines()).filter(|(_, line)| escapes(line)).map(|(number, _)| number).collect()
}

#[test]
fn wide_lines_and_skips_are_found() {
    let source = format!("{}\n{}\n    #[rustfmt::skip]\n", "é".repeat(MAX_WIDTH), "a".repeat(MAX_WIDTH + 1));
    assert_eq!(unformatted_lines(&source), [2, 3]);
}
