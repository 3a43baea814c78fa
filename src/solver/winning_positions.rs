//! All the winning positions of one problem, kept so that hints need no search.

use super::advice::Hint;
use super::limits::{Budget, Limits, Stop};
use super::search::search_past_goal;
use super::winning::winning_levels;
use crate::machinery::graph::PositionGraph;
use crate::machinery::lines::with_width;
use crate::rules::{Game, Position, Problem};

pub(crate) struct WinningPositions {
    is_winning: Box<dyn Fn(Position) -> bool + Send + Sync>,
}

impl WinningPositions {
    pub fn new(problem: &Problem, limits: &Limits) -> Result<Self, Stop> {
        with_width!(problem.board(), {
            let (graph, pegs) = (PositionGraph::<H, L>::of(problem), problem.start().pegs());
            let levels = winning_levels(problem, &graph, &Budget::new(limits))?;
            let is_winning = move |position: Position| {
                let level = levels.get(pegs - position.pegs());
                level.is_some_and(|level| level.contains(graph.canonical(position.into())))
            };
            Ok(Self { is_winning: Box::new(is_winning) })
        })
    }

    /// The same as [`hint`](super::hint), for a game of this problem.
    pub fn hint(&self, game: &Game, limits: &Limits) -> Hint {
        let problem = game.problem_after(game.jumps().len());
        if (self.is_winning)(game.position()) {
            Hint::Goal(Game::new(problem).played_while(&self.is_winning))
        } else if problem.objective().near_miss().is_none() {
            Hint::Lost
        } else {
            Hint::of(search_past_goal(&problem, &Budget::new(limits)))
        }
    }
}
