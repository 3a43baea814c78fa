//! A plain search that shares nothing with the real ones, for tests to trust.

use std::collections::HashMap;

use super::{Cell, Hole, Lattice, Position, Problem};

/// The legal jumps in rows of text, as from, over and to, sorted.
pub(crate) fn plain_jumps(lattice: Lattice, rows: &[String]) -> Vec<[Cell; 3]> {
    let at = |c: Cell| rows.get(c.row as usize)?.as_bytes().get(c.column as usize).copied();
    let mut jumps = Vec::new();
    for (row, column) in (0..rows.len()).flat_map(|r| (0..rows[0].len()).map(move |c| (r, c))) {
        for (down, right) in (0..9).map(|i| (i / 3 - 1, i % 3 - 1)) {
            let allowed = match lattice {
                Lattice::Square => down * right == 0,
                Lattice::Triangular => down * right >= 0,
                Lattice::Diagonal => true,
            };
            let cells =
                [0, 1, 2].map(|n| Cell::new(row as i32 + n * down, column as i32 + n * right));
            if allowed && cells.map(at) == [b'1', b'1', b'0'].map(Some) {
                jumps.push(cells);
            }
        }
    }
    jumps.sort();
    jumps
}

/// All that plain exhaustive search knows of one position.
#[derive(Clone, Default)]
pub(crate) struct Truth {
    pub games: u128,
    pub solutions: u128,
    /// Of the walks from here, which stop at the goal's number of pegs.
    pub best_score: usize,
    pub random_win: f64,
    /// The fewest moves to the goal, by the hole that the first jump leaves.
    moves_from: Vec<(Hole, usize)>,
}

impl Truth {
    pub fn fewest_moves(&self) -> usize {
        self.moves_from.iter().map(|&(_, moves)| moves).min().unwrap_or(0)
    }
}

/// Every reachable position of a problem.
pub(crate) fn explore(problem: &Problem) -> HashMap<Position, Truth> {
    fn visit(problem: &Problem, position: Position, seen: &mut HashMap<Position, Truth>) {
        let won = problem.goal().is_met(position);
        let jumps: Vec<_> = problem.board().legal_jumps(position).filter(|_| !won).collect();
        let is_finished = jumps.is_empty() || position.pegs() <= problem.goal().pegs();
        let best_score = if is_finished { problem.target().score(position) } else { usize::MAX };
        let mut truth = Truth { best_score, ..Truth::default() };
        if jumps.is_empty() {
            (truth.games, truth.solutions, truth.random_win) =
                (1, won.into(), u8::from(won).into());
        }
        for jump in &jumps {
            let next = position.without(jump.from).without(jump.over).with(jump.to);
            if !seen.contains_key(&next) {
                visit(problem, next, seen);
            }
            let child = &seen[&next];
            truth.games += child.games;
            truth.solutions += child.solutions;
            if !is_finished {
                truth.best_score = truth.best_score.min(child.best_score);
            }
            truth.random_win += child.random_win / jumps.len() as f64;
            if child.solutions > 0 {
                let joined =
                    child.moves_from.iter().map(|&(from, n)| n + usize::from(from != jump.to));
                truth.moves_from.push((jump.from, joined.min().unwrap_or(1)));
            }
        }
        seen.insert(position, truth);
    }
    let mut seen = HashMap::new();
    visit(problem, problem.start(), &mut seen);
    seen
}
