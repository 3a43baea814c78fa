//! Single files and folders, with the file's name in every error.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::platform;
use crate::words::Remedy;

/// What the name of a half-written file, or of a folder of them, starts with.
pub(super) const UNFINISHED: &str = ".peglab-unfinished-";

/// A file or folder that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
    pub(crate) remedies: Vec<Remedy>,
}

impl FileError {
    /// For `map_err`.
    pub fn on(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { action, path: path.to_owned(), cause, remedies: Vec::new() }
    }

    /// A refusal, which one of these options would lift.
    pub(super) fn because(
        action: &'static str,
        path: &Path,
        cause: &str,
        options: &[&'static str],
    ) -> Self {
        Self {
            remedies: Remedy::any_of(options),
            ..Self::on(action, path)(io::Error::other(cause))
        }
    }
}

/// Makes a folder, and checks that files can be made in it.
pub(crate) fn prepare(folder: &Path) -> Result<(), FileError> {
    if folder.exists() && !folder.is_dir() {
        let cause = "it is a file, not a folder; choose another";
        return Err(FileError::because("write into", folder, cause, &["out"]));
    }
    fs::create_dir_all(folder).map_err(FileError::on("make the folder", folder))?;
    temporary(folder).map(drop).map_err(FileError::on("write into", folder))
}

fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand, since the usual temporary file is private to its owner.
    tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))
}

pub(super) fn buffered(
    file: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    writer.flush()
}

/// Replaces one file that cannot be made again quickly: not even a power cut leaves half of it.
pub(crate) fn write_durably(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let attempt = || {
        let file = temporary(path.parent().unwrap_or(Path::new(".")))?;
        buffered(file.as_file(), fill)?;
        platform::sync(file.as_file())?;
        platform::rename(&file.into_temp_path(), path)
    };
    attempt().map_err(FileError::on("write", path))
}

/// Removes what a process that was killed left half written.
pub(super) fn sweep(folder: &Path) {
    for name in names_in(folder).filter(|name| name.starts_with(UNFINISHED)) {
        // One that stays does no harm.
        let path = folder.join(name);
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }
}

/// The names in a folder, if there is one.
pub(crate) fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.flat_map(|entry| entry.file_name().into_string())
}

/// The start of a file, so that an endless or huge one is refused quickly.
pub(crate) fn read_at_most(path: &Path, most: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(FileError::on("read", path))
}
