//! Names what may change the problem and was not used, with the flag that settles it.

use super::context::{Doubt, Topic};
use crate::notation::error::quoted;
use crate::rules::Problem;

/// At most one note for each topic.
pub(super) fn notes(doubts: &[Doubt], problem: &Problem) -> Vec<String> {
    [goal, jumps, start].iter().filter_map(|note| note(doubts, problem)).collect()
}

fn goal(doubts: &[Doubt], problem: &Problem) -> Option<String> {
    let mentions = doubts.iter().filter_map(|doubt| match doubt.topic {
        Topic::Goal(cell) => Some((doubt, cell.filter(|&c| problem.board().hole_at(c).is_some()))),
        Topic::Hole(cell) => {
            let hole = problem
                .board()
                .hole_at(cell)
                .filter(|&hole| !problem.goal().rings().contains(hole));
            hole.map(|_| (doubt, None))
        }
        Topic::Jumps(_) | Topic::Vacancy => None,
    });
    let (doubt, cell) = mentions.min_by_key(|(_, cell)| cell.is_none())?;
    let mend = match cell {
        Some(cell) => format!("if it counts row and column from 0, add --goal {cell}"),
        None => "--goal names another".to_owned(),
    };
    let (text, goal) = (quoted(&doubt.text), problem.goal_name());
    Some(format!("{text} may name the goal, which was taken to be `{goal}`; {mend}"))
}

fn jumps(doubts: &[Doubt], problem: &Problem) -> Option<String> {
    let lattice = problem.board().lattice();
    let differs =
        |doubt: &&Doubt| matches!(doubt.topic, Topic::Jumps(meant) if meant != Some(lattice));
    let (text, directions) = (quoted(&doubts.iter().find(differs)?.text), lattice.steps().count());
    Some(format!(
        "{text} may name the jumps, which were taken to go in {directions} directions; --lattice names others"
    ))
}

fn start(doubts: &[Doubt], problem: &Problem) -> Option<String> {
    let text = quoted(&doubts.iter().find(|doubt| matches!(doubt.topic, Topic::Vacancy))?.text);
    (problem.start() == problem.board().full())
        .then(|| format!("{text} may name an empty hole, but the board is drawn full; add --empty"))
}
