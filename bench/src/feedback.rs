//! Concerns and comments for a generated plan.

use planproof::feedback::{Comment, CommentKind};
use planproof::{Analysis, Input, Settings, Timestamp, opinion};
use serde_json::json;

/// `input` with concerns and comments spread over its steps, and then edited, so that each has to be found again.
pub fn with_feedback(mut input: Input, concerns: usize, comments: usize) -> Input {
    let analysis = Analysis::new(input.clone(), Settings::default()).expect("a generated plan is a plan");
    let text = &analysis.input().plan_file().text;
    // The plans are ASCII, so a byte's offset is that of its character.
    let starts: Vec<usize> = text.match_indices("\n- ").map(|(at, bullet)| at + bullet.len()).collect();
    let step = |number: usize, count: usize| {
        let start = starts[number * starts.len() / count];
        (start, text[start..].lines().next().unwrap_or_default())
    };

    let concern = |number| {
        let (start, quote) = step(number, concerns);
        let line = text[..start].lines().count();
        json!({"quote": quote, "line": line, "severity": "major", "concern": format!("Step {number} loses rows.")})
    };
    let reply = json!({"concerns": Vec::from_iter((0..concerns).map(concern))}).to_string();
    input.add_answer(opinion::read_answer(&reply, analysis.reading()).expect("the concerns quote the plan"));
    for number in 0..comments {
        let (start, words) = step(number, comments);
        let words = analysis.select(None, start as u32, (start + words.len()) as u32).expect("a step has words");
        let comment = Comment::new(number.to_string(), "Reviewer", Timestamp(0), words, CommentKind::Question, "Why?");
        input.comments.push(comment);
    }
    input.files[0].text = text.replacen("the finance team", "the whole finance team", 1);
    input
}
