//! The genetic algorithm: a population of walks, its best few kept, the rest bred from them.
//!
//! [`evolve`] runs a built-in [`Strategy`]. [`evolve_with`] runs one of your own, whose
//! [`Operators`] replace some of the stock [`operators`].
//!
//! The same problem, settings and seed give the same run on every platform and in every release.

// The algorithm, in reading order.
mod textbook;

pub mod operators;

mod population;
mod walk;

// What sets a run up, drives it and keeps its books.
mod birth;
mod breeder;
mod choices;
mod dice;
mod generations;
mod logbook;
mod mutations;
mod own;
mod run;
mod scorings;
mod settings;
mod toolbox;

// The same ideas, made fast.
mod tuned;

pub(crate) use birth::{Birth, BredWalk, WalkId};
pub use choices::{Fitness, Selection, Strategy, Ties, Variation};
pub use dice::Dice;
pub(crate) use generations::LivingWalks;
pub use generations::{Evolution, evolve, evolve_with};
pub(crate) use logbook::Logbook;
pub(crate) use mutations::{Mutation, Mutations};
pub use own::Operators;
pub(crate) use own::{Description, Kind};
pub use population::{Individual, Population};
pub use run::{Generation, NotRepeatable, Run};
pub use settings::{Settings, SettingsError};
pub use walk::Walk;
