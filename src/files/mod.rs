//! Writes files whole or not at all, and names the file in every error.

mod platform;

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// What a half-written file's name starts with.
const UNFINISHED: &str = ".peglab-unfinished-";

/// A file or folder that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// For `map_err`.
    pub fn on(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { action, path: path.to_owned(), cause }
    }
}

/// Makes a folder, and checks that files can be made in it.
pub(crate) fn prepare(folder: &Path) -> Result<(), FileError> {
    if folder.exists() && !folder.is_dir() {
        let cause = io::Error::other("it is a file, not a folder; choose another with --out");
        return Err(FileError::on("write into", folder)(cause));
    }
    fs::create_dir_all(folder).map_err(FileError::on("make the folder", folder))?;
    temporary(folder).map(drop).map_err(FileError::on("write into", folder))
}

fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand, since the usual temporary file is private to its owner.
    let open = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, open)
}

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_with(path, |file| file.write_all(bytes.as_ref()))
}

pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, fill, |_| Ok(()))
}

/// For work that cannot be made again quickly: not even a power cut leaves half of the file.
pub(crate) fn write_durably(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, fill, platform::sync)
}

fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    settle: fn(&fs::File) -> io::Result<()>,
) -> Result<(), FileError> {
    let attempt = || {
        let mut file = temporary(path.parent().unwrap_or(Path::new(".")))?;
        let mut writer = BufWriter::new(file.as_file_mut());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        settle(file.as_file())?;
        platform::rename(&file.into_temp_path(), path)
    };
    attempt().map_err(FileError::on("write", path))
}

/// Removes the half-written files of a process that was killed.
pub(crate) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The start of a file, so that an endless or huge one is refused quickly.
pub(crate) fn read_at_most(path: &Path, most: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(FileError::on("read", path))
}
