//! Settings by their names and as text, as flags, links and tables give them.

use std::str::FromStr;

use strum::VariantArray;

use super::{Fitness, Selection, Settings, SettingsError, Strategy, Ties, Variation};

impl Settings {
    /// Each setting that a comparison can vary, by the name of its flag.
    pub(crate) const NAMES: [&str; 17] = [
        "strategy",
        "population",
        "survivors",
        "variation",
        "ties",
        "distinct",
        "generations",
        "selection",
        "crossover",
        "mutations",
        "fitness",
        "patience",
        "temperature",
        "exploration",
        "level",
        "iterations",
        "evaluations",
    ];

    /// The value of one of those, as its flag takes it.
    fn value(&self, name: &str) -> Option<String> {
        // Adding 0 turns -0 into 0.
        let number = |value: f64| (value + 0.0).to_string();
        Some(match name {
            "strategy" => self.strategy.to_string(),
            "population" => self.population.to_string(),
            "survivors" => self.survivors.to_string(),
            "variation" => self.variation.to_string(),
            "ties" => self.ties.to_string(),
            "distinct" => if self.distinct { "yes" } else { "no" }.to_owned(),
            "generations" => self.generations.to_string(),
            "selection" => self.selection.to_string(),
            "crossover" => number(self.crossover),
            "mutations" => self.mutations.to_string(),
            "fitness" => self.fitness.to_string(),
            "patience" => self.patience.to_string(),
            "temperature" => number(self.temperature),
            "exploration" => number(self.exploration),
            "level" => self.level.to_string(),
            "iterations" => self.iterations.to_string(),
            "evaluations" => self.evaluations.to_string(),
            _ => return None,
        })
    }

    /// Each of them with its value.
    pub(crate) fn values(&self) -> [(&'static str, String); 17] {
        Self::NAMES.map(|name| (name, self.value(name).expect("each name has a value")))
    }

    /// Sets one of those from such a value. [`check`](Self::check) looks at the limits.
    pub(crate) fn set(&mut self, name: &str, text: &str) -> Result<(), SettingsError> {
        let given = Given { name, text: text.trim() };
        match name {
            "strategy" => self.strategy = given.one_of(Strategy::VARIANTS)?,
            "population" => self.population = given.whole_number()?,
            "survivors" => self.survivors = given.whole_number()?,
            "variation" => self.variation = given.one_of(Variation::VARIANTS)?,
            "ties" => self.ties = given.one_of(Ties::VARIANTS)?,
            "distinct" => self.distinct = given.one_of(&["yes", "no"])? == "yes",
            "generations" => self.generations = given.whole_number()?,
            "selection" => self.selection = given.one_of(Selection::VARIANTS)?,
            "crossover" => self.crossover = given.number("a share from 0 to 1, such as 0.5")?,
            "mutations" => self.mutations = given.whole_number()?,
            "fitness" => self.fitness = given.one_of(Fitness::VARIANTS)?,
            "patience" => self.patience = given.whole_number()?,
            "temperature" => self.temperature = given.number("a number, such as 0.5")?,
            "exploration" => self.exploration = given.number("a number, such as 0.5")?,
            "level" => self.level = given.whole_number()?,
            "iterations" => self.iterations = given.whole_number()?,
            "evaluations" => self.evaluations = given.whole_number()?,
            _ => return Err(given.refused("left out, since there is no such setting")),
        }
        Ok(())
    }

    /// The default settings with one value set.
    pub(crate) fn with(name: &str, text: &str) -> Result<Self, SettingsError> {
        let mut settings = Self::default();
        settings.set(name, text).map(|()| settings)
    }

    /// The values of a setting that takes names. There are none for one that takes a number.
    pub(crate) fn choices(name: &str) -> Vec<String> {
        match name {
            "strategy" => names(Strategy::VARIANTS),
            "variation" => names(Variation::VARIANTS),
            "ties" => names(Ties::VARIANTS),
            "distinct" => names(&["yes", "no"]),
            "selection" => names(Selection::VARIANTS),
            "fitness" => names(Fitness::VARIANTS),
            _ => Vec::new(),
        }
    }

    /// A setting's default, as its flag takes it.
    pub(crate) fn default_value(name: &str) -> Option<String> {
        Self::default().value(name)
    }

    /// The values that are not the default's.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (&'static str, String)> {
        let generations =
            Self::default_generations(self.fewest_moves && self.strategy.has_generations());
        let usual = Self { generations, ..Self::default() }.values();
        self.values().into_iter().filter(move |value| !usual.contains(value))
    }
}

fn names(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

struct Given<'a> {
    name: &'a str,
    text: &'a str,
}

impl Given<'_> {
    fn one_of<T: Copy + ToString>(&self, values: &[T]) -> Result<T, SettingsError> {
        let found = values.iter().find(|value| value.to_string().eq_ignore_ascii_case(self.text));
        found.copied().ok_or_else(|| self.refused(&format!("one of {}", names(values).join(", "))))
    }

    fn whole_number<T: FromStr>(&self) -> Result<T, SettingsError> {
        self.number("a whole number within its limits, in plain digits")
    }

    fn number<T: FromStr>(&self, wanted: &str) -> Result<T, SettingsError> {
        self.text.parse().map_err(|_| self.refused(wanted))
    }

    fn refused(&self, wanted: &str) -> SettingsError {
        SettingsError::bad_value(self.name, format!("{:?}", self.text), wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_that_is_set_reads_back_and_changes_no_other() {
        for name in Settings::NAMES {
            let usual = Settings::default_value(name).unwrap();
            let other = Settings::choices(name).into_iter().find(|choice| *choice != usual);
            let (value, mut settings) = (other.unwrap_or("7".to_owned()), Settings::default());
            settings.set(name, &value).unwrap();
            assert_eq!(settings.changes().collect::<Vec<_>>(), [(name, value)]);
            assert!(settings.set(name, "x").unwrap_err().to_string().starts_with(name));
        }
    }
}
