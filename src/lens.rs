//! The six points of view.

use serde::{Deserialize, Serialize};

/// A point of view from which rules and concerns are grouped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lens {
    Product,
    Engineering,
    Ux,
    Frontend,
    Accessibility,
    Security,
}

impl Lens {
    pub const ALL: &[Self] =
        &[Self::Product, Self::Engineering, Self::Ux, Self::Frontend, Self::Accessibility, Self::Security];

    pub fn title(self) -> &'static str {
        match self {
            Self::Product => "Product",
            Self::Engineering => "Engineering",
            Self::Ux => "UX",
            Self::Frontend => "Frontend",
            Self::Accessibility => "Accessibility",
            Self::Security => "Security",
        }
    }
}
