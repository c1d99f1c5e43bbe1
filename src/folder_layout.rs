//! The tools that spread one plan over several files of a folder, and what they call those files.

#[derive(Debug)]
pub(crate) struct Layout {
    /// The names of the file that holds the tasks.
    pub mains: &'static [&'static str],
    companions: &'static [&'static str],
    /// What the tool also writes there, and is no part of the plan. A name may be that of a folder.
    pub notes: &'static [&'static str],
}

/// Spec Kit, Kiro and OpenSpec.
pub(crate) static WITH_SPECS: Layout = Layout {
    mains: &["tasks.md"],
    companions: &["spec.md", "plan.md", "requirements.md", "bugfix.md", "design.md", "proposal.md", "specs/"],
    notes: &["research.md", "data-model.md", "quickstart.md", "contracts/", "checklists/"],
};

pub(crate) static ANTIGRAVITY: Layout = Layout {
    mains: &["task.md", "task.md.resolved"],
    companions: &["implementation_plan.md", "implementation_plan.md.resolved"],
    notes: &["walkthrough.md", "task.md.", "implementation_plan.md."],
};

pub(crate) static AUTO_CLAUDE: Layout = Layout {
    mains: &["implementation_plan.json"],
    companions: &["spec.md"],
    notes: &["requirements.json", "context.json", "qa_report.md"],
};

pub(crate) static CONDUCTOR: Layout =
    Layout { mains: &["plan.md"], companions: &["spec.md"], notes: &["metadata.json", "index.md"] };

/// A folder has the first of these whose main file it has.
pub(crate) static LAYOUTS: [&Layout; 4] = [&WITH_SPECS, &ANTIGRAVITY, &AUTO_CLAUDE, &CONDUCTOR];

impl Layout {
    pub fn is_main(&self, name: &str) -> bool {
        self.mains.iter().any(|main| main.eq_ignore_ascii_case(name))
    }

    /// `path` is inside the plan's folder.
    pub fn is_companion(&self, path: &str) -> bool {
        let path = path.to_ascii_lowercase().replace('\\', "/");
        let is_named = |name: &&str| match name.ends_with('/') {
            true => path.starts_with(name) && path.ends_with("/spec.md"),
            false => path == *name,
        };
        self.companions.iter().any(is_named)
    }
}

/// Whether `name` is that of one task of Backlog.md: `task-4.1 - Add the route.md`.
pub(crate) fn is_task_file(name: &str) -> bool {
    let id = name.split_once(" - ").and_then(|(id, _)| id.rsplit_once('-'));
    let is_an_id = id.is_some_and(|(prefix, number)| {
        let is_a_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let is_a_name = prefix.starts_with(char::is_alphabetic) && !prefix.contains('/');
        is_a_number && is_a_name && !matches!(prefix, "doc" | "decision" | "m")
    });
    is_an_id && name.ends_with(".md")
}
