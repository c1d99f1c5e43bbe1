//! How many characters of a plan's own words are repeated in a message or a label. Thousands of issues may repeat
//! the same words, so each kind has a bound.

/// A few words that tell one issue from another in a list.
pub(crate) const SUBJECT: usize = 40;
pub(crate) const ID: usize = 60;
/// A title or a folder in the middle of a sentence.
pub(crate) const SHORT_NAME: usize = 60;
pub(crate) const QUOTATION: usize = 80;
/// Of a plan, a task or a file.
pub(crate) const NAME: usize = 120;
pub(crate) const LINE: usize = 200;
/// A model's own words about one concern.
pub(crate) const CONCERN: usize = 2000;
