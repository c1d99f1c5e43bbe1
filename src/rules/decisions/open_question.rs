use crate::rules::prelude::*;
use crate::source::Text;

pub(crate) static RULE: Rule = Rule {
    id: "open-question",
    title: "No question is left open",
    severity: Severity::Major,
    section: "autonomy",
    lens: Lens::Product,
    what: "A question that the plan asks and does not answer, or an entry under its open questions. Questions in \
        code, quotations, tests and checklists, and those that the next words answer, are left alone. It \
        costs points where a task asks for a choice, and is otherwise a note.",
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
    Phrases::new(&["answer", "answered", "resolved", "resolution", "decided", "decision", "confirmed", "yes"]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut is_listed = vec![false; cx.plan.passages.len()];
    for entry in cx.plan.entries(Role::Question) {
        is_listed[entry.passages.clone()].fill(true);
        if let Some(passage) = cx.plan.passages.get(entry.passages.start)
            && !is_settled(cx, entry)
        {
            // A question that is listed is mostly put off on purpose, or has a default.
            faults.push(fault(cx, passage, entry.lead).advisory_if(true));
        }
    }

    for (index, passage) in cx.plan.passages.iter().enumerate() {
        if is_listed[index] || !can_ask(passage) {
            continue;
        }
        for at in memchr::memchr_iter(b'?', passage.text.as_bytes()) {
            if faults.len() > MAX_ISSUES {
                return;
            }
            let mark = Hit { passage, index, start: at, end: at + 1 };
            if let Some(question) = open_question(&mark)
                && !is_answered_by_its_entry(cx.plan, index)
            {
                // Any other question in passing is more often rhetorical, or what the task is to find out.
                let needs_an_answer = is_a_choice(question) && passage.task.is_some();
                faults.push(fault(cx, passage, passage.text.part(question)).advisory_if(!needs_an_answer));
            }
        }
    }
}

fn fault(cx: &Context<'_>, passage: &Passage<'_>, question: Text<'_>) -> Fault {
    let words = quote_plainly(&question);
    let message = format!("{} leaves a question open: {words}", cx.speaker(passage));
    let subject = cx.task_of(passage).map_or(words, Task::label);
    Fault::new(question.span(), message, "Decide it, and write the answer in place of the question.").about(subject)
}

/// Whether an entry under the open questions says that there are none, is struck out, or has its answer.
fn is_settled(cx: &Context<'_>, entry: &Entry<'_>) -> bool {
    // "N/A" starts with the word "N", and "All resolved" with "All".
    let says_none = is_one_of(first_word(&entry.lead), &["none", "no", "n", "nothing", "all"]);
    let is_struck_out = entry.lead.starts_with("~~");
    let is_an_answer = |passage: &Passage<'_>| {
        passage.role == Role::Decision || passage.text.trim_start_matches('*').starts_with("A:")
    };
    let has_an_answer = cx.plan.passages_in(entry).iter().any(is_an_answer)
        || cx.entry_says(entry, &ANSWERS)
        || entry.lead.contains(['→', '✅']);
    says_none || is_struck_out || has_an_answer
}

/// An edge case, a decision or a risk may be put as a question, which the rest of its entry answers.
fn is_answered_by_its_entry(plan: &Plan<'_>, passage: usize) -> bool {
    let started = plan.entries.partition_point(|entry| entry.passages.start <= passage);
    let Some(entry) = plan.entries[..started].last() else { return false };
    let goes_on = entry.passages.end > passage + 1;
    let is_among_decisions = plan.passages[passage].role == Role::Decision
        && plan.passages.get(passage + 1).is_some_and(|next| next.role == Role::Decision && !next.text.ends_with('?'));
    is_among_decisions || (matches!(entry.role, Role::EdgeCase | Role::Decision | Role::Risk) && goes_on)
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
    let ends_a_sentence = after.is_empty() || after.starts_with(' ');
    let is_in_parentheses = before.rfind('(') > before.rfind(')');
    if !ends_a_sentence || is_in_parentheses || !mark.is_said() {
        return None;
    }
    let sentence = mark.sentence();
    let (lead_in, question) = sentence.rsplit_once(": ").unwrap_or(("", sentence));
    let question = question.trim_start_matches(|c: char| !c.is_alphabetic());
    if !reads_as_a_question(question) {
        return None;
    }

    let statement_follows = !after.trim().is_empty() && !after.trim_end().ends_with('?');
    let is_left_alone = if is_a_choice(question) {
        // The next sentence may be about something else, so a choice needs a plain answer.
        statement_follows && (is_one_of(first_word(after), &["yes", "no", "answer"]) || after.contains('→'))
    } else {
        let is_for_later = lead_in.split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(word, ASKING));
        statement_follows || is_for_later
    };
    if is_left_alone { None } else { Some(question) }
}

fn is_a_choice(question: &str) -> bool {
    is_one_of(first_word(question), &["should", "shall"]) || question.contains(" we ")
}

fn reads_as_a_question(text: &str) -> bool {
    const FEWEST_WORDS: usize = 3;
    let has_the_form = is_one_of(first_word(text), OPENERS) || text.contains(" or ");
    has_the_form && word_count(text) >= FEWEST_WORDS && is_english(text)
}
