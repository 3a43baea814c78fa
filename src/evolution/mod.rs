//! The genetic algorithm: a population of walks, its best few kept, the rest mutated from them.
//!
//! The same problem, settings and seed give the same run on every platform and in every release.

mod breeder;
pub(crate) mod dice;
mod logbook;
mod run;
mod settings;
mod tuned;

pub use run::{Evolution, Generation, Run, evolve};
pub use settings::{Settings, SettingsError, Strategy, Ties, Variation};
