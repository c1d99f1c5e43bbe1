//! From issues to points, a grade and a result.

use serde::{Deserialize, Serialize};

use super::Issue;
use crate::rules::Severity;

/// Of a major or minor rule only this many issues cost points, so that a long plan is not failed for its length.
const COUNTED_PER_RULE: usize = 5;

/// How the plan did in the checks that were made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[non_exhaustive]
pub enum Verdict {
    Pass,
    PassWithWarnings,
    NeedsRevision,
    Fail,
    /// Another tool's result, which is none of ours.
    #[default]
    Unknown,
}

impl Verdict {
    pub(super) const KNOWN: [Self; 4] = [Self::Pass, Self::PassWithWarnings, Self::NeedsRevision, Self::Fail];

    /// The name in JSON: `PASS`, `PASS_WITH_WARNINGS`, `NEEDS_REVISION` or `FAIL`.
    pub fn as_str(self) -> &'static str {
        self.names().0
    }

    /// The name for people.
    pub fn label(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Pass => ("PASS", "Pass"),
            Self::PassWithWarnings => ("PASS_WITH_WARNINGS", "Pass with warnings"),
            Self::NeedsRevision => ("NEEDS_REVISION", "Needs revision"),
            Self::Fail => ("FAIL", "Fail"),
            Self::Unknown => ("UNKNOWN", "Unknown result"),
        }
    }

    /// The result while a required check is still to be made. Only [`Verdict::Pass`] is approved.
    pub(super) fn withheld(self) -> Self {
        if self == Self::Pass { Self::PassWithWarnings } else { self }
    }

    pub(super) fn of(score: u32, blockers: usize, mark: u32) -> Self {
        const LEAST_FOR_WARNINGS: u32 = 85;
        const LEAST_FOR_REVISION: u32 = 70;
        if blockers == 0 && score >= mark {
            Self::Pass
        } else if blockers == 0 && score >= LEAST_FOR_WARNINGS {
            Self::PassWithWarnings
        } else if score >= mark.min(LEAST_FOR_REVISION) {
            Self::NeedsRevision
        } else {
            Self::Fail
        }
    }
}

/// Sets the points of each issue, and returns the score.
pub(super) fn charge(issues: &mut [Issue]) -> u32 {
    let mut seen = rustc_hash::FxHashMap::<&str, usize>::default();
    for issue in issues.iter_mut() {
        let rank = *seen.entry(&issue.rule).and_modify(|count| *count += 1).or_insert(1);
        let is_counted = issue.severity == Severity::Critical || rank <= COUNTED_PER_RULE;
        issue.points = Some(if is_counted { issue.severity.points() } else { 0 });
    }
    100_u32.saturating_sub(issues.iter().map(Issue::cost).sum())
}

pub(super) fn explain_uncounted(issues: &[Issue]) -> Vec<String> {
    let mut rules: Vec<&str> = Vec::new();
    for issue in issues {
        if issue.points == Some(0) && !rules.contains(&issue.rule.as_str()) {
            rules.push(&issue.rule);
        }
    }
    let explain = |rule: &str| {
        let total = issues.iter().filter(|issue| issue.rule == rule).count();
        format!(
            "Only {COUNTED_PER_RULE} of the {total} `{rule}` issues cost points, so the score rises once fewer than \
             {COUNTED_PER_RULE} are left."
        )
    };
    rules.into_iter().map(explain).collect()
}

pub(super) fn grade(score: u32) -> char {
    match score {
        90.. => 'A',
        85..90 => 'B',
        70..85 => 'C',
        60..70 => 'D',
        _ => 'F',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_meet_at_their_stated_scores() {
        use Verdict::*;
        let bands = [
            (0, 'F', Fail),
            (59, 'F', Fail),
            (60, 'D', Fail),
            (69, 'D', Fail),
            (70, 'C', NeedsRevision),
            (84, 'C', NeedsRevision),
        ];
        for (score, letter, verdict) in
            bands.into_iter().chain([(85, 'B', PassWithWarnings), (89, 'B', PassWithWarnings), (90, 'A', Pass)])
        {
            assert_eq!((grade(score), Verdict::of(score, 0, 90)), (letter, verdict), "{score}");
        }
    }

    #[test]
    fn a_blocker_caps_the_result() {
        assert_eq!(Verdict::of(90, 1, 90), Verdict::NeedsRevision);
        assert_eq!(Verdict::of(50, 1, 90), Verdict::Fail);
    }

    #[test]
    fn only_the_first_five_of_a_rule_cost_unless_critical() {
        let seven = |severity| vec![Issue { rule: "one".into(), severity, ..Issue::default() }; 7];
        assert_eq!(charge(&mut seven(Severity::Minor)), 95);
        assert_eq!(charge(&mut seven(Severity::Major)), 75);
        assert_eq!(charge(&mut seven(Severity::Critical)), 30);
    }
}
