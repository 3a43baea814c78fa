//! Tells whether peglab's own runs are of a problem, where their file gives only a board's name.

use super::table::{Key, Runs};
use crate::evolution::{Settings, evolve};
use crate::rules::Problem;

/// What may be spent on breeding one group's runs again.
const MOST_EVALUATIONS: u64 = 2_000_000;

/// Whether the seeds of a group give its runs on a problem. Nothing, if they are not peglab's.
pub fn repeats_on(problem: &Problem, (key, runs): &(Key, Runs)) -> Option<bool> {
    let settings =
        settings_of(key).filter(|_| runs.iter().all(|run| !run.improvements.is_empty()))?;
    let (mut left, mut repeats) = (MOST_EVALUATIONS, None);
    for run in runs {
        let Ok(most) = settings.generations_within(left) else { break };
        let generations = run.generations?.min(most);
        let again = evolve(problem, Settings { generations, ..settings }, run.seed).ok()?;
        if !run.is_repeated_by(&again) {
            return Some(false);
        }
        (left, repeats) = (left - again.evaluations, Some(true));
    }
    repeats
}

/// The settings of a built-in strategy, if a group has their columns.
fn settings_of(key: &Key) -> Option<Settings> {
    let mut settings = Settings::with("strategy", &key.strategy).ok()?;
    for (name, value) in key.settings.iter().filter(|(name, _)| Settings::NAMES.contains(name)) {
        settings.set(name, value).ok()?;
    }
    let has = |name: &&str| key.settings.iter().any(|value| value.0 == *name);
    ["population", "survivors", "variation", "ties", "distinct"].iter().all(has).then_some(settings)
}
