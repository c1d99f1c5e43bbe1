//! The command as users get it. The one that `cargo test` leaves has the tests' features of its libraries.

use std::path::PathBuf;
use std::process::Command;

use crate::Result;
use crate::shell::{self, command, output, run};

pub fn build() -> Result {
    run(&mut command("cargo build --locked --quiet"))
}

pub fn planproof(arguments: &str) -> Command {
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or(PathBuf::from("target"), PathBuf::from);
    let mut command = Command::new(shell::root().join(target).join("debug/planproof"));
    command.args(arguments.split_whitespace()).current_dir(shell::root());
    command
}

/// The short help of the command and of each below it, after its words, such as `" suite save"`.
pub fn help_pages() -> Result<Vec<(String, String)>> {
    let (mut pages, mut pending) = (Vec::new(), vec![String::new()]);
    while let Some(words) = pending.pop() {
        let help = output(planproof(&words).arg("-h").env_clear())?;
        let listed = help.lines().skip_while(|row| *row != "Commands:").skip(1).take_while(|row| !row.is_empty());
        let below: Vec<&str> = listed.filter_map(|row| row.split_whitespace().next()).collect();
        pending.extend(below.iter().rev().filter(|name| **name != "help").map(|name| format!("{words} {name}")));
        pages.push((words, help));
    }
    Ok(pages)
}
