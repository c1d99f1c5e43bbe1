use planproof::feedback::CommentKind::{Comment, Question, Remove, Replace};
use planproof::feedback::{CommentState, Standing};
use planproof::report::{self, HtmlOptions, PlanAt, Theme, View};
use planproof::{Origin, opinion};

use super::*;
use crate::support::{SOUND, YAML};

#[test]
fn an_open_comment_is_a_note_that_costs_nothing() {
    let mut input = commented(PLAN, "the volume stays", Question, "Is it backed up?");
    let review = review_of(&input);
    let note = &review.notes[0];
    assert_eq!((note.origin, note.location.line, review.score), (Origin::Person, 8, 100));
    assert_eq!(note.issue, "First reviewer asks: Is it backed up?");
    assert!(!opinion::request(&input, &review).unwrap().contains("backed up"));

    input.comments[0].set_state(CommentState::Resolved);
    let review = review_of(&input);
    assert!(review.comments[0].resolved && review.notes.iter().all(|note| note.comment.is_none()));
}

#[test]
fn a_later_draft_leaves_it_untouched_changed_or_gone() {
    let input = commented(PLAN, "the volume stays as it is", Comment, "Really?");
    let fate = |old: &str, new: &str| {
        assert!(PLAN.contains(old));
        let later = with_text(&input, &PLAN.replace(old, new));
        (review_of(&later).comments[0].standing, words_under(&later).unwrap_or_default())
    };
    let same = "the volume stays as it is".to_owned();
    assert_eq!(fate("Guard", "Protect"), (Standing::Untouched, same.clone()));
    assert_eq!(fate("volume stays", "volume\nstays").0, Standing::Untouched);
    assert_eq!(fate("automatically", "by hand"), (Standing::Changed, same));
    assert_eq!(fate("stays as it is", "is made anew"), (Standing::Changed, "the volume is made anew".to_owned()));
    assert_eq!(fate(", so the volume stays as it is", ""), (Standing::Gone, String::new()));
}

#[test]
fn of_two_equal_lines_it_keeps_to_its_own() {
    let mut input = Input::text("plan.md", PLAN);
    comment_on(&mut input, "Task 2", "prints the new image", Comment, "This checks nothing of the guard");
    let (first, second) = PLAN.split_at(PLAN.find("### Task 2").unwrap());
    let (head, first) = first.split_at(first.find("### Task 1").unwrap());
    let swapped = with_text(
        &input,
        &format!("{head}{}\n{}", second.replace("Task 2", "Task 1"), first.replace("Task 1", "Task 2")),
    );
    assert_eq!(review_of(&swapped).comments[0].location.as_ref().unwrap().line, 10);
    assert_eq!(review_of(&with_text(&input, &format!("{head}{first}"))).comments[0].standing, Standing::Gone);
}

#[track_caller]
fn applied(plan: &str, words: &str, kind: planproof::feedback::CommentKind, text: &str) -> Option<String> {
    let mut input = commented(plan, words, kind, text);
    review_of(&input).comments[0].fix.as_ref()?.apply(&mut input.files[0]);
    Some(input.files[0].text.clone())
}

#[test]
fn a_replacement_changes_only_its_words_and_keeps_the_line_endings() {
    let plan = PLAN.replace('\n', "\r\n").replace("catalogue", "catalogue 📚");
    let expected = plan.replace("**migrates automatically**", "is dumped\r\nand restored");
    assert_eq!(applied(&plan, "**migrates automatically**", Replace, "is dumped\nand restored").unwrap(), expected);
    assert_eq!(applied(PLAN, "existing", Remove, "").unwrap(), PLAN.replace(" existing", ""));
    let list = "# Plan\n\n- [ ] T001 Add the route\n- [ ] T002 Add the cache\n- [ ] T003 Add the page\n";
    assert_eq!(
        applied(list, "T002 Add the cache", Remove, "").unwrap(),
        list.replace("- [ ] T002 Add the cache\n", "")
    );
}

#[test]
fn a_selection_across_the_edge_of_some_markup_takes_all_of_it() {
    let cases = [
        ("automatically** on", "**migrates automatically** on"),
        ("data **migrates", "data **migrates automatically**"),
        ("yml`, change the image to `postgres", "`compose.yml`, change the image to `postgres:18-alpine`"),
        ("read\n[the upgrade", "read\n[the upgrade guide](docs/upgrade.md)"),
        ("guide](docs/upgrade.md).", "[the upgrade guide](docs/upgrade.md)."),
        ("migrates", "migrates"),
        ("upgrade guide", "upgrade guide"),
    ];
    for (selected, taken) in cases {
        assert_eq!(commented(PLAN, selected, Remove, "").comments[0].quote(), taken);
    }
}

#[test]
fn the_last_sentence_of_a_moved_task_is_followed_through_a_rewording() {
    let (first, second) = (
        "### Task 1: Register\n\nAdd the service. Scoped lifetime matches the request.\n\n",
        "### Task 2: Log\n\nWrite each event.\n\n",
    );
    let input =
        commented(&format!("# Plan\n\n{first}{second}"), "Scoped lifetime matches the request.", Question, "Why?");
    let later =
        format!("# Plan\n\n{second}{first}").replace("Scoped lifetime matches the request", "Every user gets one");
    assert_eq!(words_under(&with_text(&input, &later)).unwrap(), "Every user gets one.");
}

#[test]
fn a_replacement_cannot_break_a_string() {
    let text = "say \"hi\": C:\\ # now\nthen";
    let json = applied(SOUND, "CSV", Replace, text).unwrap();
    assert!(
        serde_json::from_str::<serde_json::Value>(&json).is_ok() && json.contains(r#"say \"hi\": C:\\ # now\nthen"#)
    );
    let word = YAML.lines().find_map(|line| line.split_once("title: ")?.1.split(' ').nth(1)).unwrap();
    assert_eq!(applied(YAML, &format!(" {word}"), Replace, text), None);
}

#[test]
fn nothing_is_applied_once_the_words_have_changed() {
    let input = commented(PLAN, "migrates automatically", Replace, "is restored");
    let later = with_text(&input, &PLAN.replace("automatically", "slowly"));
    assert_eq!(
        (review_of(&later).comments[0].fix.is_some(), words_under(&later).unwrap().as_str()),
        (false, "migrates slowly")
    );
}

#[test]
fn a_selection_of_nothing_or_of_too_much_is_refused() {
    let long = judge(&Input::text("plan.md", format!("{PLAN}\n{}", "More words here. ".repeat(1000))));
    assert!(long.select(None, 23, 25).unwrap_err().message.contains("Select the words"));
    assert!(long.select(None, 0, u32::MAX).unwrap_err().message.contains("10,000"));
    assert!(long.select(Some("story.md"), 0, 5).is_err());
}

#[test]
fn the_prompt_has_all_that_is_open_with_its_quotation() {
    let mut input = commented(PLAN, "migrates automatically", Replace, "is restored from a dump");
    comment_on(&mut input, "", "tell the librarian", Question, "By mail?");
    comment_on(&mut input, "", "no loss of data", Comment, "Settled");
    input.comments[2].set_state(CommentState::Resolved);
    let later = with_text(&input, &PLAN.replace(", and tell the librarian to read", ", see"));
    let later = judge(&later);
    let answer = opinion::read_answer(crate::opinions::ANSWER, later.reading()).unwrap();
    insta::assert_snapshot!(report::fix_prompt(later.with_answers(vec![answer]).unwrap().review()));
}

#[test]
fn a_comment_stays_text_in_every_output() {
    let hostile = "<img src=x onerror=alert(1)> [a](javascript:b) \u{1b}[2J\n::error::forged\n# Title </template> ghp_aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5";
    let mut input = commented(PLAN, "the volume", Comment, hostile);
    let selection = judge(&input).select(None, 2, 10).unwrap();
    input.comments =
        vec![planproof::feedback::Comment::new("\"><b>".into(), hostile, Timestamp(0), selection, Replace, hostile)];
    input.add_sign_off(judge(&input).sign_off(
        hostile,
        planproof::feedback::Decision::RequestChanges,
        hostile,
        Timestamp(0),
    ));
    let (analysis, earlier) = (judge(&input), judge(&with_text(&input, &PLAN.replace("Database", "Data"))));
    let review = analysis.review();

    let pages = [
        analysis.html(&HtmlOptions::default()),
        analysis.plan_fragment(hostile),
        analysis.changes_fragment(&earlier, Some(hostile)),
        analysis.static_fragment(View::Full, Theme::Default),
    ];
    for page in &pages {
        assert!(page.contains("&lt;img") && !page.contains("<img") && !page.contains("<b>"), "{page}");
    }
    let markdown = [analysis.markdown(Timestamp(0)).report_markdown, analysis.brief("plan.md")];
    for text in &markdown {
        assert!(
            text.contains("\\<img") && !text.contains(" <img") && !text.contains("[a](") && !text.contains("\n# Title"),
            "{text}"
        );
    }
    let lines = [report::github(&PlanAt::new("plan.md", review)), report::fix_prompt(review)];
    assert!(lines.iter().all(|text| !text.contains("\n::error::forged")));
    let file = planproof::feedback::ReviewFile::of(&analysis).to_json();
    for output in pages.iter().chain(&markdown).chain(&lines).chain([&file]) {
        assert!(!output.contains('\u{1b}') && !output.contains("aB3dE5fG7"), "{output}");
    }
}
