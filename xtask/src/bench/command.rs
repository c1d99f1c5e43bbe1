//! The whole command: beside `openspec validate`, on one core and on two, and on hostile input under caps.

use std::process::{Command, Stdio};
use std::time::Instant;

use super::hostile::{self, CASES, Case, Expected};
use super::plans::Plan;
use super::{FOLDER, verdict};
use crate::shell::{self, command, run};
use crate::{Result, tools};

pub const COMMAND: &str = "target/release/planproof";
/// For `ulimit`: 2 GB of address space, and a minute of processor time.
const CAPS: &str = "ulimit -v 2097152; ulimit -t 60";

pub fn build() -> Result {
    run(&mut command("cargo build --locked --release --package planproof-cli"))
}

/// The median of `runs` runs, in milliseconds. It has to end with the status of an answer.
pub fn milliseconds(command: &mut Command, runs: usize) -> Result<f64> {
    command.stdin(Stdio::null()).stdout(Stdio::null());
    let mut times = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        run(command)?;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[runs / 2])
}

pub fn beside_openspec() -> Result {
    let openspec = tools::openspec()?;
    let node = milliseconds(&mut command("node --eval 0"), 11)?;
    println!("\nThe command against `openspec validate`. Node takes {node:.0} ms to start.");
    for tasks in [15, 150, 1500] {
        let change = format!("{FOLDER}/openspec/changes/export-{tasks}");
        for (name, text) in Plan::new(tasks, 0).openspec() {
            shell::write(&format!("{change}/{name}"), text)?;
        }
        let mut validate = command("node");
        validate.arg(&openspec).args(["validate", &format!("export-{tasks}")]).current_dir(shell::root().join(FOLDER));
        let theirs = milliseconds(validate.env("OPENSPEC_TELEMETRY", "0").env("DO_NOT_TRACK", "1"), 11)?;
        let mut review = Command::new(shell::root().join(COMMAND));
        let ours = milliseconds(review.args(["review", "--no-settings"]).arg(shell::root().join(change)), 41)?;
        println!(
            "  {tasks:>5} tasks  {ours:6.1} ms against {theirs:4.0} ms  {:4.0} times faster, {:4.0} without Node's \
             start  {}",
            theirs / ours,
            (theirs - node) / ours,
            verdict(theirs / ours >= 50.0)
        );
    }
    Ok(())
}

pub fn on_two_cores() -> Result {
    const PLANS: usize = 1000;
    for number in 0..PLANS {
        let plan = Plan::new(3 + number * 7 % 23, 0);
        shell::write(&format!("{FOLDER}/folder/{number}.md"), plan.markdown_with_code())?;
    }
    let review = |cores: &str| {
        let mut review = command("sh -c");
        let line = format!("{COMMAND} review {FOLDER}/folder --no-settings --format json --min-score 0");
        review.arg(format!("exec taskset --cpu-list {cores} {line} 2>&1"));
        review
    };
    if shell::output(&mut review("0"))? != shell::output(&mut review("0,1"))? {
        return Err("Two cores give another output than one.".to_owned());
    }
    let (mut one, mut two) = (f64::MAX, f64::MAX);
    for _ in 0..9 {
        one = one.min(milliseconds(&mut review("0"), 1)?);
        two = two.min(milliseconds(&mut review("0,1"), 1)?);
    }
    let (ratio, verdict) = (one / two, verdict(one / two >= 1.7));
    println!("\nA folder of {PLANS} plans: {one:.0} ms on one core, {two:.0} ms on two  {ratio:.2} times  {verdict}");
    Ok(())
}

/// The seconds that the command takes under [`CAPS`], or what went wrong. `refusal` has words of the one that is due.
pub fn seconds_under_caps(arguments: &str, variables: &[(&str, &str)], refusal: Option<&str>) -> Result<f64> {
    let mut capped = command("sh -c");
    capped.arg(format!("{CAPS}; exec {COMMAND} {arguments} >/dev/null")).envs(variables.iter().copied());
    let start = Instant::now();
    let output = capped.output().map_err(|error| format!("sh could not be started: {error}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    match (refusal, output.status.code()) {
        (Some(words), Some(2)) if said.contains(words) => Ok(start.elapsed().as_secs_f64()),
        (None, Some(0 | 1)) => Ok(start.elapsed().as_secs_f64()),
        _ => Err(format!("{}: {}", output.status, said.lines().next().unwrap_or_default())),
    }
}

fn capped(case: &Case, path: &str, format: &str) -> Result<f64> {
    let job = if path.ends_with(".xml") { "results" } else { "review --no-settings -o -" };
    let refusal = if let Expected::Refusal(words) = case.expected { Some(words) } else { None };
    seconds_under_caps(&format!("{job} {path} --format {format}"), &[], refusal)
}

pub fn under_caps() -> Result {
    hostile::write()?;
    println!("\nHostile input, under `{CAPS}`: seconds, and how many times those for a tenth of the input.");
    let mut failed = Vec::new();
    for case in CASES {
        let path = format!("{}/{}", hostile::FOLDER, case.name);
        let measure = || -> Result<String> {
            if let Expected::Refusal(_) = case.expected {
                return Ok(format!("refused in {:.2}", capped(case, &path, "json")?));
            }
            let tenth = format!("{}/tenth-{}", hostile::FOLDER, case.name);
            shell::write(&tenth, (case.make)(case.size / 10))?;
            let growth = |format| -> Result<String> {
                let (whole, part) = (capped(case, &path, format)?, capped(case, &tenth, format)?);
                Ok(format!("{whole:5.2} ({:4.1} times)", whole / part))
            };
            Ok(format!("review {}  report {}", growth("json")?, growth("html")?))
        };
        let outcome = measure().inspect_err(|_| failed.push(case.name));
        println!("  {:<30}{}", case.name, outcome.unwrap_or_else(|error| format!("FAILED, {error}")));
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("These broke a cap or a limit: {}.", failed.join(", "))) }
}
