//! One of the algorithms that a comparison runs on each of its problems.

use serde::{Deserialize, Serialize};

use crate::evolution::{Description, Evolution, Operators, Settings, SettingsError};
use crate::rules::Problem;

/// Some settings, and the user's own operators if they are run with any.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contender {
    #[serde(flatten)]
    pub settings: Settings,
    #[serde(rename = "operators", skip_serializing_if = "Option::is_none")]
    pub own: Option<Description>,
    /// Only the program that made the comparison has these.
    #[serde(skip)]
    operators: Option<Operators>,
}

impl Contender {
    pub fn stock(settings: Settings) -> Self {
        Self { settings, own: None, operators: None }
    }

    pub fn own(settings: Settings, operators: &Operators) -> Self {
        Self { settings, own: Some(operators.description()), operators: Some(operators.clone()) }
    }

    /// This contender as it will run, if it can.
    pub fn checked(self) -> Result<Self, SettingsError> {
        match &self.own {
            Some(own) => Ok(Self { settings: own.settled(self.settings)?, ..self }),
            None => self.settings.check().map(|()| self),
        }
    }

    /// The strategy's name, or that of the user's own operators.
    pub fn name(&self) -> String {
        self.own.as_ref().map_or(self.settings.strategy.to_string(), |own| own.name.clone())
    }

    /// The value of a setting, unless the strategy has no such setting or its operator is replaced.
    pub fn value(&self, name: &str) -> Option<String> {
        self.values().find(|value| value.0 == name).map(|(_, value)| value)
    }

    /// Each setting that is heeded, by name.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, String)> {
        let is_replaced = |name| {
            self.own.iter().flat_map(|own| &own.replaced).any(|kind| kind.setting() == Some(name))
        };
        let values = self.settings.values().into_iter();
        let heeded =
            values.filter(move |(name, _)| self.settings.heeds(name) && !is_replaced(name));
        heeded.map(|(name, value)| (name, if name == "strategy" { self.name() } else { value }))
    }

    /// One of its runs, within a budget. There is none for operators that were read from a file.
    pub fn evolution(&self, problem: &Problem, generations: u32, seed: u64) -> Option<Evolution> {
        let settings = Settings { generations, ..self.settings };
        let evolution = match self.own {
            Some(_) => Evolution::with_operators(problem, settings, self.operators.as_ref()?, seed),
            None => Evolution::new(problem, settings, seed),
        };
        Some(evolution.expect("a plan checks its contenders"))
    }
}

/// A contender is the same after it has been written to a file and read again.
impl PartialEq for Contender {
    fn eq(&self, other: &Self) -> bool {
        (self.settings, &self.own) == (other.settings, &other.own)
    }
}
