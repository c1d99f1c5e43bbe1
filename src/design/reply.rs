//! Finds the test cases and scores in whatever a model wrote, and checks each of them field by field.

use rustc_hash::FxHashMap;

use super::fields::{Field, Fields};
use super::steps::read_lines;
use crate::error::{Error, ErrorKind};
use crate::opinion::{after_the_request, json_in, own_words};
use crate::syntax::{Node, Tree};
use crate::testing::design::{Case, Design, Judgement, MOST_CASES, MOST_SCORES, Quotations, Understanding};
use crate::testing::suite::TEST_TYPES;
use crate::testing::{Kind, Level, Origin, Scenario, TestPlan};
use crate::text::{length, quote, shorten};

const MARK: &str = "planproof_tests";
const UNNAMED: &str = "a model";

#[derive(Debug, Default)]
pub(super) struct Reply {
    pub design: Design,
    /// Why a case, a score or browser steps could not be used.
    pub faults: Vec<String>,
}

/// Whether `text` is meant as such an answer, whole or not, and is no plan that shows one as an example.
pub(crate) fn is_answer(text: &str) -> bool {
    text.contains(MARK)
        && after_the_request(text).is_some_and(|text| {
            let is_a_document = text.trim_start().starts_with('#') || text.contains("- [ ] ");
            let counts = |tree: &Tree<'_>| !is_a_document || tree.root().span().range().len() * 2 > text.len();
            json_in(text, |tree| tree.root().member(MARK).is_some()).iter().any(counts)
        })
}

/// The object with the answer, also inside an agent's own JSON.
fn holder<'t>(tree: &'t Tree<'_>) -> Option<Node<'t>> {
    let has_cases = |node: &Node<'_>| node.member("cases").is_some_and(|list| list.children().any(is_a_case));
    let root = tree.root();
    root.subtree().find(|node| node.member(MARK).is_some() || has_cases(node)).or(is_a_case(root).then_some(root))
}

fn is_a_case(node: Node<'_>) -> bool {
    node.member("expected_result").is_some() && node.member("risk").is_some()
}

/// `asked` names the model, where the host knows which it asked.
pub(super) fn read(text: &str, asked: Option<&str>, plan: &TestPlan, source: &Quotations) -> Result<Reply, Error> {
    let text = own_words(text)?;
    let trees = json_in(&text, |tree| holder(tree).is_some());
    if trees.is_empty() {
        return Err(Error::invalid(format!(
            "This reply holds no answer: there is no JSON with a list of \"cases\" in it. The model may have refused, \
             or not have finished. It starts: {}",
            quote(&text)
        )));
    }
    let listed =
        plan.scenarios.iter().flat_map(|scenario| [(scenario.key(), scenario), (scenario.statement.clone(), scenario)]);
    let mut reader = Reader { listed: listed.collect(), source, asked, reply: Reply::default() };
    for tree in &trees {
        reader.take(tree)?;
    }
    Ok(reader.reply)
}

struct Reader<'r> {
    /// The scenarios by their keys, and by their statements as a stored answer names them.
    listed: FxHashMap<String, &'r Scenario>,
    source: &'r Quotations,
    asked: Option<&'r str>,
    reply: Reply,
}

impl Reader<'_> {
    fn take(&mut self, tree: &Tree<'_>) -> Result<(), Error> {
        let node = holder(tree).unwrap_or(tree.root());
        let answer = Fields::of(node, String::new());
        if answer.score(MARK).is_ok_and(|version| version > crate::FORMAT_VERSION) {
            return Err(Error::invalid(
                "This answer is in a newer format than this Planproof knows. Update to read it.",
            ));
        }
        let end = if tree.cut_short { tree.root().span().end() } else { usize::MAX };
        let cases =
            if is_a_case(node) && !tree.cut_short { vec![answer.clone()] } else { answer.whole_items("cases", end) };
        let scores = answer.whole_items("scores", end);
        if cases.len() > MOST_CASES || scores.len() > MOST_SCORES {
            let message = format!("This answer is over the limit of {MOST_CASES} cases and {MOST_SCORES} scores.");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let model = self.asked.map(|name| shorten(name, length::SHORT_NAME)).or(answer.model());
        let model = model.unwrap_or(UNNAMED.to_owned());

        match answer.object("analysis").map(|analysis| understanding(&analysis, &model)) {
            Some(Ok(analysis)) => self.reply.design.analysis = Some(analysis),
            Some(Err(fault)) => self.reply.faults.push(fault),
            None => {}
        }
        for fields in &cases {
            match self.case(fields, &model) {
                Ok(case) => self.reply.design.cases.push(case),
                Err(fault) => self.reply.faults.push(fault),
            }
        }
        for fields in &scores {
            match self.score(fields) {
                Ok(score) => self.reply.design.scores.push(score),
                Err(fault) => self.reply.faults.push(fault),
            }
        }
        if let Err(fault) = self.corrections(&answer) {
            self.reply.faults.push(fault);
        }
        self.reply.design.is_partial |= tree.cut_short || answer.is_true("is_partial");
        Ok(())
    }

    fn corrections(&mut self, answer: &Fields<'_>) -> Field<()> {
        let keys = answer.at_most(MOST_SCORES, "not_tests")?;
        let named = keys.iter().filter_map(|key| self.listed.get(key)).filter(|named| named.origin != Origin::Model);
        self.reply.design.not_tests.extend(named.map(|scenario| scenario.statement.clone()));
        for quotation in answer.at_most(MOST_SCORES, "missed_tests")? {
            match self.source.find(&quotation) {
                Some(_) => self.reply.design.missed_tests.push(quotation),
                None => self.reply.faults.push(answer.fault("missed_tests", &not_there(&quotation))),
            }
        }
        Ok(())
    }

    fn case(&mut self, fields: &Fields<'_>, model: &str) -> Field<Case> {
        let risk = fields.object("risk").ok_or_else(|| fields.fault("risk", "expected an object"))?;
        let mut case = Case {
            model: fields.model().unwrap_or(model.to_owned()),
            title: shorten(&fields.text("title")?, length::LINE),
            name: fields.optional_text("name").unwrap_or_default(),
            quote: fields.optional_text("quote").unwrap_or_default(),
            risk: self.judgement(&risk)?,
            kind: [Kind::Positive, Kind::Negative, Kind::Edge]
                [fields.one_of("kind", &["positive", "negative", "edge"])?],
            level: [Level::E2e, Level::Integration, Level::Unit]
                [fields.one_of("level", &["e2e", "integration", "unit"])?],
            test_type: TEST_TYPES[fields.one_of("test_type", &TEST_TYPES)?].to_owned(),
            preconditions: fields.lines("preconditions")?,
            steps: fields.lines("steps")?,
            expected_result: fields.text("expected_result")?,
            automation: Vec::new(),
        };
        if case.steps.is_empty() {
            return Err(fields.fault("steps", "there are none"));
        }
        if case.risk.scenario.is_none() && self.source.find(&case.quote).is_none() {
            return Err(fields.fault("quote", &not_there(&case.quote)));
        }
        // The case is of use without them.
        match read_lines(fields, "automation") {
            Ok(lines) => case.automation = lines,
            Err(fault) => self.reply.faults.push(fault),
        }
        Ok(case)
    }

    fn score(&self, fields: &Fields<'_>) -> Field<Judgement> {
        let named = fields.text("scenario")?;
        let judgement = self.judgement(fields)?;
        match judgement.scenario {
            Some(_) => Ok(judgement),
            None => Err(fields.fault("scenario", &format!("there is no scenario {}", quote(&named)))),
        }
    }

    fn judgement(&self, fields: &Fields<'_>) -> Field<Judgement> {
        let of_the_source = |name: &String| self.listed.get(name).filter(|scenario| scenario.origin != Origin::Model);
        let statement = |name: &String| of_the_source(name).map(|scenario| scenario.statement.clone());
        Ok(Judgement {
            scenario: fields.optional_text("scenario").as_ref().and_then(statement),
            impact: fields.score("impact")?,
            probability: fields.score("probability")?,
            reason: fields.text("reason")?,
            covered_by: fields.optional_text("covered_by").map(|name| statement(&name).unwrap_or(name)),
        })
    }
}

fn not_there(quotation: &str) -> String {
    format!("{} is not in the plan or story", quote(quotation))
}

fn understanding(fields: &Fields<'_>, model: &str) -> Field<Understanding> {
    Ok(Understanding {
        model: fields.model().unwrap_or(model.to_owned()),
        summary: fields.text("summary")?,
        actors: fields.lines("actors")?,
        business_rules: fields.lines("business_rules")?,
        preconditions: fields.lines("preconditions")?,
        main_workflows: fields.lines("main_workflows")?,
        missing_information: fields.lines("missing_information")?,
    })
}
