//! A program that runs a command inside its own process, and takes the place of the terminal.
//!
//! Python does so. Its keywords are then the flags, and its results and errors are the commands'.
//! With a caller, a command prints nothing, leaves Ctrl-C alone, and starts no global threads.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::solver::Monitor;

thread_local! {
    /// Whoever this thread works for.
    pub static CALLER: RefCell<Option<Arc<Caller>>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub struct Caller {
    /// It stops the whole command.
    pub monitor: Monitor,
    output: Mutex<Output>,
}

/// What the terminal would have shown.
#[derive(Default)]
pub struct Output {
    /// What the command prints with `--json`, and without it.
    pub json: String,
    pub text: String,
    pub notes: Vec<String>,
    /// How far it has come.
    pub status: Option<String>,
}

impl Caller {
    pub fn output(&self) -> MutexGuard<'_, Output> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn current() -> Option<Arc<Caller>> {
    CALLER.with_borrow(Clone::clone)
}

/// A monitor for one search, which a caller can cancel.
pub fn monitor() -> Monitor {
    current().map_or_else(Monitor::default, |caller| caller.monitor.part())
}
