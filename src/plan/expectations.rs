//! What the template of a format calls for.

/// What a plan may be asked for. Rules read this, and never the format.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Expectations {
    pub goal: bool,
    pub task_ids: bool,
    /// Whether every task has to say how it is verified.
    pub task_checks: bool,
    /// Whether the plan as a whole has to.
    pub verification: bool,
    /// Whether it has sections for risks, edge cases, success criteria, a checklist and review gates.
    pub full_template: bool,
    /// Whether the text at hand is all of the plan, so that a concern that it never mentions is really left out.
    pub self_contained: bool,
    /// The files beside the tasks in which it keeps its goals and criteria, as a message names them.
    pub spec_files: Option<&'static str>,
    /// Whether those files list requirements that tasks refer to.
    pub numbered_requirements: bool,
    /// Whether the tool has its files linked by their whole path.
    pub absolute_links: bool,
    /// Whether the criteria of a task are ticked as it is done.
    pub ticked_criteria: bool,
    /// Whether its tasks are meant to be titles and no more.
    pub bare_titles: bool,
    /// Whether its tasks stand in the order of the work, as those of a tracker do not.
    pub in_order: bool,
    /// A task that says fewer words than this is thin, and one that says fewer than `short_below` is short.
    pub thin_below: usize,
    pub short_below: usize,
}

impl Expectations {
    /// Of a plan whose tasks are objects with fields.
    pub const FIELDS: Self = Self {
        goal: false,
        task_ids: false,
        task_checks: false,
        verification: true,
        full_template: false,
        self_contained: true,
        spec_files: None,
        numbered_requirements: false,
        absolute_links: false,
        ticked_criteria: false,
        bare_titles: false,
        in_order: true,
        thin_below: 10,
        short_below: 20,
    };

    /// Of one whose tasks are lines of text.
    pub const LINES: Self = Self { thin_below: 3, short_below: 5, ..Self::FIELDS };

    /// Of a list of tasks whose goals and criteria are in `spec_files`. The reader asks for more when it has those.
    pub const fn beside(spec_files: &'static str) -> Self {
        Self { spec_files: Some(spec_files), self_contained: false, verification: false, ..Self::LINES }
    }
}
