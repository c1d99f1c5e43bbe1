//! Tests of the core through its public API: plan text in, review out.

mod as_saved;
mod broken;
mod evidence;
mod fixes;
mod formats;
mod fuzzed;
mod graph;
mod html_report;
mod identity;
mod intake;
mod layers;
mod limits;
mod markdown_report;
mod opinions;
mod peer_reports;
mod project;
mod properties;
mod rule_cases;
mod rules;
mod scoring;
mod secrets;
mod settings;
mod support;
mod testing;
mod wording;
