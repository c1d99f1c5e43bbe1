//! A reply is read however it is wrapped or damaged, and anything short of a whole answer is an error.

use planproof::{File, FileKind, Identified, Input};
use serde_json::json;

use super::*;

fn kind(text: &str) -> Option<FileKind> {
    FileKind::of(&File::new("", text))
}

#[test]
fn wrapping_and_the_usual_damage_change_nothing() {
    let clean = read(ANSWER, PLAN).unwrap();
    let request = request_for(&analysis(PLAN));
    let forms = [
        format!("Here is my review {{of it}} [1]:\n\n```json\n{ANSWER}```\n\nShall I mend these? {{yes}}"),
        format!("# Review\n\n1. Add a dump.\n2. Turn the guard round.\n\n{ANSWER}\nThat is all."),
        format!("<think>Perhaps {{\"concerns\": []}}?</think>{ANSWER}"),
        format!("{ANSWER}\nWith nothing to raise I would have said {{\"concerns\": []}}."),
        format!("You said:\n{request}\nThe model said:\n{ANSWER}"),
        format!("{request}\n{ANSWER}"),
        format!(r#"{{"type": "result", "structured_output": {ANSWER}}}"#),
        format!("\u{feff}{}", ANSWER.replace('\n', "\r\n")),
        format!("```json\n{}\n```\nDone.", ANSWER.trim_end().trim_end_matches('}')),
        ANSWER.replace("  ", "\u{a0}\u{a0}"),
        ANSWER.replace("\n    }", ",\n    }"),
        ANSWER.replace("},\n", "}\n"),
        ANSWER.replace('"', "'"),
        ANSWER.replace("\"quote\"", "quote").replace("\"severity\"", "“Severity”").replace("\"major\"", "\"MAJOR\""),
        ANSWER.replace("\"concern\"", "\"description\"").replace("\"major\"", "\"**Major** (data loss)\""),
        ANSWER.replace("\"concerns\": [", "\"concerns\": [ // the worst first"),
    ];
    for form in forms {
        assert_eq!(read(&form, PLAN).as_ref(), Ok(&clean), "{form}");
        assert_eq!(kind(&form), Some(FileKind::Answer), "{form}");
    }
}

#[test]
fn a_second_block_adds_to_the_first_or_corrects_it() {
    let more = reply(&[concern("Guard the start", "major", "Nothing calls the guard.")]);
    assert_eq!(with_reply(PLAN, &format!("{ANSWER}\nAnd one more:\n{more}")).answers[0].concerns, 4);

    let corrected = reply(&[concern("Guard the start", "minor", "The script calls it after all.")]);
    let review = with_reply(PLAN, &format!("{more}\nOn second thought:\n{corrected}"));
    assert_eq!((review.answers[0].concerns, review.score), (1, 100));
}

#[test]
fn a_secret_of_the_plan_is_masked_where_a_reply_repeats_it_alone() {
    let plan = format!("{PLAN}\nSet DB_PASSWORD=k9Vq27xLm4Tz in the shell.");
    let review = with_reply(&plan, &reply(&[concern("Guard the start", "major", "Do not use k9Vq27xLm4Tz here.")]));
    assert_eq!(concerns(&review)[0].issue, "Do not use MASKEDxxxxxx here.");
}

#[test]
fn quotes_and_line_breaks_that_were_not_escaped_are_kept() {
    let reply = "{\"concerns\": [{\n\"quote\": \"migrates automatically\",\n\"severity\": \"major\",\n\"concern\": \"It says \"automatically\" here,\nand that is wrong.\"\n}]}";
    assert_eq!(concerns(&with_reply(PLAN, reply))[0].issue, "It says \"automatically\" here, and that is wrong.");
}

#[test]
fn an_answer_that_is_cut_anywhere_is_an_error() {
    let last_bracket = ANSWER.rfind(']').unwrap();
    for end in 0..=last_bracket {
        for cut in [ANSWER[..end].to_owned(), format!("Here it is:\n```json\n{}\n```", &ANSWER[..end])] {
            assert!(read(&cut, PLAN).is_err(), "{cut}");
        }
    }
}

#[test]
fn one_lost_sign_never_loses_a_concern_in_silence() {
    for (at, _) in ANSWER.match_indices(['{', '}', '[', ']', ',', ':', '"']) {
        let damaged = format!("{}{}", &ANSWER[..at], &ANSWER[at + 1..]);
        if let Ok(answer) = read(&damaged, PLAN) {
            let review = judged(PLAN, &[&answer], &Settings::default()).into_review();
            assert_eq!(review.answers[0].concerns, 3, "{damaged}");
        }
    }
}

#[test]
fn what_is_no_answer_is_an_error_that_names_the_cause() {
    let request = request_for(&analysis(PLAN));
    let shape = request.split("```").nth(1).unwrap();
    for (text, cause) in [
        (" \n", "empty"),
        ("I'm sorry, but I can't help with that.", "It starts: “I'm sorry"),
        ("The plan looks fine. I have no concerns.", "holds no answer"),
        ("<think>So {\"concerns\": []}", "holds no answer"),
        ("I can’t review this, sorry.\n```json\n{\"concerns\": []}\n```", "not to have reviewed"),
        (r#"{"plan": "the plan's id, from the first line of this request", "concerns": []}"#, "not to have reviewed"),
        ("{}", "holds no answer"),
        ("[]", "holds no answer"),
        (&request, "the request, not an answer"),
        (&request[..request.len() / 2], "the request, not an answer"),
        (shape, "none of blocker, major and minor"),
        (r#"{"planproof_opinion": 1, "concerns": null}"#, "no list"),
        (r#"{"planproof_opinion": 2, "concerns": []}"#, "newer format"),
        (r#"{"planproof_opinion": 1, "concerns": ["Too risky"]}"#, "line 1, an entry has no \"concern\""),
        (&ANSWER.replace("\"severity\": \"major\",", ""), "line 12, a concern has no \"severity\""),
    ] {
        let message = read(text, PLAN).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_concerns_is_an_answer() {
    for text in [r#"{"concerns": []}"#, "Nothing to raise.\n```json\n{\"planproof_opinion\": 1, \"concerns\": []}\n```"]
    {
        assert_eq!(with_reply(PLAN, text).headline, "Approved: work may start");
    }
}

#[test]
fn an_answer_about_another_plan_is_refused() {
    let other = crate::support::FREE_FORM;
    let nothing = json!({"plan": id_of(PLAN), "concerns": []}).to_string();
    let named = ANSWER.replace("\"model\"", &format!("\"plan\": \"{}\", \"model\"", id_of(PLAN)));
    for reply in [ANSWER, &nothing, &named] {
        assert!(read(reply, other).unwrap_err().message.contains("about another plan"));
    }
}

#[test]
fn one_passage_that_two_plans_share_does_not_make_an_answer_this_plans() {
    let concerns =
        ["Guard the start", "prints the labels", "sends the mail"].map(|quote| concern(quote, "major", "No."));
    let of_another = json!({"plan": id_of(crate::support::FREE_FORM), "concerns": concerns}).to_string();
    assert!(read(&of_another, PLAN).unwrap_err().message.contains("about another plan"));
    assert!(!with_reply(PLAN, &reply(&concerns)).checks.opinion.done);
}

#[test]
fn a_plan_that_shows_an_answer_is_still_a_plan_and_an_answer_is_none() {
    let plan = format!("{PLAN}{PLAN}\nThe reviewer writes:\n\n```json\n{ANSWER}```\n");
    assert!(matches!(planproof::identify(Input::text("", plan)), Identified::Plan(_)));
    assert_eq!(kind(r#"{"tasks": [{"title": "Add the route"}], "concerns": []}"#), None);
    for text in [ANSWER, &request_for(&analysis(PLAN))] {
        assert!(planproof::identify(Input::text("", text)).into_plan().is_err());
    }
}

#[test]
fn too_many_concerns_are_refused() {
    let many: Vec<Value> =
        (0..1001).map(|number| concern("Guard the start", "minor", &format!("No. {number}"))).collect();
    assert!(read(&reply(&many), PLAN).unwrap_err().message.contains("1,000"));
}
