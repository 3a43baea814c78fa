//! Random problems, and a plain search that shares nothing with the real ones.

use std::collections::HashMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Board, Cell, Goal, Hole, Lattice, Position, Problem};

pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// A problem with any kind of goal.
    pub fn problem(&mut self, cells: usize) -> Problem {
        let problem = self.one_peg_problem(cells);
        if self.below(3) == 0 { self.with_pattern(&problem) } else { problem }
    }

    /// A problem on any lattice: whole, lopsided or with gaps, and often with a symmetric start.
    pub fn one_peg_problem(&mut self, cells: usize) -> Problem {
        loop {
            let longest =
                if self.below(8) == 0 { cells.min(Board::MAX_SIDE) } else { cells.isqrt() + 1 };
            let width = 1 + self.below(longest);
            let height = (cells / width).saturating_sub(self.below(2)).max(1);
            let gaps = [0, 0, 10, 25][self.below(4)];
            let kept = (0..width * height).filter(|_| self.below(100) >= gaps);
            let kept: Vec<_> =
                kept.map(|i| Cell::new((i / width) as _, (i % width) as _)).collect();
            let Ok(board) = Board::new(Lattice::ALL[self.below(3)], kept) else { continue };
            let holes = board.holes().len();
            let vacancy = Hole(self.below(holes) as u8);
            let start = match self.below(3) {
                0 => board.full().without(vacancy),
                kind => board.holes().filter(|_| self.below(2 + kind) > 0).collect(),
            };
            let goals = [Goal::Any, Goal::Hole(vacancy), Goal::Hole(Hole(self.below(holes) as u8))];
            if let Ok(problem) = Problem::new("random", board, start, goals[self.below(3)]) {
                return problem;
            }
        }
    }

    /// The same start, with a pattern that can be reached, or is of the start's class, or is anything.
    pub fn with_pattern(&mut self, problem: &Problem) -> Problem {
        let (board, start) = (problem.board(), problem.start());
        let mut reached = start;
        for _ in 0..self.below(start.pegs()) + start.pegs() / 3 {
            let legal: Vec<_> = board.legal_jumps(reached).collect();
            if !legal.is_empty() && reached.pegs() > 2 {
                reached = reached ^ legal[self.below(legal.len())].holes();
            }
        }
        let pattern = match self.below(8) {
            0 => board.full() ^ start,
            1 => board.holes().filter(|_| self.below(4) == 0).collect(),
            2..=4 if !board.jumps().is_empty() => {
                reached ^ board.jumps()[self.below(board.jumps().len())].holes()
            }
            _ => reached,
        };
        problem.with(start, Goal::exactly(pattern)).unwrap_or_else(|_| problem.clone())
    }

    /// The same problem below a block of empty holes that no peg can get to. The board is wide, and
    /// the game crosses from one word of a position into another.
    pub fn widened(&mut self, problem: &Problem) -> Problem {
        let (small, holes) = (problem.board(), problem.board().holes().len());
        let extra = [129, 192 - holes / 2, Board::MAX_HOLES - holes][self.below(3)] as i32;
        let moved = |hole| Cell::new(small.cell(hole).row + 20, small.cell(hole).column);
        let block = (0..extra).map(|i| Cell::new(i / 16, i % 16));
        let board = Board::new(small.lattice(), block.chain(small.holes().map(moved))).unwrap();
        let on_board = |pegs: Position| -> Position {
            pegs.holes().map(|hole| board.hole_at(moved(hole)).unwrap()).collect()
        };
        let goal =
            problem.goal().position().map_or(Goal::Any, |pegs| Goal::exactly(on_board(pegs)));
        Problem::new("wide", board.clone(), on_board(problem.start()), goal).unwrap()
    }
}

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
        let best_score = if is_finished { problem.score(position) } else { usize::MAX };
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
