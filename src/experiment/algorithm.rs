//! One of the algorithms that a comparison runs on each of its problems.

use serde::{Deserialize, Serialize};

use crate::evolution::{Description, Evolution, Operators, Settings, SettingsError};
use crate::rules::Problem;

/// Some settings, and the user's own operators if they are run with any.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Algorithm {
    #[serde(flatten)]
    pub settings: Settings,
    #[serde(rename = "operators", skip_serializing_if = "Option::is_none")]
    pub own: Option<Description>,
    /// With one of these, the settings' `generations` is the last that it pays for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation_budget: Option<EvaluationBudget>,
    /// Only the program that made the comparison has these.
    #[serde(skip)]
    operators: Option<Operators>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EvaluationBudget {
    pub evaluations: u64,
    /// A further limit, if one was asked for.
    pub generations: Option<u32>,
}

/// A setting by the name and the value of its flag.
pub type Value = (&'static str, String);

impl Algorithm {
    pub fn stock(settings: Settings) -> Self {
        Self { settings, own: None, evaluation_budget: None, operators: None }
    }

    pub fn own(settings: Settings, operators: &Operators) -> Self {
        let own = Some(operators.description());
        Self { own, operators: Some(operators.clone()), ..Self::stock(settings) }
    }

    /// This algorithm as it will run, if it can.
    pub fn checked(mut self) -> Result<Self, SettingsError> {
        if let Some(EvaluationBudget { evaluations, generations }) = self.evaluation_budget {
            self.settings = self.settings.within(evaluations, generations)?;
        }
        match &self.own {
            Some(own) => Ok(Self { settings: own.settled(self.settings)?, ..self }),
            None => self.settings.check().map(|()| self),
        }
    }

    /// The limits that were asked for: in generations, and in evaluations.
    pub fn budget(&self) -> (Option<u32>, Option<u64>) {
        match self.evaluation_budget {
            Some(budget) => (budget.generations, Some(budget.evaluations)),
            None => (Some(self.settings.generations), None),
        }
    }

    /// Whether the two differ at most in settings that change none of their runs.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.telling_values().eq(other.telling_values())
    }

    /// The values that can change a run.
    fn telling_values(&self) -> impl Iterator<Item = Value> {
        self.values().filter(|(name, _)| !self.settings.ignores(name))
    }

    /// The strategy's name, or that of the user's own operators.
    pub fn name(&self) -> String {
        self.own.as_ref().map_or(self.settings.strategy.to_string(), |own| own.name.clone())
    }

    /// The value of a setting, unless the strategy has no such setting or its operator is replaced.
    pub fn value(&self, name: &str) -> Option<String> {
        self.values().find(|value| value.0 == name).map(|(_, value)| value)
    }

    /// The same, but a setting that it lacks has its default: `classic` selects from the top.
    pub fn value_or_default(&self, name: &str) -> Option<String> {
        self.value(name).or_else(|| Settings::default_value(name))
    }

    /// Each setting that is heeded, by name.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let is_replaced = |name| {
            self.own.iter().flat_map(|own| &own.replaced).any(|kind| kind.setting() == Some(name))
        };
        let values = self.settings.values().into_iter();
        let heeded = values.filter(move |(name, _)| self.settings.uses(name) && !is_replaced(name));
        let (generations, evaluations) = self.budget();
        let as_asked = move |(name, value)| match name {
            "strategy" => Some((name, self.name())),
            "generations" => Some((name, generations?.to_string())),
            _ => Some((name, value)),
        };
        heeded.filter_map(as_asked).chain(evaluations.map(|most| ("evaluations", most.to_string())))
    }

    /// Whether it has a user's operators at hand. Its runs are then made anew each time.
    pub fn has_code(&self) -> bool {
        self.operators.is_some()
    }

    /// One of its runs, within a budget. There is none for operators that were read from a file.
    pub fn evolution(&self, problem: &Problem, generations: u32, seed: u64) -> Option<Evolution> {
        let settings = Settings { generations, ..self.settings };
        let evolution = match self.own {
            Some(_) => Evolution::with_operators(problem, settings, self.operators.as_ref()?, seed),
            None => Evolution::new(problem, settings, seed),
        };
        Some(evolution.expect("a plan checks its algorithms"))
    }
}

/// An algorithm is the same after it has been written to a file and read again.
impl PartialEq for Algorithm {
    fn eq(&self, other: &Self) -> bool {
        (self.settings, &self.own, self.budget()) == (other.settings, &other.own, other.budget())
    }
}
