//! Writes a test task to a file in which people may have ticked tests and made notes since the last time.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use planproof::testing::{self, TestPlan};
use planproof::{Attachment, OwnOutput};

use super::args::{TestPlanArgs, TestPlanFormat};
use super::preview::preview;
use super::{render, sources};
use crate::error::{Error, Result};
use crate::loader::Loaded;
use crate::{files, output, save};

pub(super) fn write(mut loaded: Loaded, file: &Path, args: &TestPlanArgs) -> Result<TestPlan> {
    let is_json = file.extension() == Some("json".as_ref());
    let format = args.format.unwrap_or(if is_json { TestPlanFormat::Json } else { TestPlanFormat::Markdown });
    if !args.earlier.as_deref().is_some_and(|earlier| save::is_same_file(earlier, file)) {
        save::check_replaceable(file, OwnOutput::TestTask)?;
    }
    let is_a_plain_file = file.is_file() && !file.starts_with("/dev");
    let existing = if is_a_plain_file { files::read_text(file)? } else { String::new() };
    let holds_a_task = testing::is_test_task(&existing);

    let has_a_models_cases = existing.contains("- **Case:** ") || existing.contains("\"model_case\": {");
    if has_a_models_cases && loaded.input.attachment(Attachment::ModelTests).is_none() {
        return Err(Error::Usage(format!(
            "{} has cases by a model, which would be dropped. Give --answer or --ask again, or write to another file.",
            file.display()
        )));
    }
    if holds_a_task && args.earlier.is_none() {
        let plan = sources::plan(&loaded)?;
        if lines(&render(&plan, format)).is_subset(&lines(&existing)) {
            output::say(&format!("{}{} is up to date, and is left as it is.", preview(&plan), file.display()));
            return Ok(plan);
        }
    }
    let earlier = args.earlier.as_deref().or(holds_a_task.then_some(file));
    sources::attach(&mut loaded, Attachment::EarlierTestTask, earlier)?;
    let plan = sources::plan(&loaded)?;
    let text = render(&plan, format);
    let mut done = format!("Wrote {}", file.display());
    // Ticks and notes are carried over, but a reworded line of ours cannot be told from one of the user's.
    if holds_a_task && !lines(&existing).is_subset(&lines(&text)) {
        let copy = free_name(file);
        save::replace(&copy, existing.as_bytes())?;
        done += &format!(", and kept the earlier text in {}", copy.display());
    }
    save::replace(file, text.as_bytes())?;
    output::say(&format!("{}{done}", preview(&plan)));
    Ok(plan)
}

/// Without what only says how far a test has come.
fn lines(task: &str) -> HashSet<String> {
    let bare = |line: &str| line.trim_end().trim_end_matches(" (in progress)").replace("- [x]", "- [ ]");
    task.lines().map(bare).collect()
}

/// `task.md.1`, or the first higher number that is free.
fn free_name(file: &Path) -> PathBuf {
    let mut numbered = (1..).map(|number: u32| file.with_added_extension(number.to_string()));
    numbered.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
