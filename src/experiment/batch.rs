//! A comparison's runs in batches, for other processes to make.

#![cfg_attr(not(feature = "python"), expect(dead_code, reason = "only Python has workers"))]

use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::run_row::{Results, RunRow};
use super::{ExperimentError, Plan};
use crate::clock::Instant;
use crate::evolution::Operators;
use crate::solver::Monitor;
use crate::sorting::sort_by_key;

/// Some seeds of one group.
pub struct Batch {
    pub group: usize,
    /// The name of the group's strategy, by which the workers find any code of the user's.
    pub strategy: String,
    /// A plan of just these runs, as JSON.
    pub plan: String,
}

/// Starts some batches. The runs of each come back with their group, as they finish.
pub type Workers = dyn Fn(Vec<Batch>) -> Receiver<(usize, Vec<RunRow>)> + Sync;

/// The runs that are missing. A group has about as many batches as each of them has seeds: enough
/// to keep many workers busy, and few enough that sending them costs little.
pub(super) fn batches(results: &Results) -> Result<Vec<Batch>, ExperimentError> {
    let mut batches = Vec::new();
    for (group, (problem, algorithm)) in results.plan.groups().enumerate() {
        let missing = results.plan.all_seeds().filter(|&seed| !results.has(group, seed));
        let missing: Vec<_> = missing.map(|seed| [seed; 2]).collect();
        for seeds in missing.chunks(missing.len().isqrt().max(1)) {
            let plan = Plan::new(vec![problem.clone()], vec![algorithm.clone()], seeds.to_vec())?;
            batches.push((
                seeds[0],
                Batch { group, strategy: algorithm.name(), plan: plan.to_json() },
            ));
        }
    }
    // Seed by seed, so that the pace so far foretells the rest.
    sort_by_key(&mut batches, |(seed, _)| *seed);
    Ok(batches.into_iter().map(|(_, batch)| batch).collect())
}

/// What a worker does with a batch's plan. After a moment it hands back the runs so far, and a plan
/// of the rest. Runs are then saved soon, and after Ctrl-C no worker is busy for long.
pub fn run_batch(
    plan: &str,
    operators: Option<Operators>,
    monitor: &Monitor,
) -> Result<(Vec<RunRow>, Option<String>), ExperimentError> {
    const MOMENT: Duration = Duration::from_millis(200);
    let plan = Plan::from_json(plan.as_bytes());
    let mut plan = plan.map_err(|error| ExperimentError::BadPlan(error.to_string()))?;
    plan.algorithms[0].operators = operators;
    let plan = Plan::new(plan.problems, plan.algorithms, plan.seeds)?;
    let (began, mut seeds, mut rows) = (Instant::now(), plan.all_seeds(), Vec::new());
    for seed in seeds.by_ref() {
        rows.push(RunRow::run(&plan, 0, seed, monitor).ok_or(ExperimentError::Interrupted)?);
        if began.elapsed() > MOMENT {
            break;
        }
    }
    let rest: Vec<_> = seeds.map(|seed| [seed; 2]).collect();
    let rest = (!rest.is_empty()).then(|| Plan::new(plan.problems, plan.algorithms, rest));
    Ok((rows, rest.transpose()?.map(|rest| rest.to_json())))
}
