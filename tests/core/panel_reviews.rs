//! Written panel reviews: all of one is shown, and only a decision that its author made.

use planproof::report::{self, Theme, View};
use planproof::{Analysis, Attachment, Input, Settings, Timestamp};

use crate::support::SOUND;

const REVIEW: &str = "## Panel Review (2026-03-02)

### 1. Executive Summary
The export is sound.

### 2. Role-by-Role Review

#### Product Manager

**Works well:** The scope is small.

**Approval status:** Reject

### 14. Final Decision
Final decision: **Reject**
";

fn attached(review: &str) -> Analysis {
    let mut input = Input::text("plan.json", SOUND);
    input.set_attachment(Attachment::PanelReview, report::panel_markdown(report::panel_review(review).unwrap()));
    Analysis::new(input, Settings::default()).unwrap()
}

fn decision_in(review: &str) -> Option<String> {
    let html = attached(review).embedded(View::Full);
    Some(html.split_once("The panel's decision: ")?.1.split(['<', '>']).nth(2)?.to_owned())
}

#[test]
fn only_a_plain_decision_gets_a_badge() {
    let cases = [
        ("Final decision: **Approve**. It is ready.", Some("Approve")),
        ("Final decision: **Approve, with revisions**", Some("Approve with revisions")),
        ("Final decision: Approve without revisions", Some("Approve")),
        ("**Reject**", Some("Reject")),
        ("Final decision: **Approve only after the two blockers are fixed**", None),
        ("Final decision: **Approve** — once the tests pass", None),
        ("Final decision: **Approve**, **Approve with revisions** or **Reject** (one of them), and then why.", None),
        ("Rejecting this would be harsh.", None),
    ];
    for (written, decision) in cases {
        assert_eq!(
            decision_in(&REVIEW.replace("Final decision: **Reject**", written)).as_deref(),
            decision,
            "{written}"
        );
    }
}

#[test]
fn it_is_read_whole_however_it_is_dressed() {
    let dressed = [
        REVIEW.replace("### ", "## "),
        REVIEW.replace("## Panel", "## 🧑‍⚖️ Panel"),
        format!("# Review of the export plan\n\n{REVIEW}"),
        REVIEW.replace(['#', '*'], "").replace("\n ", "\n").trim_start().to_owned(),
    ];
    for review in dressed.map(|review| review + "\n## Next steps\n\nAsk the team.\n") {
        let html = attached(&review).embedded(View::Full);
        assert!(
            ["The export is sound", "<h4>Product Manager", "Ask the team"].iter().all(|part| html.contains(part)),
            "{review}"
        );
        assert_eq!(decision_in(&review).as_deref(), Some("Reject"));
    }
    assert_eq!(report::panel_review(&format!("# Export plan\n\n- [ ] Add the route\n\n{REVIEW}")), None);
}

#[test]
fn it_is_in_the_markdown_report_and_the_fragment() {
    let analysis = attached(&REVIEW.replace("is sound", "is <b>sound"));
    let markdown = analysis.markdown(Timestamp(0)).report_markdown;
    assert!(
        markdown.contains("Its decision: **Reject**") && markdown.contains("> The export is \\<b\\>sound."),
        "{markdown}"
    );
    assert!(analysis.static_fragment(View::Full, Theme::Default).contains("The scope is small"));
}
