//! The command lines that repeat a run.

use crate::evolution::{Settings, Strategy};
use crate::notation::{board_string, built_in};
use crate::rules::{Goal, Problem};
use crate::words::shell;

/// Arguments that name a problem without any file.
pub(crate) fn problem_arguments(problem: &Problem) -> String {
    let (board, start) = (problem.board(), problem.start());
    let goal = format!(" --goal {}", problem.goal_name());
    let lattice = format!(" --lattice {}", board.lattice());
    let full = |problem: &Problem| problem.board().rows(problem.board().full());
    let Some(usual) = built_in(problem.name()).ok().filter(|usual| full(usual) == full(problem))
    else {
        let rows = board_string(board, start);
        return format!("{rows} --symbols 10-{lattice}{goal} --name={}", shell(problem.name()));
    };
    let (mut arguments, mut implied_goal) = (usual.name().to_owned(), usual.goal());
    if usual.board().lattice() != board.lattice() {
        arguments += &lattice;
    }
    let empty = board.full() ^ start;
    if start != usual.start() && (1..start.pegs()).contains(&empty.pegs()) {
        arguments += &format!(" --empty {}", board.names(empty).replace(' ', ""));
        implied_goal = Goal::Any;
    } else if start != usual.start() {
        arguments += &format!(" --pegs {}", board.names(start).replace(' ', ""));
        implied_goal = usual.goal_for_other_pegs();
    }
    if problem.goal() == implied_goal { arguments } else { arguments + &goal }
}

pub(crate) fn evolve_command(problem: &Problem, settings: &Settings, seed: u64) -> String {
    let is_used = |name| name != "variation" || settings.strategy != Strategy::Random;
    let changes = settings.changes().filter(|&(name, _)| is_used(name));
    let flags: String = changes.map(|(name, value)| format!(" --{name} {value}")).collect();
    let shorten = if settings.fewest_moves { " --fewest-moves" } else { "" };
    format!("peglab evolve {} --seed {seed}{flags}{shorten}", problem_arguments(problem))
}
