//! What makes a hole a good or a bad place for a peg, from the board's geometry alone.
//!
//! Seeded runs depend on these values, so they use only arithmetic that every platform rounds alike.

use crate::rules::{Board, Hole, Position};

#[derive(Clone, Copy)]
pub(crate) struct Terrain {
    /// The squared distance from the goal's nearest hole, or from the center if any hole will do.
    pub from_goal: f32,
    /// The squared distance from the board's center.
    pub from_center: f32,
    /// The share of the lattice's axes along which a peg here cannot be jumped.
    pub sheltered: f32,
    /// The share of the lattice's directions in which a peg here cannot jump.
    pub cramped: f32,
}

impl Terrain {
    /// One for each hole. `goal` has the holes that must end with pegs, or none if any will do.
    pub fn of(board: &Board, goal: Position) -> Vec<Self> {
        let point = |hole| board.lattice().point(board.cell(hole));
        let holes = board.holes().len() as f32;
        let center =
            [0, 1].map(|axis| board.holes().map(|hole| point(hole)[axis]).sum::<f32>() / holes);
        let mut roles = vec![[0.0; 2]; board.holes().len()];
        for jump in board.jumps() {
            roles[jump.over.index()][0] += 1.0;
            roles[jump.from.index()][1] += 1.0;
        }
        let directions = 2.0 * board.lattice().axes().len() as f32;
        let terrain = |(hole, [over, from]): (Hole, [f32; 2])| {
            let [x, y] = point(hole);
            let squared = |[a, b]: [f32; 2]| (x - a) * (x - a) + (y - b) * (y - b);
            let nearest = goal.holes().map(|hole| squared(point(hole))).reduce(f32::min);
            Self {
                from_goal: nearest.unwrap_or(squared(center)),
                from_center: squared(center),
                sheltered: 1.0 - over / directions,
                cramped: 1.0 - from / directions,
            }
        };
        board.holes().zip(roles).map(terrain).collect()
    }
}
