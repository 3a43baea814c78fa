//! Merson's regions: sets of holes where, while all are filled, nothing can happen from outside.
//!
//! Every line through a hole of a region has an end in it. So no peg can land in a full region or
//! jump over it, and it stays full until a move starts in it. Regions that share no hole need a
//! move each. A corner is a region, and so is a pair on an edge or a 2x2 block of a square lattice.

use std::cmp::Reverse;

use super::search_problem::SearchProblem;
use crate::machinery::bits::Bits;
use crate::machinery::graph::Toward;
use crate::rules::{Board, Lattice, Position};
use crate::sorting::sort_by_key;

/// A set of holes of any board. Regions are chosen once, so that need not be fast.
type Holes = Bits<4>;

/// The partial choices of regions that are followed at once.
const MOST_CHOICES: usize = 512;

/// As many regions as fit side by side among the pegs of the start.
pub(super) struct Regions<const H: usize> {
    /// Those that no target fills.
    plain: Vec<Bits<H>>,
    /// The others. They arise where a last peg may end in one of several corners.
    finishes: Vec<Bits<H>>,
}

impl<const H: usize> Regions<H> {
    pub fn new<const L: usize>(problem: &SearchProblem<H, L>) -> Self {
        let board = problem.original.board();
        let narrowed = |region: Holes| Bits::<H>::from(Position::from(region));
        let filled =
            |region| problem.targets.iter().filter(|&&target| fills(target, region)).count();
        let mut useful = smallest(board, problem.original.start().into());
        useful.retain(|&region| filled(narrowed(region)) < problem.targets.len());
        let all = packed(&useful, board.holes().len()).into_iter().map(narrowed);
        let (plain, finishes) = all.partition(|&region| filled(region) == 0);
        Self { plain, finishes }
    }

    /// The moves that must lie between a position and the goal, or the start.
    #[inline(always)]
    pub fn moves(&self, toward: Toward, pegs: Bits<H>) -> usize {
        let full =
            |regions: &[Bits<H>]| regions.iter().filter(|&&region| fills(pegs, region)).count();
        let (plain, finishes) = (full(&self.plain), full(&self.finishes));
        match toward {
            // Several targets are single pegs, so just one of their corners can stay full.
            Toward::Goal => plain + finishes.saturating_sub(1),
            Toward::Start => self.plain.len() + self.finishes.len() - plain - finishes,
        }
    }
}

#[inline(always)]
fn fills<const H: usize>(pegs: Bits<H>, region: Bits<H>) -> bool {
    (region & !pegs).is_empty()
}

/// The regions among some holes that hold no smaller region.
fn smallest(board: &Board, among: Holes) -> Vec<Holes> {
    // Far from any edge, the smallest is a square, a hexagon or an octagon.
    let most_holes = match board.lattice() {
        Lattice::Square => 4,
        Lattice::Triangular => 7,
        Lattice::Diagonal => 12,
    };
    let mut ends_around = vec![Vec::new(); board.holes().len()];
    for jump in board.jumps().iter().step_by(2) {
        ends_around[jump.over.index()].push([jump.from.index(), jump.to.index()]);
    }
    let mut regions = Vec::new();
    let mut growing: Vec<Holes> = among.into_iter().map(Bits::single).collect();
    while let Some(holes) = growing.pop() {
        let mut lines = holes.into_iter().flat_map(|hole| &ends_around[hole]);
        match lines.find(|ends| !ends.iter().any(|&end| holes.contains(end))) {
            None => regions.push(holes),
            Some(ends) if holes.len() < most_holes => {
                // Each region grows from its first hole alone.
                let usable = ends.iter().filter(|&&end| end > holes.first() && among.contains(end));
                growing.extend(usable.map(|&end| holes | Bits::single(end)));
            }
            Some(_) => {}
        }
    }
    sort_by_key(&mut regions, |&region| (region.len(), region));
    let mut kept = Vec::new();
    for region in regions {
        if !kept.iter().any(|&smaller| fills(region, smaller)) {
            kept.push(region);
        }
    }
    kept
}

/// Many regions that share no hole, chosen hole by hole in reading order.
fn packed(regions: &[Holes], holes: usize) -> Vec<Holes> {
    // A choice is the holes that it has taken among those to come, and its regions.
    let mut choices: Vec<(Holes, Vec<Holes>)> = vec![(Bits::EMPTY, Vec::new())];
    for hole in 0..holes {
        let mut more = Vec::new();
        for &region in regions.iter().filter(|region| region.first() == hole) {
            let fitting = choices.iter().filter(|(taken, _)| (*taken & region).is_empty());
            more.extend(
                fitting.map(|(taken, all)| (*taken | region, [all, &[region][..]].concat())),
            );
        }
        choices.append(&mut more);
        for (taken, _) in &mut choices {
            *taken = *taken & Bits::above(hole);
        }
        sort_by_key(&mut choices, |(taken, all)| (*taken, Reverse(all.len())));
        choices.dedup_by_key(|(taken, _)| *taken);
        sort_by_key(&mut choices, |(taken, all)| (Reverse(all.len()), taken.len()));
        choices.truncate(MOST_CHOICES);
    }
    choices.swap_remove(0).1
}
