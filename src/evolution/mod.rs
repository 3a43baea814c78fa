//! The genetic algorithm: a population of walks, its best few kept, the rest mutated from them.
//!
//! The same problem, settings and seed give the same run on every platform and in every release.

mod brood;
mod classic;
pub(crate) mod dice;
mod guided;
mod logbook;
mod parent;
mod population;
mod run;
mod settings;
mod shortening;
mod splicer;

pub use run::{Evolution, Generation, Run, evolve};
pub use settings::{Settings, SettingsError, Strategy, Ties, Variation};
