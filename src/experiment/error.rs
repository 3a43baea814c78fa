//! Why a comparison cannot be run, resumed or merged.

use std::path::PathBuf;

use crate::evolution::{NotRepeatable, SettingsError};
use crate::files::{Busy, FileError};
use crate::render::RenderError;

#[derive(Debug, thiserror::Error)]
pub enum ExperimentError {
    #[error("{0}")]
    BadPlan(String),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error("{}: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} holds a different experiment ({difference}); choose another folder with --out, or replace it with --force", folder.display())]
    Occupied { folder: PathBuf, difference: String },
    #[error("{0}; wait for it, or choose another folder with --out")]
    Busy(Busy),
    #[error(transparent)]
    NotRepeatable(#[from] NotRepeatable),
    #[error("{} holds no comparison: it has no experiment.json", .0.display())]
    NotAComparison(PathBuf),
    #[error("{} has only {done} of its {planned} runs; repeat its `peglab compare` command to finish it", folder.display())]
    Unfinished { folder: PathBuf, done: u64, planned: u64 },
    #[error("{} cannot be merged with {}: {difference}", folder.display(), first.display())]
    Mismatch { folder: PathBuf, first: PathBuf, difference: String },
}
