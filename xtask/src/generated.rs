//! `cargo xtask generate`: the files that are made from others, and checked in.

use crate::Result;
use crate::shell::{self, command, output, run};
use crate::site;

/// It is checked in so that the core builds without Node.
const REPORT_SCRIPT: &str = "src/report/html/script.generated.js";
const OPTIONS_MANUAL: &str = "docs/options.md";

pub fn write() -> Result {
    shell::write(REPORT_SCRIPT, &report_script()?)?;
    run(&mut command("cargo run --quiet --example page_samples"))?;
    shell::write("docs/rules.md", &output(&mut command("cargo run --quiet --example rules_manual"))?)?;
    run(&mut command("cargo build --locked --quiet"))?;
    shell::write(OPTIONS_MANUAL, &options_manual()?)
}

/// It needs the built command. The core's tests check the manual of rules, and the samples.
pub fn check() -> Result {
    for (path, text) in [(REPORT_SCRIPT, report_script()?), (OPTIONS_MANUAL, options_manual()?)] {
        if shell::read(path)? != text {
            return Err(format!("{path} is out of date. Run `cargo xtask generate`."));
        }
    }
    Ok(())
}

fn report_script() -> Result<String> {
    site::bundled("src/report/html/script.ts")
}

fn options_manual() -> Result<String> {
    let mut manual = "# Options\n\nThis page is generated from the command's own help.\n".to_owned();
    let mut pending = vec!["planproof".to_owned()];
    while let Some(line) = pending.pop() {
        let help = output(command(&format!("target/debug/{line} -h")).env_clear())?;
        let listed = help.lines().skip_while(|row| *row != "Commands:").skip(1).take_while(|row| !row.is_empty());
        let below: Vec<&str> = listed.filter_map(|row| row.split_whitespace().next()).collect();
        pending.extend(below.iter().rev().filter(|name| **name != "help").map(|name| format!("{line} {name}")));
        manual += &format!("\n## {line}\n\n```text\n{}\n```\n", help.trim_end());
    }
    Ok(manual)
}
