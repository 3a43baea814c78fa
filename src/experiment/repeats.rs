//! Checks that a user's code gives the same run for the same seed, as a report says that it does.

use std::cmp::Reverse;

use super::run_row::{Results, RunRow};
use super::{ExperimentError, Plan};
use crate::evolution::NotRepeatable;
use crate::solver::Monitor;
use crate::sorting::sort_by_key;

/// The runs of each group that must repeat, before saved runs are taken for those of today's code.
const SAMPLE: usize = 5;

/// Begins a run of each of the user's strategies twice, so that most faults show before any wait.
pub fn try_out(plan: &Plan, monitor: &Monitor) -> Result<(), ExperimentError> {
    for algorithm in plan.algorithms.iter().filter(|algorithm| algorithm.has_code()) {
        let whole = algorithm.settings;
        let short = whole.cut_at(whole.generations.min(3), whole.evaluations.min(300));
        let run = || algorithm.run(&plan.problems[0], short, plan.seeds[0][0], monitor);
        let (first, second) = run().zip(run()).ok_or(ExperimentError::Interrupted)?;
        if !second.is_repeat_of(&first) {
            return Err(NotRepeatable::of(&first).into());
        }
    }
    Ok(())
}

/// Runs one seed of each of the user's groups again.
pub fn check_repeatable(results: &Results, monitor: &Monitor) -> Result<(), ExperimentError> {
    (0..results.rows.len()).try_for_each(|group| rerun(results, group, 1, monitor))
}

/// Drops the saved runs of each of the user's strategies whose code is seen to have changed.
pub(super) fn drop_stale(results: &mut Results, monitor: &Monitor) -> Result<(), ExperimentError> {
    let algorithms = results.plan.algorithms.len();
    for group in 0..results.rows.len() {
        match rerun(results, group, SAMPLE, monitor) {
            Err(ExperimentError::NotRepeatable(_)) => {
                let on_each_board =
                    results.rows.iter_mut().skip(group % algorithms).step_by(algorithms);
                on_each_board.for_each(Vec::clear);
            }
            other => other?,
        }
    }
    Ok(())
}

/// The runs that took longest to find their best have drawn the most, so they are the ones to try.
fn rerun(
    results: &Results,
    group: usize,
    count: usize,
    monitor: &Monitor,
) -> Result<(), ExperimentError> {
    let (problem, algorithm) = results.plan.group(group);
    let mut rows: Vec<_> = results.rows[group].iter().filter(|_| algorithm.has_code()).collect();
    sort_by_key(&mut rows, |row| Reverse((row.best().generation, row.best().extra)));
    for row in rows.into_iter().take(count) {
        let again = algorithm.run(problem, algorithm.settings, row.seed, monitor);
        let again = again.ok_or(ExperimentError::Interrupted)?;
        if RunRow::of(&again) != *row {
            return Err(NotRepeatable::of(&again).into());
        }
    }
    Ok(())
}
