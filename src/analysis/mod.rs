//! A plan that has been read and judged, once. The report, the test plan, the trace and comparisons all derive from it.

mod comparison;
mod fixing;
mod text_changes;

use std::cell::OnceCell;

pub use self::comparison::{Comparison, compare};
pub use self::fixing::{FixLevel, Fixed, fix};
pub use self::text_changes::{Change, ChangedPassage, Piece, Remark, TextChanges};
use crate::answer::Answer;
use crate::error::Error;
use crate::input::Input;
use crate::reading::Reading;
use crate::review::{self, Review};
use crate::settings::Settings;
use crate::testing::{self, TestPlan};

/// A plan, the settings that it was judged by, and its review.
///
/// ```
/// use planproof::{Analysis, Input, Settings, report::HtmlOptions};
///
/// let input = Input::text("tasks.md", "- [ ] T001 Add the export route to src/routes.rs");
/// let analysis = Analysis::new(input, Settings::default())?;
/// assert_eq!(analysis.review().plan.tasks.len(), 1);
/// assert!(analysis.html(&HtmlOptions::default()).contains("Add the export route"));
/// # Ok::<(), planproof::Error>(())
/// ```
#[derive(Debug)]
pub struct Analysis {
    reading: Reading,
    settings: Settings,
    review: Review,
    test_plan: OnceCell<Result<TestPlan, Error>>,
}

impl Analysis {
    /// Reads and judges what is known to be meant as a plan. For any other file, ask [`identify`](crate::identify).
    pub fn new(input: Input, settings: Settings) -> Result<Self, Error> {
        Self::of(Reading::of_plan(input)?, settings)
    }

    /// Judges a plan that has been read.
    pub fn of(reading: Reading, settings: Settings) -> Result<Self, Error> {
        let reading = reading.preferring(settings.tasks_from)?;
        let review = review::judge(&reading, &settings)?;
        Ok(Self { reading, settings, review, test_plan: OnceCell::new() })
    }

    /// The same plan, judged again with further second opinions.
    pub fn with_answers(mut self, answers: Vec<Answer>) -> Result<Self, Error> {
        if answers.is_empty() {
            return Ok(self);
        }
        for answer in answers {
            self.reading.add_answer(answer);
        }
        Self::of(self.reading, self.settings)
    }

    pub fn input(&self) -> &Input {
        self.reading.input()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn into_review(self) -> Review {
        self.review
    }

    /// What to test. It is worked out when it is first asked for.
    pub fn test_plan(&self) -> Result<&TestPlan, Error> {
        let test_plan = self.test_plan.get_or_init(|| testing::plan_of(&self.reading, &self.settings));
        test_plan.as_ref().map_err(Error::clone)
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }
}

/// Reviews a plan, or takes in another tool's validation result.
pub fn review(input: &Input, settings: &Settings) -> Result<Review, Error> {
    Analysis::new(input.clone(), settings.clone()).map(Analysis::into_review)
}
