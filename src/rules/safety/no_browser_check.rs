use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-browser-check",
    title: "Interface work is tried on a screen",
    severity: Severity::Note,
    section: "quality",
    lens: Lens::Frontend,
    what: "Three or more tasks build interface controls, and nobody is to look at them: the plan speaks of no \
        browser, device, screen size or end-to-end test.",
    why: "Unit tests pass on a page that is blank.",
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
- [ ] Try it in a browser at 360 px",
    remedy: "Try the interface on a screen",
    finds_absence: true,
    phrases: &[&INTERFACE, &LOOKING],
    applies: |cx| cx.is_about(&INTERFACE, 3),
    check,
    ..Rule::BASE
};

static LOOKING: Phrases = Phrases::new(&[
    "browser*", "responsive*", "mobile", "viewport*", "screenshot*", "playwright", "cypress", "e2e", "end-to-end",
    "visual*", "manual*", "simulator", "device*", "storybook", "chrome",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if !cx.mentions(&LOOKING) {
        let advice = "Add a step that tries it in a browser or on a device, at a small size too.";
        faults.extend(cx.never_addressed(&INTERFACE, "interface work", "no check on a real screen", advice));
    }
}
