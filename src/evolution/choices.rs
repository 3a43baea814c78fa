//! The settings whose values are names.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// How walks are made and scored.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Uniformly random jumps, scored by pegs left alone.
    Classic,
    /// Walks, scores and cuts that use the board's geometry.
    Guided,
    /// The control: fresh uniform walks in every generation.
    Random,
    /// The algorithm of `Classic` written plainly, with a choice of operators.
    Textbook,
}

impl Strategy {
    /// Whether it heeds the settings in `Settings::OPERATOR_NAMES`.
    pub(crate) fn has_operators(self) -> bool {
        match self {
            Self::Textbook => true,
            Self::Classic | Self::Guided | Self::Random => false,
        }
    }
}

/// How `textbook` draws a parent.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Selection {
    /// Any of the survivors.
    Top,
    /// The best of three from the whole population.
    Tournament,
    /// Any of the population, in proportion to 1 / (1 + fitness).
    Roulette,
}

/// What `textbook` ranks walks by. Lower is better.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Fitness {
    /// The score: the pegs left, or 0 for the goal.
    Pegs,
    /// The score, plus each peg's squared distance from the goal.
    Distance,
}

/// How a child goes on after its cut.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Variation {
    /// Play the earliest of the parent's remaining jumps that is legal, or else a random one.
    Repair,
    /// Forget the parent's remaining jumps.
    Regrow,
}

impl Variation {
    /// Whether a child may play its parent's remaining jumps.
    pub(crate) fn inherits(self) -> bool {
        match self {
            Self::Repair => true,
            Self::Regrow => false,
        }
    }
}

/// Which of two walks with equal scores survives.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Ties {
    /// The child, which lets the population drift.
    Newer,
    /// The earlier survivor.
    Older,
}
