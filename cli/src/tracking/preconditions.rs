//! Whether a story is ready for its test task, and what the tests are then planned from.

use std::fmt::Write;

use planproof::{Attachment, Input, testing};

use super::LABEL;
use crate::connectors::as_line;
use crate::connectors::linear::{Issue, Progress, Story};
use crate::error::{Error, Result};

const STORY_LABEL: &str = "user-story";

/// An error names everything that is lacking, each with its remedy.
pub(super) fn input_of(story: &Story) -> Result<Input> {
    let Issue { key, title, description, .. } = &story.issue;
    let is_a_task = |child: &&Issue| !child.has_label(LABEL) && child.progress != Progress::Canceled;
    let (done, open): (Vec<&Issue>, Vec<&Issue>) =
        story.children.iter().filter(is_a_task).partition(|task| task.progress == Progress::Done);
    let results = story.newest_comments().find(|comment| testing::is_manual_results(comment));

    let open: Vec<String> = open.iter().map(|task| format!("{} ({})", task.key, task.state)).collect();
    let lacks = [
        (!story.issue.has_label(STORY_LABEL))
            .then(|| format!("It lacks the label {STORY_LABEL}. Add it, or give a story's id.")),
        (!open.is_empty()).then(|| format!("These tasks are not done: {}. Finish or cancel them.", open.join(", "))),
        results.is_none().then(|| {
            "No comment is headed \"Manual Testing Results\". Test it by hand, and post the results.".to_owned()
        }),
    ];
    let lacks: Vec<String> = lacks.into_iter().flatten().collect();
    if !lacks.is_empty() {
        return Err(Error::Lacking(format!("{key} is not ready for its test task:\n- {}", lacks.join("\n- "))));
    }

    let heading = format!("# {}\n\n", as_line(title));
    let mut tasks = heading.clone();
    for task in done {
        let _ = writeln!(tasks, "- [x] {}: {}", task.key, as_line(&task.title));
    }
    let mut input = Input::text("", tasks);
    input.set_attachment(Attachment::Story, heading + description);
    input.set_attachment(Attachment::ManualResults, results.unwrap_or_default());
    Ok(input)
}

pub(super) fn refusal(story: &Story, cause: &planproof::Error) -> Error {
    Error::Lacking(format!("{}, in its newest comment with manual testing results: {cause}", story.issue.key))
}
