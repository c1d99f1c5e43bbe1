//! `cargo xtask bench`: writes the inputs, and runs each measure. docs/performance.md has the method.

mod command;
pub mod hostile;
mod plans;
mod project;

use self::plans::Plan;
use crate::shell::{self, Part, run, step};
use crate::tools::Browsers;
use crate::{Result, javascript, site, size};

const FOLDER: &str = "build/bench";
/// Each size by its name, and its number of tasks.
const SIZES: [(&str, usize); 4] = [("15 KB", 15), ("150 KB", 150), ("1.5 MB", 1500), ("15 MB", 15_000)];

const PARTS: &[Part] = &[
    ("native", || in_the_bench_crate("speed")),
    ("memory", || in_the_bench_crate("memory")),
    ("command", || command::build().and_then(|()| command::beside_openspec())),
    ("project", || command::build().and_then(|()| project::measure())),
    ("hostile", || command::build().and_then(|()| command::under_caps())),
    ("browser", browser),
];

pub fn run_parts(names: &[String]) -> Result {
    let parts = shell::choose(PARTS, names)?;
    write_plans()?;
    for part in parts {
        part()?;
    }
    Ok(())
}

fn write_plans() -> Result {
    // One task in twenty has a fault, as in a fair draft.
    let scaled = SIZES.map(|(name, tasks)| (name, Plan::new(tasks, tasks.div_ceil(20))));
    for (name, plan) in scaled.iter().chain(&[("80 KB", Plan::new(80, 4)), ("5,000 issues", Plan::new(1650, 5000))]) {
        shell::write(&format!("{FOLDER}/{name}.json"), plan.json())?;
        shell::write(&format!("{FOLDER}/{name}.md"), plan.markdown())?;
    }
    Ok(())
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "meets the mark" } else { "MISSES the mark" }
}

fn in_the_bench_crate(program: &str) -> Result {
    let line = format!("cargo run --quiet --locked --release --package planproof-bench --bin {program} {FOLDER}");
    run(shell::command(&line).args(SIZES.map(|(name, _)| name)))
}

fn browser() -> Result {
    let browsers = Browsers::set_up()?;
    site::dist().and_then(|()| javascript::package_with_built_embed())?;
    step("Measuring in Chromium");
    run(&mut shell::command(
        "npx esbuild bench/web/main.ts --bundle --platform=node --format=esm --packages=external --log-level=warning \
         --outfile=build/bench.mjs",
    ))?;
    let mut measure = shell::command(&format!("node build/bench.mjs {FOLDER}"));
    run(measure.args(SIZES.map(|(name, _)| name)).env("CHROMIUM", browsers.chromium))?;
    size::check()
}
