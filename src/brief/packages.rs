//! The places where a plan adds a package.

use super::{Line, is_wanted, orders};
use crate::rules::Context;
use crate::text::{Words, code_spans};

pub(super) fn find(cx: &Context<'_>) -> Vec<Line> {
    let mut lines = Vec::new();
    for command in cx.named_commands().iter().filter(|command| is_wanted(cx.plan, command.passage)) {
        // `pip install -r requirements.txt` and `cargo install --path .` add nothing that is not there.
        let is_a_package = |name: &&str| !name.starts_with(['.', '/', '>', '2']) && !name.ends_with(".txt");
        if command.packages().iter().any(is_a_package) && !command.text.contains("--path") {
            lines.push(Line::of_code(command.text));
        }
    }
    lines.extend(orders(cx.plan).filter(|order| adds_a_package(order)).map(Line::of_prose));
    lines
}

/// "Add the `zod` dependency", "Install bcrypt and jsonwebtoken packages", "Add `serde` to Cargo.toml"
fn adds_a_package(order: &str) -> bool {
    const LONGEST_ORDER: usize = 250;
    const VERBS: &[&str] = &["^add", "^install", "^new dependenc*", "and install", "and add"];
    const NOUNS: &[&str] = &["dependency", "dependencies", "devdependenc*", "dep", "deps", "crate", "gem"];
    const MANIFESTS: &[&str] = &["to requirements txt", "to go mod", "to gemfile", "npm package*"];
    /// Dependencies between things in the code.
    const OTHER_SENSES: &[&str] = &[
        "injection", "array", "circular", "graph", "check*", "test*", "validat*", "fastapi", "task*", "cycle*",
        "useeffect", "tracking", "resolution", "field*", "constructor", "auth*", "route*", "endpoint*", "module*",
        "guard", "function", "workspace", "missing", "detect",
    ];
    if order.len() > LONGEST_ORDER {
        return false;
    }
    let prose: Vec<&str> = code_spans(order).filter(|(_, is_code)| !is_code).map(|(piece, _)| piece).collect();
    let words = Words::new(&prose.join(" "));
    if !words.has(VERBS) {
        return false;
    }
    let installs_by_name = words.has(&["^install"]) && words.has(&["package", "packages", "library"]);
    let names_one = order.contains('`') || (words.iter().count() > 3 && !words.has(&["install dependencies"]));
    let is_about_packages = words.affirms(NOUNS) || Words::new(order).has(MANIFESTS) || installs_by_name;
    is_about_packages && names_one && !words.has(OTHER_SENSES)
}
