//! Keeps two processes from writing into one folder at once.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::disk::{FileError, names_in, prepare, sweep};
use super::platform::{has_ended, host};
use crate::words::fingerprint;

const NAME: &str = ".lock";
/// Some network file systems have no locks. There, a process marks the folder with a file whose
/// name is this, its machine and its id.
const MARK: &str = ".peglab-busy-";

/// No other peglab writes into the folder while this lives.
pub(crate) struct Lock {
    file: File,
    mark: Option<PathBuf>,
}

/// A folder that another peglab has.
#[derive(Debug, thiserror::Error)]
#[error("{} is in use by another peglab{}", folder.display(), mark.as_ref().map_or(String::new(), |mark| format!(" (if that has ended, delete {mark} there)")))]
pub struct Busy {
    folder: PathBuf,
    mark: Option<String>,
}

impl Lock {
    /// Whether a folder has ever been locked.
    pub fn is_used_in(folder: &Path) -> bool {
        folder.join(NAME).exists()
    }

    pub fn take(folder: &Path) -> Result<Result<Self, Busy>, FileError> {
        prepare(folder)?;
        let busy = |mark| Ok(Err(Busy { folder: folder.to_owned(), mark }));
        // It is never emptied or written, in case the name is someone else's too.
        let file = File::options().read(true).append(true).create(true).open(folder.join(NAME));
        let file = file.map_err(FileError::on("write into", folder))?;
        let here = format!("{MARK}{}-", fingerprint(&host()));
        let own = format!("{here}{}", std::process::id());
        let mark = match file.try_lock() {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return busy(None),
            Err(TryLockError::Error(_)) => match File::create_new(folder.join(&own)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => return busy(Some(own)),
                made => {
                    made.map(|_| Some(folder.join(&own))).map_err(FileError::on("lock", folder))?
                }
            },
        };
        let lock = Self { file, mark };
        // Each marks before it looks, so two cannot miss each other.
        for other in names_in(folder).filter(|name| name.starts_with(MARK) && *name != own) {
            if !other.strip_prefix(&here).and_then(|id| id.parse().ok()).is_some_and(has_ended) {
                return busy(Some(other));
            }
            // One that stays does no harm.
            let _ = fs::remove_file(folder.join(other));
        }
        sweep(folder);
        Ok(Ok(lock))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough if the process has forked meanwhile, as Python's pools do.
        let _ = self.file.unlock();
        // The next run on this machine removes one that stays.
        let _ = self.mark.as_ref().map(fs::remove_file);
    }
}
