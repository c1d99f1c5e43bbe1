//! A Jira document and a Slack message as Markdown, and a plan against the ticket that they make.
#![no_main]

use planproof::{Attachment, Input};

const PLAN: &str = "- [ ] T001 Add the export of orders to src/export.rs";

// The command is no library, so its files are compiled in here.
#[path = "../../../cli/src/connectors"]
mod connectors {
    #[path = "jira/adf.rs"]
    mod adf;
    #[expect(dead_code, reason = "the rest of the command uses all of it")]
    mod json;
    mod markup;
    #[path = "slack/message.rs"]
    mod message;

    pub fn markdown(reply: &serde_json::Value) -> String {
        adf::markdown(reply) + &message::markdown(reply)
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reply = serde_json::from_str(text).unwrap_or_else(|_| serde_json::json!({"text": text}));
    let mut input = Input::text("", PLAN);
    input.set_attachment(Attachment::Ticket, connectors::markdown(&reply));
    planproof_fuzz::checked_review(&input);
});
