//! Tells whether peglab's own runs are of a problem, where their file gives only a board's name.

use serde_json::{Map, Value};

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
    let field = |(name, text): &(&str, String)| {
        let value = if *name == "distinct" {
            Value::from(text == "yes")
        } else {
            text.parse().unwrap_or_else(|_| text.as_str().into())
        };
        (name.to_string(), value)
    };
    let mut fields: Map<_, _> = key.settings.iter().map(field).collect();
    let has_all = ["population", "survivors", "variation", "ties", "distinct"]
        .iter()
        .all(|&name| fields.contains_key(name));
    fields.insert("strategy".to_owned(), key.strategy.as_str().into());
    serde_json::from_value(fields.into()).ok().filter(|_| has_all)
}
