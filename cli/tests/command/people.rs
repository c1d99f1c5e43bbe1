//! The review file beside a plan, `--format brief`, and the words in `diff`.

use crate::support::*;

const PLAN: &str = include_str!("../../../tests/fixtures/opinions/plan.md");
const REVIEW_FILE: &str = include_str!("../../../tests/fixtures/saved/review-file-v1.json");

fn signed() -> Project {
    let project = Project::new();
    project.write("docs/plan.md", PLAN);
    project.write("docs/plan.md.planproof.json", REVIEW_FILE);
    project
}

#[test]
fn a_sign_off_beside_the_plan_counts_until_a_word_changes() {
    let project = signed();
    let ran = project.run("review docs/plan.md --require sign-off,opinion");
    assert!(ran.status == 0 && ran.out.contains("Sign-off: Second reviewer approved this text"), "{ran:?}");
    assert_eq!(project.run("review docs --require sign-off --format json").files_reviewed(), ["docs/plan.md"]);
    assert_eq!(project.pipe(PLAN, "review - --require sign-off").status, 1);
    assert_eq!(project.pipe(PLAN, "review - --require sign-off --review-file docs/plan.md.planproof.json").status, 0);

    project.write("docs/plan.md", PLAN.replace("librarian", "owner"));
    let ran = project.run("review docs/plan.md --require sign-off");
    assert!(ran.status == 1 && ran.out.contains("save its review file as docs/plan.md.planproof.json"), "{ran:?}");
}

#[test]
fn a_damaged_review_file_is_named_and_none_is_written_over() {
    let project = signed();
    assert_eq!(project.run("review sound.json --format json -o docs/plan.md.planproof.json").status, 2);
    assert_eq!(project.read("docs/plan.md.planproof.json"), REVIEW_FILE.as_bytes());
    project.write("docs/plan.md.planproof.json", &REVIEW_FILE[..200]);
    let ran = project.run("review docs/plan.md");
    assert!(ran.status == 2 && ran.err.contains("plan.md.planproof.json: The review file is damaged"), "{ran:?}");
}

#[test]
fn the_brief_links_to_the_plan_from_where_it_is_written() {
    let project = signed();
    assert!(project.run("review docs/plan.md --format brief").out.contains("](docs/plan.md#L3)"));
    project.run("review docs/plan.md --format brief -o plans/brief.md");
    assert!(String::from_utf8(project.read("plans/brief.md")).unwrap().contains("](../docs/plan.md#L3)"));
    assert_eq!(project.run("review plans/brief.md").status, 2);
}

#[test]
fn a_diff_shows_the_words_and_what_was_said_of_them() {
    let project = signed();
    project.write(
        "next.md",
        PLAN.replace("no loss of data", "little loss of data").replace("version == 18", "version < 18"),
    );
    insta::assert_snapshot!(project.run("diff docs/plan.md next.md").out);
    assert_eq!(project.json("diff docs/plan.md next.md")["text"]["passages"][0]["line"], 3);
}
