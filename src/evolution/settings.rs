//! The choices that, with a problem and a seed, fix a run.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::choices::{Fitness, Selection, Strategy, Ties, Variation};

/// The settings of a run. Start from the default, which is `classic`, and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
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
    /// For `textbook`: how a parent is drawn.
    pub selection: Selection,
    /// For `textbook`: the share of children with two parents, from 0 to 1.
    pub crossover: f64,
    /// For `textbook`: how many times a child of one parent is mutated.
    pub mutations: usize,
    /// For `textbook`: what walks are ranked by.
    pub fitness: Fitness,
}

/// The operators are written only for a strategy that has them.
impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_operators = self.strategy.has_operators();
        let mut fields =
            serializer.serialize_struct("Settings", if has_operators { 12 } else { 8 })?;
        macro_rules! write_fields {
            ($($name:ident),*) => { $(fields.serialize_field(stringify!($name), &self.$name)?;)* };
        }
        write_fields!(strategy, population, survivors, generations);
        write_fields!(variation, ties, distinct, fewest_moves);
        if has_operators {
            write_fields!(selection, crossover, mutations, fitness);
        }
        fields.end()
    }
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
    /// The crossover rate is not a share.
    #[error("crossover is {value}, but must be a share from 0 to 1, such as 0.5")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    NotAShare { value: String },
    /// A setting of `textbook` was changed for another strategy.
    #[error("the {strategy} strategy has no {name} to set; only textbook has")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    Unused { name: &'static str, strategy: Strategy },
    /// Your own operators do not fit the settings, or their name is not allowed.
    #[error("the strategy {name:?} cannot run: {cause}")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    Operators { name: String, cause: String },
    /// A budget in evaluations does not cover generation 0.
    #[error(
        "evaluations ({evaluations}) must be at least the population ({population}), to pay for generation 0"
    )]
    #[non_exhaustive]
    #[allow(missing_docs)]
    NoGeneration { evaluations: u64, population: usize },
}

impl Settings {
    /// The largest population.
    pub const MAX_POPULATION: usize = 1_000_000;
    /// The most survivors.
    pub const MAX_SURVIVORS: usize = 10_000;
    /// The largest budget.
    pub const MAX_GENERATIONS: u32 = 1_000_000_000;
    /// The most mutations of one child.
    pub const MAX_MUTATIONS: usize = 100;
    /// The budget that suits [`fewest_moves`](Self::fewest_moves).
    pub const FEWEST_MOVES_GENERATIONS: u32 = 150_000;

    /// The settings that only `textbook` heeds.
    pub(crate) const OPERATOR_NAMES: [&str; 4] = ["selection", "crossover", "mutations", "fitness"];

    pub(crate) fn default_generations(fewest_moves: bool) -> u32 {
        if fewest_moves { Self::FEWEST_MOVES_GENERATIONS } else { Self::default().generations }
    }

    /// Checks the limits, and that the strategy heeds each operator that was chosen.
    pub fn check(&self) -> Result<(), SettingsError> {
        let Self { population, survivors, .. } = *self;
        for (name, value, least, most) in [
            ("population", population, 2, Self::MAX_POPULATION),
            ("survivors", survivors, 1, Self::MAX_SURVIVORS),
            ("generations", self.generations as usize, 0, Self::MAX_GENERATIONS as usize),
            ("mutations", self.mutations, 0, Self::MAX_MUTATIONS),
        ] {
            if !(least..=most).contains(&value) {
                return Err(SettingsError::OutOfRange { name, value, least, most });
            }
        }
        if survivors >= population {
            return Err(SettingsError::NoChildren { survivors, population });
        }
        if !(0.0..=1.0).contains(&self.crossover) {
            return Err(SettingsError::NotAShare { value: self.crossover.to_string() });
        }
        match self.changes().find(|(name, _)| !self.uses(name)) {
            Some((name, _)) => Err(SettingsError::Unused { name, strategy: self.strategy }),
            None => Ok(()),
        }
    }

    /// The walks scored up to and including a generation. Survivors are not scored again.
    /// Your own operators add any walks that they score themselves.
    pub fn evaluations(&self, generation: u32) -> u64 {
        self.population as u64 + self.children() as u64 * u64::from(generation)
    }

    /// The last generation that a budget of evaluations pays for in full.
    pub fn generations_within(&self, evaluations: u64) -> Result<u32, SettingsError> {
        self.check()?;
        let population = self.population;
        let rest = evaluations.checked_sub(population as u64);
        let rest = rest.ok_or(SettingsError::NoGeneration { evaluations, population })?;
        Ok((rest / self.children() as u64).min(Self::MAX_GENERATIONS.into()) as u32)
    }

    /// These settings under a budget in evaluations, and any further limit in generations.
    pub(crate) fn within(
        self,
        evaluations: u64,
        generations: Option<u32>,
    ) -> Result<Self, SettingsError> {
        let most = self.generations_within(evaluations)?;
        Ok(Self { generations: generations.unwrap_or(most).min(most), ..self })
    }

    pub(crate) fn children(&self) -> usize {
        self.population.saturating_sub(self.survivors)
    }

    /// Whether the strategy has a setting of this name.
    pub(crate) fn uses(&self, name: &str) -> bool {
        self.strategy.has_operators() || !Self::OPERATOR_NAMES.contains(&name)
    }

    /// Whether a setting that the strategy has can make no difference to what a run finds, or when.
    #[cfg(feature = "experiment")]
    pub(crate) fn ignores(&self, name: &str) -> bool {
        let has_no_parents = self.strategy == Strategy::Random;
        match name {
            "ties" | "distinct" => has_no_parents,
            "variation" => has_no_parents || self.crossover == 1.0 || self.mutations == 0,
            "mutations" => self.crossover == 1.0,
            _ => false,
        }
    }

    /// A setting's default, as its flag takes it.
    pub(crate) fn default_value(name: &str) -> Option<String> {
        Self::default().values().into_iter().find(|usual| usual.0 == name).map(|(_, value)| value)
    }

    /// The values that are not the default's.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (&'static str, String)> {
        let generations = Self::default_generations(self.fewest_moves);
        let usual = Self { generations, ..Self::default() }.values();
        self.values().into_iter().filter(move |value| !usual.contains(value))
    }

    /// Each setting that a comparison can vary, by the name and value of its flag.
    pub(crate) fn values(&self) -> [(&'static str, String); 11] {
        [
            ("strategy", self.strategy.to_string()),
            ("population", self.population.to_string()),
            ("survivors", self.survivors.to_string()),
            ("variation", self.variation.to_string()),
            ("ties", self.ties.to_string()),
            ("distinct", if self.distinct { "yes" } else { "no" }.to_owned()),
            ("generations", self.generations.to_string()),
            ("selection", self.selection.to_string()),
            // Adding 0 turns -0 into 0.
            ("crossover", (self.crossover + 0.0).to_string()),
            ("mutations", self.mutations.to_string()),
            ("fitness", self.fitness.to_string()),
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
            selection: Selection::Top,
            crossover: 0.0,
            mutations: 1,
            fitness: Fitness::Pegs,
        }
    }
}
