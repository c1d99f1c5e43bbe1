//! The exit status.

/// Over several files, the highest wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Approved = 0,
    NotApproved = 1,
    NoAnswer = 2,
}

impl Status {
    pub fn of(approved: bool) -> Self {
        if approved { Self::Approved } else { Self::NotApproved }
    }

    pub fn of_answer(answer: Option<bool>) -> Self {
        answer.map_or(Self::NoAnswer, Self::of)
    }
}
