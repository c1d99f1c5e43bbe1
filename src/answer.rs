//! A model's answer about a plan, as it is stored and shared with that plan.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::anchor::Anchor;
use crate::lens::Lens;
use crate::source::Source;
use crate::text::{hash, hash_all};

/// One second opinion. [`read_answer`](crate::opinion::read_answer) makes it, and its secrets are masked.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Answer {
    /// Who gave it, if that is known.
    pub model: String,
    /// The [`text_id`] of the draft that it is about. It is empty if nothing ties the answer to any draft.
    pub(crate) about: String,
    pub(crate) concerns: Vec<Concern>,
    /// The [ids](Concern::id) of earlier concerns that it finds dealt with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) settled: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Concern {
    pub quote: String,
    pub line: Option<u32>,
    pub file: Option<String>,
    pub severity: Weight,
    pub lens: Lens,
    pub concern: String,
    pub suggestion: String,
    pub found: Found,
    /// Tells what became of its words once they no longer stand as it quotes them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Anchor>,
}

/// A concern's severity, in the words of the request. The worst comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Weight {
    Blocker,
    Major,
    Minor,
}

/// Where a quotation stood in the draft that the answer is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Found {
    /// That draft was not at hand when the answer came.
    Unknown,
    Nowhere,
    /// The words stood in `of` places, and this was number `index`. `around` is the hash of the text around it.
    At {
        index: u32,
        of: u32,
        around: u32,
    },
}

impl Concern {
    /// What requests call it, and what its fingerprint starts with. People store those, so this must never change.
    pub fn id(&self) -> u32 {
        hash_all([hash(&self.quote), hash(&self.concern), self.line.map_or(0, u64::from)]) as u32
    }
}

impl Weight {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Blocker => "blocker",
            Self::Major => "major",
            Self::Minor => "minor",
        }
    }
}

impl Answer {
    /// Whether this is `other` once more.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        let has_same_concerns = self.concerns.iter().map(Concern::id).eq(other.concerns.iter().map(Concern::id));
        has_same_concerns && self.model == other.model && self.about == other.about && self.settled == other.settled
    }
}

pub(crate) const TEXT_ID_LENGTH: usize = 20;

/// Names the exact text of a plan and its companions, however they were saved. No text can hold its own id.
pub(crate) fn text_id(source: &Source) -> String {
    source.id.get_or_init(|| digest_of(source)).clone()
}

fn digest_of(source: &Source) -> String {
    let mut digest = Sha256::new();
    for file in source.reviewed_files() {
        digest.update(source.text[file.span.range()].trim());
        digest.update([0]);
    }
    digest.finalize().iter().take(TEXT_ID_LENGTH / 2).map(|byte| format!("{byte:02x}")).collect()
}
