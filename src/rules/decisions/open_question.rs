use crate::rules::prelude::*;
use crate::source::Text;

pub(crate) static RULE: Rule = Rule {
    id: "open-question",
    title: "No question is left open",
    severity: Severity::Major,
    section: "autonomy",
    lens: Lens::Product,
    what: "A question that the plan asks and does not answer, or an entry under its open questions. Questions in \
        code, quotations, tests and checklists, and those that the next words answer, are left alone.",
    why: "The agent cannot ask you once it is running. It will pick an answer, and build on it.",
    failing: "- [ ] T001 Add the export route. Should we keep the old one?",
    passing: r#"- [ ] T001 Add the export route, and show "Replace the old file?" before saving."#,
    remedy: "Answer the open questions",
    phrases: &[&ANSWERS],
    check,
    ..Rule::BASE
};

const OPENERS: &[&str] = &[
    "should", "shall", "do", "does", "did", "is", "are", "can", "could", "will", "would", "what", "which", "who",
    "where", "when", "how", "must", "need",
];

/// Words that introduce a question for someone to ask later, or for the product to show.
const ASKING: &[&str] = &[
    "check", "checks", "verify", "confirm", "test", "ask", "asks", "prompt", "prompts", "show", "shows", "display",
    "message", "dialog", "example", "examples", "answer", "answers", "evaluate", "assess", "validate", "query",
    "queries", "title", "text", "faq",
];

static ANSWERS: Phrases =
    Phrases(&["answer", "answered", "resolved", "resolution", "decided", "decision", "confirmed", "yes"]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut report = |passage: &Passage<'_>, question: Text<'_>| {
        if faults.len() > MAX_ISSUES {
            return;
        }
        let words = quote(&without_markup(&shorten(&question, 300)));
        let message = format!("{} leaves a question open: {words}", cx.speaker(passage));
        let subject = cx.task_of(passage).map_or(words, Task::label);
        faults.push(
            Fault::new(question.span(), message, "Decide it, and write the answer in place of the question.")
                .about(subject),
        );
    };

    let mut listed = vec![false; cx.plan.passages.len()];
    for entry in cx.plan.entries(Role::Question) {
        listed[entry.passages.clone()].fill(true);
        let is_none =
            is_one_of(first_word(&entry.lead), &["none", "no", "n", "nothing", "all"]) || entry.lead.starts_with("~~");
        let is_an_answer = |passage: &Passage<'_>| {
            passage.role == Role::Decision || passage.text.trim_start_matches('*').starts_with("A:")
        };
        let is_answered = cx.plan.passages[entry.passages.clone()].iter().any(is_an_answer)
            || cx.entry_says(entry, &ANSWERS)
            || entry.lead.contains(['→', '✅']);
        if let Some(passage) = cx.plan.passages.get(entry.passages.start).filter(|_| !is_none && !is_answered) {
            report(passage, entry.lead);
        }
    }

    for (index, passage) in
        cx.plan.passages.iter().enumerate().filter(|&(index, passage)| !listed[index] && can_ask(passage))
    {
        for at in memchr::memchr_iter(b'?', passage.text.as_bytes()) {
            let mark = Hit { passage, index, start: at, end: at + 1 };
            let is_answered = || {
                let entries = &cx.plan.entries;
                let entry = entries[..entries.partition_point(|entry| entry.passages.start <= index)].last();
                entry.is_some_and(|entry| {
                    matches!(entry.role, Role::EdgeCase | Role::Decision | Role::Risk) && entry.passages.end > index + 1
                })
            };
            if let Some(question) = open_question(&mark).filter(|_| !is_answered()) {
                report(passage, passage.text.part(question));
            }
        }
    }
}

fn can_ask(passage: &Passage<'_>) -> bool {
    use Role::*;
    // A question in bold on its own line is a heading, and its answer follows.
    let is_heading = passage.text.starts_with("**") && passage.text.ends_with("?**");
    !passage.is_code
        && !is_heading
        && matches!(
            passage.role,
            Instruction | Other | Background | Requirement | Files | Risk | Mitigation | EdgeCase | Decision | Question
        )
}

/// The question that `mark` ends, unless it is quoted, an aside, or answered on the spot.
fn open_question<'a>(mark: &Hit<'a>) -> Option<&'a str> {
    let (before, after) = (mark.before(), mark.after().trim_start_matches('*'));
    if !after.is_empty() && !after.starts_with(' ') || !mark.is_said() || before.rfind('(') > before.rfind(')') {
        return None;
    }
    let sentence = mark.sentence();
    let (lead_in, question) = sentence.rsplit_once(": ").unwrap_or(("", sentence));
    let question = question.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_choice = is_one_of(first_word(question), &["should", "shall"]) || question.contains(" we ");
    let is_question =
        (is_one_of(first_word(question), OPENERS) || question.contains(" or ")) && word_count(question) >= 3;
    let is_answered = !after.trim().is_empty()
        && !after.trim_end().ends_with('?')
        && (!is_choice || is_one_of(first_word(after), &["yes", "no", "answer"]) || after.contains('→'));
    let is_for_later = !is_choice && lead_in.split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(word, ASKING));
    (is_question && !is_answered && !is_for_later && is_english(question)).then_some(question)
}
