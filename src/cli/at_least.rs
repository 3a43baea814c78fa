//! The sweep, or the pegs, at which a run ends.

use anyhow::{Result, ensure};
use clap::Args;

use super::board_argument::OBJECTIVE;
use super::{caller, progress};
use crate::rules::Problem;
use crate::solver::{Limits, solve_within};

/// The solver's work for one problem, which is a few seconds at most. No clock is read, so every
/// machine asks the same of a run.
const POSITIONS: u64 = 4_000_000;
const MEMORY: usize = 512 << 20;

#[derive(Args)]
pub struct AtLeast {
    /// End a run at a sweep this long, or with this many pegs [default: the solver's best]
    #[arg(long, value_name = "N", help_heading = OBJECTIVE)]
    at_least: Option<usize>,
}

/// Which of the solver's results is enough for a run.
#[derive(Clone, Copy, PartialEq)]
pub enum Enough {
    /// One that is proved best, so that no run ends while it might do better.
    Proved,
    /// Any, since a comparison needs something to count as a win.
    Found,
}

impl AtLeast {
    pub fn apply(&self, problem: Problem, enough: Enough) -> Result<Problem> {
        let aim = problem.aim();
        if aim.measure().is_none() {
            ensure!(self.at_least.is_none(), "--at-least needs --longest-sweep or --most-pegs");
            return Ok(problem);
        }
        let monitor = caller::monitor();
        let ask_solver = || {
            let limits = Limits::untimed(MEMORY, &monitor);
            let answer = progress::watch_search(&limits.monitor, || {
                solve_within(&problem, POSITIONS, &limits)
            });
            answer
                .game
                .measure()
                .filter(|&best| best > 0 && (answer.proven || enough == Enough::Found))
        };
        let at_least = self.at_least.or(aim.at_least()).or_else(ask_solver);
        ensure!(!monitor.is_cancelled(), "the search was interrupted");
        Ok(problem.with_aim(aim.content_with(at_least))?)
    }
}
