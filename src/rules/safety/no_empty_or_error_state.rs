use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-empty-or-error-state",
    title: "Interface work covers empty and error states",
    severity: Severity::Note,
    section: "quality",
    lens: Lens::Ux,
    what: "Three or more tasks build interface controls, and the plan never says what users see when there is \
        nothing to show or something fails.",
    why: "Those are the first states that a new user meets, and the last that get built.",
    failing: "# Export plan

## Tasks

- [ ] Add an Export button to the orders page
- [ ] Add a dialog for the date range
- [ ] Add a dropdown for the file type",
    passing: "# Export plan

## Tasks

- [ ] Add an Export button to the orders page
- [ ] Add a dialog for the date range
- [ ] Add a dropdown for the file type
- [ ] Show an error message if the export fails",
    remedy: "Describe the empty and error states",
    finds_absence: true,
    phrases: &[&INTERFACE, &STATES],
    applies: |cx| cx.is_about(&INTERFACE, 3),
    check,
    ..Rule::BASE
};

static STATES: Phrases = Phrases::new(&[
    "empty", "error state*", "error message*", "error handling", "error boundar*", "error toast*", "error display",
    "handle error*", "show error*", "display error*", "no results", "not found", "loading state*", "fallback", "fails",
    "failure*", "invalid",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if !cx.mentions(&STATES) {
        let advice = "Say what users see while it loads, when it is empty, and when it fails.";
        faults.extend(cx.never_addressed(&INTERFACE, "interface work", "no empty or error state", advice));
    }
}
