//! Position classes: the parities that no jump changes.
//!
//! A jump flips the three holes of its line, so two positions are in one class when they differ by
//! a sum of lines over GF(2). Deriving that from the board's own lines holds on every lattice and
//! outline, where the familiar three-colorings hold only on some.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::rules::{Board, Hole, Position, Problem};

/// What a board's position classes allow from one start.
pub(crate) struct Classes {
    /// The class of a single peg in each hole. Classes add by XOR.
    pub(super) singles: Vec<Position>,
    pub(super) start: Position,
    fewest_pegs: OnceCell<usize>,
}

impl Classes {
    pub fn new(board: &Board, start: Position) -> Self {
        // Each basis vector clears its first hole, and no later vector has that hole.
        let mut basis: Vec<(Hole, Position)> = Vec::new();
        let reduce = |basis: &[(Hole, Position)], set: Position| {
            basis.iter().fold(
                set,
                |set, &(pivot, vector)| {
                    if set.contains(pivot) { set ^ vector } else { set }
                },
            )
        };
        for jump in board.jumps().iter().step_by(2) {
            let rest = reduce(&basis, jump.holes());
            if let Some(pivot) = rest.holes().next() {
                basis.push((pivot, rest));
            }
        }
        let singles = board.holes().map(|hole| reduce(&basis, hole.into())).collect();
        Self { singles, start: reduce(&basis, start), fewest_pegs: OnceCell::new() }
    }

    /// The holes where a last peg is not ruled out.
    pub fn finishes(&self) -> Position {
        let holes = (0..=u8::MAX).map(Hole).zip(&self.singles);
        holes.filter(|&(_, &class)| class == self.start).map(|(hole, _)| hole).collect()
    }

    pub(super) fn class(&self, position: Position) -> Position {
        position.holes().fold(Position::default(), |class, hole| class ^ self.singles[hole.index()])
    }

    /// Whether a position is of the start's class.
    pub fn allows(&self, position: Position) -> bool {
        self.class(position) == self.start
    }

    /// The targets of a problem with this start that are not ruled out.
    pub fn targets(&self, problem: &Problem) -> Vec<Position> {
        let mut targets = problem.target().positions();
        targets.retain(|&target| self.allows(target));
        targets
    }

    /// No game leaves fewer pegs than this. It is the class's least position up to four pegs.
    pub fn fewest_pegs(&self) -> usize {
        *self.fewest_pegs.get_or_init(|| self.least_position())
    }

    fn least_position(&self) -> usize {
        if self.finishes().pegs() > 0 {
            return 1;
        }
        let count = self.singles.len();
        let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let class = |(a, b): (usize, usize)| self.singles[a] ^ self.singles[b];
        // For each class, the pair whose higher hole is lowest: later pegs go above it.
        let mut lowest = HashMap::new();
        for pair in pairs() {
            lowest.entry(class(pair)).or_insert(pair.0);
        }
        let fits_below = |rest, hole| lowest.get(&(self.start ^ rest)).is_some_and(|&a| a < hole);
        if lowest.contains_key(&self.start) {
            2
        } else if (0..count).any(|hole| fits_below(self.singles[hole], hole)) {
            3
        } else if pairs().any(|pair| fits_below(class(pair), pair.1)) {
            4
        } else {
            5
        }
    }
}
