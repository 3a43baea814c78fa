//! One of the algorithms that a comparison runs on each of its problems.

use serde::{Deserialize, Serialize};

use crate::evolution::{
    Description, Evolution, Operators, Run, Settings, SettingsError, check_name, on_its_thread,
    run_unless,
};
use crate::rules::{Jump, Problem};
use crate::solver::Monitor;
use crate::words::listed;

/// Some settings, and the user's own operators if they are run with any.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Algorithm {
    #[serde(flatten)]
    pub settings: Settings,
    /// What the user calls these settings of a built-in strategy.
    #[serde(rename = "name", skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    #[serde(rename = "operators", skip_serializing_if = "Option::is_none")]
    pub own: Option<Description>,
    /// With one of these, the settings' `generations` is the last that it pays for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation_budget: Option<EvaluationBudget>,
    /// Only the program that made the comparison has these.
    #[serde(skip)]
    pub operators: Option<Operators>,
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
        Self { settings, alias: None, own: None, evaluation_budget: None, operators: None }
    }

    pub fn own(settings: Settings, operators: &Operators) -> Self {
        let own = Some(operators.description());
        Self { own, operators: Some(operators.clone()), ..Self::stock(settings) }
    }

    pub fn called(self, alias: Option<String>) -> Self {
        Self { alias, ..self }
    }

    /// This algorithm as it will run, if it can.
    pub fn checked(mut self) -> Result<Self, SettingsError> {
        self.settings = self.settings.settled(self.own.as_ref())?;
        if let Some(alias) = &self.alias {
            check_name(alias, self.settings.strategy)?;
        }
        if let Some(EvaluationBudget { evaluations, generations }) = self.evaluation_budget {
            self.settings = self.settings.within(evaluations, generations)?;
            self.settings.check()?;
        }
        // Without generations, the settings hold the whole budget.
        self.evaluation_budget = self.evaluation_budget.filter(|_| self.has_generations());
        if let Some(operators) = &mut self.operators {
            operators.budget = self.evaluation_budget.map(|budget| budget.evaluations);
        }
        Ok(self)
    }

    pub fn has_generations(&self) -> bool {
        self.settings.strategy.has_generations()
    }

    /// The limits that were asked for: in generations, and in evaluations.
    pub fn budget(&self) -> (Option<u32>, Option<u64>) {
        match self.evaluation_budget {
            Some(budget) => (budget.generations, Some(budget.evaluations)),
            None if self.has_generations() => (Some(self.settings.generations), None),
            None => (None, Some(self.settings.evaluations)),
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

    /// The name that the user gave it, or else the strategy's.
    pub fn name(&self) -> String {
        let given = self.own.as_ref().map(|own| &own.name).or(self.alias.as_ref());
        given.map_or(self.settings.strategy.to_string(), Clone::clone)
    }

    /// What a name that the user gave stands for, as a sentence.
    pub fn meaning(&self) -> Option<String> {
        match (&self.own, &self.alias) {
            (Some(own), _) => Some(format!("{own}, and pays for each walk that it scores.")),
            (None, Some(alias)) => {
                let is_heeded =
                    |value: &Value| value.0 != "strategy" && self.values().any(|own| own == *value);
                let changes: Vec<_> = self
                    .settings
                    .changes()
                    .filter(is_heeded)
                    .map(|(name, value)| format!("{name} {value}"))
                    .collect();
                let with = if changes.is_empty() {
                    String::new()
                } else {
                    format!(" with {}", listed(&changes, "and"))
                };
                Some(format!("{alias} is {}{with}.", self.settings.strategy))
            }
            (None, None) => None,
        }
    }

    /// The value of a setting, unless the strategy has no such setting or its operator is replaced.
    pub fn value(&self, name: &str) -> Option<String> {
        self.values().find(|value| value.0 == name).map(|(_, value)| value)
    }

    /// The same, but a setting that it lacks has its default: `classic` selects from the top.
    pub fn value_or_default(&self, name: &str) -> Option<String> {
        self.value(name).or_else(|| Settings::default_value(name).filter(|_| name != "evaluations"))
    }

    /// Each setting that is heeded, by name.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let is_replaced = |name| {
            self.own.iter().flat_map(|own| &own.replaced).any(|kind| kind.setting() == Some(name))
        };
        let values = self.settings.values().into_iter();
        let (generations, evaluations) = self.budget();
        values.filter_map(move |(name, value)| match name {
            "strategy" => Some((name, self.name())),
            "generations" => Some((name, generations?.to_string())),
            "evaluations" => Some((name, evaluations?.to_string())),
            _ => (self.settings.strategy.has(name) && !is_replaced(name)).then_some((name, value)),
        })
    }

    /// Whether it has a user's operators at hand. Its runs are then made anew each time.
    pub fn has_code(&self) -> bool {
        self.operators.is_some()
    }

    /// One of its runs, with settings that differ from its own at most in their budget. There is
    /// none if the monitor cuts it short, or for operators that were read from a file.
    pub fn run(
        &self,
        problem: &Problem,
        settings: Settings,
        seed: u64,
        monitor: &Monitor,
    ) -> Option<Run> {
        if monitor.is_cancelled() {
            return None;
        }
        let watched = monitor.clone();
        let run = on_its_thread(problem, self.code()?, move |problem, operators| {
            run_unless(problem, settings, operators, seed, move || watched.is_cancelled())
        });
        run.filter(|run| !run.interrupted)
    }

    /// The same, with the jumps of its best survivor or, if it has none, of its best walk.
    pub fn run_with_leader(
        &self,
        problem: &Problem,
        settings: Settings,
        seed: u64,
        monitor: &Monitor,
    ) -> Option<(Run, Vec<Jump>)> {
        if !self.has_generations() {
            let run = self.run(problem, settings, seed, monitor)?;
            let jumps = run.game.jumps().to_vec();
            return Some((run, jumps));
        }
        let watched = monitor.clone();
        on_its_thread(problem, self.code()?, move |problem, operators| {
            let mut evolution = Evolution::start(problem, settings, operators, seed);
            while evolution.step_unless(&|| watched.is_cancelled()).is_some() {}
            (!watched.is_cancelled()).then(|| {
                let jumps = evolution.living_walks().survivors.swap_remove(0).jumps;
                (evolution.finish(), jumps)
            })
        })?
    }

    /// The user's operators, if it needs any. There is no answer if they are not at hand.
    fn code(&self) -> Option<Option<&Operators>> {
        (self.own.is_some() == self.has_code()).then_some(self.operators.as_ref())
    }
}

/// An algorithm is the same after it has been written to a file and read again.
impl PartialEq for Algorithm {
    fn eq(&self, other: &Self) -> bool {
        (self.settings, &self.alias, &self.own, self.budget())
            == (other.settings, &other.alias, &other.own, other.budget())
    }
}
