//! The command lines that repeat a run.

use crate::evolution::{Settings, Strategy};
use crate::notation::{board_string, built_in};
use crate::rules::{Goal, Problem};
use crate::words::CommandLine;

/// Arguments that name a problem without any file.
pub(crate) fn problem_arguments(problem: &Problem) -> CommandLine {
    let (board, start, words) = (problem.board(), problem.start(), CommandLine::default());
    let full = |problem: &Problem| problem.board().rows(problem.board().full());
    let Some(usual) = built_in(problem.name()).ok().filter(|usual| full(usual) == full(problem))
    else {
        return words
            .word(board_string(board, start))
            .flag("symbols", "10-")
            .flag("lattice", board.lattice())
            .flag("goal", problem.goal_name())
            .joined_flag("name", problem.name());
    };
    let lattice = Some(board.lattice()).filter(|&lattice| lattice != usual.board().lattice());
    let words = words.word(usual.name()).flag_if("lattice", lattice);
    let empty = board.full() ^ start;
    let (words, implied_goal) = if start == usual.start() {
        (words, usual.goal())
    } else if (1..start.pegs()).contains(&empty.pegs()) {
        (words.flag("empty", board.list(empty)), Goal::Any)
    } else {
        (words.flag("pegs", board.list(start)), usual.goal_for_other_pegs())
    };
    words.flag_if("goal", (problem.goal() != implied_goal).then(|| problem.goal_name()))
}

pub(crate) fn evolve_command(problem: &Problem, settings: &Settings, seed: u64) -> CommandLine {
    let is_used = |name| name != "variation" || settings.strategy != Strategy::Random;
    let changes = settings.changes().filter(|&(name, _)| is_used(name));
    let command = CommandLine::peglab("evolve").then(problem_arguments(problem)).flag("seed", seed);
    let command = changes.fold(command, |command, (name, value)| command.flag(name, value));
    command.switch("fewest-moves", settings.fewest_moves)
}
