//! `--project`, on a real folder.

use crate::support::*;

fn shop() -> Project {
    let project = Project::new();
    project.write("shop/src/orders.ts", "export function listOrders() {}");
    project.write("shop/.gitignore", "generated/\n*.local.ts\n");
    project.write("shop/generated/client.ts", "export class CartClient {}");
    project
}

fn rules_for(project: &Project, task: &str) -> Vec<String> {
    project.write("plan.md", format!("- [ ] T001 {task}, and test it"));
    let review = project.json("review plan.md --project shop");
    review["issues"].as_array().unwrap().iter().map(|issue| issue["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn what_git_ignores_is_not_read_and_is_not_missing() {
    let project = shop();
    assert_eq!(rules_for(&project, "Update `CartClient` in src/orders.ts"), ["unknown-symbol"]);
    assert!(rules_for(&project, "Update generated/client.ts").is_empty());
    assert!(rules_for(&project, "Update src/settings.local.ts").is_empty());
    assert_eq!(rules_for(&project, "Update src/settings.ts"), ["missing-file"]);
}

#[test]
fn code_counts_however_it_is_saved_and_binary_or_huge_files_do_not() {
    let project = shop();
    let utf16 = "\u{feff}class WideName {}\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    project.write("shop/src/wide.cs", utf16);
    project.write("shop/src/latin.ts", b"// caf\xe9\nclass LatinName {}");
    project.write("shop/src/blob.dat", b"\0\0\0 BinaryName \0");
    project.write("shop/src/huge.ts", format!("class HugeName {{}}{}", " ".repeat(2_000_000)));
    let is_known = |name: &str| rules_for(&project, &format!("Update `{name}` to log")).is_empty();
    assert_eq!(["WideName", "LatinName", "BinaryName", "HugeName"].map(is_known), [true, true, false, false]);
    assert!(project.run("review plan.md --project shop").out.contains("too large or unreadable: 1 source file"));
}

#[cfg(unix)]
#[test]
fn no_link_is_followed() {
    let project = shop();
    project.write("outside/private.ts", "class PrivateName {}");
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(project.0.path().join(target), project.0.path().join(name))
    };
    link("outside", "shop/linked").and(link("outside/private.ts", "shop/src/private.ts")).unwrap();
    assert_eq!(
        rules_for(&project, "Update `PrivateName` in src/private.ts. Update linked/private.ts"),
        ["unknown-symbol"]
    );
    assert!(
        !project.run("review plan.md --project shop --format request --with-code").out.contains("class PrivateName")
    );
}

#[test]
fn code_is_in_a_request_only_when_it_is_asked_for_and_the_files_are_named() {
    let project = shop();
    project.write("plan.md", "- [ ] T001 Update src/orders.ts to take a limit");
    assert!(!project.run("review plan.md --project shop --format request").out.contains("function listOrders"));
    let ran = project.run("review plan.md --project shop --format request --with-code");
    assert!(
        ran.out.contains("1| export function listOrders") && ran.err.contains("these files: src/orders.ts."),
        "{ran:?}"
    );
    assert!(project.run("review plan.md --format request --with-code").err.contains("needs --project"));
}
