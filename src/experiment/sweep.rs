//! Lists of values for the settings, and the algorithms that they make.

use super::algorithm::{Algorithm, EvaluationBudget};
use super::error::ExperimentError;
use crate::evolution::{Fitness, Selection, Settings, SettingsError, Strategy, Ties, Variation};

/// The most groups in a comparison.
pub const MAX_GROUPS: usize = 200;

/// The values to try for each setting. An empty list leaves the default.
#[derive(Default)]
pub struct Sweep {
    pub strategy: Vec<Strategy>,
    pub population: Vec<usize>,
    pub survivors: Vec<usize>,
    pub variation: Vec<Variation>,
    pub ties: Vec<Ties>,
    pub distinct: Vec<bool>,
    pub generations: Vec<u32>,
    pub evaluations: Vec<u64>,
    pub selection: Vec<Selection>,
    pub crossover: Vec<f64>,
    pub mutations: Vec<usize>,
    pub fitness: Vec<Fitness>,
}

impl Sweep {
    /// The values that some algorithms take.
    pub(super) fn of(algorithms: &[Algorithm]) -> Self {
        fn list<T: PartialEq>(all: &[Algorithm], value: fn(&Algorithm) -> Option<T>) -> Vec<T> {
            without_repeats(all.iter().filter_map(value))
        }
        let has_operators = |algorithm: &&Algorithm| algorithm.settings.strategy.has_operators();
        let textbooks: Vec<_> = algorithms.iter().filter(has_operators).cloned().collect();
        Self {
            strategy: list(algorithms, |c| Some(c.settings.strategy)),
            population: list(algorithms, |c| Some(c.settings.population)),
            survivors: list(algorithms, |c| Some(c.settings.survivors)),
            variation: list(algorithms, |c| Some(c.settings.variation)),
            ties: list(algorithms, |c| Some(c.settings.ties)),
            distinct: list(algorithms, |c| Some(c.settings.distinct)),
            generations: list(algorithms, |c| c.budget().0),
            evaluations: list(algorithms, |c| c.budget().1),
            selection: list(&textbooks, |c| Some(c.settings.selection)),
            crossover: list(&textbooks, |c| Some(c.settings.crossover)),
            mutations: list(&textbooks, |c| Some(c.settings.mutations)),
            fitness: list(&textbooks, |c| Some(c.settings.fitness)),
        }
    }

    /// The combinations that are worth running, and why any others cannot run.
    pub fn algorithms(&self) -> Result<(Vec<Algorithm>, Vec<SettingsError>), ExperimentError> {
        let (mut kept, mut clashes): (Vec<Algorithm>, _) = (Vec::new(), Vec::new());
        for algorithm in self.combinations()? {
            match algorithm.checked() {
                Ok(algorithm) if kept.iter().any(|other| other.is_twin_of(&algorithm)) => {}
                Ok(algorithm) => kept.push(algorithm),
                Err(
                    clash @ (SettingsError::NoChildren { .. } | SettingsError::NoGeneration { .. }),
                ) => clashes.push(clash),
                Err(error) => return Err(error.into()),
            }
        }
        match clashes.first() {
            Some(clash) if kept.is_empty() => Err(clash.clone().into()),
            _ => Ok((kept, without_repeats(clashes))),
        }
    }

    /// Every combination of the lists that each strategy takes, unchecked.
    pub fn combinations(&self) -> Result<Vec<Algorithm>, ExperimentError> {
        let each = self.strategy.iter().map(|&strategy| self.combinations_for(strategy));
        Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn combinations_for(&self, strategy: Strategy) -> Result<Vec<Algorithm>, ExperimentError> {
        let mut all = vec![Algorithm::stock(Settings { strategy, ..Settings::default() })];
        all = crossed(all, &self.population, |c, value| c.settings.population = value)?;
        all = crossed(all, &self.survivors, |c, value| c.settings.survivors = value)?;
        all = crossed(all, &self.variation, |c, value| c.settings.variation = value)?;
        all = crossed(all, &self.ties, |c, value| c.settings.ties = value)?;
        all = crossed(all, &self.distinct, |c, value| c.settings.distinct = value)?;
        all = crossed(all, &self.generations, |c, value| c.settings.generations = value)?;
        all = crossed(all, &self.evaluations, |c, evaluations| {
            let generations = (!self.generations.is_empty()).then_some(c.settings.generations);
            c.evaluation_budget = Some(EvaluationBudget { evaluations, generations });
        })?;
        if strategy.has_operators() {
            all = crossed(all, &self.selection, |c, value| c.settings.selection = value)?;
            all = crossed(all, &self.crossover, |c, value| c.settings.crossover = value)?;
            all = crossed(all, &self.mutations, |c, value| c.settings.mutations = value)?;
            all = crossed(all, &self.fitness, |c, value| c.settings.fitness = value)?;
        }
        Ok(all)
    }
}

/// Each algorithm with each value of one setting, if it has any.
fn crossed<T: Copy>(
    all: Vec<Algorithm>,
    values: &[T],
    set: impl Fn(&mut Algorithm, T),
) -> Result<Vec<Algorithm>, ExperimentError> {
    if values.is_empty() {
        return Ok(all);
    }
    if all.len() * values.len() > MAX_GROUPS {
        let cause = format!("the lists of settings make more than {MAX_GROUPS} groups");
        return Err(ExperimentError::BadPlan(cause));
    }
    let with = |algorithm: &Algorithm, value: T| {
        let mut changed = algorithm.clone();
        set(&mut changed, value);
        changed
    };
    Ok(all.iter().flat_map(|one| values.iter().map(|&value| with(one, value))).collect())
}

/// The first of each kind, in order.
pub(super) fn without_repeats<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
