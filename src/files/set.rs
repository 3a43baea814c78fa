//! Tells the files that peglab wrote from those that it must leave alone.

use std::fs;
use std::path::PathBuf;

use super::disk::FileError;
use super::ledger::{Ledger, checksum};

/// The files of one result in a folder: a game's, or a report's.
pub(crate) struct FileSet {
    pub folder: PathBuf,
    /// The hidden file that lists them.
    pub ledger: &'static str,
    /// Those that hold data, and not just a view of it. No kill may leave one of them missing.
    pub records: &'static [&'static str],
    /// Whether other files may be replaced too.
    pub force: bool,
}

impl FileSet {
    /// Refuses if one of these names is taken by a file that may not be replaced.
    pub fn check(&self, names: impl IntoIterator<Item = String>) -> Result<(), FileError> {
        self.check_against(&self.own(), Vec::from_iter(names))
    }

    /// Whether a file is still as peglab wrote it.
    pub fn owns(&self, name: &str) -> bool {
        let (ledger, found) =
            (Ledger::read(&self.folder.join(self.ledger)), checksum(&self.folder.join(name)));
        let lists = ledger.into_iter().flat_map(|ledger| [ledger.files, ledger.earlier]);
        lists.filter_map(|mut files| files.remove(name)).any(|sum| found == Some(sum))
    }

    /// Whether peglab wrote a text file that now reads otherwise. Its line ends may have changed on
    /// the way to someone else.
    pub fn has_edited(&self, name: &str) -> bool {
        let written =
            Ledger::read(&self.folder.join(self.ledger)).and_then(|mut all| all.files.remove(name));
        let text =
            fs::read_to_string(self.folder.join(name)).map(|text| text.replace("\r\n", "\n"));
        let found = text.ok().map(|text| (text.len() as u64, crc32fast::hash(text.as_bytes())));
        written.zip(found).is_some_and(|(written, found)| written != found) && !self.owns(name)
    }

    /// Whether the list of the files is there. A copy of the folder may have left it behind.
    pub fn has_ledger(&self) -> bool {
        Ledger::read(&self.folder.join(self.ledger)).is_some()
    }

    /// Whether the set has a file, or was about to get it when its process was killed.
    pub fn includes(&self, name: &str) -> bool {
        let is_coming =
            |ledger: Ledger| !ledger.earlier.is_empty() && ledger.files.contains_key(name);
        self.owns(name) || Ledger::read(&self.folder.join(self.ledger)).is_some_and(is_coming)
    }

    /// The files that are still as peglab wrote them.
    pub(super) fn own(&self) -> Ledger {
        let ledger = Ledger::read(&self.folder.join(self.ledger));
        let listed =
            ledger.into_iter().flat_map(|ledger| ledger.files.into_iter().chain(ledger.earlier));
        let is_there = |(name, sum): &(String, _)| checksum(&self.folder.join(name)) == Some(*sum);
        Ledger::new(listed.filter(is_there).collect())
    }

    pub(super) fn check_against(&self, own: &Ledger, names: Vec<String>) -> Result<(), FileError> {
        let mut foreign = Vec::new();
        for name in names.into_iter().chain((!self.has_ledger()).then(|| self.ledger.to_owned())) {
            let path = self.folder.join(&name);
            if let Some(file) = path.ancestors().skip(1).find(|above| above.is_file()) {
                let cause = "it is a file, not a folder; move it, or choose another";
                return Err(FileError::because("write into", file, cause, &["out"]));
            }
            match fs::symlink_metadata(&path) {
                Ok(held) if held.is_dir() => {
                    let cause = "it is a folder; move it, or write into another";
                    return Err(FileError::because("replace", &path, cause, &["out"]));
                }
                Ok(_) if !self.force && !own.files.contains_key(&name) => foreign.push(name),
                _ => {}
            }
        }
        let Some((first, others)) = foreign.split_first() else { return Ok(()) };
        let also = match others.len() {
            0 => String::new(),
            1..=12 => format!(" (likewise {})", others.join(", ")),
            more => format!(" (likewise {} and {} more)", others[..8].join(", "), more - 8),
        };
        let cause = format!(
            "this peglab did not write it, or it was changed since{also}; \
             choose another folder, or replace it by force"
        );
        Err(FileError::because("replace", &self.folder.join(first), &cause, &["out", "force"]))
    }
}
