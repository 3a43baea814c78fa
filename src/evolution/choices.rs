//! The settings whose values are names.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// How walks are made and scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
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
    /// [Hill climbing](super::rivals::climb).
    Climb,
    /// [Simulated annealing](super::rivals::anneal).
    Anneal,
    /// [Monte Carlo tree search](super::rivals::mcts).
    Mcts,
    /// [Nested rollout policy adaptation](super::rivals::nrpa).
    Nrpa,
    /// What a run has that was made with [`Operators::algorithm`](super::Operators::algorithm).
    Own,
}

impl Strategy {
    /// Whether it keeps a population, and goes by generations. The others go by evaluations alone.
    pub fn has_generations(self) -> bool {
        matches!(self, Self::Classic | Self::Guided | Self::Random | Self::Textbook)
    }

    /// Whether it heeds the setting of this name.
    pub(crate) fn has(self, setting: &str) -> bool {
        match setting {
            "strategy" => true,
            "evaluations" => !self.has_generations(),
            _ => Self::owner_of(setting).map_or(self.has_generations(), |owner| owner == self),
        }
    }

    /// The strategy that alone has a setting, if only one has it.
    pub(crate) fn owner_of(setting: &str) -> Option<Self> {
        match setting {
            "selection" | "crossover" | "mutations" | "fitness" => Some(Self::Textbook),
            "patience" => Some(Self::Climb),
            "temperature" => Some(Self::Anneal),
            "exploration" => Some(Self::Mcts),
            "level" | "iterations" => Some(Self::Nrpa),
            _ => None,
        }
    }
}

/// The built-in ones.
impl VariantArray for Strategy {
    const VARIANTS: &[Self] = &[
        Self::Classic,
        Self::Guided,
        Self::Random,
        Self::Textbook,
        Self::Climb,
        Self::Anneal,
        Self::Mcts,
        Self::Nrpa,
    ];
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
