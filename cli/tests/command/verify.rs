//! `planproof verify`, in real repositories.

use planproof::feedback::{Decision, ReviewFile};
use planproof::{Analysis, Input, Settings, Timestamp};
use serde_json::Value;

use crate::support::*;

const PLAN: &str = "# Export\n\n- [x] T001 Update src/routes.rs to serve CSV\n- [x] T002 Create src/csv.rs\n";

fn repository() -> Project {
    let project = Project::new();
    project.write("plan.md", PLAN);
    project.write("src/routes.rs", "old\n");
    project.write("src/billing.rs", "old\n");
    project.write(".gitignore", "*.log\n.state\n");
    project.commit();
    project
}

fn rules(found: &Value) -> Vec<&str> {
    found["issues"].as_array().unwrap().iter().map(|issue| issue["rule"].as_str().unwrap()).collect()
}

#[test]
fn committed_uncommitted_and_new_files_count_and_the_index_is_left_alone() {
    let project = repository();
    project.git("switch -q -c other");
    project.write("src/billing.rs", "changed elsewhere\n");
    project.commit();
    project.git("switch -q main");
    project.write("src/routes.rs", "new\n");
    project.commit();
    assert_eq!(rules(&project.json("verify plan.md --base other")), ["done-without-change"]);

    project.write("src/csv.rs", "new\n");
    project.write("debug.log", "ignored\n");
    let ran = project.run("verify plan.md --base other");
    assert!(ran.status == 0 && ran.out.contains("src/csv.rs (added)"), "{ran:?}");
    assert_eq!(project.git("status --short"), "?? src/csv.rs\n");

    project.write("src/naïve \"one\".bin", b"\0\xff");
    project.write("src/billing.rs", b"caf\xe9\n");
    let found = project.json("verify plan.md --base other");
    assert_eq!(
        [0, 1].map(|at| found["issues"][at]["changed_file"].clone()),
        ["src/billing.rs", "src/naïve \"one\".bin"]
    );
}

#[test]
fn a_bad_ref_is_never_an_option_and_each_error_says_what_to_do() {
    let project = repository();
    for base in ["--output=stolen", "-p", "gone", "^HEAD", "HEAD..HEAD"] {
        let ran = project.run(&format!("verify plan.md --base={base}"));
        assert!(ran.status == 2 && ran.err.contains("Git knows no commit") && ran.err.contains("fetch it"), "{ran:?}");
    }
    assert_eq!(project.git("status --short"), "");
    project.write("src/routes.rs", "new\n");
    project.commit();
    project.git(&format!("clone -q --depth 1 file://{} shallow", project.0.path().display()));
    assert!(project.run("verify shallow/plan.md --base HEAD~1").err.contains("git fetch --unshallow"));
    assert!(Project::new().run("verify sound.json --base main").err.contains("in no Git repository"));
    assert!(project.run("verify plan.md --diff sound.json").err.contains("sound.json: This is not a diff"));
}

#[test]
fn each_format_has_the_issue_and_what_it_writes_is_no_further_change() {
    let project = repository();
    project.write("src/routes.rs", "new\n");
    project.write("src/billing.rs", "new\n");
    for format in ["text", "json", "markdown", "sarif", "github", "html", "request"] {
        let ran = project.run(&format!("verify plan.md --base HEAD --format {format} -o out.txt"));
        assert!(ran.status == 1 && ran.err.contains("Not as planned: 2 issues"), "{format}: {ran:?}");
        assert!(project.text("out.txt").contains("src/csv.rs has not changed"), "{format}");
    }
    assert_eq!(project.run("verify plan.md --base HEAD -o src/routes.rs").status, 2);
    let piped = project.pipe(&project.git("diff"), "verify plan.md --diff -");
    insta::assert_snapshot!(piped.out);
}

#[test]
fn an_answer_is_placed_and_holds_only_for_its_own_change() {
    let project = repository();
    project.write("src/routes.rs", "new\n");
    project.write("src/csv.rs", "new\n");
    project.write("request.txt", "");
    let request = project.run("verify plan.md --base HEAD --format request").out;
    project.write("request.txt", &request);
    let id = request.split("id is ").nth(1).unwrap().split('.').next().unwrap();
    let concern = r#"{"quote": "to serve CSV", "severity": "major", "concern": "It serves JSON."}"#;
    project.write("reply.txt", format!(r#"Here it is: {{"plan": "{id}", "concerns": [{concern}]}}"#));
    assert_eq!(rules(&project.json("verify plan.md --base HEAD --opinion reply.txt")), ["concern"]);
    project.write("src/csv.rs", "newer\n");
    assert!(project.run("verify plan.md --base HEAD --opinion reply.txt").err.contains("another request"));
}

#[test]
fn the_text_that_was_signed_off_is_found_in_the_history() {
    let project = repository();
    let mut input = Input::text("plan.md", project.text("plan.md"));
    let analyse = |input: &Input| Analysis::new(input.clone(), Settings::default()).unwrap();
    input.sign_offs.push(analyse(&input).sign_off("Reviewer", Decision::Approve, "", Timestamp(0)));
    project.write("plan.md.planproof.json", ReviewFile::of(&analyse(&input)).to_json());
    project.write("plan.md", project.text("plan.md").replace("serve CSV", "serve JSON"));
    project.commit();
    let out = project.run("verify plan.md --base HEAD").out;
    assert!(out.contains("since Reviewer approved it") && out.contains("[-CSV-]") && out.contains("{+JSON+}"), "{out}");
}

#[test]
fn verify_gives_each_task_one_row() {
    let project = Project::new();
    project.write("plan.md", "- [x] T001 Create tests/cart.test.ts\n- [x] T002 Update src/mail.ts\n");
    project.write("work.diff", "--- /dev/null\n+++ b/tests/cart.test.ts\n@@ -0,0 +1 @@\n+it(\"adds\", add);\n");
    project.write("junit.xml", r#"<testsuite><testcase classname="tests/cart.test.ts" name="adds"/></testsuite>"#);
    let line = "verify plan.md --diff work.diff --results junit.xml";
    let text = project.run(line).out;
    assert!(
        text.contains("changed         proven             T001")
            && text.contains("unchanged       done, no evidence  T002"),
        "{text}"
    );
    assert_eq!(project.json(line)["tasks"][0]["tested"], "proven");
    assert!(project.run(&format!("{line} --format markdown")).out.contains("(added) | proven |"));
    let html = project.run(&format!("{line} --format html -o -")).out;
    assert_eq!((html.matches("<table class=\"trace\"").count(), html.contains(">Changed</th>")), (1, true));

    let failed = r#"<testcase classname="tests/cart.test.ts" name="adds"><failure message="was 3"/></testcase>"#;
    project.write("junit.xml", format!("<testsuite>{failed}</testsuite>"));
    let text = project.run(line).out;
    assert!(text.lines().any(|row| row.contains("failing") && row.contains("T001")), "{text}");
}
