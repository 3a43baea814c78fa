//! The choices that, with a problem and a seed, fix a run.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How walks are made and scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Uniformly random jumps, scored by pegs left alone.
    Classic,
    /// Walks, scores and cuts that use the board's geometry.
    Guided,
    /// The control: fresh uniform walks in every generation.
    Random,
}

/// How a child goes on after its cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variation {
    /// Play the earliest of the parent's remaining jumps that is legal, or else a random one.
    Repair,
    /// Forget the parent's remaining jumps.
    Regrow,
}

impl Variation {
    /// Whether a child may play its parent's remaining jumps.
    pub(super) fn inherits(self) -> bool {
        match self {
            Self::Repair => true,
            Self::Regrow => false,
        }
    }
}

/// Which of two walks with equal scores survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ties {
    /// The child, which lets the population drift.
    Newer,
    /// The earlier survivor.
    Older,
}

macro_rules! display_as_serialized {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}
display_as_serialized!(Strategy, Variation, Ties);

/// The settings of a run. Start from the default, which is `classic`, and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// How walks are made and scored.
    pub strategy: Strategy,
    /// Walks in a generation, survivors included.
    pub population: usize,
    /// Walks kept from one generation to the next.
    pub survivors: usize,
    /// The budget: the number of the last generation. The first is generation 0.
    pub generations: u32,
    /// How a child goes on after its cut.
    pub variation: Variation,
    /// Which of two walks with equal scores survives.
    pub ties: Ties,
    /// Whether no two survivors may end in the same position.
    pub distinct: bool,
    /// Whether to go on after the first win, toward the game with the fewest moves.
    pub fewest_moves: bool,
}

/// Why settings cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// A setting is outside its limits.
    #[error("{name} is {value}, but must be from {least} to {most}")]
    #[allow(missing_docs)]
    OutOfRange { name: &'static str, value: usize, least: usize, most: usize },
    /// There is no room for children.
    #[error(
        "survivors ({survivors}) must be fewer than the population ({population}), to leave room for children"
    )]
    #[allow(missing_docs)]
    NoChildren { survivors: usize, population: usize },
}

impl Settings {
    /// The largest population.
    pub const MAX_POPULATION: usize = 1_000_000;
    /// The most survivors.
    pub const MAX_SURVIVORS: usize = 10_000;
    /// The largest budget.
    pub const MAX_GENERATIONS: u32 = 1_000_000_000;
    /// The budget that suits [`fewest_moves`](Self::fewest_moves).
    pub const FEWEST_MOVES_GENERATIONS: u32 = 150_000;

    pub(crate) fn usual_generations(fewest_moves: bool) -> u32 {
        if fewest_moves { Self::FEWEST_MOVES_GENERATIONS } else { Self::default().generations }
    }

    /// Checks the limits.
    pub fn check(&self) -> Result<(), SettingsError> {
        let Self { population, survivors, .. } = *self;
        for (name, value, least, most) in [
            ("population", population, 2, Self::MAX_POPULATION),
            ("survivors", survivors, 1, Self::MAX_SURVIVORS),
            ("generations", self.generations as usize, 0, Self::MAX_GENERATIONS as usize),
        ] {
            if !(least..=most).contains(&value) {
                return Err(SettingsError::OutOfRange { name, value, least, most });
            }
        }
        if survivors >= population {
            return Err(SettingsError::NoChildren { survivors, population });
        }
        Ok(())
    }

    /// The walks scored up to and including a generation. Survivors are not scored again.
    pub fn evaluations(&self, generation: u32) -> u64 {
        self.population as u64 + self.children() as u64 * u64::from(generation)
    }

    pub(crate) fn children(&self) -> usize {
        self.population.saturating_sub(self.survivors)
    }

    /// Each setting that a comparison can vary, by the name and value of its flag.
    pub(crate) fn values(&self) -> [(&'static str, String); 7] {
        [
            ("strategy", self.strategy.to_string()),
            ("population", self.population.to_string()),
            ("survivors", self.survivors.to_string()),
            ("variation", self.variation.to_string()),
            ("ties", self.ties.to_string()),
            ("distinct", if self.distinct { "yes" } else { "no" }.to_owned()),
            ("generations", self.generations.to_string()),
        ]
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            strategy: Strategy::Classic,
            population: 100,
            survivors: 10,
            generations: 10_000,
            variation: Variation::Repair,
            ties: Ties::Newer,
            distinct: true,
            fewest_moves: false,
        }
    }
}
