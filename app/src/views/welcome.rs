//! What the page says before there is a plan.

use leptos::prelude::*;
use planproof::Input;
use planproof_workbench::Workbench;

use super::controls::paste_field;
use crate::page::Page;

#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub name: &'static str,
    title: &'static str,
    tone: &'static str,
    blurb: &'static str,
    text: &'static str,
}

pub const SAMPLES: [Sample; 3] = [
    Sample {
        name: "sound",
        title: "Sound",
        tone: "good",
        blurb: "Ready to hand to an agent",
        text: include_str!("../../../samples/sound.json"),
    },
    Sample {
        name: "flawed",
        title: "Flawed",
        tone: "fair",
        blurb: "A typo, a gap and an open question",
        text: include_str!("../../../samples/flawed.json"),
    },
    Sample {
        name: "failing",
        title: "Failing",
        tone: "bad",
        blurb: "Bare titles in a circle",
        text: include_str!("../../../samples/failing.json"),
    },
];

const FORMATS: &str =
    "Reads plans from Claude Code, Cursor, Codex, Spec Kit, Kiro and others, as files or as copied text.";

impl Sample {
    pub fn open(self, bench: &Workbench) {
        let name = format!("{}.json", self.name);
        bench.add_plan(Input::text(&name, self.text), name);
    }
}

pub fn welcome(page: Page) -> impl IntoView {
    let sample = move |sample: Sample| {
        view! {
            <button type="button" class=format!("sample {}", sample.tone) on:click=move |_| sample.open(&page.bench())>
                <strong>{sample.title}</strong>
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
            <p class="eyebrow">"Or try a sample"</p>
            <div class="samples">{SAMPLES.map(sample)}</div>
            <p class="facts">{FORMATS}</p>
            <p class="facts">"There is no server. Your plan leaves this browser only if you send it to a model."</p>
        </div>
    }
}
