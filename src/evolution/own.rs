//! Operators that a user of the library writes.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::{
    Dice, Finished, Individual, Interpreter, Population, Settings, SettingsError, Strategy, Task,
    Walk,
};
use crate::words::is_name;

type SelectionFn = dyn for<'a> Fn(&'a Population, &mut Dice) -> &'a Individual + Send + Sync;
type CrossoverFn = dyn Fn(&Walk, &Walk, &mut Dice) -> Walk + Send + Sync;
type MutationFn = dyn Fn(&Walk, &mut Dice) -> Walk + Send + Sync;
type AlgorithmFn = dyn Fn(&mut Task) -> Result<(), Finished> + Send + Sync;
type FitnessFn = dyn Fn(&Walk) -> f64 + Send + Sync;

/// A strategy of your own: `textbook`, with some of its [operators](super::operators) replaced.
///
/// ```
/// use peglab::evolution::{Operators, Settings, evolve_with, operators};
///
/// // Keep the first half of the parent, and play its second half again after a random jump.
/// let halves = Operators::named("halves").mutation(|parent, dice| {
///     let middle = parent.jumps().len() / 2;
///     let mut child = parent.cut(middle);
///     child.play_random(dice);
///     operators::repair(child, parent.jumps_after(middle), dice)
/// });
/// let run = evolve_with(&peglab::notation::built_in("cross")?, Settings::default(), &halves, 1)?;
/// assert!(run.game.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A seed repeats its run as long as the operators take all their chance from the [`Dice`] and
/// keep nothing from one call to the next.
#[derive(Clone)]
#[must_use]
pub struct Operators {
    name: String,
    pub(super) selection: Option<Arc<SelectionFn>>,
    pub(super) crossover: Option<Arc<CrossoverFn>>,
    pub(super) mutation: Option<Arc<MutationFn>>,
    pub(super) fitness: Option<Arc<FitnessFn>>,
    pub(super) algorithm: Option<Arc<AlgorithmFn>>,
    /// A budget in evaluations. These operators may score walks, so generations cannot stand for it.
    pub(crate) budget: Option<u64>,
    /// It changes with their code. Only an interpreter can tell that.
    pub(crate) fingerprint: Option<String>,
    pub(crate) interpreter: Option<&'static dyn Interpreter>,
}

impl Operators {
    /// The most characters in a name.
    pub const MAX_NAME: usize = 60;

    /// The stock operators, under the name that records and reports will show.
    pub fn named(name: &str) -> Self {
        let name = name.trim().to_owned();
        Self {
            name,
            selection: None,
            crossover: None,
            mutation: None,
            fitness: None,
            algorithm: None,
            budget: None,
            fingerprint: None,
            interpreter: None,
        }
    }

    /// Replaces how a parent is drawn.
    pub fn selection(
        self,
        select: impl for<'a> Fn(&'a Population, &mut Dice) -> &'a Individual + Send + Sync + 'static,
    ) -> Self {
        Self { selection: Some(Arc::new(select)), ..self }
    }

    /// Replaces how two parents make a child, which happens as often as [`Settings::crossover`]
    /// says. A child that is not finished is played out at random.
    pub fn crossover(
        self,
        cross: impl Fn(&Walk, &Walk, &mut Dice) -> Walk + Send + Sync + 'static,
    ) -> Self {
        Self { crossover: Some(Arc::new(cross)), ..self }
    }

    /// Replaces how one parent makes a child. The parent has at least one jump, and a child that
    /// is not finished is played out at random.
    pub fn mutation(
        self,
        mutate: impl Fn(&Walk, &mut Dice) -> Walk + Send + Sync + 'static,
    ) -> Self {
        Self { mutation: Some(Arc::new(mutate)), ..self }
    }

    /// Replaces what finished walks are ranked by. Lower is better, and NaN is the worst.
    /// A run still reports scores, and ends when a walk meets the goal.
    pub fn fitness(self, fitness: impl Fn(&Walk) -> f64 + Send + Sync + 'static) -> Self {
        Self { fitness: Some(Arc::new(fitness)), ..self }
    }

    /// Replaces the whole algorithm with one that [`search`](super::search) takes, so that it can be
    /// drawn, recorded and compared as the rivals are. Its budget is the `evaluations` of the settings.
    pub fn algorithm(
        self,
        algorithm: impl Fn(&mut Task) -> Result<(), Finished> + Send + Sync + 'static,
    ) -> Self {
        Self { algorithm: Some(Arc::new(algorithm)), ..self }
    }

    pub(crate) fn description(&self) -> Description {
        let kinds = [
            (Kind::Selection, self.selection.is_some()),
            (Kind::Crossover, self.crossover.is_some()),
            (Kind::Mutation, self.mutation.is_some()),
            (Kind::Fitness, self.fitness.is_some()),
            (Kind::Algorithm, self.algorithm.is_some()),
        ];
        let replaced = kinds.into_iter().filter(|&(_, is_own)| is_own).map(|(kind, _)| kind);
        Description { name: self.name.clone(), replaced: replaced.collect() }
    }
}

impl fmt::Debug for Operators {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Description { name, replaced } = self.description();
        f.debug_struct("Operators").field("name", &name).field("replaced", &replaced).finish()
    }
}

/// Closures cannot be compared, so this compares the names and which operators are replaced.
impl PartialEq for Operators {
    fn eq(&self, other: &Self) -> bool {
        self.description() == other.description()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Kind {
    Selection,
    Crossover,
    Mutation,
    Fitness,
    Algorithm,
}

impl Kind {
    /// The setting that chooses among the stock operators of this kind.
    pub fn setting(self) -> Option<&'static str> {
        match self {
            Self::Selection => Some("selection"),
            Self::Crossover | Self::Algorithm => None,
            Self::Mutation => Some("variation"),
            Self::Fitness => Some("fitness"),
        }
    }
}

/// All that a file can hold of a user's operators.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Description {
    pub name: String,
    pub replaced: Vec<Kind>,
}

impl Description {
    /// The strategy that these operators run as.
    pub fn strategy(&self) -> Strategy {
        if self.replaced.contains(&Kind::Algorithm) { Strategy::Own } else { Strategy::Textbook }
    }

    /// The settings that these operators run with. It refuses any that would make a result
    /// mislead: an operator that is never called, or a choice that is never heeded.
    pub(super) fn settled(&self, settings: Settings) -> Result<Settings, SettingsError> {
        let refused = |cause| Err(SettingsError::Operators { name: self.name.clone(), cause });
        let strategy = self.strategy();
        check_name(&self.name, Strategy::Own)?;
        let settings = match settings.strategy {
            // The default settings name `classic`, which is `textbook` made fast.
            given if given == Strategy::Classic || given == strategy => {
                Settings { strategy, ..settings }
            }
            other if strategy == Strategy::Own => {
                return refused(format!("its algorithm leaves no use for the strategy {other}"));
            }
            other => {
                return refused(format!("only textbook has operators to replace, not {other}"));
            }
        };
        settings.check()?;
        for &kind in &self.replaced {
            if let Some(cause) = why_never_called(kind, &settings) {
                return refused(format!("its {kind} would never be called, since {cause}"));
            }
            if let Some((name, value)) = settings.changes().find(|c| Some(c.0) == kind.setting()) {
                return refused(format!("its {kind} leaves no use for {name} {value}"));
            }
        }
        Ok(settings)
    }
}

/// Checks a name that a user gives to a built-in strategy, or to code of their `Own`.
pub(crate) fn check_name(name: &str, strategy: Strategy) -> Result<(), SettingsError> {
    let refused = |cause| Err(SettingsError::Operators { name: name.to_owned(), cause });
    if !is_name(name, Operators::MAX_NAME) {
        return refused(format!(
            "a name must be one line of 1 to {} characters",
            Operators::MAX_NAME
        ));
    }
    // A copy of a rival may keep its name, but nothing else may pass for another strategy.
    let is_taken = |stock: Strategy| {
        stock != strategy && (stock.has_generations() || strategy != Strategy::Own)
    };
    if Settings::with("strategy", name).is_ok_and(|stock| is_taken(stock.strategy)) {
        return refused("a built-in strategy has that name; choose another".to_owned());
    }
    Ok(())
}

fn why_never_called(kind: Kind, settings: &Settings) -> Option<&'static str> {
    match kind {
        Kind::Algorithm => None,
        _ if settings.strategy == Strategy::Own => Some("the whole algorithm is replaced"),
        Kind::Crossover if settings.crossover == 0.0 => Some("the share of crossover is 0"),
        Kind::Mutation if settings.crossover == 1.0 => Some("the share of crossover is 1"),
        Kind::Mutation if settings.mutations == 0 => Some("the number of mutations is 0"),
        Kind::Selection | Kind::Crossover | Kind::Mutation | Kind::Fitness => None,
    }
}

/// Such as `late-cuts is textbook with its own mutation`.
impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.strategy() == Strategy::Own {
            return write!(f, "{} is an algorithm of the user's own", self.name);
        }
        write!(f, "{} is textbook", self.name)?;
        let joints = std::iter::once("with its own").chain(std::iter::repeat("and"));
        self.replaced.iter().zip(joints).try_for_each(|(kind, joint)| write!(f, " {joint} {kind}"))
    }
}
