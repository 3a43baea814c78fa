//! Lists the positions that have many pegs and no jump.
//!
//! It fills the holes in reading order, and turns back as soon as a jump is legal, or the holes to
//! come cannot take enough pegs. What they can take depends only on the last two rows or so, so that
//! is worked out once for each way to fill those.

use rustc_hash::FxHashMap;

use crate::machinery::class::Classes;
use crate::rules::{Hole, Jump, Position, Problem};
use crate::solver::limits::{Budget, Lease, Stop};

/// The steps that take about as long as each position of a beam's width.
const STEPS: usize = 256;
/// The steps between two looks at the budget.
const STRETCH: usize = 1024;

/// A hole that is about to be filled, and the earlier pegs that share a line with it or a later one.
type Frontier = (usize, Position);

pub(super) struct StuckPositions {
    classes: Classes,
    /// For each hole, the jumps that it is the last to settle.
    settled: Vec<Vec<Jump>>,
    /// For each hole, the earlier ones of its frontier.
    frontiers: Vec<Position>,
    /// The most pegs that can follow a frontier, if it can be completed at all.
    room: FxHashMap<Frontier, Option<u16>>,
    leases: Vec<Lease>,
    steps_left: usize,
    is_too_large: bool,
}

impl StuckPositions {
    pub fn new(problem: &Problem) -> Self {
        let (board, holes) = (problem.board(), problem.board().holes().len());
        let (mut settled, mut frontiers) =
            (vec![Vec::new(); holes], vec![Position::default(); holes]);
        for &jump in board.jumps() {
            let last = jump.from.max(jump.to).index();
            settled[last].push(jump);
            for hole in [jump.from, jump.over, jump.to] {
                for frontier in &mut frontiers[hole.index() + 1..last + 1] {
                    *frontier = frontier.with(hole);
                }
            }
        }
        let classes = Classes::new(board, problem.start());
        Self {
            classes,
            settled,
            frontiers,
            room: FxHashMap::default(),
            leases: Vec::new(),
            steps_left: 0,
            is_too_large: false,
        }
    }

    /// All of the start's class that have so many pegs, unless that takes longer than a beam of
    /// this width. What it has worked out serves the next call too.
    pub fn list(
        &mut self,
        pegs: usize,
        width: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Position>>, Stop> {
        self.steps_left = if self.is_too_large { 0 } else { width.saturating_mul(STEPS) };
        let mut found = Vec::new();
        match self.complete(0, Position::default(), pegs, &mut found, budget) {
            Ok(()) => Ok(Some(found)),
            // Playing forward can still use the memory.
            Err(Some(Stop::Memory)) => {
                (self.room, self.leases, self.is_too_large) =
                    (FxHashMap::default(), Vec::new(), true);
                Ok(None)
            }
            Err(stop) => stop.map_or(Ok(None), Err),
        }
    }

    /// Adds each way to put so many more pegs into the holes from `next` on.
    fn complete(
        &mut self,
        next: usize,
        position: Position,
        pegs: usize,
        found: &mut Vec<Position>,
        budget: &Budget,
    ) -> Result<(), Option<Stop>> {
        self.step(budget)?;
        if self.room(next, position, budget)?.is_none_or(|room| usize::from(room) < pegs) {
            return Ok(());
        } else if next == self.settled.len() {
            found.extend(self.classes.allows(position).then_some(position));
            return Ok(budget.lease::<Position>(found.capacity()).map(drop)?);
        }
        for (position, added) in self.fillings(next, position).into_iter().flatten() {
            if let Some(pegs) = pegs.checked_sub(added.into()) {
                self.complete(next + 1, position, pegs, found, budget)?;
            }
        }
        Ok(())
    }

    fn room(
        &mut self,
        next: usize,
        position: Position,
        budget: &Budget,
    ) -> Result<Option<u16>, Option<Stop>> {
        let Some(&frontier) = self.frontiers.get(next) else { return Ok(Some(0)) };
        if let Some(&room) = self.room.get(&(next, position & frontier)) {
            return Ok(room);
        }
        self.step(budget)?;
        let mut most = None;
        for (position, added) in self.fillings(next, position).into_iter().flatten() {
            most = most.max(self.room(next + 1, position, budget)?.map(|room| room + added));
        }
        if self.room.len().is_multiple_of(STRETCH) {
            // A table that grows needs its old room and twice that.
            self.leases.push(budget.lease::<(Frontier, u32)>(4 * STRETCH)?);
        }
        self.room.insert((next, position & frontier), most);
        Ok(most)
    }

    /// The hole left empty and the hole filled, with the pegs that this adds, unless a jump is legal.
    fn fillings(&self, hole: usize, position: Position) -> [Option<(Position, u16)>; 2] {
        let is_stuck = |filled: &(Position, u16)| {
            !self.settled[hole].iter().any(|jump| jump.is_legal(filled.0))
        };
        [(position, 0), (position.with(Hole(hole as u8)), 1)]
            .map(|filled| Some(filled).filter(is_stuck))
    }

    /// It fails with no cause if only its own steps have run out.
    fn step(&mut self, budget: &Budget) -> Result<(), Option<Stop>> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(None)?;
        if self.steps_left.is_multiple_of(STRETCH) {
            budget.spend(STRETCH / 4)?;
        }
        Ok(())
    }
}
