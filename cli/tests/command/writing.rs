//! No output replaces a file that is not ours.

use crate::support::*;

#[test]
fn an_output_does_not_replace_a_plan_in_the_folder_under_review() {
    let project = Project::new();
    project.write("plans/b.json", SOUND);
    let ran = project.run("review plans --format json -o plans/b.json");
    assert!(ran.status == 2 && ran.err.contains("plans/b.json"), "{ran:?}");
    assert_eq!(project.read("plans/b.json"), SOUND.as_bytes());
}

#[test]
fn each_output_replaces_an_earlier_one_and_nothing_else() {
    let project = Project::new();
    project.write("main.rs", "fn main() {}\n");
    let formats = ["text", "json", "markdown", "html", "sarif", "github", "badge", "prompt"];
    let reviews = formats.map(|format| format!("review plans/flawed.json --format {format}"));
    for (index, line) in reviews.iter().map(String::as_str).chain(["test-plan sound.json"]).enumerate() {
        let [first, again] = [(); 2].map(|()| project.run(&format!("{line} -o out{index}")));
        assert!(first.status < 2 && again.status < 2, "{line}: {again:?}");
        assert_eq!(project.run(&format!("{line} -o main.rs")).status, 2, "{line}");
    }
    assert_eq!(project.read("main.rs"), b"fn main() {}\n");
}

#[test]
fn our_markdown_report_gets_no_score() {
    let project = Project::new();
    let report = project.run("review plans/flawed.json --format markdown").out;
    let ran = project.pipe(&report, "review -");
    assert!(ran.status == 2 && ran.err.contains("This is not a plan"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_fixed_file_keeps_its_owner_and_its_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let project = Project::new();
    let path = project.0.path().join("plans/flawed.json");
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    // Only root can give a file away, and only root could take it by mistake.
    let _ = chown(&path, Some(4242), Some(4242));
    let access = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = access();
    project.run("fix plans/flawed.json --write");
    assert_ne!(project.read("plans/flawed.json"), FLAWED.as_bytes());
    assert_eq!(access(), before);
}
