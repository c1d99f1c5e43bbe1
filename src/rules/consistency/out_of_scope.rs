use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "out-of-scope",
    title: "No task does what the plan rules out",
    severity: Severity::Note,
    section: "completeness",
    what: "The title of a task has all the telling words of a short entry under \"Out of scope\" or \"Non-goals\".",
    why: "The agent follows the task, and changes what was meant to be left alone.",
    failing: "## Out of scope

- Changing the billing service

## Tasks

- [ ] Update the billing service",
    passing: "## Out of scope

- Changing the billing service

## Tasks

- [ ] Update the export service",
    remedy: "Settle what is in scope",
    phrases: &[&HEADINGS],
    check,
    ..Rule::BASE
};

static HEADINGS: Phrases = Phrases::new(&["out of scope", "non goal*", "not in scope"]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    const MOST_ENTRIES: usize = 30;
    const MOST_WORDS: usize = 5;
    let Some(heading) = cx.hits(&HEADINGS).iter().find(|hit| hit.start == 0 && hit.after().len() < 4) else { return };
    let entries = cx.plan.passages[heading.index + 1..]
        .iter()
        .take(MOST_ENTRIES)
        .take_while(|passage| passage.role == Role::Future);
    let titles: Vec<Gist> = cx.plan.tasks.iter().map(|task| Gist::of(start_of(&task.title, 200))).collect();
    for entry in entries.filter(|entry| word_count(start_of(&entry.text, 200)) <= MOST_WORDS) {
        let mut words = entry.text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 3).peekable();
        // "Changing the billing service" is broken by any verb.
        words.next_if(|first| is_a_form_of_a_verb(first) && !first.ends_with("ed"));
        let telling: Vec<String> = words.map(str::to_lowercase).collect();
        let excluded = Gist::of_words(telling.iter());
        let Some(task) = titles.iter().position(|title| telling.len() >= 2 && excluded.share_in(title) == 100) else {
            continue;
        };
        let task = &cx.plan.tasks[task];
        let message =
            format!("{} does what the plan puts out of scope: {}.", task.subject(), quote_plainly(&entry.text));
        faults.push(
            Fault::at_task(task, message, "Drop the task, or take the entry off that list.")
                .related_to(entry.text.span()),
        );
    }
}
