//! Lists of values for the settings, and the algorithms that they make.

use super::algorithm::{Algorithm, EvaluationBudget};
use super::error::ExperimentError;
use crate::evolution::{Operators, Settings, SettingsError, Strategy};
use crate::rules::Problem;

/// The most groups in a comparison.
pub const MAX_GROUPS: usize = 200;

/// Some settings by name, each with the values to try. Any other keeps its default.
#[derive(Clone, Default)]
pub struct Sweep(pub Vec<(&'static str, Vec<String>)>);

/// A strategy that a sweep is run with, and whatever is its alone.
pub struct Entry {
    pub strategy: Strategy,
    /// These take the place of the sweep's.
    pub settings: Sweep,
    pub alias: Option<String>,
    pub operators: Option<Operators>,
}

impl Entry {
    /// What its groups are called, unless it is a bare strategy.
    fn name(&self) -> Option<String> {
        let own = self.operators.as_ref().map(|operators| operators.description().name);
        let bare = || self.settings.given().next().map(|_| self.strategy.to_string());
        own.or(self.alias.clone()).or_else(bare)
    }
}

impl From<Strategy> for Entry {
    fn from(strategy: Strategy) -> Self {
        Self { strategy, settings: Sweep::default(), alias: None, operators: None }
    }
}

impl Sweep {
    pub fn values(&self, name: &str) -> &[String] {
        self.0.iter().find(|list| list.0 == name).map_or(&[], |(_, values)| values)
    }

    /// The same, with any defaults that some problems have of their own.
    pub fn suited_to(&self, problems: &[Problem]) -> Self {
        let defaults = Settings::defaults_for(problems)
            .iter()
            .map(|&(name, value)| (name, vec![value.to_owned()]));
        let given = self.0.iter().filter(|(_, values)| !values.is_empty());
        Self(given.cloned().chain(defaults).collect())
    }

    /// Those that are named, or else those whose settings are, or else the default.
    pub fn strategies(&self) -> Result<Vec<Strategy>, SettingsError> {
        let named = self
            .values("strategy")
            .iter()
            .map(|name| Ok(Settings::with("strategy", name)?.strategy));
        let named: Vec<_> = named.collect::<Result<_, SettingsError>>()?;
        let implied = without_repeats(self.given().filter_map(Strategy::owner_of));
        let lists = [named, implied].into_iter().find(|list| !list.is_empty());
        Ok(lists.unwrap_or(vec![Settings::default().strategy]))
    }

    /// An entry for each of those.
    pub fn entries(&self) -> Result<Vec<Entry>, SettingsError> {
        Ok(self.strategies()?.into_iter().map(Entry::from).collect())
    }

    /// The settings that are given, and that none of some strategies has.
    pub fn unused(&self, entries: &[Entry]) -> Vec<&'static str> {
        // Any strategy can keep to a budget in evaluations.
        let is_used =
            |name| name == "evaluations" || entries.iter().any(|one| one.strategy.has(name));
        self.given().filter(|name| !is_used(name)).collect()
    }

    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        Settings::NAMES.into_iter().filter(|name| !self.values(name).is_empty())
    }

    /// The combinations that are worth running, and why any others cannot run.
    pub fn algorithms(&self) -> Result<(Vec<Algorithm>, Vec<SettingsError>), ExperimentError> {
        self.algorithms_of(&self.entries()?)
    }

    /// The same for other strategies than the sweep names.
    pub fn algorithms_of(
        &self,
        entries: &[Entry],
    ) -> Result<(Vec<Algorithm>, Vec<SettingsError>), ExperimentError> {
        let (mut kept, mut clashes): (Vec<Algorithm>, _) = (Vec::new(), Vec::new());
        for algorithm in self.combinations(entries)? {
            match algorithm.checked() {
                Ok(algorithm) if kept.iter().any(|other| other.is_twin_of(&algorithm)) => {}
                Ok(algorithm) => kept.push(algorithm),
                Err(
                    clash @ (SettingsError::NoChildren { .. } | SettingsError::NoGeneration { .. }),
                ) => clashes.push(clash),
                Err(error) => return Err(error.into()),
            }
        }
        // A sweep may lose some of its combinations, but not a group that was asked for by name.
        let is_lost = |name: String| kept.iter().all(|algorithm| algorithm.name() != name);
        let has_lost = kept.is_empty() || entries.iter().filter_map(Entry::name).any(is_lost);
        match clashes.first() {
            Some(clash) if has_lost => Err(clash.clone().into()),
            _ => Ok((kept, without_repeats(clashes))),
        }
    }

    /// Every combination of the lists that each strategy takes, unchecked.
    pub fn combinations(&self, entries: &[Entry]) -> Result<Vec<Algorithm>, ExperimentError> {
        let has_rival = entries.iter().any(|entry| !entry.strategy.has_generations());
        let mut all = Vec::new();
        for entry in entries {
            let own = entry.settings.0.iter().filter(|(_, values)| !values.is_empty());
            let lists = Self(own.chain(&self.0).cloned().collect());
            all.extend(lists.combinations_for(entry, has_rival)?);
        }
        Ok(all)
    }

    fn combinations_for(
        &self,
        entry: &Entry,
        has_rival: bool,
    ) -> Result<Vec<Algorithm>, ExperimentError> {
        let (strategy, alias) = (entry.strategy, entry.alias.clone());
        let settings = Settings { strategy, ..Settings::default() };
        let mut all = vec![match &entry.operators {
            Some(operators) => Algorithm::own(settings, operators),
            None => Algorithm::stock(settings).called(alias),
        }];
        let (shared, own): (Vec<_>, Vec<_>) = self
            .given()
            .filter(|&name| strategy.has(name) && !["strategy", "evaluations"].contains(&name))
            .partition(|name| Strategy::owner_of(name).is_none());
        let set = |name| move |one: &mut Algorithm, value: &String| one.settings.set(name, value);
        for name in shared {
            all = crossed(all, self.values(name), set(name))?;
        }
        let has_generations = !self.values("generations").is_empty();
        all = crossed(all, &self.evaluations(has_rival)?, |one, &evaluations| {
            let generations = has_generations.then_some(one.settings.generations);
            one.evaluation_budget = Some(EvaluationBudget { evaluations, generations });
            Ok(())
        })?;
        // Stored comparisons have their groups in this order.
        for name in own {
            all = crossed(all, self.values(name), set(name))?;
        }
        Ok(all)
    }

    /// The budgets in evaluations. Beside a strategy that has no generations, all need one: it is
    /// the most that any listed generations cost, or else the default.
    fn evaluations(&self, has_rival: bool) -> Result<Vec<u64>, ExperimentError> {
        let given =
            self.values("evaluations").iter().map(|value| Settings::with("evaluations", value));
        let given: Vec<_> =
            given.map(|one| Ok(one?.evaluations)).collect::<Result<_, SettingsError>>()?;
        if !given.is_empty() || !has_rival {
            return Ok(given);
        }
        if self.values("generations").is_empty() {
            return Ok(vec![Settings::default().evaluations]);
        }
        let sizes = ["population", "survivors", "generations"]
            .map(|name| (name, self.values(name).to_vec()));
        let sizes = Self(sizes.into()).combinations(&[Strategy::Classic.into()])?;
        let costs = sizes.iter().map(|one| one.settings.evaluations(one.settings.generations));
        Ok(costs.max().into_iter().collect())
    }
}

/// Each algorithm with each value of one setting, if it has any.
fn crossed<T>(
    all: Vec<Algorithm>,
    values: &[T],
    set: impl Fn(&mut Algorithm, &T) -> Result<(), SettingsError>,
) -> Result<Vec<Algorithm>, ExperimentError> {
    if values.is_empty() {
        return Ok(all);
    }
    if all.len() * values.len() > MAX_GROUPS {
        let cause = format!("the lists of settings make more than {MAX_GROUPS} groups");
        return Err(ExperimentError::BadPlan(cause));
    }
    let changed = |algorithm: &Algorithm, value: &T| {
        let mut changed = algorithm.clone();
        set(&mut changed, value)?;
        Ok(changed)
    };
    all.iter().flat_map(|one| values.iter().map(|value| changed(one, value))).collect()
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
