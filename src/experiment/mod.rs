//! Many runs, their statistics and their report: `peglab compare` as a library.
//!
//! ```
//! use peglab::evolution::{Operators, Settings, operators};
//! use peglab::experiment::Comparison;
//!
//! let forgetful = Operators::named("forgetful").mutation(operators::regrow);
//! let mut settings = Settings::default();
//! settings.generations = 100;
//! # let folder = tempfile::tempdir()?;
//!
//! let summary = Comparison::new([peglab::notation::built_in("english")?], 1..=30)
//!     .with(settings)
//!     .with_operators(settings, &forgetful)
//!     .run(&folder)?;
//! println!("{summary}");
//! assert!(summary.pairs[0].differs() && summary.groups[0].solved > summary.groups[1].solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cohort;
mod comparison;
mod contender;
mod difficulty;
mod error;
mod findings;
mod folder;
mod group;
mod ioh;
mod journal;
mod merge;
mod outside;
mod pair;
mod plan;
mod report;
mod runner;
mod sample;
mod sketch;
mod statistics;
mod summary;
mod sweep;

pub use comparison::{Comparison, ComparisonError};
pub(crate) use contender::Contender;
pub(crate) use error::ExperimentError;
pub(crate) use folder::{Folder, Wishes};
pub use group::Group;
pub(crate) use merge::merge;
pub(crate) use outside::{Gathered, Given, gather};
pub use pair::Pair;
pub(crate) use plan::Plan;
pub(crate) use report::plots::Width;
pub(crate) use report::{overview, write_report};
pub(crate) use runner::run_missing;
pub(crate) use sample::Results;
pub(crate) use sketch::Sketch;
pub use summary::Summary;
pub(crate) use sweep::Sweep;
