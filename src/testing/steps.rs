//! Given, When and Then, in the forms that people write them.

use serde::{Deserialize, Serialize};

use crate::text::Words;
use crate::text::{is_one_of, starts_with_a_verb};

/// The source's own words. A part that the source does not give is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Steps {
    pub given: Vec<String>,
    pub when: Vec<String>,
    pub then: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Given,
    When,
    Then,
}

const CHECKS: &[&str] = &["verify", "confirm", "expect", "check", "ensure", "assert", "see", "observe"];

impl Part {
    /// The part that a keyword or a field of this name opens. "And" goes on with `current`.
    pub fn named(name: &str, current: Option<Self>) -> Option<Self> {
        match name.to_ascii_lowercase().replace([' ', '-'], "_").as_str() {
            "given" | "while" | "where" | "input" | "setup" | "precondition" | "preconditions" => Some(Self::Given),
            "when" | "if" | "action" | "steps" | "trigger" => Some(Self::When),
            "then" | "assert" | "assertions" | "outcome" | "behavior" | "behaviour" | "handling" => Some(Self::Then),
            "and" | "but" => current,
            name => name.starts_with("expect").then_some(Self::Then),
        }
    }
}

impl Steps {
    /// The steps in one statement: Gherkin, EARS, `cause → effect`, or orders that end in a check.
    pub(super) fn of(statement: &str) -> Self {
        Self::by_keywords(statement)
            .or_else(|| Self::by_clauses(statement))
            .or_else(|| Self::by_condition(statement))
            .unwrap_or_default()
    }

    /// "It answers 404 when the id is unknown."
    fn by_condition(statement: &str) -> Option<Self> {
        let is_one_plain_sentence = !statement.contains([';', '(', '?']) && !statement.contains(". ");
        if !is_one_plain_sentence {
            return None;
        }
        let (effect, cause) = statement.split_once(" when ")?;
        let mut steps = Self::default();
        steps.push(Part::When, cause);
        steps.push(Part::Then, effect);
        [effect, cause].iter().all(|part| crate::text::word_count(part) > 1 && !part.contains(", ")).then_some(steps)
    }

    fn by_keywords(statement: &str) -> Option<Self> {
        let (mut steps, mut current, mut clause) = (Self::default(), None, String::new());
        let mut previous = ",";
        let has_then = ["THEN", " then ", "Then"].iter().any(|then| statement.contains(then));
        // Where EARS writes its subject in capitals, the commas before that are inside the condition.
        let has_marked_subject = statement.contains(", THE ");
        for word in statement.split(' ') {
            let bare = word.trim_end_matches([':', ',']);
            let awaits_outcome = current.is_some_and(|part| part != Part::Then);
            let is_keyword = match bare {
                "AND" | "And" => true,
                // In lower case these are ordinary words, unless the statement is plainly made of them.
                "when" => current == Some(Part::Given),
                "then" => awaits_outcome,
                _ => {
                    bare.starts_with(char::is_uppercase)
                        && is_one_of(bare, &["given", "when", "then", "if", "while", "where"])
                }
            };
            let may_open_a_part = (is_keyword && current != Some(Part::Then)) || bare == "AND";
            let opened = if may_open_a_part { Part::named(bare, current) } else { None };
            // "WHEN a file is saved, THE System SHALL …" has no "then".
            let starts_a_clause = match has_marked_subject {
                true => bare == "THE" && previous.ends_with(','),
                false => bare == "THE" || (previous.ends_with(',') && !is_in_a_list(word, previous)),
            };
            let subject_starts = awaits_outcome && !has_then && starts_a_clause;
            match opened {
                Some(part) => {
                    if let Some(current) = current {
                        steps.push(current, &clause);
                    }
                    (current, clause) = (Some(part), String::new());
                }
                None if subject_starts => {
                    if let Some(current) = current {
                        steps.push(current, &clause);
                    }
                    (current, clause) = (Some(Part::Then), word.to_owned());
                }
                None => clause.extend([" ", word]),
            }
            previous = word;
        }
        steps.push(current?, &clause);
        (!steps.then.is_empty() && steps.given.len() + steps.when.len() > 0).then_some(steps)
    }

    fn by_clauses(statement: &str) -> Option<Self> {
        let mut steps = Self::default();
        let sides: Vec<&str> = statement.split(" → ").flat_map(|part| part.split(" -> ")).collect();
        // "Sort from newest → oldest" gives a range, and no cause.
        if let [cause, effect] = sides[..]
            && !Words::new(cause).has(&["from"])
        {
            steps.push(Part::When, cause);
            steps.push(Part::Then, effect);
            return Some(steps);
        }
        let joined =
            [", then ", " and verify ", " and confirm ", " and assert ", ", verify ", ", confirm ", ", assert "]
                .iter()
                .fold(statement.to_owned(), |text, link| {
                    text.replace(
                        link,
                        &format!(";{}", link.trim_start_matches(',').replace(" and", "").replace(" then", "")),
                    )
                });
        let clauses: Vec<&str> = joined.split("; ").collect();
        if clauses.len() < 2
            || Words::new(statement).has(&["^test", "^verify", "^validate", "^confirm", "^ensure"])
            || !(starts_with_a_verb(statement) || Words::new(statement).has(ACTIONS))
        {
            return None;
        }
        steps.push_orders(&clauses);
        (!steps.when.is_empty()).then_some(steps)
    }

    /// Adds a list of orders. The checks at its end are what is expected, and the rest is what to do.
    pub(super) fn push_orders(&mut self, orders: &[&str]) {
        let is_check = |order: &&&str| is_one_of(order.trim().split(' ').next().unwrap_or_default(), CHECKS);
        let actions = orders.len() - orders.iter().rev().take_while(is_check).count();
        for order in &orders[..actions] {
            self.push(Part::When, order);
        }
        for order in &orders[actions..] {
            self.push(Part::Then, order);
        }
    }

    pub(super) fn push(&mut self, part: Part, text: &str) {
        const MOST_STEPS: usize = 50;
        let list = match part {
            Part::Given => &mut self.given,
            Part::When => &mut self.when,
            Part::Then => &mut self.then,
        };
        let text = text.trim().trim_end_matches([',', ';', '.']);
        if !text.is_empty() && list.len() < MOST_STEPS {
            list.push(text.to_owned());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.labelled().next().is_none()
    }

    /// Each step, after "Given", "When" or "Then".
    pub(crate) fn labelled(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let parts = [("Given", &self.given), ("When", &self.when), ("Then", &self.then)];
        parts.into_iter().flat_map(|(label, steps)| steps.iter().map(move |step| (label, step.as_str())))
    }
}

/// Whether `word`, which comes after a comma, goes on with a list, as in "`name`, `email`, and `password`".
fn is_in_a_list(word: &str, previous: &str) -> bool {
    matches!(word, "and" | "or") || (word.ends_with(',') && word.starts_with('`') && previous.ends_with("`,"))
}

/// What a tester does, beyond the verbs that tasks start with.
const ACTIONS: &[&str] = &[
    "^click", "^navigate", "^visit", "^view", "^log", "^sign", "^enter", "^submit", "^select", "^press", "^type",
    "^go", "^search", "^simulate", "^attempt", "^try", "^trigger", "^mock", "^post", "^request", "^launch", "^fill",
];
