//! Decides what becomes of each of a story's test tasks. Work in progress is never rewritten, and nothing is deleted.

use planproof::testing::{self, Operation as Kind, TestPlan};
use planproof::{Attachment, Input, Settings};

use super::LABEL;
use crate::connectors::fenced;
use crate::connectors::linear::{Issue, Progress, Story};
use crate::files;

const TITLE_START: &str = "Tests for Story:";
const SIGNATURE: &str = "Planned by Planproof, as version";
const STORY_VERSION: &str = "for the story's text";
const LENGTH_OF_A_VERSION: usize = 12;

#[derive(Debug)]
pub(super) struct Operation {
    pub kind: Kind,
    /// `None` until it has been created.
    pub task: Option<Issue>,
    pub act: Act,
    pub sentence: &'static str,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Act {
    /// It is the story's test task, and stays as it is.
    Leave,
    /// It is not the story's test task, and may not be touched.
    Ignore,
    /// It was canceled before, which the board may not show yet.
    NoteCanceled,
    Rewrite {
        description: String,
        comment: String,
    },
    Cancel {
        comment: String,
    },
    Create {
        title: String,
        description: String,
    },
}

impl Act {
    pub fn is_a_write(&self) -> bool {
        matches!(self, Self::Rewrite { .. } | Self::Cancel { .. } | Self::Create { .. })
    }
}

fn on(task: &Issue, kind: Kind, act: Act, sentence: &'static str) -> Operation {
    Operation { kind, task: Some(task.clone()), act, sentence }
}

/// In the order in which they are carried out.
pub(super) fn decide(
    story: &Story,
    plan: &TestPlan,
    input: &Input,
    settings: &Settings,
    warnings: &mut Vec<String>,
) -> Vec<Operation> {
    let version = files::name_for(&plan.task_markdown())[..LENGTH_OF_A_VERSION].to_owned();
    let ideal = Ideal { story: &story.issue, plan, input, settings, version };
    let tasks = story.children.iter().filter(|child| child.has_label(LABEL));
    let (canceled, live): (Vec<&Issue>, Vec<&Issue>) = tasks.partition(|task| task.progress == Progress::Canceled);
    let (matching, others): (Vec<&Issue>, Vec<&Issue>) = live.into_iter().partition(|task| ideal.has_the_goal_of(task));
    let (done, open): (Vec<&Issue>, Vec<&Issue>) =
        matching.into_iter().partition(|task| task.progress == Progress::Done);

    let mut operations: Vec<Operation> = others.into_iter().map(|task| obsolete(task, warnings)).collect();
    match (&open[..], done.last()) {
        ([], None) => {
            operations.push(ideal.creation(ideal.title(), plan, "A new task in the backlog, labelled tests."));
        }
        ([], Some(latest)) => operations.extend(ideal.after_done(latest)),
        ([task], _) => operations.push(ideal.replan(task, warnings)),
        (several, _) => {
            let keys: Vec<&str> = several.iter().map(|task| task.key.as_str()).collect();
            warnings.push(format!("{} are each this story's test task. Cancel all but one.", keys.join(" and ")));
            operations.extend(several.iter().map(|task| on(task, Kind::Keep, Act::Ignore, "Left for you to decide.")));
        }
    }
    operations.sort_by_key(|operation| operation.kind);
    operations.extend(canceled.into_iter().map(|task| on(task, Kind::Keep, Act::NoteCanceled, "")));
    operations
}

fn obsolete(task: &Issue, warnings: &mut Vec<String>) -> Operation {
    match task.progress {
        Progress::NotStarted => {
            let comment = "Canceled by Planproof: the story's tests are now planned in one test task.".to_owned();
            on(
                task,
                Kind::Obsolete,
                Act::Cancel { comment },
                "It is not in the new plan. It is set to canceled, with a comment.",
            )
        }
        Progress::Done => on(task, Kind::Obsolete, Act::Ignore, "It is not in the new plan. It is done, so it stays."),
        _ => {
            warnings
                .push(format!("{} is not in the new plan, and is {}. Tell whoever works on it.", task.key, task.state));
            on(task, Kind::Obsolete, Act::Ignore, "It is in progress, so it is left alone.")
        }
    }
}

/// The test task that the story should have.
struct Ideal<'i> {
    story: &'i Issue,
    plan: &'i TestPlan,
    input: &'i Input,
    settings: &'i Settings,
    /// Linear rewrites Markdown and people tick boxes, so a task says which plan it holds by this word.
    version: String,
}

impl Ideal<'_> {
    fn title(&self) -> String {
        const LONGEST_TITLE: usize = 200;
        format!("{TITLE_START} {}", self.story.title).chars().take(LONGEST_TITLE).collect()
    }

    fn has_the_goal_of(&self, task: &Issue) -> bool {
        // "Load test vouchers" names the story too, and is other work.
        let title = task.title.to_lowercase();
        let names_the_story = title.starts_with("tests") && title.contains(&self.story.title.to_lowercase());
        let has_our_sections =
            task.description.contains(SIGNATURE) || task.description.contains("Risk Priority Matrix");
        task.title.starts_with(TITLE_START) || names_the_story || has_our_sections
    }

    fn description(&self, plan: &TestPlan) -> String {
        let markdown = plan.task_markdown();
        let below_the_title = markdown.split_once('\n').map_or("", |(_, rest)| rest.trim());
        format!("{below_the_title}\n\n{SIGNATURE} {}, {}.\n", self.version, self.story_version())
    }

    fn story_version(&self) -> String {
        format!("{STORY_VERSION} {}", &files::name_for(&self.story.description)[..LENGTH_OF_A_VERSION])
    }

    fn creation(&self, title: String, plan: &TestPlan, sentence: &'static str) -> Operation {
        Operation {
            kind: Kind::Create,
            task: None,
            act: Act::Create { title, description: self.description(plan) },
            sentence,
        }
    }

    /// The plan with the ticks and notes of `task`, unless that was written in some other form.
    fn planned_after(&self, task: &Issue) -> Option<TestPlan> {
        let status = if task.progress == Progress::Done { "Status: Done\n\n" } else { "" };
        let mut input = self.input.clone();
        input.set_attachment(Attachment::EarlierTestTask, format!("{status}{}", task.description));
        testing::plan(&input, self.settings).ok().filter(|plan| plan.replan.is_some())
    }

    fn has_the_same_tests(&self, task: &Issue) -> bool {
        let keeps_all = |plan: TestPlan| plan.replan.iter().flatten().all(|change| change.operation == Kind::Keep);
        task.description.contains(&self.version) || self.planned_after(task).is_some_and(keeps_all)
    }

    fn replan(&self, task: &Issue, warnings: &mut Vec<String>) -> Operation {
        let is_started = task.progress == Progress::Started;
        let has_an_older_story =
            task.description.contains(STORY_VERSION) && !task.description.contains(&self.story_version());
        if has_an_older_story && task.description.contains(&self.version) {
            let advice = "The tests follow the manual testing results, so post new ones if a criterion has changed.";
            warnings.push(format!("The story has been edited since {} was planned. {advice}", task.key));
        }
        if task.description.contains(&self.version) || (is_started && self.has_the_same_tests(task)) {
            return on(task, Kind::Keep, Act::Leave, "Nothing has changed.");
        }
        if is_started {
            warnings
                .push(format!("The plan has changed, and {} is {}. Tell whoever works on it.", task.key, task.state));
            return on(task, Kind::Update, Act::Leave, "It is in progress, so it is left alone.");
        }
        let description = self.description(self.planned_after(task).as_ref().unwrap_or(self.plan));
        let earlier = fenced("markdown", &task.description);
        let comment = format!("Replanned by Planproof, as version {}. The description was:\n\n{earlier}", self.version);
        on(
            task,
            Kind::Update,
            Act::Rewrite { description, comment },
            "It is rewritten, and a comment keeps its earlier text.",
        )
    }

    fn after_done(&self, task: &Issue) -> Vec<Operation> {
        if self.has_the_same_tests(task) {
            return vec![on(task, Kind::Keep, Act::Leave, "Nothing has changed.")];
        }
        let (title, plan) = (format!("{} (follow-up to {})", self.title(), task.key), self.planned_after(task));
        vec![
            on(task, Kind::Update, Act::Ignore, "It is done, so it is not edited."),
            self.creation(
                title,
                plan.as_ref().unwrap_or(self.plan),
                "A follow-up in the backlog, for what has changed.",
            ),
        ]
    }
}
