//! Joins comparisons that were run apart.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{RUNS, read_plan};
use super::{ExperimentError, Plan, Results, journal};
use crate::files::FileError;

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
        merged.plan = Plan::new(part.plan.problems, part.plan.algorithms, seeds)?;
        merged.rows.iter_mut().zip(part.rows).for_each(|(all, more)| all.extend(more));
    }
    merged
        .settle()
        .map_err(|cause| ExperimentError::BadPlan(format!("the folders disagree: {cause}")))?;
    Ok(merged)
}

pub fn read_finished(folder: &Path) -> Result<Results, ExperimentError> {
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
