//! Many runs, their statistics and their report.

mod contender;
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

pub(crate) use contender::Contender;
pub(crate) use error::ExperimentError;
pub(crate) use folder::{Folder, Wishes, merge};
pub(crate) use plan::Plan;
pub(crate) use report::write_report;
pub(crate) use runner::run_missing;
pub(crate) use sample::Results;
pub use summary::{Group, Pair, Summary};
pub(crate) use tables::overview;
