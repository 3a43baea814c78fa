//! Why a comparison cannot be run, resumed or merged.

use std::path::PathBuf;

use crate::evolution::{NotRepeatable, SettingsError};
use crate::files::{Busy, FileError};
use crate::render::RenderError;
use crate::words::Remedy;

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
    #[error("{}: {cause}. The whole file can also be replaced by force", path.display())]
    DamagedRuns { path: PathBuf, cause: String },
    #[error(
        "{name} no longer has {lacking} that the report keeps from it; rename the file to keep both versions, or replace the earlier by force"
    )]
    LostRuns { name: String, lacking: String },
    #[error("the folders keep different versions of {0}; give the right one again")]
    TwoVersions(String),
    #[error("{} holds a different experiment ({difference}); choose another folder, or replace it by force", folder.display())]
    Occupied { folder: PathBuf, difference: String },
    #[error("{0}; wait for it, or choose another folder")]
    Busy(Busy),
    #[error(transparent)]
    NotRepeatable(#[from] NotRepeatable),
    #[error("the comparison was interrupted")]
    Interrupted,
    #[error("{} holds no comparison: it has no experiment.json", .0.display())]
    NotAComparison(PathBuf),
    #[error("{} has only {done} of its {planned} runs; repeat its `peglab compare` command to finish it", folder.display())]
    Unfinished { folder: PathBuf, done: u64, planned: u64 },
    #[error("{} cannot be merged with {}: {difference}", folder.display(), first.display())]
    Mismatch { folder: PathBuf, first: PathBuf, difference: String },
}

impl ExperimentError {
    pub fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::File(error) => error.remedies.clone(),
            Self::Occupied { .. } => Remedy::any_of(&["out", "force"]),
            Self::Busy(_) => Remedy::any_of(&["out"]),
            Self::DamagedRuns { .. } | Self::LostRuns { .. } => Remedy::any_of(&["force"]),
            Self::TwoVersions(_) => Remedy::any_of(&["with"]),
            _ => Vec::new(),
        }
    }
}
