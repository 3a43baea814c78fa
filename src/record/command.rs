//! The command lines that repeat a run.

use std::slice;

use crate::evolution::{Settings, Strategy};
use crate::notation::{board_string, built_in};
use crate::rules::{Aim, Goal, Problem};
use crate::words::CommandLine;

/// Arguments that name a problem without any file.
pub(crate) fn problem_arguments(problem: &Problem) -> CommandLine {
    let aim = problem.aim();
    let words = start_and_goal_arguments(problem).flag_if("marked", problem.marked_name());
    aim.measure()
        .into_iter()
        .fold(words, |words, name| words.switch(name, true))
        .flag_if("at-least", aim.at_least())
}

/// The same for a command that takes no start from its board, and no goal unless it is told.
pub(crate) fn board_arguments(problem: &Problem) -> CommandLine {
    match usual(problem) {
        Some(usual) => by_name(problem, &usual).flag("goal", problem.goal_name()),
        None => written_out(problem),
    }
}

/// The built-in problem of the same name, if it has the same holes.
fn usual(problem: &Problem) -> Option<Problem> {
    let full = |problem: &Problem| problem.board().rows(problem.board().full());
    built_in(problem.name()).ok().filter(|usual| full(usual) == full(problem))
}

fn by_name(problem: &Problem, usual: &Problem) -> CommandLine {
    let lattice = Some(problem.board().lattice()).filter(|&own| own != usual.board().lattice());
    CommandLine::default().word(usual.name()).flag_if("lattice", lattice)
}

fn written_out(problem: &Problem) -> CommandLine {
    CommandLine::default()
        .word(board_string(problem.board(), problem.start()))
        .flag("symbols", "10-")
        .flag("lattice", problem.board().lattice())
        .flag("goal", problem.goal_name())
        .joined_flag("name", problem.name())
}

fn start_and_goal_arguments(problem: &Problem) -> CommandLine {
    let Some(usual) = usual(problem) else { return written_out(problem) };
    let (board, start, words) = (problem.board(), problem.start(), by_name(problem, &usual));
    let empty = board.full() ^ start;
    let (words, implied_goal) = if start == usual.start() {
        (words, usual.goal())
    } else if (1..start.pegs()).contains(&empty.pegs()) {
        (words.flag("empty", board.list(empty)), Goal::Any)
    } else {
        (words.flag("pegs", board.list(start)), usual.goal_for_other_pegs())
    };
    let is_implied =
        problem.goal() == implied_goal || matches!(problem.aim(), Aim::MostPegs { .. });
    words.flag_if("goal", (!is_implied).then(|| problem.goal_name()))
}

pub(crate) fn evolve_command(problem: &Problem, settings: &Settings, seed: u64) -> CommandLine {
    let is_used = |name| name != "variation" || settings.strategy != Strategy::Random;
    let mut changes: Vec<_> = settings.changes().filter(|&(name, _)| is_used(name)).collect();
    // The command would take its own default for one that is left out.
    for &(name, _) in Settings::defaults_for(slice::from_ref(problem)) {
        if settings.strategy.has(name) && changes.iter().all(|change| change.0 != name) {
            changes.extend(Settings::default_value(name).map(|value| (name, value)));
        }
    }
    let command = CommandLine::peglab("evolve").then(problem_arguments(problem)).flag("seed", seed);
    command.flags(changes).switch("fewest-moves", settings.fewest_moves)
}
