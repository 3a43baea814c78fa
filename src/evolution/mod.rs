//! The genetic algorithm: a population of walks, its best few kept, the rest bred from them.
//!
//! | To run | Call |
//! |---|---|
//! | A built-in [`Strategy`] | [`evolve`] |
//! | The same algorithm with [`Operators`] of your own, in place of the stock [`operators`] | [`evolve_with`] |
//! | Any algorithm of your own, written as a function of a [`Task`] | [`search`] |
//!
//! The same problem, settings and seed give the same run on every platform and in every release.

// What a seed's run depends on, and must therefore never change:
//
// - For every strategy: the numbering of holes, the order of `Board::jumps`, the key and arithmetic
//   of `dice`, the defaults of `Settings`, and the best score that `machinery::bound` allows.
// - For `textbook`: the order of draws here, in `operators` and in `Walk::play_random`, and its
//   stable sort. `distance` adds `machinery::terrain` and the rounding in `walk`.
// - For the tuned strategies: what `tuned` lists.
//
// To improve a strategy, add one with a new name.

// The algorithm, in reading order.
mod textbook;

pub mod operators;
pub mod rivals;

mod dice;
mod population;
mod task;
mod walk;

// What sets a run up, drives it and keeps its books.
mod birth;
mod breeder;
mod choices;
mod generations;
mod logbook;
mod mutations;
mod own;
mod run;
mod scorings;
mod settings;
mod textbook_breeder;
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
pub(crate) use task::Merit;
pub use task::{Finished, Task, search};
pub use walk::Walk;
