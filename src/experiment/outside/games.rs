//! Replays the games that a file gives for its wins.

use super::Outside;
use crate::experiment::journal::line_of_row;
use crate::experiment::plan::Plan;
use crate::notation::{GameOptions, read_game};
use crate::parallel;
use crate::render::verdict;
use crate::rules::Problem;

impl Outside {
    /// Marks each game that wins, and names the first row whose game does not. Call it once the
    /// boards are identified. A game on a problem that is not known stays unverified.
    pub(super) fn verify_games(&mut self, plan: &Plan) -> Result<(), String> {
        let mut faults = Vec::new();
        for (key, runs) in &mut self.groups {
            let Some(problem) = key.problem(plan) else { continue };
            let games: Vec<_> = runs.iter_mut().filter_map(|run| run.game.as_mut()).collect();
            let results = parallel::map(&games, |game| replay(&problem, &game.text));
            for (game, result) in games.into_iter().zip(results) {
                game.is_verified = result.is_ok();
                faults.extend(result.err().map(|cause| (game.start, problem.title(), cause)));
            }
        }
        let Some((start, problem, cause)) = faults.into_iter().min() else { return Ok(()) };
        let line = line_of_row(self.text.as_bytes(), start).unwrap_or_default();
        Err(format!(
            "line {line}: the run is marked solved, but its game does not win {problem}: {cause}"
        ))
    }
}

fn replay(problem: &Problem, text: &str) -> Result<(), String> {
    let read = |notation: Option<&str>| {
        read_game(problem, text.as_bytes(), &GameOptions { notation: notation.map(str::to_owned) })
    };
    // Trying every notation takes far longer than trying the usual one.
    if read(Some("names")).is_ok_and(|replay| replay.fault.is_none() && replay.game.score() == 0) {
        return Ok(());
    }
    let replay = read(None).map_err(|error| error.to_string())?;
    match replay.fault {
        Some(fault) => Err(format!("jump {} is illegal, {}", fault.jump, fault.reason)),
        None if replay.game.score() == 0 => Ok(()),
        None => Err(match replay.game.measure() {
            Some(measure) => {
                format!("it has only {}", problem.objective().describe_measure(measure))
            }
            None => verdict(&replay.game),
        }),
    }
}
