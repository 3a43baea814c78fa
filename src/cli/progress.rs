//! Progress on a terminal, and Ctrl-C.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Status;
use crate::solver::Monitor;
use crate::words::grouped;

/// A monitor that the first Ctrl-C cancels. The second ends the process.
pub fn interruptible() -> Monitor {
    let monitor = Monitor::default();
    let handle = monitor.clone();
    // Without a handler Ctrl-C ends the process, which is the next best thing.
    let _ = ctrlc::set_handler(move || {
        if handle.is_cancelled() {
            std::process::exit(Status::Interrupted as i32);
        }
        handle.cancel();
    });
    monitor
}

/// Does some work, showing its status once it has taken long enough to wonder.
pub fn watch<T>(status: impl Fn() -> String + Sync, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        let status = &status;
        scope.spawn(move || {
            let (spinner, mut wait) =
                (styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}"), 400);
            while ended.recv_timeout(Duration::from_millis(wait)) == Err(RecvTimeoutError::Timeout)
            {
                spinner.set_message(status());
                spinner.tick();
                wait = 100;
            }
            spinner.finish_and_clear();
        });
        let _running = running;
        work()
    })
}

pub fn watch_search<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    watch(|| format!("{} positions visited", grouped(monitor.positions())), work)
}

/// A bar with the time left, hidden unless standard error is a terminal.
pub fn runs_bar(runs: u64) -> ProgressBar {
    styled(ProgressBar::new(runs), "{bar:36} {human_pos}/{human_len} runs, {eta} left")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}
