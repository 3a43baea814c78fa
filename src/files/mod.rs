//! Writes files whole or not at all, and never over someone else's.

mod disk;
mod draft;
mod ledger;
mod lock;
mod platform;
mod set;

pub(crate) use disk::{FileError, names_in, prepare, read_at_most, write_durably};
pub(crate) use draft::{Draft, exit_between_writes};
pub(crate) use lock::{Busy, Lock};
pub(crate) use set::FileSet;
