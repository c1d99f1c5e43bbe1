//! A comment on one draft, and all that is made of it in the next. A form feed stands between the two.
#![no_main]

use planproof::feedback::{Comment, CommentKind, Decision, ReviewFile};
use planproof::{Analysis, Input, Settings, Timestamp};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (earlier, later) = text.split_once('\x0c').unwrap_or((text, text));
    let Ok(earlier) = Analysis::new(Input::text("plan.md", earlier), Settings::default()) else { return };
    let mut input = Input::text("plan.md", later);
    for (from, kind) in [(3, CommentKind::Remove), (text.len() as u32 / 4, CommentKind::Replace)] {
        let Ok(words) = earlier.select(None, from, from + text.len() as u32 % 60) else { continue };
        input.comments.push(Comment::new(from.to_string(), "Reviewer", Timestamp(0), words, kind, "New words"));
    }
    input.add_sign_off(earlier.sign_off("Reviewer", Decision::Approve, "", Timestamp(0)));
    let Ok(later) = Analysis::new(input.clone(), Settings::default()) else { return };
    for fix in later.review().comments.iter().filter_map(|comment| comment.fix.as_ref()) {
        fix.apply(&mut input.files[0].clone());
    }
    let _ = (later.changes_fragment(&earlier, Some("")), later.plan_fragment(""), later.brief("plan.md"));
    let file = ReviewFile::of(&later);
    assert_eq!(ReviewFile::from_json(&file.to_json()), Ok(file));
});
