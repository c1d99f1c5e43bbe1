//! A model's reply, and the placing of what it quotes.
#![no_main]

use planproof::report::HtmlOptions;
use planproof::{Analysis, File, FileKind, Input, Settings, opinion};

const PLAN: &str = include_str!("../../../tests/fixtures/opinions/plan.md");

libfuzzer_sys::fuzz_target!(|text: &str| {
    FileKind::of(&File::new("", text));
    // With the reply inside it, the plan has odd characters of its own to be quoted.
    let Ok(plan) = Analysis::new(Input::text("", format!("{PLAN}{text}")), Settings::default()) else { return };
    let Ok(answer) = opinion::read_answer(text, plan.reading()) else { return };
    let later = Analysis::new(Input::text("", PLAN), Settings::default()).expect("the plan is sound");
    for draft in [plan, later] {
        let draft = draft.with_answers(vec![answer.clone()]).expect("an answer that was read can be judged");
        draft.html(&HtmlOptions::default());
        let _ = opinion::request(draft.input(), draft.review());
    }
});
