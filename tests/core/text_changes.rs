//! The difference between two drafts, word by word.

use planproof::feedback::{CommentKind, Standing};
use planproof::{Change, File, Input, TextChanges, opinion};

use crate::opinions::ANSWER;
use crate::people::{PLAN, comment_on, commented, judge, with_text};
use crate::support::SOUND;

const LIST: &str = "# Export plan

- [ ] T001 Add the export route to the router, and retry 3 times
- [ ] T002 Write the rows as CSV (depends on T001)
- [ ] T003 Show a button on the orders page (depends on T002)
- [ ] T004 Describe the export in the manual
";

fn changes(old: &str, new: &str) -> TextChanges {
    judge(&Input::text("plan.md", new)).text_changes_since(&judge(&Input::text("plan.md", old)))
}

fn shown(changes: &TextChanges) -> Vec<String> {
    let piece = |piece: &planproof::Piece| match piece.change {
        Change::Same => piece.text.clone(),
        Change::Removed => format!("[-{}-]", piece.text),
        Change::Added => format!("{{+{}+}}", piece.text),
    };
    let passage = |passage: &planproof::ChangedPassage| match passage.moved_from {
        Some(line) => format!("{}: moved from {line}", passage.line),
        None => format!("{}: {}", passage.line, passage.pieces.iter().map(piece).collect::<String>()),
    };
    changes.passages.iter().map(passage).collect()
}

#[test]
fn a_changed_word_is_shown_in_its_line_and_under_its_task() {
    let changes = changes(PLAN, &PLAN.replace("version == 18", "version != 18"));
    assert_eq!(changes.passages[0].under, "2: Guard the start");
    assert_eq!(
        shown(&changes),
        ["14: In `scripts/start.sh`, stop with an error if `version [-==-] {+!=+} 18`, and tell the librarian to read"]
    );
}

#[test]
fn wrapping_and_line_endings_are_no_change() {
    assert_eq!(
        shown(&changes(
            PLAN,
            &PLAN.replace("on\nthe first start, so", "on the first start,\nso").replace('\n', "\r\n")
        )),
        [""; 0]
    );
}

#[test]
fn renumbering_is_summed_up_and_hides_no_other_number() {
    let later =
        LIST.replace("T004", "T005").replace("T003", "T004").replace("T002", "T003").replace("3 times", "4 times");
    let later = later.replace("- [ ] T003", "- [ ] T002 Check who may export\n- [ ] T003");
    let changes = changes(LIST, &later);
    assert_eq!(changes.renumbering(), "T002 → T003, T003 → T004 and T004 → T005");
    assert_eq!(
        shown(&changes),
        [
            "3: - [ ] T001 Add the export route to the router, and retry [-3-] {+4+} times\n{+- [ ] T002 Check who may export+}"
        ]
    );
}

#[test]
fn a_dependency_on_another_task_is_a_change() {
    assert!(shown(&changes(LIST, &LIST.replace("on T002", "on T001")))[0].contains("[-T002-] {+T001+}"));
}

#[test]
fn a_moved_task_is_named_with_only_what_changed_in_it() {
    let last = "- [ ] T004 Describe the export in the manual\n";
    let later = LIST
        .replace(last, "")
        .replace("- [ ] T001", &format!("{}- [ ] T001", last.replace("the manual", "the user manual")));
    assert_eq!(
        shown(&changes(LIST, &later)),
        ["3: moved from 6", "3: - [ ] T004 Describe the export in the {+user+} manual"]
    );
}

#[test]
fn a_removed_task_goes_by_its_own_name() {
    let later =
        LIST.replace("- [ ] T003 Show a button on the orders page (depends on T002)\n", "").replace("T004", "T003");
    let changes = changes(LIST, &later);
    assert_eq!(shown(&changes), ["5: [-- [ ] T003 Show a button on the orders page (depends on T002)-]"]);
    assert!(changes.passages[0].under.starts_with("Removed: T003: Show a button"));
}

#[test]
fn json_is_compared_by_its_words_however_it_is_laid_out() {
    let on_one_line = serde_json::from_str::<serde_json::Value>(SOUND).unwrap().to_string();
    assert_eq!(shown(&changes(SOUND, &on_one_line)), [""; 0]);
    let shown = shown(&changes(&on_one_line, &on_one_line.replacen("CSV", "XML", 1)));
    assert!(shown.len() == 1 && shown[0].contains("[-CSV-] {+XML+}") && shown[0].len() < 400, "{shown:?}");
}

#[test]
fn a_spec_that_is_added_or_lost_is_shown() {
    let alone = judge(&Input::text("tasks.md", LIST));
    let with_spec = judge(&Input::folder(vec![File::new("tasks.md", LIST), File::new("spec.md", "# Spec\n")]).unwrap());
    assert_eq!(shown(&with_spec.text_changes_since(&alone)), ["1: {+# Spec+}"]);
    assert_eq!(shown(&alone.text_changes_since(&with_spec)), ["1: [-# Spec-]"]);
}

#[test]
fn each_comment_and_concern_is_changed_untouched_or_gone() {
    let mut input = commented(PLAN, "no loss of data", CommentKind::Comment, "Left alone");
    comment_on(&mut input, "", "the volume stays", CommentKind::Comment, "Answered");
    comment_on(&mut input, "", "tell the librarian", CommentKind::Comment, "Taken out");
    input.add_answer(opinion::read_answer(ANSWER, judge(&input).reading()).unwrap());
    let later = PLAN
        .replace("migrates automatically", "is restored")
        .replace("stays as it is", "is new")
        .replace(" and tell the librarian to read", "");
    let changes = judge(&with_text(&input, &later)).text_changes_since(&judge(&input));

    let facts = |remarks: &[planproof::Remark]| {
        remarks.iter().map(|remark| (remark.quote.clone(), remark.standing)).collect::<Vec<_>>()
    };
    let changed =
        [("the volume stays".to_owned(), Standing::Changed), ("migrates automatically".to_owned(), Standing::Changed)];
    assert_eq!(facts(&changes.passages[0].remarks), changed);
    let others =
        [("no loss of data".to_owned(), Standing::Untouched), ("tell the librarian".to_owned(), Standing::Gone)];
    assert_eq!(facts(&changes.other_remarks)[..2], others);
    assert_eq!(changes.other_remarks[2].standing, Standing::Gone, "the concern on the same words");
}
