//! `--format request`, `--opinion` and `--require`. What `--ask` does is tested against stand-ins, in `tests/asking`.

use crate::support::*;

fn project() -> Project {
    let project = Project::new();
    project.write("plan.md", include_str!("../../../tests/fixtures/opinions/plan.md"));
    project.write("answer.json", include_str!("../../../tests/fixtures/opinions/answer.json"));
    project.write("nothing.txt", "All is well.\n\n```json\n{\"concerns\": []}\n```\n");
    project
}

#[test]
fn concerns_are_printed_at_their_places() {
    let ran = project().run("review plan.md --opinion answer.json --opinion nothing.txt");
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!(ran.out);
}

#[test]
fn a_file_that_holds_no_answer_is_no_pass() {
    let project = project();
    assert_eq!(project.run("review plan.md --format request -o request.txt").status, 0);
    project.write("empty.txt", "");
    for (line, cause) in [
        ("plan.md --opinion request.txt", "This is the request"),
        ("plan.md --opinion empty.txt", "The reply is empty"),
        ("plan.md --opinion gone.txt", "Cannot read gone.txt"),
        ("sound.json --opinion answer.json", "about another plan"),
        ("plan.md sound.json --opinion nothing.txt", "takes one plan"),
        ("answer.json", "a model's second opinion"),
        ("request.txt", "a request for a second opinion"),
        ("plan.md --opinion answer.json -o answer.json", "is what is being read"),
        ("plan.md --model x", "--ask"),
        ("plan.md --ask ollama --watch", "--watch"),
    ] {
        let ran = project.run(&format!("review {line}"));
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{line}: {ran:?}");
    }
}

#[test]
fn required_checks_decide_the_status() {
    let project = project();
    let status = |options: &str| project.run(&format!("review plan.md {options}")).status;
    assert_eq!([status("--require opinion"), status("--require opinion --opinion nothing.txt")], [1, 0]);
    assert_eq!([status("--require code,opinion --opinion nothing.txt"), status("--require luck")], [1, 2]);
    project.write("planproof.toml", "require = [\"opinion\"]");
    assert_eq!([status("--min-score 0"), status("--no-settings")], [1, 0]);
}

#[test]
fn a_report_keeps_its_answers_and_takes_more() {
    let project = project();
    project.run("review plan.md --opinion answer.json --format html");
    let review = project.json("review plan-review.html --opinion nothing.txt");
    assert_eq!((&review["score"], &review["answers"][1]["model"]), (&85.into(), &"nothing.txt".into()));
}
