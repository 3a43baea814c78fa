//! A comparison on disk: claiming a folder, resuming it, and merging several.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::{ExperimentError, Plan, Results, journal};
use crate::files::{self, FileError};
use crate::notation::{MAX_BYTES, write_problem};

const PLAN: &str = "experiment.json";
const RUNS: &str = "runs.csv";

/// A folder that no other process writes to while this lives.
pub struct Folder {
    pub path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Takes a folder that is new or holds this plan.
    pub fn claim(path: &Path, plan: &Plan) -> Result<Self, ExperimentError> {
        check_vacant(path, plan)?;
        let folder = Self::lock(path)?;
        // Another process may have come between the first look and the lock.
        check_vacant(path, plan)?;
        Ok(folder)
    }

    /// The runs that the folder has already.
    pub fn resume(&self, plan: Plan) -> Result<Results, ExperimentError> {
        let mut results = Results::new(plan);
        journal::read(&self.runs_file(), &mut results)?;
        Ok(results)
    }

    fn lock(path: &Path) -> Result<Self, ExperimentError> {
        files::prepare(path)?;
        let lock = File::create(path.join(".lock")).map_err(FileError::on("write into", path))?;
        // A file system without locks is no reason to refuse the work.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(ExperimentError::Busy(path.to_owned()));
        }
        files::sweep(path);
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub(super) fn runs_file(&self) -> PathBuf {
        self.path.join(RUNS)
    }

    /// Writes the plan, the boards that are not built in, and the runs in order.
    pub fn save(&self, results: &Results) -> Result<(), ExperimentError> {
        files::write_durably(&self.path.join(PLAN), |file| {
            file.write_all(results.plan.to_json().as_bytes())
        })?;
        for (index, problem) in results.plan.problems.iter().enumerate() {
            if let Some(name) = results.plan.board_file(index) {
                files::prepare(&self.path.join("boards"))?;
                files::write(&self.path.join(name), write_problem(problem))?;
            }
        }
        Ok(journal::write(&self.runs_file(), results)?)
    }
}

fn read_plan(folder: &Path) -> Result<Option<Plan>, ExperimentError> {
    let path = folder.join(PLAN);
    if !path.exists() {
        return Ok(None);
    }
    let bytes = files::read_at_most(&path, MAX_BYTES + 1)?;
    let plan = Plan::from_json(&bytes)
        .map_err(|error| ExperimentError::Damaged { path, cause: error.to_string() });
    plan.map(Some)
}

fn check_vacant(folder: &Path, plan: &Plan) -> Result<(), ExperimentError> {
    let difference = match read_plan(folder)? {
        Some(held) => plan.group_difference(&held).or_else(|| {
            (held.seeds != plan.seeds).then(|| {
                format!("its seeds are {}, not {}", held.seed_ranges(), plan.seed_ranges())
            })
        }),
        None => [RUNS, "summary.json", "summary.md", "report.html"]
            .into_iter()
            .find(|name| folder.join(name).exists())
            .map(|name| format!("it has a {name} but no {PLAN}")),
    };
    difference.map_or(Ok(()), |difference| {
        Err(ExperimentError::Occupied { folder: folder.to_owned(), difference })
    })
}

/// The runs of finished comparisons that differ only in their seeds, each seed once.
pub fn merge(folders: &[PathBuf]) -> Result<Results, ExperimentError> {
    let mut merged = read_finished(&folders[0])?;
    let mismatch = |folder: &PathBuf, difference| ExperimentError::Mismatch {
        folder: folder.clone(),
        first: folders[0].clone(),
        difference,
    };
    for folder in &folders[1..] {
        let part = read_finished(folder)?;
        if let Some(difference) = merged.plan.group_difference(&part.plan) {
            return Err(mismatch(folder, difference));
        }
        let seeds = [merged.plan.seeds, part.plan.seeds].concat();
        merged.plan = Plan::new(part.plan.problems, part.plan.settings, seeds)?;
        merged.samples.iter_mut().zip(part.samples).for_each(|(all, more)| all.extend(more));
    }
    merged
        .settle()
        .map_err(|cause| ExperimentError::BadPlan(format!("the folders disagree: {cause}")))?;
    Ok(merged)
}

fn read_finished(folder: &Path) -> Result<Results, ExperimentError> {
    fs::read_dir(folder).map_err(FileError::on("read the folder", folder))?;
    let plan =
        read_plan(folder)?.ok_or_else(|| ExperimentError::NotAComparison(folder.to_owned()))?;
    let mut results = Results::new(plan);
    journal::read(&folder.join(RUNS), &mut results)?;
    match (results.runs(), results.plan.runs()) {
        (done, planned) if done < planned => {
            Err(ExperimentError::Unfinished { folder: folder.to_owned(), done, planned })
        }
        _ => Ok(results),
    }
}
