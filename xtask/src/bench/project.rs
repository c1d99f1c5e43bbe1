//! The command against a project: beside `rg -c`, for many plans, and for ten times the files.

use std::fmt::Write;
use std::process::Command;

use super::command::{COMMAND, milliseconds};
use super::{FOLDER, verdict};
use crate::Result;
use crate::shell::{self, command};

pub const FILES: usize = 20_000;
const PLANS: usize = 500;
const VERBS: [&str; 8] = ["load", "save", "list", "check", "format", "merge", "count", "send"];
const NOUNS: [&str; 12] = [
    "Order", "Invoice", "Cart", "Price", "Stock", "Refund", "Parcel", "Coupon", "Review", "Account", "Address",
    "Report",
];

fn path(file: usize) -> String {
    format!("packages/p{}/src/m{}/part{file}.ts", file / 2000, file / 40)
}

/// Each file has eight names of its own.
fn function(file: usize, number: usize) -> String {
    let noun = |place: usize| NOUNS[file / NOUNS.len().pow(place as u32) % NOUNS.len()];
    format!("{}{}", VERBS[number], (0..5).map(noun).collect::<String>())
}

/// About 4 KB, as the mean source file has.
fn source(file: usize) -> String {
    let mut text = "import express from \"express\";\nimport { readSettings } from \"../settings\";\n".to_owned();
    for number in 0..VERBS.len() {
        let (name, other) = (function(file, number), function(file / 2, number));
        let _ = write!(
            text,
            "\n// Gives the rows that the customer may see, and leaves out those that were cancelled.\n\
             export async function {name}(customerId: string, limit: number): Promise<Row[]> {{\n  \
             const settings = await readSettings(customerId);\n  if (limit > settings.MAX_ROWS) {{\n    \
             throw new RangeError(\"the limit is too high\");\n  }}\n  \
             const rows = await {other}(customerId, limit);\n  \
             return rows.filter((row) => row.state !== \"cancelled\").slice(0, limit);\n}}\n"
        );
    }
    text
}

/// Ten tasks, each with a path, a command, an import, names that are there and one that is new.
fn plan(number: usize) -> String {
    let mut text = format!("# Paging plan {number}\n\n**Goal:** Page every list.\n");
    for task in 1..=10 {
        let file = (number * 37 + task * 101) % FILES;
        let (path, old, other) = (path(file), function(file, 0), function(file, 1));
        let _ = write!(
            text,
            "\n### Task {task}: Page the rows\n\n**Files:**\n- Modify: `{path}:10`\n\nUpdate `{old}` so that it takes \
             a cursor, and gives at most one page of rows.\n\n```ts\nimport express from \"express\";\n\
             const firstPage = pageOfRows(await {other}(customerId, limit));\n```\n\nRun `npm run test`.\n"
        );
    }
    text
}

pub fn write_project(files: usize) -> Result<String> {
    let root = format!("{FOLDER}/project-{files}");
    let manifest = format!("{root}/package.json");
    if shell::read(&manifest).is_err() {
        for file in 1..files {
            shell::write(&format!("{root}/{}", path(file)), source(file))?;
        }
        shell::write(&manifest, r#"{"scripts": {"test": "vitest"}, "dependencies": {"express": "5"}}"#)?;
    }
    Ok(root)
}

fn review_line(plans: &str, project: &str) -> String {
    format!("{COMMAND} review {FOLDER}/{plans} --project {project} --no-settings --format json --min-score 0")
}

fn review(plans: &str, project: &str) -> Command {
    let mut review = command("sh -c");
    review.arg(format!("exec {} 2>/dev/null", review_line(plans, project)));
    review
}

/// The most memory that the review held, in megabytes.
fn megabytes(project: &str) -> Result<f64> {
    let record = format!("{FOLDER}/memory.txt");
    shell::output(&mut command(&format!("time --format %M --output {record} {}", review_line("plans/1.md", project))))?;
    shell::read(&record)?.trim().parse().map(|kilobytes: f64| kilobytes / 1000.0).map_err(|error| error.to_string())
}

pub fn measure() -> Result {
    if shell::find(&["rg"]).is_none() || shell::find(&["time"]).is_none() {
        return Err("This needs ripgrep and GNU time on the PATH.".to_owned());
    }
    for number in 1..=PLANS {
        shell::write(&format!("{FOLDER}/plans/{number}.md"), plan(number))?;
    }
    let (small, large) = (write_project(FILES)?, write_project(FILES * 10)?);
    let search = milliseconds(&mut command(&format!("rg -c --no-ignore-parent readSettings {small}")), 7)?;
    let one = milliseconds(&mut review("plans/1.md", &small), 7)?;
    let many = milliseconds(&mut review("plans", &small), 5)?;
    let in_large = milliseconds(&mut review("plans/1.md", &large), 3)?;

    println!("\nPlans against a project.");
    let rows = [
        ("One plan, 20,000 files, against `rg -c`, ms", one, search, 3.0),
        ("500 plans, against one, ms", many, one, 3.0),
        ("200,000 files, against 20,000, ms", in_large, one, 12.0),
        ("The same in memory, MB", megabytes(&large)?, megabytes(&small)?, 12.0),
    ];
    for (name, ours, base, mark) in rows {
        println!(
            "  {name:<46}{ours:7.0} against {base:5.0}  {:4.1} times  {}",
            ours / base,
            verdict(ours / base <= mark)
        );
    }
    Ok(())
}
