//! The rotations and reflections that map a board onto itself.

use crate::rules::{Board, Cell, Hole, Position, Problem};
use crate::sorting::distinct;

/// A permutation of holes that maps jumps to jumps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symmetry(Vec<Hole>);

impl Symmetry {
    /// It serves any board.
    pub fn identity() -> Self {
        Self((0..=u8::MAX).map(Hole).collect())
    }

    /// All of a board's symmetries, the identity first. There are at most twelve.
    pub fn of_board(board: &Board) -> Vec<Self> {
        let lattice = board.lattice();
        let origin = Cell::new(0, 0);
        let steps = || lattice.steps().map(|(step, _)| step);
        let mut found = Vec::new();
        // A linear map is fixed by where it sends one step down and one step right.
        for (down, right) in steps().flat_map(|down| steps().map(move |right| (down, right))) {
            let map = |cell: Cell| origin.step(down, cell.row).step(right, cell.column);
            let length = |cell| lattice.squared_distance(cell, origin);
            let probes = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, 1)];
            if probes.iter().any(|&cell| length(map(cell)) != length(cell)) {
                continue;
            }
            let cells: Vec<Cell> = board.holes().map(|hole| map(board.cell(hole))).collect();
            let top = cells.iter().map(|cell| cell.row).min().unwrap_or(0);
            let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
            let holes = cells.iter().map(|cell| board.hole_at(cell.step((top, left), -1)));
            found.extend(holes.collect::<Option<_>>().map(Self));
        }
        distinct(found)
    }

    /// The symmetries that leave each of these sets of holes as it is.
    pub fn fixing(board: &Board, sets: &[Position]) -> Vec<Self> {
        let mut all = Self::of_board(board);
        all.retain(|symmetry| sets.iter().all(|&set| symmetry.position(set) == set));
        all
    }

    /// The symmetries that the start and the goal share.
    pub fn of_problem(problem: &Problem) -> Vec<Self> {
        Self::fixing(problem.board(), &[problem.start(), problem.target().holes()])
    }

    pub fn hole(&self, hole: Hole) -> Hole {
        self.0[hole.index()]
    }

    pub fn position(&self, position: Position) -> Position {
        position.holes().map(|hole| self.hole(hole)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arbitrary::{check, problems};

    #[test]
    fn every_symmetry_maps_jumps_to_jumps() {
        check(500, problems(25), |problem| {
            let board = problem.board();
            let symmetries = Symmetry::of_board(board);
            assert!(board.holes().all(|hole| symmetries[0].hole(hole) == hole));
            for (symmetry, jump) in
                symmetries.iter().flat_map(|s| board.jumps().iter().map(move |j| (s, j)))
            {
                let image = board.jump(symmetry.hole(jump.from), symmetry.hole(jump.to));
                assert_eq!(image.unwrap().over, symmetry.hole(jump.over));
            }
        });
    }
}
