//! The library's public items, as `cargo doc` shows them. Rustdoc's JSON would need a nightly compiler.

use std::fs;

use walkdir::WalkDir;

use super::Surface;
use crate::Result;
use crate::shell::{self, command, run};

const PAGES: &str = "target/doc/planproof";
const ITEM_KINDS: &[&str] = &["struct", "enum", "trait", "type", "fn", "constant", "static", "macro"];
/// Of the traits that the compiler implements by itself, programs rely on these.
const AUTOMATIC_TRAITS: &[&str] = &["impl Send ", "impl Sync "];

pub fn items() -> Result<Surface> {
    let folder = shell::root().join(PAGES);
    // Rustdoc leaves the pages of items that are gone.
    let _ = fs::remove_dir_all(&folder);
    run(&mut command("cargo doc --locked --quiet --no-deps --lib --package planproof"))?;

    let mut surface = Surface::new();
    for entry in WalkDir::new(&folder) {
        let path = entry.map_err(|error| format!("Cannot list {PAGES}: {error}."))?.into_path();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let [kind, name, "html"] = file_name.split('.').collect::<Vec<_>>()[..] else { continue };
        if !ITEM_KINDS.contains(&kind) {
            continue;
        }
        let html = fs::read_to_string(&path).map_err(|error| format!("Cannot read {}: {error}.", path.display()))?;
        let item = path.strip_prefix(&folder).unwrap_or(&path).with_file_name(name);
        let item = item.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "::");
        for declaration in declarations(kind, &html) {
            surface.insert(format!("rust {item}: {declaration}"));
        }
    }
    Ok(surface)
}

/// The item itself, and its fields, variants, methods and traits. A page that only redirects has none.
fn declarations(kind: &str, html: &str) -> Vec<String> {
    let (html, _) = html.split_once(r#"id="blanket-implementations""#).unwrap_or((html, ""));
    let (html, automatic) = html.split_once(r#"id="synthetic-implementations""#).unwrap_or((html, ""));

    let mut found = texts_between(html, r#"<pre class="rust item-decl">"#, "</pre>");
    let may_gain_members = found.iter().any(|whole| whole.contains("non_exhaustive") || whole.contains("private"));
    if may_gain_members {
        found = vec![kind.to_owned()];
    }
    found.extend(texts_between(html, r#"class="anchor field">§</a><code>"#, "</code>"));
    found.extend(texts_between(html, r#"<h3 class="code-header">"#, "</h3>"));
    let members = texts_between(html, r#"<h4 class="code-header">"#, "</h4>");
    found.extend(members.into_iter().filter(|member| member.starts_with("pub ")));
    let automatic = texts_between(automatic, r#"<h3 class="code-header">"#, "</h3>");
    found.extend(automatic.into_iter().filter(|line| AUTOMATIC_TRAITS.iter().any(|start| line.starts_with(start))));
    // This one comes with `derive(PartialEq)`, and cannot be named.
    found.retain(|line| !line.contains("StructuralPartialEq"));
    found
}

fn texts_between(html: &str, start: &str, end: &str) -> Vec<String> {
    let pieces = html.split(start).skip(1).filter_map(|rest| rest.split(end).next());
    pieces.map(plain_text).collect()
}

/// Without tags, and on one line, however Rustdoc wrapped it.
fn plain_text(html: &str) -> String {
    let text: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&quot;", "\""), ("&amp;", "&")];
    let text = entities.iter().fold(text, |text, (entity, sign)| text.replace(entity, sign));
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")")
}
