//! Departures from strict JSON whose meaning is plain. Each kind is reported once, with one repair for all.

use crate::source::Span;
use crate::syntax::{Flaw, FlawKind, Repair};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Liberty {
    Comment,
    TrailingComma,
    OddQuote,
    BareKey,
    ForeignLiteral,
    OddSpace,
    RawControl,
}

impl Liberty {
    /// What the file has, and the title of the repair.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Comment => ("comments", "Remove the comments"),
            Self::TrailingComma => ("trailing commas", "Remove the trailing commas"),
            Self::OddQuote => ("single or typographic quotes", "Use straight double quotes"),
            Self::BareKey => ("keys without quotes", "Put quotes around the keys"),
            Self::ForeignLiteral => ("Python's True, False or None", "Write true, false and null"),
            Self::OddSpace => ("no-break or invisible spaces", "Use plain spaces"),
            Self::RawControl => ("tabs or control characters inside strings", "Escape them"),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Liberties(Vec<(Liberty, Vec<(Span, String)>)>);

impl Liberties {
    pub fn take(&mut self, liberty: Liberty, span: Span, replacement: &str) {
        let edit = (span, replacement.to_owned());
        match self.0.iter_mut().find(|(kind, _)| *kind == liberty) {
            Some((_, edits)) => edits.push(edit),
            None => self.0.push((liberty, vec![edit])),
        }
    }

    /// Adds liberties of other kinds.
    pub fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// In damaged JSON, what looks like a comment or an odd quote may be part of a string, so no repair is safe.
    pub fn into_flaws(self, is_intact: bool) -> Vec<Flaw> {
        let flaw = |(liberty, edits): (Liberty, Vec<(Span, String)>)| {
            let (what, title) = liberty.wording();
            let message = format!("This JSON has {what}. Planproof reads past them, but a strict JSON reader stops.");
            let flaw = Flaw::new(FlawKind::NonstandardJson, edits[0].0, message, format!("{title}."));
            // A comment is somebody's words, and may be a warning.
            let safe = is_intact && liberty != Liberty::Comment;
            Flaw { repair: Some(Repair { safe, ..Repair::new(title.to_owned(), edits) }), ..flaw }
        };
        self.0.into_iter().map(flaw).collect()
    }
}
