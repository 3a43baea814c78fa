//! Progress on a terminal, and Ctrl-C.

use std::io::IsTerminal;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;
use std::time::Duration;

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressStyle};

use super::caller;
use crate::files;
use crate::solver::Monitor;
use crate::words::{counted, grouped};

/// Whether Ctrl-C has been pressed.
static IS_PRESSED: AtomicBool = AtomicBool::new(false);

/// The monitor of the search that is running, if one is.
static SEARCH: Mutex<Option<Monitor>> = Mutex::new(None);

/// Where spinners are drawn, so that a line can be printed without one getting in its way.
static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

fn search() -> MutexGuard<'static, Option<Monitor>> {
    SEARCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From here on, Ctrl-C cancels a search. Any other time it ends the process, tidily.
pub fn catch_ctrl_c() {
    if caller::current().is_some() {
        return;
    }
    // This fails, as it should, if the handler is set already or the process is to ignore Ctrl-C.
    let _ = ctrlc::try_set_handler(|| {
        IS_PRESSED.store(true, Relaxed);
        match search().take() {
            Some(monitor) => monitor.cancel(),
            None => files::exit_between_writes(end_by_ctrl_c),
        }
    });
}

/// Once a command has saved what it could, a Ctrl-C that cut it short ends the process.
pub fn end_if_interrupted() {
    if IS_PRESSED.load(Relaxed) {
        end_by_ctrl_c();
    }
}

/// A shell leaves its loop only if the signal itself ended the command.
fn end_by_ctrl_c() -> ! {
    // If this fails, the status below says the same.
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    std::process::exit(130)
}

/// Does work that the first Ctrl-C cancels through its monitor.
pub fn interruptible<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    if caller::current().is_some() {
        return work();
    }
    *search() = Some(monitor.clone());
    catch_ctrl_c();
    let result = work();
    *search() = None;
    result
}

/// Does some work, showing its status once it has taken long enough to wonder.
pub fn watch<T>(status: impl Fn() -> String + Sync, work: impl FnOnce() -> T) -> T {
    if caller::current().is_none() && !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let _running = show_status(scope, &status);
        work()
    })
}

/// Shows a status from another thread, until the result is dropped.
fn show_status<'a>(
    scope: &'a Scope<'a, '_>,
    status: &'a (dyn Fn() -> String + Sync),
) -> Sender<()> {
    let (caller, (running, ended)) = (caller::current(), channel());
    scope.spawn(move || {
        let spinner = match caller {
            Some(_) => ProgressBar::hidden(),
            None => SPINNERS.add(spinner()),
        };
        let mut wait = 400;
        while ended.recv_timeout(Duration::from_millis(wait)) == Err(RecvTimeoutError::Timeout) {
            if let Some(caller) = &caller {
                caller.output().status = Some(status());
            } else {
                spinner.set_message(status());
                spinner.tick();
            }
            wait = 100;
        }
        spinner.finish_and_clear();
    });
    running
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
}

/// Prints while work is being watched.
pub fn interject(print: impl FnOnce()) {
    SPINNERS.suspend(print);
}

pub fn watch_search<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    watch(|| format!("{} positions visited", grouped(monitor.positions())), work)
}

/// A search that Ctrl-C ends with its best answer so far.
pub fn search_until_stopped<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    interruptible(monitor, || watch_search(monitor, work))
}

/// Makes some runs, with the time that is left. `work` is to call its argument after each.
pub fn watch_runs<T>(runs: u64, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    let bar = ProgressBar::hidden();
    bar.set_length(runs);
    let status = || {
        let mut status = format!("{} of {}", grouped(bar.position()), counted(runs, "run"));
        let left = Some(bar.eta()).filter(|left| left.as_secs() > 0);
        status.extend(left.map(|left| format!(", about {} left", HumanDuration(left))));
        status
    };
    watch(status, || work(&|| bar.inc(1)))
}
