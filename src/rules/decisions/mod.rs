//! Rules about what a plan leaves undecided.

pub(super) mod open_question;
pub(super) mod placeholder;
pub(super) mod second_thoughts;
pub(super) mod undecided;
