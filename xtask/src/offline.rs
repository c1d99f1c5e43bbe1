//! Makes the built site work offline and installable. `trunk serve` goes without, so that no cache hides an edit.

use sha2::{Digest, Sha256};

use crate::Result;
use crate::page_wasm::{CORE, LATER};
use crate::shell::{self, command, run};
use crate::single_file::replace;

const SCRIPTS: [&str; 3] = ["early.js", "planproof-app.js", "host.js"];
const INSTALL_FILES: [&str; 2] = ["manifest.webmanifest", "icon.svg"];

/// With these at hand, a model on this machine can be asked offline too.
const ASK_FILES: [&str; 3] = ["ask.html", "ask.js", "ask.css"];

/// Every file that a first visit fetches, but for the later module, and the service worker that stores them.
pub fn page_files() -> impl Iterator<Item = &'static str> {
    SCRIPTS.into_iter().chain(INSTALL_FILES).chain(ASK_FILES).chain([CORE, "index.html"])
}

const LATER_LINK: &str = r#"<meta id="later" name="later-wasm" content=""#;

/// The name under which the built page fetches its later module.
pub fn later_file() -> Result<String> {
    let page = shell::read("dist/index.html")?;
    let name = page.split_once(LATER_LINK).and_then(|(_, rest)| rest.split('"').next());
    name.map(str::to_owned).ok_or("dist/index.html names no later module.".to_owned())
}

pub fn write() -> Result {
    for name in INSTALL_FILES {
        shell::write(&format!("dist/{name}"), shell::read(&format!("app/site/{name}"))?)?;
    }
    let mut digest = Sha256::new();
    for name in page_files().chain([LATER]) {
        digest.update(shell::read_bytes(&format!("dist/{name}"))?);
    }
    let version: String = digest.finalize().iter().take(6).map(|byte| format!("{byte:02x}")).collect();

    // With the version in each address, no cache can pair one deployment's script with another's wasm.
    let versioned = |name: &str| format!("{name}?v={version}");
    let mut page = shell::read("dist/index.html")?;
    for name in SCRIPTS {
        page = replace(&page, &format!(r#"src="{name}""#), &format!(r#"src="{}""#, versioned(name)))?;
    }
    // The script finds the packed wasm by this link, which also starts its download beside the script's own.
    let core = format!(r#"<link id="core" rel="preload" as="fetch" crossorigin href="{}">"#, versioned(CORE));
    page = replace(&page, "<script defer", &format!("{core}<script defer"))?;
    // A host ignores the query. A later module of another deployment would corrupt the page, so it has another name.
    let later = LATER.replace(".wasm", &format!("-{version}.wasm"));
    let dist = shell::root().join("dist");
    std::fs::rename(dist.join(LATER), dist.join(&later)).map_err(|error| format!("Cannot rename {LATER}: {error}."))?;
    page = replace(&page, "</head>", &format!(r#"{LATER_LINK}{later}"></head>"#))?;
    page = replace(&page, "img-src data:", "img-src 'self' data:; manifest-src 'self'")?;
    page = replace(&page, "</head>", r#"<link rel="manifest" href="manifest.webmanifest"></head>"#)?;
    shell::write("dist/index.html", page)?;

    let unversioned = INSTALL_FILES.into_iter().chain(ASK_FILES).map(str::to_owned).chain([later]);
    let files: Vec<String> = SCRIPTS.into_iter().chain([CORE]).map(versioned).chain(unversioned).collect();
    let bundle = "npx esbuild app/site/service-worker.ts --bundle --minify --log-level=warning --outfile=dist/sw.js";
    run(command(bundle).arg(format!("--define:VERSION={version:?}")).arg(format!("--define:FILES={files:?}")))
}
