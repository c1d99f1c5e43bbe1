//! Which phases a phase says that it waits for.

use rustc_hash::FxHashMap;

use super::signs::{ends_the_dependencies, names_no_task};
use crate::plan::formats::ids;
use crate::plan::formats::vocabulary::Name;
use crate::plan::{Plan, Reference, Syntax};
use crate::source::Text;

pub(super) struct Labels {
    /// In lower case.
    phases: FxHashMap<String, usize>,
    /// Whether a value is one id, and not a line of prose.
    are_fields: bool,
}

impl Labels {
    pub fn new(plan: &Plan<'_>) -> Self {
        let mut phases = FxHashMap::default();
        for (index, phase) in plan.phases.iter().enumerate().rev() {
            for label in phase.labels.iter().chain([&phase.name]) {
                phases.extend(Name::new(label).phase_label().map(|number| (number.to_owned(), index)));
                phases.insert(label.to_lowercase(), index);
            }
        }
        Self { phases, are_fields: plan.syntax != Syntax::Markdown }
    }

    pub fn read(&self, text: Text<'_>) -> Vec<Reference> {
        let reference = |id: Text<'_>, target| Reference { written: id.to_string(), span: id.span(), target };
        let name = Name::new(&text);
        if self.are_fields {
            let named = |label: &str| self.phases.get(&label.to_lowercase()).copied();
            let target = named(text.trim()).or_else(|| named(name.phase_label()?));
            // It may as well be a package, or a task.
            let is_meant_as_a_phase = name.phase_label().is_some() || text.bytes().all(|byte| byte.is_ascii_digit());
            let counts =
                target.is_some() || (is_meant_as_a_phase && !names_no_task(&text)) || name.phase_label().is_some();
            return counts.then(|| reference(text, target)).into_iter().collect();
        }
        // `Phase 1 and Phase 2`, up to the first other word. A phase that is not here may be another plan's.
        let mut found = Vec::new();
        for part in text.as_str().split([',', '+', '&']).flat_map(|part| part.split(" and ")).map(str::trim) {
            let Some(line) = ids::split_phase_id(text.part(part)) else { break };
            let Some(&phase) = self.phases.get(&line.id.to_lowercase()) else { break };
            if line.rest.starts_with("of ") {
                break;
            }
            found.push(reference(line.id, Some(phase)));
            if line.rest.split_whitespace().any(|word| ends_the_dependencies(word, word, true) || word.ends_with('.')) {
                break;
            }
        }
        found
    }
}
