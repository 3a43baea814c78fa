//! A second diagram, of the position to end in.

use super::align::{Grid, marks_at};
use super::census::{BLANK, census, symbol};
use crate::notation::ReadError;
use crate::rules::Cell;

pub(super) struct GoalDiagram<'a> {
    grid: &'a Grid,
    /// The start's holes.
    cells: &'a [Cell],
    /// The two symbols in those holes with their counts, the commoner first.
    counts: [(char, usize); 2],
}

impl<'a> GoalDiagram<'a> {
    pub fn new(grid: &'a Grid, cells: &'a [Cell]) -> Result<Self, ReadError> {
        match census(marks_at(grid, cells).iter()).try_into() {
            Ok(counts) => Ok(Self { grid, cells, counts }),
            Err(_) => Err(fault(grid, UNLIKE)),
        }
    }

    /// A symbol that stands once is most likely the peg.
    pub fn lone_symbol(&self) -> Option<char> {
        let (rare, count) = self.counts[1];
        (count == 1).then_some(rare)
    }

    /// The cells of the goal's pegs. The start is drawn with `symbols`, and has `start` pegs.
    pub fn pegs(
        &self,
        peg: Option<char>,
        symbols: &[char],
        start: usize,
    ) -> Result<Vec<Cell>, ReadError> {
        let [common, rare] = self.counts.map(|(symbol, _)| symbol);
        let is_empty = |c: char| Some(c) != peg && symbols.contains(&c);
        // The goal's pegs may have a symbol of their own, such as `G`.
        let marker = match self.lone_symbol() {
            Some(lone) if !is_empty(lone) => lone,
            _ if is_empty(common) || Some(rare) == peg => rare,
            _ if is_empty(rare) || Some(common) == peg => common,
            _ => return Err(fault(self.grid, UNLIKE)),
        };
        let marks = self.cells.iter().zip(marks_at(self.grid, self.cells));
        let pegs: Vec<_> =
            marks.filter(|(_, mark)| symbol(mark) == marker).map(|(&cell, _)| cell).collect();
        let drawn = self.grid.iter().flatten().filter(|&mark| symbol(mark) == marker).count();
        if marker == BLANK {
            Err(fault(self.grid, UNLIKE))
        } else if pegs.len() > 1 && drawn > pegs.len() {
            Err(fault(self.grid, "has a peg where the start has no hole"))
        } else if pegs.len() > 1 && pegs.len() >= start {
            let cause = format!(
                "has {} pegs and the start has {start}, but each jump takes one away",
                pegs.len()
            );
            Err(fault(self.grid, &cause))
        } else {
            Ok(pegs)
        }
    }
}

const UNLIKE: &str = "must be drawn like the start, with pegs and empty holes";

fn fault(grid: &Grid, cause: &str) -> ReadError {
    let message =
        format!("the diagram of the goal {cause}; mend it, or name the holes with --goal");
    ReadError::new(message).at(grid.iter().flatten().flatten().next().map(|mark| mark.place))
}
