//! Another tool's validation result, taken as given so that it can be formatted.

use super::Locator;
use super::fingerprint::{self, Topic};
use super::summary::name_from_file;
use super::{ChecklistResults, Issue, Origin, Review, Verdict};
use crate::error::Error;
use crate::order::Order;
use crate::plan::Syntax;
use crate::rules::{self, Severity};
use crate::syntax::{Kind, Node};
use crate::text::{decimal, length, shorten};

/// Words by which an issue without a rule id is put under one of ours. The first match wins.
const CLASSES: &[(&str, &[&str])] = &[
    ("dependency-cycle", &["circular", "cycle"]),
    ("duplicate-id", &["duplicate"]),
    ("placeholder", &["placeholder", "tbd"]),
    ("missing-section", &["missing section", "missing required section", "missing meta", "section is missing"]),
    ("unknown-dependency", &["non-existent", "nonexistent", "unknown depend"]),
    ("short-description", &["too short", "is short", "short description", "brief"]),
    ("unmeasurable-criterion", &["measurable", "metrics"]),
    ("few-edge-cases", &["edge case"]),
    ("open-question", &["question"]),
    ("undecided", &["ambiguous", "vague"]),
];

pub(super) fn read(root: Node<'_>, locator: Locator<'_>) -> Result<Review, Error> {
    let fields = Fields(locator);
    let score = fields.get(root, "score", Kind::Number)?;
    let number = score.text().and_then(|text| decimal(&text)).filter(|score| (0.0..=100.0).contains(score));
    let score = number.ok_or_else(|| fields.wrong(score, "a number from 0 to 100"))?.round() as u32;
    let result = fields.text(root, "validation_result")?;
    let mut issues: Vec<Issue> =
        fields.get(root, "issues", Kind::Array)?.children().map(|node| fields.issue(node)).collect::<Result<_, _>>()?;
    issues.order_by_key(|issue| issue.severity);
    fingerprint::assign(&mut issues);
    let checklist = fields.get(root, "checklist_results", Kind::Object)?.children();
    let checklist = checklist.filter_map(|item| Some((shorten(item.key()?, length::LINE), item.boolean()?))).collect();
    let approved = fields.get(root, "approved", Kind::Bool)?.boolean() == Some(true);
    let skipped = root.member("checklist_not_applicable").into_iter().flat_map(Node::children).filter_map(Node::string);

    let verdict = Verdict::KNOWN.into_iter().find(|known| known.as_str().eq_ignore_ascii_case(&result));
    let mut review = Review {
        validation_result: verdict.unwrap_or(Verdict::Unknown),
        given_result: verdict.is_none().then(|| shorten(&result, length::QUOTATION)),
        checklist_results: ChecklistResults(checklist),
        checklist_not_applicable: skipped.map(|key| key.to_string()).collect(),
        imported: true,
        ..Review::new(score, approved, crate::settings::Settings::DEFAULT_MARK, issues, None)
    };
    let name = root.member("plan_name").or_else(|| root.member("plan")?.member("name")).and_then(Node::string);
    review.plan.name =
        name.map_or_else(|| name_from_file(&locator.source.plan_file().name), |name| shorten(&name, length::NAME));
    review.plan.syntax = Syntax::Json;
    Ok(review)
}

/// Reads keys that must be there, with errors that name the key and the line.
struct Fields<'a>(Locator<'a>);

impl Fields<'_> {
    fn error(&self, node: Node<'_>, problem: &str) -> Error {
        let line = self.0.location(node.head()).line;
        Error::invalid(format!("This looks like a validation result, but on line {line} {problem}."))
    }

    fn wrong(&self, node: Node<'_>, expected: &str) -> Error {
        self.error(node, &format!("{} is not {expected}", shorten(&node.pointer(), length::QUOTATION)))
    }

    fn get<'n>(&self, object: Node<'n>, key: &str, kind: Kind) -> Result<Node<'n>, Error> {
        let member =
            object.member(key).ok_or_else(|| self.error(object, &format!("the object lacks the key \"{key}\"")))?;
        if member.kind() == kind { Ok(member) } else { Err(self.wrong(member, kind.description())) }
    }

    fn text(&self, object: Node<'_>, key: &str) -> Result<String, Error> {
        const LONGEST_TEXT: usize = 4000;
        Ok(self.get(object, key, Kind::String)?.string().map(|text| shorten(&text, LONGEST_TEXT)).unwrap_or_default())
    }

    fn issue(&self, node: Node<'_>) -> Result<Issue, Error> {
        const LONGEST_SUBJECT: usize = 50;
        if node.kind() != Kind::Object {
            return Err(self.wrong(node, Kind::Object.description()));
        }
        let optional = |key| self.text(node, key).unwrap_or_default();
        let (message, given) = (self.text(node, "issue")?, optional("severity"));
        let severity = Severity::from_name(&given).filter(|severity| *severity != Severity::Note);
        let words = message.to_lowercase();
        let class =
            CLASSES.iter().find(|(_, signs)| signs.iter().any(|sign| words.contains(sign))).map(|(rule, _)| *rule);
        let span = self.get(node, "issue", Kind::String)?.span();
        let rule = rules::rule(&optional("rule")).map(|rule| rule.id).or(class).unwrap_or("imported");
        Ok(Issue {
            rule: rule.to_owned(),
            topic: Topic::of_message(rule, &message),
            origin: match rule {
                _ if rule == rules::CONCERN.id => Origin::Opinion,
                _ if rule == rules::CHANGES_REQUESTED.id => Origin::Person,
                _ => Origin::Rule,
            },
            severity: severity.unwrap_or(Severity::Unknown),
            given_severity: severity.is_none().then_some(given),
            section: optional("section"),
            points: Some(severity.map_or(0, Severity::points)),
            subject: crate::text::quote(&shorten(&message, LONGEST_SUBJECT)),
            ..self.0.at(span, message, optional("suggestion"))
        })
    }
}
