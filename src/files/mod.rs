//! Writes files whole or not at all, and never over someone else's.
//!
//! A `FileSet` is one result's files in a folder, and its ledger has the length and CRC-32 of each
//! that peglab wrote. A command checks the set before its search. Afterwards it takes the folder's
//! `Lock`, writes a `Draft` aside, and publishes that. While files are swapped, the ledger lists both
//! the old and the new, so the folder is still peglab's after a kill.
//!
//! A new output file needs its name in the check, and a line in the draft.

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
