//! Writes the page's samples to `samples/saved`, as a share link would hold them. Each shows one of the four checks.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;

use planproof::feedback::{Comment, CommentKind, Decision};
use planproof::report::Saved;
use planproof::{Analysis, Input, Project, Settings, Timestamp, opinion};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SHOP: &str = "samples/shop";
const REVIEWER: &str = "Sample reviewer";
const NOON_ON_1_DECEMBER_2026: Timestamp = Timestamp(1_796_126_400);

fn main() -> Result {
    save("text", &plan("refunds.md")?)?;
    save("code", &with_the_shop(plan("paging.plan.md")?)?)?;
    save("opinion", &with_the_reply(plan("coupons.md")?)?)?;
    save("sign-off", &signed_off(plan("export.md")?)?)
}

fn plan(name: &str) -> Result<Input> {
    Ok(Input::text(name, fs::read_to_string(format!("{SHOP}/plans/{name}"))?))
}

fn save(check: &str, input: &Input) -> Result {
    fs::create_dir_all("samples/saved")?;
    Ok(fs::write(format!("samples/saved/{check}.json"), Saved::new(input, &Settings::default())?.to_json())?)
}

fn with_the_shop(mut input: Input) -> Result<Input> {
    let mut files = BTreeMap::new();
    for path in ["package.json", "src/orders.ts", "src/routes.ts"] {
        files.insert(path.to_owned(), fs::read_to_string(format!("{SHOP}/{path}"))?);
    }
    input.project = Some(Project::open(Vec::from_iter(files.keys().cloned()), files));
    Ok(input)
}

fn with_the_reply(mut input: Input) -> Result<Input> {
    let plan = Analysis::new(input.clone(), Settings::default())?;
    input.add_answer(opinion::read_answer(&fs::read_to_string(format!("{SHOP}/coupons-reply.txt"))?, plan.reading())?);
    Ok(input)
}

fn signed_off(mut input: Input) -> Result<Input> {
    const WORDS: &str = "one row for each order";
    const QUESTION: &str = "Are the totals in cents or in euros? Either will do, if the header says which.";
    let plan = Analysis::new(input.clone(), Settings::default())?;
    let start = input.plan_file().text.find(WORDS).ok_or("The plan no longer has the words that are commented on.")?;
    let words = plan.select(None, start as u32, (start + WORDS.len()) as u32)?;
    let (id, time) = ("sample".to_owned(), NOON_ON_1_DECEMBER_2026);
    input.comments.push(Comment::new(id, REVIEWER, time, words, CommentKind::Question, QUESTION));
    input.add_sign_off(plan.sign_off(REVIEWER, Decision::Approve, "", time));
    Ok(input)
}
