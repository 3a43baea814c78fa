//! Lists distinct solutions.
//!
//! A depth-first search that starts along a known solution varies its end first, where the
//! alternatives are few and many of them win.

use std::ops::ControlFlow;

use super::limits::{Budget, Limits, Stop};
use super::table::Table;
use crate::machinery::bits::Bits;
use crate::machinery::ids::{LineId, game_along, lines_of};
use crate::machinery::lines::{Lines, with_width};
use crate::rules::{Game, Problem};

/// Calls `found` with `first` and then every other solution of its problem, until it breaks.
///
/// Nothing is listed unless `first` is won. `Ok` means that the list is complete or was broken off.
pub fn list(
    first: &Game,
    limits: &Limits,
    mut found: impl FnMut(Game) -> ControlFlow<()>,
) -> Result<(), Stop> {
    Stop::unless_plain(first.problem())?;
    if !first.is_won() {
        return Ok(());
    }
    let (problem, budget) = (first.problem(), Budget::new(limits));
    with_width!(problem.board(), {
        let (lines, lost) = (Lines::<H, L>::new(problem.board()), Table::new(0, &budget)?);
        let mut lister =
            Lister { problem, lines, budget, lost, path: Vec::new(), found: &mut found, visits: 0 };
        lister
            .visit(problem.start().into(), &lines_of(problem.board(), first.jumps()))
            .break_value()
            .unwrap_or(Ok(()))
    })
}

struct Lister<'a, const H: usize, const L: usize> {
    problem: &'a Problem,
    lines: Lines<H, L>,
    budget: Budget,
    lost: Table<H>,
    path: Vec<LineId>,
    found: &'a mut dyn FnMut(Game) -> ControlFlow<()>,
    visits: usize,
}

impl<const H: usize, const L: usize> Lister<'_, H, L> {
    /// Lists the solutions from a position, `lead` first, and says whether there was one.
    fn visit(&mut self, pegs: Bits<H>, lead: &[LineId]) -> ControlFlow<Result<(), Stop>, bool> {
        const STRIDE: usize = 256;
        self.visits += 1;
        if self.visits.is_multiple_of(STRIDE)
            && let Err(stop) = self.budget.spend(STRIDE)
        {
            return ControlFlow::Break(Err(stop));
        }
        if self.problem.target().is_met(pegs.into()) {
            (self.found)(game_along(self.problem, &self.path)).map_break(Ok)?;
            return ControlFlow::Continue(true);
        }
        if self.path.len() == self.problem.most_jumps() || self.lost.find(pegs).1 {
            return ControlFlow::Continue(false);
        }
        let first = lead.first().copied();
        let others = self.lines.view(pegs).legal().iter().filter(|&line| Some(line) != first);
        let mut wins = false;
        for line in first.into_iter().chain(others) {
            self.path.push(line);
            let lead = if Some(line) == first { &lead[1..] } else { &[] };
            wins |= self.visit(pegs ^ self.lines.flips(line), lead)?;
            self.path.pop();
        }
        if !wins {
            // Forgetting costs only time.
            if self.lost.reserve(1, &self.budget).is_err() {
                self.lost.clear();
            }
            self.lost.insert(pegs);
        }
        ControlFlow::Continue(wins)
    }
}
