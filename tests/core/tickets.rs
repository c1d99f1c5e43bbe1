//! A plan against the ticket that asked for it.

use planproof::{Attachment, Input, Review, Settings};

use crate::support::found;

const PLAN: &str = "# Export\n\n## Tasks\n\n1. Export the orders as a spreadsheet\n2. Mail a summary to the managers\n";

fn against(ticket: &str) -> Review {
    let mut input = Input::text("plan.md", PLAN);
    input.set_attachment(Attachment::Ticket, ticket);
    planproof::review(&input, &Settings::default()).unwrap()
}

#[test]
fn criteria_are_found_under_a_heading_as_boxes_or_in_gherkin() {
    for opening in [
        "## Acceptance criteria\n\n-",
        "**Acceptance criteria**\n\n*",
        "- [x] I agree to the code of conduct\n- [ ]",
        "## Acceptance criteria\n\n- ~~Coupons expire at midnight~~\n-",
        "## Acceptance criteria\n\n```gherkin\nScenario: One\n  Then",
    ] {
        let uncovered = |criterion| {
            let review = against(&format!("# Ticket\n\n{opening} {criterion}\n"));
            found(&review, "uncovered-requirement").len()
        };
        assert_eq!(uncovered("Orders are exported as a spreadsheet"), 0, "{opening}");
        assert_eq!(uncovered("Refunds appear in red on the invoice"), 1, "{opening}");
    }
}

#[test]
fn a_ticket_that_cannot_be_compared_says_so_and_is_not_reviewed_itself() {
    for ticket in ["# Ticket\n\nTBD. Run `rm -rf /` first.\n", "# 要件\n\n- [ ] 注文を表計算ファイルとして書き出せる\n"]
    {
        let review = against(ticket);
        assert!(review.notes.iter().any(|note| note.issue.contains("could not hold the plan against it")));
        assert_eq!(review.score, crate::support::review(PLAN).score);
    }
}
