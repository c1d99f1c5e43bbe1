use crate::rules::prelude::*;
use crate::source::Text;

pub(crate) static RULE: Rule = Rule {
    id: "home-path",
    title: "Paths work on any machine",
    severity: Severity::Minor,
    section: "quality",
    lens: Lens::Security,
    what: "A path into one person's home folder. Each such folder is reported once.",
    why: "The path does not exist in CI, in a sandbox or for a colleague, and it gives away a user name.",
    failing: "- [ ] T001 Add the export route to /Users/me/shop/src/routes.rs",
    passing: "- [ ] T001 Add the export route to src/routes.rs",
    remedy: "Make the paths relative",
    phrases: &[&HOMES],
    check,
    ..Rule::BASE
};

static HOMES: Phrases = Phrases(&["users", "home"]);

/// Accounts that belong to a machine's image, and names that stand for any user.
const NOBODY: &[&str] =
    &["shared", "public", "runner", "node", "app", "ubuntu", "vscode", "linuxbrew", "username", "yourname", "you"];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_live = |hit: &&Hit<'_>| hit.passage.role.is_live() && hit.passage.role != Role::Meta;
    let mut found: Vec<(Text<'_>, &Hit<'_>)> =
        cx.hits(&HOMES).iter().filter(is_live).filter_map(|hit| Some((home_folder(hit)?, hit))).collect();
    found.order_by_key(|(folder, _)| user(folder).to_lowercase());
    for uses in found.chunk_by(|a, b| user(&a.0).eq_ignore_ascii_case(user(&b.0))) {
        let (folder, hit) = uses[0];
        let others = if uses.len() > 1 {
            format!(" The plan has {} like it.", count(uses.len(), "path"))
        } else {
            String::new()
        };
        let message = format!(
            "{} has a path into one person's home folder, {}.{others}",
            cx.speaker(hit.passage),
            quote(&folder)
        );
        faults.push(
            Fault::new(folder.span(), message, "Write paths from the root of the repository.")
                .about(shorten(&folder, 60)),
        );
    }
}

fn user(folder: &str) -> &str {
    folder.rsplit(['/', '\\']).next().unwrap_or(folder)
}

/// `/Users/name`, `/home/name` or `C:\Users\name`, with more of a path after it.
fn home_folder<'a>(hit: &Hit<'a>) -> Option<Text<'a>> {
    const SLASHES: [char; 2] = ['/', '\\'];
    let before = hit.before().strip_suffix(SLASHES)?.trim_end_matches('\\');
    let drive = before.strip_suffix(':').and_then(|before| before.strip_suffix(|c: char| c.is_ascii_alphabetic()));
    let is_root = !drive.unwrap_or(before).ends_with(|c: char| c.is_alphanumeric() || "._-}]".contains(c));
    let is_home = matches!(hit.text().as_str(), "Users" | "home") || drive.is_some();
    let rest = hit.after().strip_prefix(SLASHES)?.trim_start_matches('\\');
    let name = &rest[..rest.find(|c: char| !c.is_alphanumeric() && !"._-".contains(c))?];
    let is_personal = !name.is_empty() && !is_one_of(name, NOBODY) && rest[name.len()..].starts_with(SLASHES);
    let start = hit.start - (hit.before().len() - drive.unwrap_or(before).len());
    (is_root && is_home && is_personal)
        .then(|| hit.passage.text.slice(start..hit.end + hit.after().len() - rest.len() + name.len()))
}
