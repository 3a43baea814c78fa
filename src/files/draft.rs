//! A result's files, written aside and then swapped for the earlier ones all together.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use super::disk::{FileError, UNFINISHED, buffered, sweep, write_durably};
use super::ledger::{Checksum, Ledger, checksum};
use super::lock::Lock;
use super::platform::{rename, sync};
use super::set::FileSet;
use crate::sorting::{distinct, sort_by_key};

/// The folders of this process's drafts. Whoever holds this is between two steps of writing.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process, but not in the middle of a swap, and leaves no draft behind.
pub(crate) fn exit_between_writes(exit: fn() -> !) -> ! {
    let drafts = drafts();
    for folder in drafts.iter() {
        // The next run sweeps up what stays.
        let _ = fs::remove_dir_all(folder);
    }
    exit()
}

pub(crate) struct Draft<'a> {
    set: &'a FileSet,
    aside: TempDir,
    /// In the order of writing. Each waits aside under its index here.
    written: Vec<(String, Checksum)>,
    is_stopped: &'a dyn Fn() -> bool,
}

impl<'a> Draft<'a> {
    pub fn new(set: &'a FileSet, _lock: &'a Lock) -> Result<Self, FileError> {
        let mut drafts = drafts();
        let aside = TempDir::with_prefix_in(UNFINISHED, &set.folder)
            .map_err(FileError::on("write into", &set.folder))?;
        drafts.push(aside.path().to_owned());
        Ok(Self { set, aside, written: Vec::new(), is_stopped: &|| false })
    }

    /// Has every further step fail once the work `is_stopped`, which leaves the folder as it was.
    pub fn unless(mut self, is_stopped: &'a dyn Fn() -> bool) -> Self {
        self.is_stopped = is_stopped;
        self
    }

    pub fn write(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.write_with(name, |file| file.write_all(bytes.as_ref()))
    }

    pub fn write_with(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let path = self.waiting(self.written.len());
        let attempt = || {
            let file = {
                let _turn = drafts();
                File::create_new(&path)?
            };
            buffered(Stoppable { file: &file, is_stopped: self.is_stopped }, fill)?;
            if self.set.records.contains(&name) {
                sync(&file)?;
            }
            checksum(&path).ok_or_else(|| io::Error::other("it cannot be read back"))
        };
        let sum = attempt().map_err(FileError::on("write", &self.set.folder.join(name)))?;
        self.written.push((name.to_owned(), sum));
        Ok(())
    }

    fn waiting(&self, index: usize) -> PathBuf {
        self.aside.path().join(index.to_string())
    }

    /// Puts the files in their places, and removes peglab's earlier ones that `is_kept` rejects.
    ///
    /// The old files leave before any new one comes, so not even a kill can mix two results. Only a
    /// record stays until its next version takes its place, and that is the first to come.
    pub fn publish(self, is_kept: &dyn Fn(&str) -> bool) -> Result<(), FileError> {
        let (set, own) = (self.set, self.set.own());
        go_on(self.is_stopped).map_err(FileError::on("write into", &set.folder))?;
        let new = || self.written.iter().map(|(name, _)| name);
        // A file may have come since the check before the search.
        set.check_against(&own, new().cloned().collect())?;
        let (kept, dropped): (Vec<_>, Vec<_>) =
            own.files.clone().into_iter().partition(|(name, _)| is_kept(name));
        let after = Ledger::new(kept.into_iter().chain(self.written.iter().cloned()).collect());
        let meanwhile = Ledger { earlier: own.files, ..Ledger::new(after.files.clone()) };

        let is_record = |name: &String| set.records.contains(&name.as_str());
        let gone =
            dropped.iter().map(|(name, _)| name).filter(|&name| !after.files.contains_key(name));
        let leaving = distinct(gone.chain(new().filter(|name| !is_record(name))));
        let mut coming: Vec<_> = new().enumerate().collect();
        sort_by_key(&mut coming, |(_, name)| !is_record(name));
        let subfolders = distinct(
            leaving
                .iter()
                .filter_map(|name| name.rsplit_once('/'))
                .map(|(folder, _)| set.folder.join(folder)),
        );

        let _turn = drafts();
        for folder in &subfolders {
            fs::create_dir_all(folder).map_err(FileError::on("make the folder", folder))?;
            sweep(folder);
        }
        let places = leaving.iter().map(|name| set.folder.join(name));
        let leaving = places.filter(|place| place.symlink_metadata().is_ok()).enumerate();
        let leaving =
            leaving.map(|(index, place)| [place, self.aside.path().join(format!("old-{index}"))]);
        let coming =
            coming.iter().map(|&(index, name)| [self.waiting(index), set.folder.join(name)]);
        let list = |ledger: &Ledger| {
            write_durably(&set.folder.join(set.ledger), |file| {
                file.write_all(ledger.to_json().as_bytes())
            })
        };
        list(&meanwhile)?;
        swap(&leaving.collect::<Vec<_>>(), &coming.collect::<Vec<_>>(), rename)?;
        // Only those that are empty go.
        subfolders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
        list(&after)
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        let mut drafts = drafts();
        // Here and not by the field's own drop, so that Ctrl-C cannot come between.
        let _ = fs::remove_dir_all(self.aside.path());
        drafts.retain(|folder| folder != self.aside.path());
    }
}

/// A trace is bred as it is written, so one file can take minutes.
struct Stoppable<'a> {
    file: &'a File,
    is_stopped: &'a dyn Fn() -> bool,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        go_on(self.is_stopped).and_then(|()| self.file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn go_on(is_stopped: &dyn Fn() -> bool) -> io::Result<()> {
    if is_stopped() { Err(io::Error::other("the work was interrupted")) } else { Ok(()) }
}

/// Makes the moves, each from one path to another. If one fails before a new file has come, as when
/// another program holds an old one open, the old ones are put back.
fn swap(
    leaving: &[[PathBuf; 2]],
    coming: &[[PathBuf; 2]],
    rename: impl Fn(&Path, &Path) -> io::Result<()>,
) -> Result<(), FileError> {
    for (done, [from, to]) in leaving.iter().chain(coming).enumerate() {
        if let Err(cause) = rename(from, to) {
            // The first failure is the one to report.
            let left = leaving.get(..done).unwrap_or_default();
            let _ = left.iter().try_for_each(|[place, aside]| rename(aside, place));
            return Err(FileError::on("replace", if done < leaving.len() { from } else { to })(
                cause,
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whichever_file_is_held_open_every_old_one_is_back() {
        for held in ["a", "b", "record"] {
            let folder = tempfile::tempdir().unwrap();
            let path = |name: &str| folder.path().join(name);
            let names = ["a", "b", "record", "new-record", "new-a"];
            names.iter().for_each(|name| fs::write(path(name), name).unwrap());
            let leaving = [["a", "old-a"], ["b", "old-b"]].map(|names| names.map(path));
            let coming = [["new-record", "record"], ["new-a", "a"]].map(|names| names.map(path));
            let rename = |from: &Path, to: &Path| match from.ends_with(held) || to.ends_with(held) {
                true => Err(io::Error::other("held")),
                false => fs::rename(from, to),
            };
            let error = swap(&leaving, &coming, rename).unwrap_err().to_string();
            assert!(error.ends_with(&format!("{held}: held")), "{error}");
            assert!(names.iter().all(|name| fs::read_to_string(path(name)).unwrap() == *name));
        }
    }
}
