//! Many runs, their statistics and their report.

mod error;
mod folder;
mod html;
mod ioh;
mod journal;
mod plan;
mod plots;
mod report;
mod runner;
mod sample;
mod statistics;
mod summary;
mod tables;

pub use error::ExperimentError;
pub use folder::{Folder, Wishes, merge};
pub use plan::Plan;
pub use report::write_report;
pub use runner::run_missing;
pub use sample::Results;
pub use summary::Summary;
pub use tables::{comparison_rows, group_rows, impossible_notes};
