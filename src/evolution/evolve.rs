//! Runs any strategy to its end.

use super::searches::watched_search;
use super::{Evolution, Operators, Run, Settings, SettingsError};
use crate::rules::Problem;

/// Runs a built-in strategy to its end.
pub fn evolve(problem: &Problem, settings: Settings, seed: u64) -> Result<Run, SettingsError> {
    settings.check_for(problem)?;
    let settings = settings.settled(None)?;
    Ok(run_unless(problem, settings, None, seed, || false))
}

/// Runs the `textbook` strategy to its end, with your own operators in place of the stock ones.
/// Or else runs your own [algorithm](Operators::algorithm).
///
/// The strategy in the settings may be left at its default.
pub fn evolve_with(
    problem: &Problem,
    settings: Settings,
    operators: &Operators,
    seed: u64,
) -> Result<Run, SettingsError> {
    settings.check_for(problem)?;
    let settings = settings.settled(Some(&operators.description()))?;
    Ok(run_unless(problem, settings, Some(operators), seed, || false))
}

/// A run of settled settings, which ends early once it `is_stopped`.
pub(crate) fn run_unless(
    problem: &Problem,
    settings: Settings,
    operators: Option<&Operators>,
    seed: u64,
    is_stopped: impl Fn() -> bool + Send + Sync + 'static,
) -> Run {
    if !settings.strategy.has_generations() {
        return watched_search(problem, settings, operators, seed, Box::new(move |_| is_stopped()));
    }
    let mut evolution = Evolution::start(problem, settings, operators, seed);
    while evolution.step_unless(&is_stopped).is_some() {}
    evolution.finish()
}
