//! Whatever the text, nothing panics and every place is a real one.

use planproof::report::{self, HtmlOptions};
use planproof::{File, FixLevel, Input, Settings};
use proptest::prelude::*;

use crate::support::*;

/// Reviews `input`, if it is a plan, and checks that its places and edits fall between characters of its text.
fn check_places(input: &Input) {
    let Ok(review) = planproof::review(input, &Settings::default()) else { return };
    let units: Vec<u16> = input.files[0].text.replace("\r\n", "\n").encode_utf16().collect();
    for issue in review.issues.iter().chain(&review.notes) {
        let edits = issue.fix.iter().flat_map(|fix| &fix.edits).map(|edit| (edit.offset, edit.end_offset));
        for (start, end) in edits.chain([(issue.location.offset, issue.location.end_offset)]) {
            let stretch = units.get(start as usize..end as usize);
            assert!(
                stretch.is_some_and(|units| String::from_utf16(units).is_ok()),
                "{issue:?} in {}",
                input.files[0].text
            );
        }
    }
}

#[test]
fn a_fixture_cut_at_any_byte_never_panics() {
    for plan in [FAILING, TASK_MASTER, RALPH, YAML, SPEC_KIT, KIRO, OPEN_SPEC, FREE_FORM] {
        for end in 0..plan.len() {
            check_places(&File::from_bytes("", &plan.as_bytes()[..end]).unwrap().into());
        }
    }
}

const SCRAPS: &[&str] = &[
    "{", "}", "[", "]", "\"", "'", "“", ",", ":", "\\", "\n", "\r", "\n\n", "  ", "\t", "```", "`", "# ", "- [ ] ",
    "| a | b |\n|-|-|\n", "**", "_", "> ", "?", "😀", "é", "依赖", "\u{a0}", " TBD", " depends on ", "T001", "1.", "-",
    "(", ")", "&a", "*a", "//", "password=", "://", "\\u", "<", "---\n", "/Users/",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_scrambled_plan_is_reviewed_fixed_and_reported(
        plan in prop::sample::select([&PLANS[1..], &[FAILING, PANEL]].concat()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, prop::sample::select(SCRAPS)), 1..8),
    ) {
        let mut text = if plan == PANEL { format!("{OPEN_SPEC}\n{PANEL}") } else { plan.to_owned() };
        for (at, removed, scrap) in changes {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + removed), scrap);
        }
        let input = Input::text("", text);
        check_places(&input);
        if let Ok(fixed) = planproof::fix(&input, &Settings::default(), FixLevel::Safe) {
            prop_assert_eq!(planproof::fix(&fixed.input, &Settings::default(), FixLevel::Safe).unwrap().applied, [""; 0]);
            prop_assert!(planproof::fix(&input, &Settings::default(), FixLevel::Guesses).is_ok());
            prop_assert!(report::html(&input, &Settings::default(), &HtmlOptions::default()).is_ok());
        }
    }
}
