//! One end of an anchor: a sentence, the words in it, and what tells it from the other sentences of its draft.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::draft::{Draft, gist_of, key_of};
use crate::source::Span;
use crate::text::{align, hash, tokens};

/// From this likeness up, in percent, a sentence is the pinned one in other words, wherever it stands.
const REWORDED: usize = 55;
/// It also has to be this much more alike than any other sentence was, since that one may have been edited too.
const LEAD_OVER_RIVAL: usize = 15;
/// Between its old neighbours, less is enough.
const REWRITTEN_IN_PLACE: usize = 25;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Pin {
    sentence: String,
    /// The bytes of it that are meant.
    from: usize,
    to: usize,
    /// How many other sentences said the same.
    twins: usize,
    task: u32,
    /// Of those in its task that said the same, itself included: which it was, and how many there were.
    in_task: (usize, usize),
    /// How alike the most alike other sentence was.
    rival: usize,
    above: Neighbours,
    below: Neighbours,
    /// Whether it was the last of its task, so that what is below it does not move with it.
    ends_its_task: bool,
}

/// How many sentences on one side it took to make a run that stood nowhere else, and the sum of their keys. A length
/// of 0 means that the draft ended there.
type Neighbours = (usize, u32);

#[derive(Debug, Clone, Copy)]
pub(super) struct Pinned {
    pub span: Span,
    /// Whether the sentence says what it said.
    pub is_same: bool,
}

impl Pin {
    /// Pins what the sentence at `index` holds of `words`.
    pub fn new(draft: &Draft<'_>, index: usize, words: Span) -> Self {
        let span = draft.span_of(index);
        let (sentence, task) = (draft.text(span), draft.task_of(index));
        let equal = draft.with_key(key_of(sentence));
        let in_task = in_task(draft, equal, task);
        let mut likenesses = draft.likenesses(&gist_of(sentence));
        likenesses[index] = 0;
        Self {
            sentence: sentence.to_owned(),
            from: words.start().saturating_sub(span.start()),
            to: words.end().min(span.end()) - span.start(),
            twins: equal.len() - 1,
            task,
            in_task: (in_task.partition_point(|&other| other < index), in_task.len()),
            rival: likenesses.into_iter().max().unwrap_or(0),
            above: neighbours(draft, index, |length| index - length),
            below: neighbours(draft, draft.len() - index - 1, |_| index + 1),
            ends_its_task: task != 0 && (index + 1 == draft.len() || draft.task_of(index + 1) != task),
        }
    }

    pub fn find(&self, draft: &Draft<'_>) -> Option<Pinned> {
        let index = self.find_unchanged(draft).or_else(|| self.find_changed(draft))?;
        let sentence = draft.span_of(index);
        let words = self.words_in(draft.text(sentence))?;
        let span = Span::new(sentence.start() + words.start, sentence.start() + words.end);
        Some(Pinned { span, is_same: key_of(draft.text(sentence)) == key_of(&self.sentence) })
    }

    fn find_unchanged(&self, draft: &Draft<'_>) -> Option<usize> {
        let equal = draft.with_key(key_of(&self.sentence));
        match equal {
            [only] if self.twins == 0 && draft.task_of(*only) == self.task => return Some(*only),
            // It has moved or its task is renamed, unless it was reworded and another task has gained its old words.
            [only] if self.twins == 0 => {
                let likenesses = self.likenesses(draft)?;
                let reworded = self.reworded_in_its_task(draft, &likenesses);
                return reworded.or_else(|| self.rewritten_in_place(draft, &likenesses)).or(Some(*only));
            }
            _ if equal.is_empty() || !draft.may_search() => return None,
            _ => {}
        }
        let in_task = in_task(draft, equal, self.task);
        let (position, count) = self.in_task;
        let by_task = in_task.get(position).copied().filter(|_| in_task.len() == count);
        // When tasks change places, a twin can come to stand between its neighbours.
        if count == 1 && self.task != 0 && by_task.is_some() {
            return by_task;
        }
        let between = self.between_neighbours(draft).filter(|gap| gap.len() == 1 && equal.contains(&gap.start));
        between.map(|gap| gap.start).or(by_task)
    }

    fn find_changed(&self, draft: &Draft<'_>) -> Option<usize> {
        let likenesses = self.likenesses(draft)?;
        let best = (0..draft.len()).max_by_key(|&index| likenesses[index])?;
        let has_no_equal = likenesses.iter().filter(|&&likeness| likeness == likenesses[best]).count() == 1;
        let stands_out = has_no_equal && likenesses[best] >= REWORDED.max(self.rival.saturating_add(LEAD_OVER_RIVAL));
        let elsewhere = || stands_out.then_some(best);
        let in_its_task = self.reworded_in_its_task(draft, &likenesses);
        in_its_task.or_else(elsewhere).or_else(|| self.rewritten_in_place(draft, &likenesses))
    }

    fn likenesses(&self, draft: &Draft<'_>) -> Option<Vec<usize>> {
        draft.may_search().then(|| draft.likenesses(&gist_of(&self.sentence)))
    }

    /// No sentence that was there before is more alike than the rival, so one that is has been written since.
    fn reworded_in_its_task(&self, draft: &Draft<'_>, likenesses: &[usize]) -> Option<usize> {
        let least = REWORDED.max(self.rival.saturating_add(1));
        let alike = (0..draft.len()).filter(|&index| likenesses[index] >= least && self.task != 0);
        alike.filter(|&index| draft.task_of(index) == self.task).max_by_key(|&index| likenesses[index])
    }

    fn rewritten_in_place(&self, draft: &Draft<'_>, likenesses: &[usize]) -> Option<usize> {
        /// One sentence may have been made into a few.
        const WIDEST_GAP: usize = 3;
        let rest_of_task = || {
            let start = draft.only_run(self.above.0, self.above.1).filter(|_| self.ends_its_task)? + self.above.0;
            let in_its_task =
                (start..draft.len()).take(WIDEST_GAP).take_while(|&index| draft.task_of(index) == self.task);
            Some(start..start + in_its_task.count())
        };
        let gap =
            self.between_neighbours(draft).filter(|gap| (1..=WIDEST_GAP).contains(&gap.len())).or_else(rest_of_task)?;
        let best = gap.rev().max_by_key(|&index| likenesses[index])?;
        let is_a_rewording = likenesses[best] >= REWRITTEN_IN_PLACE && likenesses[best] > self.rival;
        (is_a_rewording || draft.task_of(best) == self.task).then_some(best)
    }

    /// The sentences that now stand between those that were above and below it.
    fn between_neighbours(&self, draft: &Draft<'_>) -> Option<Range<usize>> {
        let ((above, sum_above), (below, sum_below)) = (self.above, self.below);
        let start = if above == 0 { 0 } else { draft.only_run(above, sum_above)? + above };
        let end = if below == 0 { draft.len() } else { draft.only_run(below, sum_below)? };
        Some(start..end)
    }

    /// What stands in `later` where the pinned words stood in their sentence. `None` if they were only taken out.
    fn words_in(&self, later: &str) -> Option<Range<usize>> {
        let quoted = self.sentence.get(self.from..self.to).filter(|quoted| !quoted.is_empty())?;
        if later == self.sentence {
            return Some(self.from..self.to);
        }
        let (old, new) = (tokens(&self.sentence), tokens(later));
        let hashes = |text: &str, tokens: &[Range<usize>]| -> Vec<u64> {
            tokens.iter().map(|token| hash(&text[token.clone()])).collect()
        };
        let meant =
            old.partition_point(|token| token.end <= self.from)..old.partition_point(|token| token.start < self.to);
        let (mut found, mut is_reworded): (Vec<Range<usize>>, bool) = (Vec::new(), false);
        for run in align(&hashes(&self.sentence, &old), &hashes(later, &new)) {
            let shared = run.old.start.max(meant.start)..run.old.end.min(meant.end);
            // Once the words are being reworded, what is put at their end is a part of that.
            let carries_on = is_reworded && run.old.start == meant.end;
            if !run.is_same && (carries_on || !shared.is_empty()) {
                is_reworded = true;
                found.extend(new[run.new].iter().cloned());
                continue;
            }
            for index in shared {
                // A selection may start or end inside a word.
                let (was, is) = (&old[index], &new[run.new.start + index - run.old.start]);
                found.push(is.start + self.from.saturating_sub(was.start)..is.end - was.end.saturating_sub(self.to));
            }
        }
        let words = found.first()?.start..found.last()?.end;
        let is_only_signs = !later.get(words.clone())?.contains(char::is_alphanumeric);
        if is_only_signs && quoted.contains(char::is_alphanumeric) { None } else { Some(words) }
    }
}

fn in_task(draft: &Draft<'_>, sentences: &[usize], task: u32) -> Vec<usize> {
    sentences.iter().copied().filter(|&sentence| draft.task_of(sentence) == task).collect()
}

/// The shortest run that stands only once, out of the `room` sentences on one side. `start_of` takes its length.
fn neighbours(draft: &Draft<'_>, room: usize, start_of: impl Fn(usize) -> usize) -> Neighbours {
    let mut length = room.min(1);
    loop {
        let sum = draft.sum_of(start_of(length), length).unwrap_or(0);
        if length == room || draft.only_run(length, sum).is_some() {
            return (length, sum);
        }
        length = room.min(2 * length);
    }
}
