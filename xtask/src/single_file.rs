//! `dist/planproof.html`: the whole page in one file, which works from disk.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use crate::{Result, page_wasm, shell};

/// Each script that waits for the wasm, and the id under which `app/web/core.ts` looks for it.
const SCRIPTS: [(&str, &str); 2] = [("planproof-app.js", "bindings"), ("host.js", "host")];

pub fn write() -> Result {
    let mut page = shell::read("dist/index.html")?;
    let mut hashes = String::new();
    page = replace(&page, r#"<script src="early.js"></script>"#, &inline("early.js", "early", &mut hashes)?)?;
    let mut inlined = String::new();
    for (name, id) in [(page_wasm::CORE, "core"), (page_wasm::LATER, "later")] {
        let wasm = STANDARD.encode(shell::read_bytes(&format!("dist/{name}"))?);
        inlined += &format!(r#"<template id="{id}">{wasm}</template>"#);
    }
    for (name, id) in SCRIPTS {
        inlined += &inline(name, id, &mut hashes)?;
        page = replace(&page, &format!(r#"<script defer src="{name}"></script>"#), "")?;
    }
    page = replace(&page, "script-src 'self'", &format!("script-src{hashes}"))?;
    page = replace(&page, " connect-src 'self';", "")?;
    page = replace(&page, "frame-src 'self'", "frame-src")?;
    shell::write("dist/planproof.html", &replace(&page, "</body>", &format!("{inlined}</body>"))?)
}

/// The element that holds the script called `name`. Its hash, which the page's policy has to list, goes in `hashes`.
fn inline(name: &str, id: &str, hashes: &mut String) -> Result<String> {
    // Inside a script element, these two would change how the HTML is parsed.
    let script = shell::read(&format!("dist/{name}"))?.replace("<!--", r"\x3C!--").replace("</script", r"<\/script");
    *hashes += &format!(" 'sha256-{}'", STANDARD.encode(Sha256::digest(&script)));
    Ok(format!(r#"<script id="{id}">{script}</script>"#))
}

pub fn replace(page: &str, old: &str, new: &str) -> Result<String> {
    page.contains(old).then(|| page.replacen(old, new, 1)).ok_or(format!("index.html no longer has `{old}`."))
}
