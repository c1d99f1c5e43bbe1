//! What the page says before there is a plan.

use leptos::prelude::*;
use planproof::report::Saved;
use planproof_workbench::Workbench;

use super::controls::paste_field;
use crate::page::Page;

#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub check: &'static str,
    blurb: &'static str,
    /// `examples/page_samples.rs` writes it.
    saved: &'static str,
}

pub const SAMPLES: [Sample; 4] = [
    Sample {
        check: "Text",
        blurb: "It drops a table, and waits for a task that is not there",
        saved: include_str!("../../../samples/saved/text.json"),
    },
    Sample {
        check: "Code",
        blurb: "It relies on things that its project does not have",
        saved: include_str!("../../../samples/saved/code.json"),
    },
    Sample {
        check: "Second opinion",
        blurb: "It reads well, and a model shows that it would not work",
        saved: include_str!("../../../samples/saved/opinion.json"),
    },
    Sample {
        check: "Sign-off",
        blurb: "It is sound, and has a comment and an approval",
        saved: include_str!("../../../samples/saved/sign-off.json"),
    },
];

const FORMATS: &str =
    "Reads plans from Claude Code, Cursor, Codex, Spec Kit, Kiro and others, as files or as copied text.";

impl Sample {
    pub fn open(self, bench: &Workbench) {
        match Saved::from_json(self.saved) {
            Ok(Saved { input, .. }) => bench.add_plan(input.clone(), input.name().to_owned()),
            Err(error) => bench.complain(error.message),
        }
    }
}

pub fn welcome(page: Page) -> impl IntoView {
    let sample = move |sample: Sample| {
        view! {
            <button type="button" class="sample" on:click=move |_| sample.open(&page.bench())>
                <strong>{sample.check}</strong>
                " "
                <span>{sample.blurb}</span>
            </button>
        }
    };
    view! {
        <div class="welcome">
            <h2>"Is this plan ready for an agent?"</h2>
            <p class="lede">
                "Paste a plan, drop it anywhere, or " <label for="file-input">"choose a file"</label>
                ". You get a score, what to fix first, and a report to send."
            </p>
            {paste_field("narrow-only", "Paste a plan here", Box::new(move |text| page.bench().paste(text)))}
            <p class="eyebrow">"Or try a sample of each check"</p>
            <div class="samples">{SAMPLES.map(sample)}</div>
            <p class="facts">{FORMATS}</p>
            <p class="facts">"There is no server. Your plan leaves this browser only if you send it to a model."</p>
        </div>
    }
}
