use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "undecided",
    title: "Choices are made, not left open",
    severity: Severity::Minor,
    section: "autonomy",
    lens: Lens::Product,
    what: "Wording that leaves a choice to the agent: \"may need\", \"or similar\", \"if time permits\". A risk \
        that may happen, an idea for later, code and quoted text are left alone. It costs a point only where a task \
        names a tool \"or similar\", and is otherwise a note.",
    why: "Two runs of the same plan build two different things.",
    failing: "- [ ] T001 Write the file with csv-writer or similar.",
    passing: "- [ ] T001 Write the file with csv-writer.",
    remedy: "Make the open choices",
    phrases: &[&HEDGES, &CHOOSING],
    check,
    ..Rule::BASE
};

static HEDGES: Phrases = Phrases::new(&[
    "may need", "might need", "may also need", "may want", "might want", "may have to", "might have to",
    "may be needed", "might be needed", "or similar", "or equivalent", "or something", "or whatever",
    "if time permits", "if time allows", "time permitting", "if feasible", "not sure", "maybe", "perhaps",
    "decide later", "to be discussed", "not yet decided", "undecided", "consider using", "consider adding",
    "consider implementing", "possibly use", "possibly add", "probably use", "probably need*", "could use",
    "might use", "could also", "somehow",
]);

static CHOOSING: Phrases = Phrases::new(&["using", "use", "使用"]);

/// "(using argparse or click)": two tools, and then the end of the order.
fn offers_two_tools(hit: &Hit<'_>) -> bool {
    let clause = hit.after().split([')', '）', ',', '，', ';']).next().unwrap_or_default().trim_end_matches('.').trim();
    let Some((one, other)) = clause.split_once(" or ").or_else(|| clause.split_once('或')) else { return false };
    let is_a_tool = |name: &str| {
        !name.trim().is_empty()
            && !name.trim().contains(' ')
            && !is_one_of(name.trim(), &["similar", "equivalent", "not"])
    };
    let is_an_order = hit.passage.role == Role::Instruction && hit.passage.task.is_some();
    is_an_order
        && one.is_ascii()
        && is_a_tool(one)
        && is_a_tool(other)
        && hit.is_said()
        && !hit.follows(3, &["not", "never", "can", "when", "if"])
}

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for hit in cx.hits(&CHOOSING).iter().filter(|hit| offers_two_tools(hit)).take(MAX_ISSUES + 1) {
        let message = format!("{} leaves a choice open: {}.", cx.speaker(hit.passage), hit.excerpt());
        faults.push(
            Fault::new(hit.text().span(), message, "Name the one to use.").about(quote(hit.after())).advisory_if(true),
        );
    }
    let mut hedges: Vec<&Hit<'_>> = cx.hits(&HEDGES).iter().filter(|hit| leaves_a_choice(hit)).collect();
    // One sentence is one choice, however often it hedges.
    hedges.dedup_by_key(|hit| hit.sentence().as_ptr());
    for hit in hedges.into_iter().take(MAX_ISSUES + 1) {
        let message = format!("{} leaves a choice open: {}.", cx.speaker(hit.passage), hit.excerpt());
        let advice = match hit.text().to_ascii_lowercase() {
            words if words.starts_with("or ") => format!("Name the one to use, and drop “{words}”."),
            words if words.contains("need") => "Find out now, and write it as a step or leave it out.".to_owned(),
            _ => "Say whether it is part of the work, and how it is done.".to_owned(),
        };
        let subject = cx.task_of(hit.passage).map_or_else(|| quote(&hit.text()), Task::label);
        faults
            .push(Fault::new(hit.text().span(), message, advice).about(subject).advisory_if(!leaves_a_tool_open(hit)));
    }
}

/// "with fast-csv or similar". Where a file goes, or what it is called, can be left to the agent.
fn leaves_a_tool_open(hit: &Hit<'_>) -> bool {
    let is_an_order = hit.passage.role == Role::Instruction && hit.passage.task.is_some();
    is_an_order && hit.text().starts_with("or ") && hit.follows(3, &["with", "use", "using", "via"])
}

fn leaves_a_choice(hit: &Hit<'_>) -> bool {
    let role = hit.passage.role;
    // Open questions have a rule of their own.
    if !role.is_live() || matches!(role, Role::Meta | Role::Checklist | Role::Question) {
        return false;
    }
    let is_a_possibility = matches!(role, Role::Risk | Role::EdgeCase | Role::Reason | Role::Goal)
        || hit.follows(2, &["user", "users", "they", "who", "attacker"]);
    !is_a_possibility && !is_a_harmless_alternative(hit) && hit.is_said() && hit.is_in_english()
}

/// A check may well be run with another tool, and a message may well be worded another way.
fn is_a_harmless_alternative(hit: &Hit<'_>) -> bool {
    let is_in_a_check =
        hit.passage.role.is_check() || is_one_of(first_word(hit.sentence()), &["verify", "check", "run"]);
    let follows_a_quotation = hit.before().trim_end().ends_with(['\'', '"', '”']);
    hit.text().starts_with("or ") && (is_in_a_check || follows_a_quotation)
}
