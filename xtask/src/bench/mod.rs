//! `cargo xtask bench`: writes the inputs, and runs each measure. docs/performance.md has the method.

mod command;
mod companions;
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
    ("folder", || command::build().and_then(|()| command::on_two_cores())),
    ("project", || command::build().and_then(|()| project::measure())),
    ("hostile", || command::build().and_then(|()| command::under_caps())),
    ("companions", || command::build().and_then(|()| companions::under_caps())),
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
    let fair = |tasks: usize| Plan::new(tasks, tasks.div_ceil(20));
    for (name, tasks) in SIZES.into_iter().chain([("80 KB", 80), ("10 MB", 10_000)]) {
        let plan = fair(tasks);
        shell::write(&format!("{FOLDER}/{name}.json"), plan.json())?;
        shell::write(&format!("{FOLDER}/{name}.md"), plan.markdown())?;
        shell::write(&format!("{FOLDER}/{name}.code.md"), fair(tasks.div_ceil(2)).markdown_with_code())?;
    }
    let faulty = Plan::new(1650, 5000);
    shell::write(&format!("{FOLDER}/5,000 issues.json"), faulty.json())?;
    shell::write(&format!("{FOLDER}/5,000 issues.md"), faulty.markdown())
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
    in_the_bench_crate("review_file")?;
    project::write_project(project::FILES)?;
    step("Measuring in Chromium");
    run(&mut shell::command(
        "npx esbuild bench/web/main.ts --bundle --platform=node --format=esm --packages=external --log-level=warning \
         --outfile=build/bench.mjs",
    ))?;
    let mut measure = shell::command(&format!("node build/bench.mjs {FOLDER}"));
    run(measure.args(SIZES.map(|(name, _)| name)).env("CHROMIUM", browsers.chromium))?;
    size::check()
}
