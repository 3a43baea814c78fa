//! A folder for a few files that are all made at once, and the lock that every folder needs.

use std::path::Path;
use std::sync::Once;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::{caller, progress, terminal};
use crate::files::{self, Draft, FileSet, Lock};

pub struct Folder(FileSet);

impl Folder {
    /// Refuses a folder where the files to come would replace someone else's.
    pub fn prepare(
        path: &Path,
        ledger: &'static str,
        names: impl IntoIterator<Item = String>,
        force: bool,
    ) -> Result<Self> {
        let set = FileSet { folder: path.to_owned(), ledger, records: &[], force };
        // Another run may be swapping the files just now.
        let _lock = Lock::is_used_in(path).then(|| lock(path)).transpose()?;
        set.check(names)?;
        Ok(Self(set))
    }

    /// Puts these files, each a name and its bytes, in the place of those that the ledger lists.
    pub fn write(&self, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<()> {
        progress::catch_ctrl_c();
        files::prepare(&self.0.folder)?;
        let lock = lock(&self.0.folder)?;
        let mut draft = Draft::new(&self.0, &lock)?;
        files.into_iter().try_for_each(|(name, bytes)| draft.write(&name, bytes))?;
        Ok(draft.publish(&|_| false)?)
    }
}

/// Waits for its turn.
pub fn lock(folder: &Path) -> Result<Lock> {
    let told = Once::new();
    loop {
        match Lock::take(folder)? {
            Ok(lock) => return Ok(lock),
            Err(busy) => told.call_once(|| terminal::note(format!("{busy}; waiting for it"))),
        }
        ensure!(!caller::monitor().is_cancelled(), "the wait was interrupted");
        // At random, so that two that have given way to each other do not meet again.
        sleep(Duration::from_millis(rand::random_range(20..80)));
    }
}
