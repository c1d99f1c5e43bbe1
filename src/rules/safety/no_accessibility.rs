use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-accessibility",
    title: "Interface work considers accessibility",
    severity: Severity::Minor,
    section: "quality",
    lens: Lens::Accessibility,
    what: "Three or more tasks build interface controls, and the plan never speaks of keyboards, screen readers or \
        contrast. With fewer than five such tasks it is a note.",
    why: "It is cheap while a control is being built, and dear afterwards.",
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
- [ ] Make all three work by keyboard",
    remedy: "Add an accessibility step",
    finds_absence: true,
    phrases: &[&INTERFACE, &ACCESSIBILITY],
    applies: |cx| cx.is_about(&INTERFACE, 3),
    check,
    ..Rule::BASE
};

/// In a plan for interface work, even these two everyday words are about accessibility.
static ACCESSIBILITY: Phrases = Phrases::new(&["keyboard", "contrast", "contentdescription"]).and(ideas::ACCESSIBILITY);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if !cx.mentions(&ACCESSIBILITY) {
        let advice = "Say how the new controls work by keyboard and with a screen reader.";
        let fault = cx.never_addressed(&INTERFACE, "interface work", "nothing on accessibility", advice);
        faults.extend(fault.map(|fault| fault.advisory_if(!cx.is_about(&INTERFACE, 5))));
    }
}
