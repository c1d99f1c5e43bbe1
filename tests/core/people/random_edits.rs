//! Edits a plan at random, while keeping track of which line is which, to check where each comment lands.

use planproof::feedback::{Comment, CommentKind, Standing};
use proptest::prelude::*;

use super::*;

const VERBS: &[&str] = &["Add", "Rename", "Split", "Guard", "Cache", "Export"];
const THINGS: &[&str] = &["ledger", "invoice", "basket", "receipt", "voucher", "refund", "müsli 🥣", "parcel"];
const PLACES: &[&str] = &["router", "worker", "schema", "sidebar", "queue"];
/// Real plans repeat such lines in every task.
const STOCK_LINES: &[&str] = &["Run the tests, and expect them to pass.", "Commit the change."];

/// A title or a step, with a number that lasts through every edit.
#[derive(Debug, Clone)]
struct Line {
    serial: usize,
    text: String,
}

#[derive(Debug, Default)]
struct Model {
    /// The first line of each is its title.
    tasks: Vec<Vec<Line>>,
    serials: usize,
    is_wrapped: bool,
    is_ticked: bool,
}

impl Model {
    fn line(&mut self, dice: usize, is_title: bool) -> Line {
        let pick = |words: &[&'static str], divisor: usize| words[dice / divisor % words.len()];
        self.serials += 1;
        let (verb, thing, place) = (pick(VERBS, 3), pick(THINGS, 18), pick(PLACES, 144));
        let text = match dice % 3 {
            _ if is_title => format!("{verb} the {thing} of shop{}", "x".repeat(self.serials)),
            0 => pick(STOCK_LINES, 3).to_owned(),
            _ => format!(
                "{verb} the {thing} in the {place}, so that the {} keeps its {} whole.",
                pick(PLACES, 720),
                pick(THINGS, 3600)
            ),
        };
        Line { serial: self.serials, text }
    }

    fn task(&mut self, dice: usize) -> Vec<Line> {
        (0..3 + dice % 3).map(|index| self.line(dice / 7 + index * 7919, index == 0)).collect()
    }

    fn edit(&mut self, kind: u8, dice: usize) {
        let task = dice % self.tasks.len();
        let step = 1 + dice / 11 % (self.tasks[task].len() - 1);
        match kind {
            0 => {
                let new = self.task(dice);
                self.tasks.insert(task, new);
            }
            1 if self.tasks.len() > 2 => _ = self.tasks.remove(task),
            2 => {
                let moved = self.tasks.remove(task);
                self.tasks.insert(dice / 13 % (self.tasks.len() + 1), moved);
            }
            3 => {
                let new = self.line(dice, false);
                self.tasks[task].insert(step, new);
            }
            4 if self.tasks[task].len() > 2 => _ = self.tasks[task].remove(step),
            5 => self.tasks[task][step].text = self.tasks[task][step].text.replace('.', " as well."),
            6 => self.tasks[task][0].text.push_str(" again"),
            7 => self.is_wrapped = !self.is_wrapped,
            _ => self.is_ticked = !self.is_ticked,
        }
    }

    /// The text, and the stretch of it that each line takes up.
    fn write(&self) -> (String, Vec<(&Line, usize, usize)>) {
        let (mut text, mut places) = ("# Shop plan\n".to_owned(), Vec::new());
        for (number, task) in (1..).zip(&self.tasks) {
            for (index, line) in task.iter().enumerate() {
                text += &match index {
                    0 => format!("\n### Task {number}: "),
                    _ => format!("- [{}] ", if self.is_ticked { 'x' } else { ' ' }),
                };
                let start = text.encode_utf16().count();
                let wrap_at = line.text.rfind(" whole").filter(|_| self.is_wrapped);
                text += &wrap_at.map_or(line.text.clone(), |at| format!("{}\n {}", &line.text[..at], &line.text[at..]));
                places.push((line, start, text.encode_utf16().count()));
                text.push('\n');
            }
        }
        (text, places)
    }

    fn task_with(&self, serial: usize) -> Option<usize> {
        self.tasks.iter().find(|task| task.iter().any(|line| line.serial == serial)).map(|task| task[0].serial)
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(400))]

    #[test]
    fn no_comment_is_lost_or_lands_on_other_words(
        tasks in prop::collection::vec(0..1_000_000_usize, 3..7),
        edits in prop::collection::vec((0..9_u8, 0..1_000_000_usize), 1..7),
    ) {
        let mut model = Model::default();
        model.tasks = tasks.into_iter().map(|dice| model.task(dice)).collect();
        let (text, places) = model.write();
        let mut input = Input::text("plan.md", text);
        let first_draft = judge(&input);
        let mut commented: Vec<(Line, usize)> = Vec::new();
        // On the first two words of every line, which many lines share.
        for (line, start, _) in places {
            let length = line.text.match_indices(' ').nth(1).unwrap().0;
            let words = first_draft.select(None, start as u32, (start + length) as u32).unwrap();
            input.comments.push(Comment::new(line.serial.to_string(), "Reviewer", Timestamp(0), words, CommentKind::Comment, "Hm"));
            commented.push((line.clone(), model.task_with(line.serial).unwrap()));
        }

        for (kind, dice) in edits {
            model.edit(kind, dice);
        }
        let (text, places) = model.write();
        let review = review_of(&with_text(&input, &text));
        prop_assert_eq!(review.comments.len(), commented.len());
        for (was, task) in &commented {
            let comment = review.comment(&was.serial.to_string()).unwrap();
            let own = places.iter().map(|place| place.0).find(|line| line.serial == was.serial);
            let Some(location) = &comment.location else {
                let is_unique = |lines: Vec<&Line>| lines.iter().filter(|line| line.text == was.text).count() == 1;
                let is_plainly_there = own.is_some_and(|own| own.text == was.text)
                    && is_unique(places.iter().map(|place| place.0).collect())
                    && is_unique(commented.iter().map(|(line, _)| line).collect());
                prop_assert!(!is_plainly_there, "{} is not found in\n{text}", was.text);
                continue;
            };
            let (from, to) = (location.offset as usize, location.end_offset as usize);
            let (landed, ..) = places.iter().find(|(_, start, end)| *start <= from && to <= *end).unwrap();
            // Nobody could tell a line from its copy in the same task, nor from a new line that has taken its place.
            let is_in_its_task = model.task_with(landed.serial) == Some(*task);
            let is_a_copy = is_in_its_task && landed.text.trim_end_matches(" as well.").starts_with(was.text.trim_end_matches('.'));
            let mut copies = places.iter().map(|place| place.0).filter(|line| line.text == landed.text);
            let is_new = copies.any(|copy| {
                let is_beside_it = model.task_with(copy.serial) == model.task_with(landed.serial);
                is_beside_it && commented.iter().all(|(line, _)| line.serial != copy.serial)
            });
            let took_its_place = own.is_none() && is_new && (comment.standing == Standing::Changed || landed.text == was.text);
            prop_assert!(landed.serial == was.serial || is_a_copy || took_its_place, "{was:?} landed on {landed:?} in\n{text}\nfrom\n{}", input.files[0].text);
        }
    }
}
