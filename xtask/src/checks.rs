//! `cargo xtask test`

use crate::shell::{self, Part, command, run, step};
use crate::tools::{self, Browsers, WebTools};
use crate::{Result, bench, built_command, formatting, generated, javascript, site, size, surface};

const FOR_THE_WEB: &str = "--locked --package planproof-app --package planproof-wasm --target wasm32-unknown-unknown";

const PARTS: &[Part] = &[
    ("lint", lint),
    ("native", native),
    ("surface", listings),
    ("wasm", wasm),
    ("browser", browser),
    ("integration", integration),
    ("asking", asking),
    ("services", services),
    ("agents", agents),
    ("webkit", webkit),
];

pub fn run_parts(names: &[String]) -> Result {
    if names.is_empty() {
        everything()?;
    } else {
        for part in shell::choose(PARTS, names)? {
            part()?;
        }
    }
    step("All checks passed");
    Ok(())
}

/// Downloads, wasm optimisation and a browser leave cores idle, so other checks run beside them.
fn everything() -> Result {
    side_by_side(
        || WebTools::set_up().map(drop),
        || lint_natively().and_then(|()| Browsers::set_up()).and_then(|_| tools::python()).map(drop),
    )?;
    side_by_side(
        || site::dist().and_then(|()| javascript::package_with_built_embed()),
        || native().and_then(|()| lint_for_wasm()).and_then(|()| wasm()).and_then(|()| listings()),
    )?;
    built_command::build()?;
    side_by_side(journeys, || ways_in().and_then(|()| asking()).and_then(|()| services()))?;
    size::check()
}

fn side_by_side(first: fn() -> Result, second: fn() -> Result) -> Result {
    let first = std::thread::spawn(first);
    let second = second();
    first.join().unwrap_or(Err("A step stopped unexpectedly.".to_owned())).and(second)
}

fn lint() -> Result {
    lint_natively().and_then(|()| lint_for_wasm())
}

fn lint_natively() -> Result {
    tools::node_modules()?;
    step("Formatting, and the linters for TypeScript, CSS and workflows");
    formatting::check()?;
    for line in [
        "npx tsc", "npx tsc --project app/site", "npx tsc --project bench/web", "npx eslint --max-warnings 0",
        "npx stylelint style/*.css",
    ] {
        run(&mut command(line))?;
    }
    run(&mut tools::actionlint()?)?;
    step("Clippy, native");
    // These two only ever run as wasm, and are linted as that.
    let packages = "--workspace --exclude planproof-app --exclude planproof-wasm";
    run(&mut command(&format!("cargo clippy --locked {packages} --all-targets -- -D warnings")))
}

fn lint_for_wasm() -> Result {
    let tools = WebTools::set_up()?;
    step("Clippy, wasm");
    run(&mut tools.command(&format!("cargo clippy {FOR_THE_WEB} --all-targets -- -D warnings")))
}

fn native() -> Result {
    step("Native tests");
    run(&mut command("cargo test --locked"))?;
    run(&mut command("cargo test --locked --package xtask"))
}

fn listings() -> Result {
    surface::check().and_then(|()| generated::check())
}

fn wasm() -> Result {
    const WEBDRIVER: &str = "build/webdriver.json";
    let (tools, browsers) = (WebTools::set_up()?, Browsers::set_up()?);
    step("Wasm tests, in Chromium");
    // Chromium does not start as root with its sandbox on.
    let sandbox = if tools::is_root() { r#", "--no-sandbox""# } else { "" };
    let flags = format!(r#""--disable-background-networking", "--disable-component-update", "--disable-gpu"{sandbox}"#);
    shell::write(
        WEBDRIVER,
        format!(r#"{{"goog:chromeOptions": {{"binary": {:?}, "args": [{flags}]}}}}"#, browsers.chromium),
    )?;
    run((tools.command("cargo test --locked --package planproof-wasm --target wasm32-unknown-unknown --test web"))
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER", "wasm-bindgen-test-runner")
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", shell::root().join(WEBDRIVER))
        .env("WASM_BINDGEN_TEST_TIMEOUT", "180")
        .env("CHROMEDRIVER", &browsers.chromedriver))
}

fn browser() -> Result {
    site::dist().and_then(|()| journeys()).and_then(|()| size::check())
}

fn journeys() -> Result {
    step("Browser journeys");
    run(&mut node_tests("tests/browser")?)
}

fn integration() -> Result {
    javascript::package().and_then(|()| ways_in())
}

/// Every other way in, from its built artifact and with the real programs around it.
fn ways_in() -> Result {
    let python = tools::python()?;
    bench::hostile::write()?;
    step("The embed, the package, MCP, SARIF, pre-commit and generated tests");
    run(node_tests("tests/integration")?
        .env("PYTHON_PROGRAMS", python)
        .env("ACTIONLINT", tools::actionlint()?.get_program()))
}

fn asking() -> Result {
    let python = tools::python()?;
    step("Asking for a second opinion, from stand-ins that agree with the providers' SDKs");
    for line in ["check tests", "format --check --line-length 120 tests/asking"] {
        run(std::process::Command::new(python.join("ruff"))
            .args(line.split(' '))
            .arg("--no-cache")
            .current_dir(shell::root()))?;
    }
    run(node_tests("tests/asking")?.env("PYTHON_PROGRAMS", python))
}

fn services() -> Result {
    tools::node_modules()?;
    step("Linear, Jira, GitHub and Slack, as stand-ins that agree with their SDKs");
    run(&mut node_tests("tests/services")?)
}

/// Only when it is named, since the three commands are a download of about a gigabyte.
fn agents() -> Result {
    let programs = tools::agents()?;
    step("Claude Code, Codex and Gemini CLI, against stand-ins");
    run(node_tests("tests/asking/real-agents")?.env("AGENT_PROGRAMS", programs))
}

/// Only when it is named, since only some systems have this browser.
fn webkit() -> Result {
    if shell::find(&["WebKitWebDriver"]).is_none() || shell::find(&["xvfb-run"]).is_none() {
        return Err("This needs WebKitWebDriver and xvfb-run (on Debian: webkit2gtk-driver xvfb xauth).".to_owned());
    }
    site::dist()?;
    step("The main job, in WebKit");
    let mut with_a_display = command("xvfb-run --auto-servernum");
    with_a_display.arg("--server-args=-screen 0 1400x900x24");
    run(with_a_display.args(["node", "--test", "tests/browser/webkit/main-job.test.mjs"]))
}

fn node_tests(folder: &str) -> Result<std::process::Command> {
    let browsers = Browsers::set_up()?;
    built_command::build()?;
    let entries =
        std::fs::read_dir(shell::root().join(folder)).map_err(|error| format!("Cannot read {folder}: {error}."))?;
    let files =
        entries.flatten().map(|entry| entry.path()).filter(|path| path.to_string_lossy().ends_with(".test.mjs"));
    let mut tests = command("node --test --test-concurrency=1 --test-reporter=spec");
    tests.args(files).env("CHROMIUM", &browsers.chromium).env("FIREFOX", &browsers.firefox);
    Ok(tests)
}
