//! Settles on one goal, among all that a text states or draws.

use super::context::{Context, Doubt, Topic};
use super::remarks::Stated;
use crate::notation::ReadError;
use crate::notation::options::read_goal;
use crate::rules::{Board, Cell, Goal, Position};

/// The first goal that is stated, or else the one that is drawn. Any other becomes a doubt.
/// `written` are the holes where the text has them, before its margins are trimmed.
pub(super) fn choose<'a>(
    stated: impl Iterator<Item = &'a Stated>,
    [start, drawn]: [Position; 2],
    board: &Board,
    written: &[Cell],
    context: &mut Context,
) -> Result<Goal, ReadError> {
    let (mut chosen, mut others) = (None, Vec::new());
    for Stated { holes, text, place } in stated {
        let goal = match holes {
            Some(names) => {
                Some(read_goal(board, start, names).map_err(|error| error.at(Some(*place)))?)
            }
            None => board.center().map(Goal::Hole),
        };
        let has_margin =
            !written.iter().any(|c| c.row == 0) || !written.iter().any(|c| c.column == 0);
        let is_named =
            |names: &&String| names.split(',').all(|name| Cell::named(name.trim()).is_some());
        if let Some(name) =
            holes.as_ref().filter(is_named).filter(|_| has_margin && chosen.is_none())
        {
            context.notes.push(format!(
                "the empty margin around the board does not count: the goal {name} is counted \
                 from the first row and column that have a hole, as for --goal"
            ));
        }
        chosen = chosen.or(goal);
        if goal.is_none() || goal != chosen {
            others.push(text.clone());
        }
    }
    let marked = (drawn.pegs() > 0).then(|| Goal::exactly(drawn));
    let goal = chosen.or(marked).unwrap_or(Goal::Any);
    if marked.is_some_and(|marked| marked != goal) {
        others.push(format!("the mark on {}", board.names(drawn)));
    }
    context.doubts.extend(others.into_iter().map(|text| Doubt { topic: Topic::Goal(None), text }));
    Ok(goal)
}
