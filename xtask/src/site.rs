//! Builds and serves the page, and writes the generated files.

use crate::Result;
use crate::shell::{self, command, output, run, step};
use crate::tools::{self, WebTools};

const PAGE_WITHOUT_WASM: &str = "build/index.html";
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
    let mut tools = WebTools::set_up()?;
    step("Building the site in dist/");
    // Trunk cannot cut the wasm in two, so it builds all the rest.
    shell::write(PAGE_WITHOUT_WASM, page_without_wasm()?)?;
    run(tools.trunk("build").arg(PAGE_WITHOUT_WASM))?;
    crate::page_wasm::build(&mut tools)?;
    crate::single_file::write()?;
    crate::offline::write()?;
    crate::javascript::embed(&tools)
}

/// `index.html` without Trunk's link to the crate, and with its other links as seen from `build`.
fn page_without_wasm() -> Result<String> {
    let page = shell::read("index.html")?;
    let parts = page.split_once(r#"<link data-trunk rel="rust""#);
    let (before, after) = parts
        .and_then(|(before, rest)| Some((before, rest.split_once("/>")?.1)))
        .ok_or("index.html no longer links to the crate.")?;
    let moved = |page: String, kind: &str| {
        page.replace(&format!(r#"rel="{kind}" href=""#), &format!(r#"rel="{kind}" href="../"#))
    };
    Ok(["inline", "copy-file"].into_iter().fold(format!("{before}{after}"), moved))
}

pub fn bundled(script: &str) -> Result<String> {
    tools::node_modules()?;
    output(&mut command(&format!("{ESBUILD} {script}")))
}
