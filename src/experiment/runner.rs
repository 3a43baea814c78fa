//! Runs what a comparison still lacks, on every thread of the current rayon pool or on workers.

use std::sync::Mutex;

use super::batch::{Workers, batches};
use super::journal::Journal;
use super::run_row::{Results, RunRow};
use super::{ExperimentError, Folder, Plan};
use crate::files::FileError;
use crate::solver::Monitor;

/// Takes each finished run, with the index of its group.
type Keep<'a> = dyn Fn(&Plan, usize, &RunRow) -> Result<(), FileError> + Sync + 'a;

const UNPOISONED: &str = "a panic in a run ends the program";

/// Runs into a folder, and calls `finished` after each run is on disk. A cancelled monitor leaves
/// the rest undone.
pub fn run_into(
    folder: &Folder,
    results: &mut Results,
    workers: Option<&Workers>,
    monitor: &Monitor,
    finished: &(dyn Fn() + Sync),
) -> Result<(), ExperimentError> {
    folder.save(results)?;
    folder.note_code(&results.plan.algorithms)?;
    let journal = Mutex::new(Some(Journal::open(&folder.runs_file())?));
    let keep = move |plan: &Plan, group, row: &RunRow| {
        let mut journal = journal.lock().expect(UNPOISONED);
        let Some(open) = journal.as_mut() else { return Ok(()) };
        // A row after a torn one would make both unreadable.
        open.add(plan, group, row).inspect_err(|_| *journal = None)?;
        drop(journal);
        finished();
        Ok(())
    };
    match workers {
        Some(workers) => collect_missing(results, workers, &keep)?,
        None => run_missing(results, monitor, &keep)?,
    }
    // The journal must be closed before its file is replaced.
    drop(keep);
    folder.save(results)
}

/// Runs in memory, and gives each run to `keep`. An error from that ends them all.
pub fn run_missing(
    results: &mut Results,
    monitor: &Monitor,
    keep: &Keep,
) -> Result<(), ExperimentError> {
    let Results { plan, rows } = &*results;
    // Seed by seed, so that the pace so far foretells the rest.
    let all = plan.all_seeds().flat_map(|seed| (0..rows.len()).map(move |group| (group, seed)));
    let queue = Mutex::new(all.filter(|&(group, seed)| !results.has(group, seed)));

    let work = || -> Result<Vec<Vec<RunRow>>, FileError> {
        let mut fresh = vec![Vec::new(); rows.len()];
        let next = || queue.lock().expect(UNPOISONED).next();
        while let Some((group, seed)) = next() {
            let Some(row) = RunRow::run(plan, group, seed, monitor) else { break };
            keep(plan, group, &row).inspect_err(|_| monitor.cancel())?;
            fresh[group].push(row);
        }
        Ok(fresh)
    };
    let batches = rayon::broadcast(|_| work());
    drop(queue);
    for batch in batches {
        results.rows.iter_mut().zip(batch?).for_each(|(all, more)| all.extend(more));
    }
    results.settle().map_err(ExperimentError::BadPlan)
}

/// The same, but some workers make the runs.
fn collect_missing(
    results: &mut Results,
    workers: &Workers,
    keep: &Keep,
) -> Result<(), ExperimentError> {
    for (group, rows) in workers(batches(results)?) {
        rows.iter().try_for_each(|row| keep(&results.plan, group, row))?;
        results.rows[group].extend(rows);
    }
    results.settle().map_err(ExperimentError::BadPlan)
}
