//! Renaming, syncing and telling processes apart, where systems differ.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

#[cfg(unix)]
use rustix::io::Errno;

/// A virus scanner or an indexer lets go of a file within about this time.
const PAUSES: [Duration; 8] = [Duration::from_millis(60); 8];

/// Moves a file, over any that is in its place.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(&PAUSES, || fs::rename(from, to))
}

/// Windows neither moves nor replaces a file that another program holds open.
fn patiently(pauses: &[Duration], mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
            || cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let mut pauses = pauses.iter();
    loop {
        match attempt() {
            Err(error) if is_held(&error) => match pauses.next() {
                Some(&pause) => std::thread::sleep(pause),
                None => {
                    let advice = "if another program has it open, close it there and try again";
                    return Err(io::Error::new(error.kind(), format!("{error}; {advice}")));
                }
            },
            result => return result,
        }
    }
}

/// Waits until a file is on the disk, if its file system can tell. A network share may not.
pub(super) fn sync(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_data())
}

fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    // The standard library has no kind for the ENOTSUP of macOS.
    let is_unsupported = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || is_enotsup(error)
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

#[cfg(unix)]
fn is_enotsup(error: &io::Error) -> bool {
    error.raw_os_error() == Some(Errno::NOTSUP.raw_os_error())
}

#[cfg(not(unix))]
fn is_enotsup(_: &io::Error) -> bool {
    false
}

/// What tells this machine from others that share a file system.
#[cfg(unix)]
pub(super) fn host() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

#[cfg(not(unix))]
pub(super) fn host() -> String {
    std::env::var("COMPUTERNAME").unwrap_or_default()
}

/// Whether a process of this machine is known to have ended.
#[cfg(unix)]
pub(super) fn has_ended(process: i32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    process > 0
        && Pid::from_raw(process).is_some_and(|id| test_kill_process(id) == Err(Errno::SRCH))
}

#[cfg(not(unix))]
pub(super) fn has_ended(_: i32) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_file_is_tried_again_and_then_explained() {
        let failing = |kind: ErrorKind, times: usize| {
            let mut failures = std::iter::repeat_n(kind, times);
            patiently(&[Duration::ZERO; 3], || failures.next().map_or(Ok(()), |k| Err(k.into())))
        };
        assert!(failing(ErrorKind::PermissionDenied, 3).is_ok());
        let held = failing(ErrorKind::PermissionDenied, 4).unwrap_err();
        assert!(held.to_string().contains("another program"));
        assert_eq!(failing(ErrorKind::NotFound, 1).unwrap_err().kind(), ErrorKind::NotFound);
    }

    #[cfg(unix)]
    #[test]
    fn a_refusal_to_sync_is_no_failure_but_a_lost_write_is() {
        let is_ok = |code: Errno| unless_unsupported(Err(code.into())).is_ok();
        assert_eq!([Errno::NOTSUP, Errno::INVAL].map(is_ok), [true; 2]);
        assert_eq!([Errno::IO, Errno::NOSPC].map(is_ok), [false; 2]);
    }
}
