//! `cargo xtask generate`: the files that are made from others, and checked in.

use crate::shell::{self, command, output, run};
use crate::{Result, built_command, site};

/// It is checked in so that the core builds without Node.
const REPORT_SCRIPT: &str = "src/report/html/script.generated.js";
const OPTIONS_MANUAL: &str = "docs/options.md";

pub fn write() -> Result {
    shell::write(REPORT_SCRIPT, &report_script()?)?;
    run(&mut command("cargo run --quiet --example page_samples"))?;
    shell::write("docs/rules.md", &output(&mut command("cargo run --quiet --example rules_manual"))?)?;
    built_command::build()?;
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
    for (words, help) in built_command::help_pages()? {
        manual += &format!("\n## planproof{words}\n\n```text\n{}\n```\n", help.trim_end());
    }
    Ok(manual)
}
