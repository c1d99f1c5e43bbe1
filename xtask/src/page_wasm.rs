//! Builds the page's wasm as two modules: what a first review needs, and the rest. See `app/src/later.rs`.

use crate::shell::{self, run};
use crate::tools::WebTools;
use crate::{Result, pack, site};

/// What [`build`] leaves in `dist`.
pub const CORE: &str = "planproof-app_bg.wasm.xz";
pub const LATER: &str = "planproof-later.wasm.xz";

const TARGET: &str = "wasm32-unknown-unknown";
/// The page reviews at every key. Built for size less strictly, that takes a third less time, for 90 KB more.
const QUICKER_CORE: &str =
    "--config profile.wasm.package.planproof.opt-level='s' --config profile.wasm.package.pulldown-cmark.opt-level='s'";
const FOLDER: &str = "build/app";

pub fn build(tools: &mut WebTools) -> Result {
    tools.add_wasm_splitter()?;
    for line in [
        // The splitter learns from the relocations what each function and each piece of data leads to.
        format!(
            "cargo rustc --locked --package planproof-app --bin planproof-app --features split --profile wasm \
             --target {TARGET} {QUICKER_CORE} -- -Clink-arg=--emit-relocs"
        ),
        format!("wasm-split-cli target/web/{TARGET}/wasm/planproof-app.wasm {FOLDER} --out-name planproof-app"),
        format!(
            "wasm-bindgen {FOLDER}/planproof-app.wasm --out-dir {FOLDER} --target web --no-typescript \
             --omit-default-module-path --keep-lld-exports"
        ),
    ] {
        run(&mut tools.command(&line))?;
    }
    pack::optimise_and_compress(tools, &format!("{FOLDER}/planproof-app_bg.wasm"), &format!("dist/{CORE}"))?;
    pack::optimise_and_compress(tools, &format!("{FOLDER}/split_later.wasm"), &format!("dist/{LATER}"))?;

    // The splitter's own loader knows nothing of xz, of the one-file page, or of a worker that cannot fetch.
    shell::write(&format!("{FOLDER}/__wasm_split.js"), r#"export * from "../../app/web/split.ts";"#)?;
    let bindings =
        site::bundled(&format!("app/web/split.ts --alias:planproof-app-bindings=./{FOLDER}/planproof-app.js"))?;
    shell::write("dist/planproof-app.js", bindings)
}
