//! Builds and serves the page, and writes the generated files.

use crate::Result;
use crate::shell::{self, command, output, run, step};
use crate::tools::{self, WebTools};

const WASM: &str = "dist/planproof-app_bg.wasm";
const ESBUILD: &str = "npx esbuild --bundle --minify --format=iife --target=es2022 --log-level=warning";

pub fn bundle() -> Result {
    tools::node_modules()?;
    let entries = "early=app/web/early.ts host=app/web/main.ts ask=app/web/ask/document.ts ask=style/ask.css";
    run(&mut command(&format!("{ESBUILD} {entries} --outdir=build")))
}

pub fn serve(trunk_args: &[String]) -> Result {
    let tools = WebTools::set_up()?;
    step("Building the page. The first build takes a few minutes, and then Trunk prints the address");
    run(tools.trunk("serve").args(trunk_args))
}

pub fn dist() -> Result {
    let tools = WebTools::set_up()?;
    step("Building the site in dist/");
    run(&mut tools.trunk("build"))?;
    crate::pack::xz(WASM)?;
    std::fs::remove_file(shell::root().join(WASM)).map_err(|error| format!("Cannot remove {WASM}: {error}."))?;
    crate::single_file::write()?;
    crate::offline::write()?;
    crate::javascript::embed(&tools)
}

pub fn bundled(script: &str) -> Result<String> {
    tools::node_modules()?;
    output(&mut command(&format!("{ESBUILD} {script}")))
}
