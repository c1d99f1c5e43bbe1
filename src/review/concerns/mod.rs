//! Turns the answers that came with a plan into issues at their places, and says what became of the other concerns.

mod folding;
mod merging;
mod placing;
mod shown;

use self::merging::Placed;
pub(crate) use self::placing::Placer;
pub use self::shown::{AnswerSummary, LooseConcern, Opinion, Seconding};
use super::fingerprint::Topic;
use super::{CheckState, Issue, Locator, Origin};
use crate::anchor::{LazyDraft, Place, Standing};
use crate::answer::{Answer, Concern, Found, Weight, text_id};
use crate::error::Error;
use crate::limits::MAX_CONCERNS;
use crate::rules::{CONCERN, Severity};
use crate::settings::Ignore;
use crate::source::{Span, mask_secrets};
use crate::text::{length, shorten, start_of};

#[derive(Debug, Default)]
pub(crate) struct Weighed {
    pub state: CheckState,
    pub answers: Vec<AnswerSummary>,
    pub issues: Vec<Issue>,
    pub unplaced: Vec<LooseConcern>,
    pub addressed: Vec<LooseConcern>,
}

pub(crate) fn weigh(
    answers: &[Answer],
    draft: &LazyDraft<'_>,
    locator: Locator<'_>,
    ignores: &[Ignore],
) -> Result<Weighed, Error> {
    if answers.is_empty() {
        return Ok(Weighed::default());
    }
    if answers.iter().map(|answer| answer.concerns.len()).sum::<usize>() > MAX_CONCERNS {
        return Err(Error::too_many_concerns());
    }
    let scale = Scale { answers, locator, ignores, text_id: text_id(locator.source), draft };
    let mut weighed =
        Weighed { answers: answers.iter().map(|answer| scale.summary(answer)).collect(), ..Weighed::default() };
    weighed.state.done = weighed.answers.iter().any(|answer| answer.current);
    weighed.state.out_of_date = !weighed.state.done && weighed.answers.iter().any(|answer| answer.out_of_date);

    let placer = Placer::new(locator.source);
    let mut placed = Vec::new();
    for (answer, concerns) in answers.iter().map(|answer| &answer.concerns).enumerate() {
        for concern in concerns {
            match placer.find(concern) {
                Some(span) => placed.push(scale.placed(concern, answer, span)),
                None if concern.found == Found::Nowhere || weighed.answers[answer].current => {
                    weighed.unplaced.push(scale.loose(concern, answer, scale.is_settled(concern, answer)));
                }
                None => {
                    let location = scale.follow(concern).map(|place| locator.location(place.span));
                    let loose = scale.loose(concern, answer, scale.is_settled(concern, answer));
                    weighed.addressed.push(LooseConcern { location, ..loose });
                }
            }
        }
    }
    for group in merging::merge(placed) {
        let is_current = group.iter().any(|member| weighed.answers[member.answer].current);
        let last_raised = group.iter().map(|member| member.answer).max().unwrap_or(0);
        let is_settled = !is_current && group.iter().any(|member| scale.is_settled(member.concern, last_raised));
        if is_settled {
            weighed.addressed.push(scale.loose(group[0].concern, group[0].answer, true));
        } else {
            weighed.issues.push(scale.issue(&group, is_current));
        }
    }
    Ok(weighed)
}

struct Scale<'a, 'd> {
    answers: &'a [Answer],
    locator: Locator<'a>,
    ignores: &'a [Ignore],
    text_id: String,
    draft: &'a LazyDraft<'d>,
}

impl Scale<'_, '_> {
    /// What stands where the words of a concern about an earlier draft stood.
    fn follow(&self, concern: &Concern) -> Option<Place> {
        concern.anchor.as_ref()?.find(self.draft.get())
    }

    fn summary(&self, answer: &Answer) -> AnswerSummary {
        let current = answer.about == self.text_id;
        let out_of_date = !current && !answer.about.is_empty();
        AnswerSummary { model: model_of(answer), concerns: answer.concerns.len(), current, out_of_date }
    }

    /// Whether an answer after the one at `index` finds `concern` dealt with.
    fn is_settled(&self, concern: &Concern, index: usize) -> bool {
        let id = id_of(concern);
        self.answers[index + 1..].iter().any(|later| later.settled.contains(&id))
    }

    fn dismissal(&self, concern: &Concern) -> Option<&Ignore> {
        let id = id_of(concern);
        let names_it = |ignore: &Ignore| ignore.fingerprint.as_ref().is_some_and(|stored| stored.starts_with(&id));
        self.ignores.iter().find(|ignore| ignore.rule == CONCERN.id && names_it(ignore))
    }

    fn placed<'c>(&self, concern: &'c Concern, answer: usize, span: Span) -> Placed<'c> {
        // A plan may be one endless line.
        const REACH: usize = 300;
        let text = &self.locator.source.text;
        let before = &text[text.ceil_char_boundary(span.start().saturating_sub(REACH))..span.start()];
        let after = start_of(&text[span.end()..], REACH);
        let start = span.start() - before.rsplit('\n').next().map_or(0, str::len);
        let lines = Span::new(start, span.end() + after.split('\n').next().map_or(0, str::len));
        let (is_dismissed, is_settled) = (self.dismissal(concern).is_some(), self.is_settled(concern, answer));
        Placed { concern, answer, span, lines, is_dismissed, is_settled }
    }

    fn loose(&self, concern: &Concern, answer: usize, settled: bool) -> LooseConcern {
        LooseConcern {
            id: id_of(concern),
            model: model_of(&self.answers[answer]),
            severity: concern.severity.as_str().to_owned(),
            quote: shorten(&concern.quote, length::LINE),
            concern: shorten(&concern.concern, length::CONCERN),
            suggestion: shorten(&concern.suggestion, length::CONCERN),
            settled,
            location: None,
            dismissed: self.dismissal(concern).map(|ignore| mask_secrets(&ignore.reason)),
        }
    }

    fn issue(&self, group: &[Placed<'_>], is_current: bool) -> Issue {
        let lead = &group[0];
        let LooseConcern { id, model, quote, concern, suggestion, .. } = self.loose(lead.concern, lead.answer, false);
        let seconding = |member: &Placed<'_>| Seconding {
            model: model_of(&self.answers[member.answer]),
            concern: shorten(&member.concern.concern, length::CONCERN),
            agrees: member.agrees_with(lead),
        };
        let also = group[1..].iter().map(seconding).collect();
        Issue {
            rule: CONCERN.id.to_owned(),
            origin: Origin::Opinion,
            section: CONCERN.section.to_owned(),
            severity: match lead.concern.severity {
                Weight::Blocker => Severity::Critical,
                Weight::Major => Severity::Major,
                Weight::Minor => Severity::Note,
            },
            standing: match is_current {
                true => Standing::Current,
                false if self.follow(lead.concern).is_some_and(|place| !place.is_untouched) => Standing::Changed,
                false => Standing::Untouched,
            },
            topic: Topic::of_concern(lead.concern.id()),
            opinion: Some(Box::new(Opinion {
                id,
                model,
                lens: lead.concern.lens,
                quote,
                out_of_date: !is_current,
                also,
            })),
            ..self.locator.at(lead.span, concern, suggestion)
        }
    }
}

fn id_of(concern: &Concern) -> String {
    format!("{:08x}", concern.id())
}

fn model_of(answer: &Answer) -> String {
    shorten(&answer.model, length::SHORT_NAME)
}
