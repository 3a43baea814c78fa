//! Keeps two processes from writing into one folder at once.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::disk::{FileError, prepare, sweep};

const NAME: &str = ".lock";

/// No other peglab writes into the folder while this lives.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Whether a folder has ever been locked.
    pub fn is_used_in(folder: &Path) -> bool {
        folder.join(NAME).exists()
    }

    /// Takes a folder. If it is in use, `wait` says whether to wait for it.
    pub fn take(folder: &Path, wait: impl FnOnce() -> bool) -> Result<Option<Self>, FileError> {
        prepare(folder)?;
        // It is never emptied or written, in case the name is someone else's too.
        let file = File::options().read(true).append(true).create(true).open(folder.join(NAME));
        let file = file.map_err(FileError::on("write into", folder))?;
        // A file system without locks is no reason to refuse the work.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            if !wait() {
                return Ok(None);
            }
            file.lock().map_err(FileError::on("lock", folder))?;
        }
        sweep(folder);
        Ok(Some(Self { _file: file }))
    }
}
