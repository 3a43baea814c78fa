//! Whether a start leads to any of many positions.
//!
//! A game played backward is a game on the complements. So one beam search sets out from all their
//! complements at once, toward that of the start.

use crate::machinery::ids::LineId;
use crate::rules::{Goal, Position, Problem, Target};
use crate::solver::beam::{self, Beam};
use crate::solver::limits::{Budget, Lease, Stop};

pub(super) struct Endings {
    /// There is none once they are ruled out.
    beam: Option<Box<dyn Beam>>,
    _lease: Lease,
}

pub(super) enum Finding {
    /// The index of an ending, and the lines that lead from the start to it.
    Reached(usize, Vec<LineId>),
    RuledOut,
    Open,
}

impl Endings {
    /// They must all have as many pegs, and fewer than the start, which must have an empty hole.
    pub fn new(problem: &Problem, endings: &[Position], budget: &Budget) -> Result<Self, Stop> {
        let (board, full) = (problem.board(), problem.board().full());
        let _lease = budget.lease::<Position>(2 * endings.len())?;
        let starts: Vec<_> = endings.iter().map(|&ending| full ^ ending).collect();
        let target = Target::of(Goal::exactly(full ^ problem.start()), board);
        let beam =
            (!starts.is_empty()).then(|| beam::toward(board, &starts, target, budget.tuning));
        Ok(Self { beam, _lease })
    }

    /// Searches on, with beams of up to this width.
    pub fn search(&mut self, width: usize, budget: &Budget) -> Result<Finding, Stop> {
        let Some(beam) = &mut self.beam else { return Ok(Finding::RuledOut) };
        while beam.width() <= width {
            let mut pass = beam.pass(budget)?;
            pass.lines.reverse();
            if pass.has_arrived {
                return Ok(Finding::Reached(pass.start, pass.lines));
            } else if pass.is_exhaustive {
                self.beam = None;
                return Ok(Finding::RuledOut);
            }
        }
        Ok(Finding::Open)
    }
}
