use crate::rules::prelude::*;
use crate::source::Text;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "home-path",
    title: "Paths work on any machine",
    severity: Severity::Note,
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

static HOMES: Phrases = Phrases::new(&["users", "home"]);

/// Accounts that belong to a machine's image, and names that stand for any user.
const NOBODY: &[&str] = &[
    "shared", "public", "runner", "node", "app", "ubuntu", "vscode", "linuxbrew", "username", "yourname", "you",
    "user", "test", "testuser", "alice", "bob", "dev", "foo",
];

const SLASHES: [char; 2] = ['/', '\\'];

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut found: Vec<(Text<'_>, &Hit<'_>)> = Vec::new();
    for hit in cx.hits(&HOMES).iter().filter(|hit| hit.passage.role.is_live() && hit.passage.role != Role::Meta) {
        let is_a_link_that_the_tool_wrote = cx.plan.expects.absolute_links
            && hit.before().rsplit('(').next().is_some_and(|start| start.starts_with("file:///"));
        let is_data = || {
            cx.listing_at(hit.index).is_some_and(|listing| matches!(listing.purpose, Purpose::Test | Purpose::Sample))
        };
        if let Some(folder) = home_folder(hit).filter(|_| !is_a_link_that_the_tool_wrote && !is_data()) {
            found.push((folder, hit));
        }
    }
    found.order_by_key(|(folder, _)| user(folder).to_lowercase());
    for uses in found.chunk_by(|(one, _), (other, _)| user(one).eq_ignore_ascii_case(user(other))) {
        let (folder, first) = uses[0];
        let speaker = cx.speaker(first.passage);
        let mut message = format!("{speaker} has a path into one person's home folder, {}.", quote(&folder));
        if uses.len() > 1 {
            message += &format!(" The plan has {} like it.", count(uses.len(), "path"));
        }
        let fault = Fault::new(folder.span(), message, "Write paths from the root of the repository.");
        faults
            .push(fault.about(shorten(&folder, length::SHORT_NAME)).known_by(Identity::Name(user(&folder).to_owned())));
    }
}

fn user(folder: &str) -> &str {
    folder.rsplit(SLASHES).next().unwrap_or(folder)
}

/// `/Users/name`, `/home/name` or `C:\Users\name`, with more of a path after it. Backslashes may be doubled.
fn home_folder<'a>(hit: &Hit<'a>) -> Option<Text<'a>> {
    let before_slash = hit.before().strip_suffix(SLASHES)?.trim_end_matches('\\');
    let before_drive =
        before_slash.strip_suffix(':').and_then(|rest| rest.strip_suffix(|c: char| c.is_ascii_alphabetic()));
    let before_path = before_drive.unwrap_or(before_slash);
    let is_inside_another_path = before_path.ends_with(|c: char| c.is_alphanumeric() || "._-}]".contains(c));
    // `/users/42/` is a route. Only Windows takes any letter case.
    let is_spelt_as_a_home = matches!(hit.text().as_str(), "Users" | "home") || before_drive.is_some();
    if is_inside_another_path || !is_spelt_as_a_home {
        return None;
    }

    let from_name = hit.after().strip_prefix(SLASHES)?.trim_start_matches('\\');
    let name_length = from_name.find(|c: char| !c.is_alphanumeric() && !"._-".contains(c))?;
    let (name, after_name) = from_name.split_at(name_length);
    if name.is_empty() || is_one_of(name, NOBODY) || !after_name.starts_with(SLASHES) {
        return None;
    }
    let start = hit.start - (hit.before().len() - before_path.len());
    let end = hit.end + (hit.after().len() - after_name.len());
    Some(hit.passage.text.slice(start..end))
}
