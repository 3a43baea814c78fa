//! The choices that, with a problem and a seed, fix a run.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::choices::{Fitness, Selection, Strategy, Ties, Variation};
use super::{Description, SettingsError};
use crate::rules::{Aim, Problem};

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
    /// The budget of a strategy that has no generations.
    pub evaluations: u64,
    /// For `climb`: the mutants in a row with no gain, after which it starts again.
    pub patience: u64,
    /// For `anneal`: the temperature at its highest, in units of the score.
    pub temperature: f64,
    /// For `mcts`: the constant of UCT, in units of the score.
    pub exploration: f64,
    /// For `nrpa`: how many levels adapt a policy.
    pub level: u32,
    /// For `nrpa`: how often each level runs the one below.
    pub iterations: u32,
}

/// Only the settings that the strategy has are written.
impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        macro_rules! write_fields {
            ($($name:ident),*) => {$(
                if self.strategy.has(stringify!($name)) {
                    fields.serialize_entry(stringify!($name), &self.$name)?;
                }
            )*};
        }
        write_fields!(strategy, population, survivors, generations, variation, ties, distinct);
        write_fields!(fewest_moves, selection, crossover, mutations, fitness);
        write_fields!(evaluations, patience, temperature, exploration, level, iterations);
        fields.end()
    }
}

impl Settings {
    /// The largest population.
    pub const MAX_POPULATION: usize = 1_000_000;
    /// The most survivors.
    pub const MAX_SURVIVORS: usize = 10_000;
    /// The largest budget.
    pub const MAX_GENERATIONS: u32 = 1_000_000_000;
    /// The largest budget of a strategy that has no generations.
    pub const MAX_EVALUATIONS: u64 = 1_000_000_000;
    /// The most mutations of one child.
    pub const MAX_MUTATIONS: usize = 100;
    pub(crate) const MAX_LEVEL: usize = 10;
    pub(crate) const MAX_ITERATIONS: usize = 1_000_000;
    /// The highest temperature, and the most exploration.
    pub(crate) const MAX_CONSTANT: f64 = 1000.0;
    /// The budget that suits [`fewest_moves`](Self::fewest_moves).
    pub const FEWEST_MOVES_GENERATIONS: u32 = 150_000;

    /// The commands' defaults for an aim beyond the goal. The best games then lie among poor
    /// ones, so the rivals must stray farther than the usual constants let them.
    pub(crate) const FOR_AIMS: [(&str, &str); 2] = [("temperature", "0.8"), ("exploration", "40")];

    /// Those of these that hold for some problems.
    pub(crate) fn defaults_for(problems: &[Problem]) -> &'static [(&'static str, &'static str)] {
        let have_aims = problems.iter().all(|problem| problem.aim() != Aim::Goal);
        if have_aims { &Self::FOR_AIMS } else { &[] }
    }

    pub(crate) fn default_generations(fewest_moves: bool) -> u32 {
        if fewest_moves { Self::FEWEST_MOVES_GENERATIONS } else { Self::default().generations }
    }

    /// Checks the limits, and that the strategy has each setting that was changed.
    pub fn check(&self) -> Result<(), SettingsError> {
        let mut changed =
            self.changes().map(|(name, _)| name).chain(self.fewest_moves.then_some("fewest_moves"));
        if let Some(name) = changed.find(|name| !self.strategy.has(name)) {
            return Err(SettingsError::Unused { name, strategy: self.strategy });
        }
        let Self { population, survivors, .. } = *self;
        let wide = |value: u64| usize::try_from(value).unwrap_or(usize::MAX);
        for (name, value, least, most) in [
            ("population", population, 2, Self::MAX_POPULATION),
            ("survivors", survivors, 1, Self::MAX_SURVIVORS),
            ("generations", self.generations as usize, 0, Self::MAX_GENERATIONS as usize),
            ("mutations", self.mutations, 0, Self::MAX_MUTATIONS),
            ("evaluations", wide(self.evaluations), 1, wide(Self::MAX_EVALUATIONS)),
            ("patience", wide(self.patience), 1, wide(Self::MAX_EVALUATIONS)),
            ("level", self.level as usize, 1, Self::MAX_LEVEL),
            ("iterations", self.iterations as usize, 1, Self::MAX_ITERATIONS),
        ] {
            if !(least..=most).contains(&value) {
                return Err(SettingsError::OutOfRange { name, value, least, most });
            }
        }
        for (name, value) in [("temperature", self.temperature), ("exploration", self.exploration)]
        {
            if !(0.0..=Self::MAX_CONSTANT).contains(&value) {
                return Err(SettingsError::bad_value(
                    name,
                    value,
                    &format!("a number from 0 to {}", Self::MAX_CONSTANT),
                ));
            }
        }
        if survivors >= population {
            return Err(SettingsError::NoChildren { survivors, population });
        }
        if !(0.0..=1.0).contains(&self.crossover) {
            return Err(SettingsError::NotAShare { value: self.crossover.to_string() });
        }
        Ok(())
    }

    /// Checks that they go with a problem's aim. `guided` and the shortening know only positions.
    pub(crate) fn check_for(&self, problem: &Problem) -> Result<(), SettingsError> {
        if self.strategy == Strategy::Guided {
            problem.aim().only_goal("the guided strategy")?;
        }
        if self.fewest_moves {
            problem.aim().only_goal("evolving toward the fewest moves")?;
        }
        Ok(())
    }

    /// These settings as they will run, with a user's operators or without, if they can.
    pub(crate) fn settled(self, own: Option<&Description>) -> Result<Self, SettingsError> {
        match own {
            Some(own) => own.settled(self),
            None if self.strategy == Strategy::Own => {
                Err(SettingsError::bad_value("strategy", self.strategy, "a built-in one"))
            }
            None => self.check().map(|()| self),
        }
    }

    /// These settings, if they are of a strategy that has generations.
    pub(super) fn genetic(self) -> Result<Self, SettingsError> {
        let Self { strategy, .. } = self;
        strategy
            .has_generations()
            .then_some(self)
            .ok_or(SettingsError::Unused { name: "generations", strategy })
    }

    /// The walks scored up to and including a generation. Survivors are not scored again.
    /// Your own operators add any walks that they score themselves.
    pub fn evaluations(&self, generation: u32) -> u64 {
        self.population as u64 + self.children() as u64 * u64::from(generation)
    }

    /// The last generation that a budget of evaluations pays for in full.
    pub fn generations_within(&self, evaluations: u64) -> Result<u32, SettingsError> {
        self.genetic()?.check()?;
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
        if !self.strategy.has_generations() {
            return Ok(Self { evaluations, ..self });
        }
        let most = self.generations_within(evaluations)?;
        Ok(Self { generations: generations.unwrap_or(most).min(most), ..self })
    }

    /// These settings with a budget that ends at a generation or, if there are none, an evaluation.
    pub(crate) fn cut_at(self, generations: u32, evaluations: u64) -> Self {
        if self.strategy.has_generations() {
            Self { generations, ..self }
        } else {
            Self { evaluations, ..self }
        }
    }

    pub(crate) fn children(&self) -> usize {
        self.population.saturating_sub(self.survivors)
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
            // As much as the generations of the others cost.
            evaluations: 900_100,
            patience: 3000,
            temperature: 0.33,
            exploration: 1.5,
            level: 2,
            iterations: 25,
        }
    }
}
