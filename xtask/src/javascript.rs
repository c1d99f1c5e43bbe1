//! Builds what `wasm/` holds: the `<plan-review>` script and the npm package.

use crate::shell::{self, command, run, step};
use crate::tools::{self, WebTools};
use crate::{Result, pack};

pub const EMBED: &str = "dist/embed/plan-review.js";
const PACKAGE: &str = "build/package";

pub fn embed(tools: &WebTools) -> Result {
    step("Building <plan-review>");
    build(tools, "embed", " --no-default-features", &format!("wasm/web/element.ts --format=iife --outfile={EMBED}"))
}

/// Leaves the tarball in `build/`.
pub fn package() -> Result {
    embed(&WebTools::set_up()?).and_then(|()| package_with_built_embed())
}

pub fn package_with_built_embed() -> Result {
    let tools = WebTools::set_up()?;
    step("Building the npm package");
    let _ = std::fs::remove_dir_all(shell::root().join(PACKAGE));
    build(&tools, "library", "", &format!("wasm/web/index.ts --format=esm --outfile={PACKAGE}/index.js"))?;
    run(&mut command("npx tsc --project wasm/package"))?;
    // No public type mentions these, and one names modules that only our build knows.
    for private in ["core.d.ts", "unpack.d.ts"] {
        let _ = std::fs::remove_file(shell::root().join(PACKAGE).join(private));
    }
    let manifest =
        shell::read("wasm/package/package.json")?.replace("set by cargo xtask package", env!("CARGO_PKG_VERSION"));
    shell::write(&format!("{PACKAGE}/package.json"), manifest)?;
    let copies = [(EMBED, "plan-review.js"), ("docs/javascript.md", "README.md")];
    for (from, to) in copies.into_iter().chain(["LICENSE-MIT", "LICENSE-APACHE"].map(|name| (name, name))) {
        shell::write(&format!("{PACKAGE}/{to}"), shell::read(from)?)?;
    }
    run(&mut command(&format!("npm pack ./{PACKAGE} --silent --pack-destination build")))
}

/// Compiles the wasm into `build/NAME`, and bundles an entry point with it inside.
fn build(tools: &WebTools, name: &str, features: &str, entry: &str) -> Result {
    const TARGET: &str = "wasm32-unknown-unknown";
    tools::node_modules()?;
    let (folder, wasm) = (format!("build/{name}"), format!("build/{name}/planproof_wasm_bg.wasm"));
    for line in [
        format!(
            "cargo rustc --locked --package planproof-wasm --crate-type cdylib --profile wasm --target \
             {TARGET}{features}"
        ),
        format!(
            "wasm-bindgen target/web/{TARGET}/wasm/planproof_wasm.wasm --out-dir {folder} --target web \
             --no-typescript --omit-default-module-path --experimental-reset-state-function"
        ),
    ] {
        run(&mut tools.command(&line))?;
    }
    pack::optimise_and_compress(tools, &wasm, &format!("{wasm}.xz"))?;
    run(&mut command(&format!(
        "npx esbuild {entry} --bundle --minify --target=es2022 --log-level=warning --loader:.xz=base64 \
         --alias:planproof-bindings=./{folder}/planproof_wasm.js --alias:planproof-packed=./{wasm}.xz"
    )))
}
