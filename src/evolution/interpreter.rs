//! Operators that are written in another language.

use std::sync::mpsc::channel;

use super::Operators;
use crate::rules::Problem;

/// What runs such operators. Unlike Rust's, they can fail, and they belong on one thread: they may
/// share a global generator of random numbers, so two of their runs must never overlap.
pub(crate) trait Interpreter: Send + Sync {
    /// Hands a job to that thread. It drops the job if it has failed.
    fn submit(&self, job: Box<dyn FnOnce() + Send>);

    /// Whether an operator has failed or the user has interrupted. Operators then give any value
    /// at all, so their run must end and be thrown away.
    fn has_failed(&self) -> bool;
}

/// Makes a run on the thread that its operators need. There is none if they fail.
pub(crate) fn on_its_thread<T: Send + 'static>(
    problem: &Problem,
    operators: Option<&Operators>,
    run: impl FnOnce(&Problem, Option<&Operators>) -> T + Send + 'static,
) -> Option<T> {
    let Some(interpreter) = operators.and_then(|own| own.interpreter) else {
        return Some(run(problem, operators));
    };
    let (problem, operators, (sender, result)) = (problem.clone(), operators.cloned(), channel());
    interpreter.submit(Box::new(move || {
        let made = run(&problem, operators.as_ref());
        if !interpreter.has_failed() {
            // Whoever asked for it is waiting.
            let _ = sender.send(made);
        }
    }));
    result.recv().ok()
}
