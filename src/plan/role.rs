//! What a piece of text is there for.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Other,
    Goal,
    /// How things stand before the work.
    Background,
    Requirement,
    /// What to do: the text of tasks and phases.
    Instruction,
    Files,
    Criterion,
    Test,
    EdgeCase,
    /// What should happen in an edge case.
    Outcome,
    Risk,
    /// What is done about a risk, and the way back.
    Mitigation,
    Decision,
    Reason,
    Question,
    /// A point where work stops until someone has looked.
    Gate,
    Checklist,
    Effort,
    /// Ideas, alternatives and whatever else is not to be done now.
    Future,
    /// Logs, findings and earlier reviews.
    History,
    /// Ids, dates, states and other bookkeeping.
    Meta,
}

impl Role {
    /// Whether text in this role says how work is checked.
    pub fn is_check(self) -> bool {
        matches!(self, Self::Criterion | Self::Test)
    }

    /// Whether text in this role is part of what is to be done, and not a record or a remark beside it.
    pub fn is_live(self) -> bool {
        !matches!(self, Self::Future | Self::History)
    }

    /// Whether text in this role is an id, a state, an estimate or the like, and says nothing of the work itself.
    pub fn is_bookkeeping(self) -> bool {
        matches!(self, Self::Meta | Self::Effort)
    }

    /// The role of text whose own key or heading suggests `own`, inside a place of this role.
    pub fn refined(self, own: Option<Self>) -> Self {
        use Role::*;
        let Some(own) = own else { return self };
        match (self, own) {
            (History | Future, _) => self,
            (_, History | Future | Meta | Effort) => own,
            // A proposal's "Why" is its goal.
            (Meta, Goal) | (Other, Reason) => Goal,
            (EdgeCase, Outcome | Test | Criterion | Mitigation) => Outcome,
            (Risk, Mitigation | Question) | (Mitigation, Risk) | (Decision, Reason) | (Question, Decision) => own,
            (Test | Criterion, EdgeCase | Question | Mitigation) => own,
            (Background, Question | Files | Decision) => own,
            (Goal, Criterion | Question | Risk | Decision) => own,
            (Instruction, Outcome) => Criterion,
            (Instruction | Requirement, Goal | Requirement | Checklist) => self,
            (Other | Requirement, Outcome) => self,
            (Other | Instruction | Requirement, _) => own,
            _ => self,
        }
    }
}
