//! The sweep, or the pegs, at which a run ends.

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::board_argument::OBJECTIVE;
use super::{caller, progress};
use crate::rules::Problem;
use crate::solver::{Answer, best_known};

#[derive(Args)]
pub struct AtLeast {
    /// End a run at a sweep this long, or with this many pegs [default: the solver's best]
    #[arg(long, value_name = "N", help_heading = OBJECTIVE)]
    at_least: Option<usize>,
}

impl AtLeast {
    /// The solver's best counts only if it is proved, so that no run ends while it might do better.
    pub fn for_run(&self, problem: Problem) -> Result<Problem> {
        let problem = self.given(problem)?;
        if problem.aim().measure().is_none() || problem.aim().at_least().is_some() {
            return Ok(problem);
        }
        let best = ask_solver(&problem)?;
        content_with(&problem, best.game.measure().filter(|&most| most > 0 && best.proven))
    }

    /// A comparison needs something to count as a win, and that must not be out of reach.
    pub fn for_comparison(&self, problem: Problem) -> Result<Problem> {
        let problem = self.given(problem)?;
        if problem.aim().measure().is_none() {
            return Ok(problem);
        }
        let (best, given) = (ask_solver(&problem)?, problem.aim().at_least());
        if let Some((given, bound)) = given.zip(best.upper_bound) {
            let (name, most) = (problem.name(), problem.objective().describe_measure(bound));
            ensure!(
                given <= bound,
                "no run on {name} could reach {given}, since no game does better than {most}; lower --at-least"
            );
        }
        content_with(&problem, given.or(best.game.measure().filter(|&most| most > 0)))
    }

    fn given(&self, problem: Problem) -> Result<Problem> {
        let Some(at_least) = self.at_least else { return Ok(problem) };
        ensure!(
            problem.aim().measure().is_some(),
            "--at-least needs --longest-sweep or --most-pegs"
        );
        content_with(&problem, Some(at_least))
    }
}

fn content_with(problem: &Problem, at_least: Option<usize>) -> Result<Problem> {
    problem.with_aim(problem.aim().content_with(at_least)).context(problem.name().to_owned())
}

fn ask_solver(problem: &Problem) -> Result<Answer> {
    let monitor = caller::monitor();
    let status = || format!("asking the solver for its best on {}", problem.name());
    let answer = progress::watch(status, || best_known(problem, &monitor));
    ensure!(!monitor.is_cancelled(), "the search was interrupted");
    Ok(answer)
}
