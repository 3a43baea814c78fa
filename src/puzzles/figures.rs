//! How a set of pegs looks on its board.

use crate::machinery::symmetry::Symmetry;
use crate::machinery::terrain::Terrain;
use crate::rules::{Hole, Position, Problem};

/// What judging the figures on one board needs to know of it.
pub(super) struct Figures {
    neighbors: Vec<Position>,
    /// The neighbors, and the holes that touch at a corner.
    surroundings: Vec<Position>,
    terrain: Vec<Terrain>,
    /// The board's symmetries, and those that also keep the goal. Each list begins with the identity.
    of_board: Vec<Symmetry>,
    of_goal: Vec<Symmetry>,
}

impl Figures {
    pub fn new(problem: &Problem) -> Self {
        let board = problem.board();
        let around = |hole| {
            let distance =
                |other| board.lattice().squared_distance(board.cell(hole), board.cell(other));
            board.holes().filter(|&other| matches!(distance(other), 1 | 2)).collect()
        };
        Self {
            surroundings: board.holes().map(around).collect(),
            neighbors: board.holes().map(|hole| board.neighbors(hole)).collect(),
            terrain: Terrain::of(board, problem.target().rings()),
            of_board: Symmetry::of_board(board),
            of_goal: Symmetry::fixing(board, &[problem.target().holes()]),
        }
    }

    /// The pairs of neighboring pegs. A compact figure has many.
    pub fn contacts(&self, pegs: Position) -> usize {
        pegs.holes().map(|peg| (self.neighbors[peg.index()] & pegs).pegs()).sum::<usize>() / 2
    }

    /// The groups of pegs that are no neighbors, and those that do not even touch at a corner.
    pub fn pieces(&self, pegs: Position) -> [usize; 2] {
        [&self.neighbors, &self.surroundings].map(|links| components(pegs, links))
    }

    /// The sum of the pegs' squared distances from the goal.
    pub fn spread(&self, pegs: Position) -> f32 {
        pegs.holes().map(|peg| self.terrain[peg.index()].from_goal).sum()
    }

    /// The fewest pegs that lack their partner in a mirror or under a turn. That keeps the goal too,
    /// if any does.
    pub fn asymmetry(&self, pegs: Position) -> usize {
        let symmetries = if self.of_goal.len() > 1 { &self.of_goal } else { &self.of_board };
        let unmatched = |symmetry: &Symmetry| (symmetry.position(pegs) ^ pegs).pegs() / 2;
        symmetries[1..].iter().map(unmatched).min().unwrap_or(0)
    }

    /// A figure in every way that the board can be turned or mirrored.
    pub fn images(&self, pegs: Position) -> impl Iterator<Item = Position> {
        self.of_board.iter().map(move |symmetry| symmetry.position(pegs))
    }

    /// One position for all that are the same problem in another view.
    pub fn canonical(&self, pegs: Position) -> Position {
        self.of_goal.iter().map(|symmetry| symmetry.position(pegs)).min().unwrap_or(pegs)
    }

    /// Whether two first jumps, by the positions after them, are mirror images or the same.
    pub fn are_twins(&self, start: Position, one: Position, other: Position) -> bool {
        let maps = |symmetry: &Symmetry| {
            symmetry.position(start) == start && symmetry.position(one) == other
        };
        self.of_goal.iter().any(maps)
    }
}

fn components(mut pegs: Position, links: &[Position]) -> usize {
    let mut components = 0;
    while let Some(first) = pegs.holes().next() {
        let mut open: Vec<Hole> = vec![first];
        pegs = pegs.without(first);
        while let Some(peg) = open.pop() {
            let linked = links[peg.index()] & pegs;
            open.extend(linked.holes());
            pegs = pegs ^ linked;
        }
        components += 1;
    }
    components
}
