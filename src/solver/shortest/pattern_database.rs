//! Pattern databases: the game on a subset of the holes, solved for every position.
//!
//! A position's projection is its pegs within the subset. Each other hole is taken to be full or
//! empty, as a jump needs it. The projection of a real game is then a legal game with as many
//! moves, so the fewest moves of a projection are a lower bound.

use crate::machinery::bits::Bits;
use crate::machinery::cpu::Cpu;
use crate::machinery::graph::Toward;
use crate::machinery::terrain::Terrain;
use crate::rules::{Board, Hole, Jump, Position};
use crate::solver::limits::{Budget, Lease, Stop};
use crate::sorting::sort_by_key;

/// The moves of a position whose projection cannot be played to the end at all.
pub(super) const LOST: u8 = u8::MAX;

/// The holes that a database covers. The pegs in them, a bit for each, are the number of a position's projection.
#[derive(Clone, PartialEq)]
pub(super) struct Subset(Vec<Hole>);

impl Subset {
    /// Two choices of up to `size` holes, which catch different reasons for a long game.
    ///
    /// The first is the rim, where pegs are hard to take. The second starts with the holes that
    /// no peg from a corner can ever jump over: moves from corners do nothing to clear those.
    pub fn both(board: &Board, size: usize) -> [Self; 2] {
        let terrain = Terrain::of(board, Position::default());
        let key =
            |hole: &Hole| (terrain[hole.index()].sheltered, terrain[hole.index()].from_center);
        let mut rim: Vec<_> = board.holes().collect();
        sort_by_key(&mut rim, |hole| std::cmp::Reverse(key(hole)));

        let mut reach: Position = board.holes().filter(|hole| key(hole).0 == 1.0).collect();
        let leaves = |reach: Position, jump: &Jump| reach.contains(jump.from);
        while let Some(jump) =
            board.jumps().iter().find(|jump| leaves(reach, jump) && !reach.contains(jump.to))
        {
            reach = reach.with(jump.to);
        }
        let prey: Position =
            board.jumps().iter().filter(|jump| leaves(reach, jump)).map(|jump| jump.over).collect();
        let mut safe = rim.clone();
        sort_by_key(&mut safe, |&hole| prey.contains(hole));
        [rim, safe].map(|holes| Self(holes.into_iter().take(size).collect()))
    }

    pub fn projection(&self, pegs: Position) -> usize {
        self.0.iter().enumerate().map(|(bit, &hole)| usize::from(pegs.contains(hole)) << bit).sum()
    }

    /// For each projection, the fewest moves between it and the nearest of some `ends`, which lie
    /// toward the goal or toward the start.
    pub fn solve(
        &self,
        board: &Board,
        ends: &[Position],
        toward: Toward,
        budget: &Budget,
    ) -> Result<(Vec<u8>, Lease), Stop> {
        let words = (1_usize << self.0.len()).div_ceil(64);
        let (mut moves, lease) = budget.vector::<u8>(64 * words)?;
        moves.fill(LOST);
        // The search spreads from its destination, and so plays the other way.
        let shifts: Vec<_> = board.jumps().iter().map(|jump| self.shift(jump, toward)).collect();
        let _lease = budget.lease::<u64>((board.holes().len() + 2) * words)?;
        // Sets of projections, a bit for each: those reached in so many moves, those reached in
        // fewer, and for each hole those where the latest move has its peg there.
        let (mut reached, mut earlier) = (vec![0_u64; words], vec![0; words]);
        let mut by_mover = vec![vec![0; words]; board.holes().len()];
        for &pegs in ends {
            let projection = self.projection(pegs);
            reached[projection / 64] |= 1 << (projection % 64);
        }
        for count in 0..LOST {
            if reached == earlier {
                break;
            }
            for (word, (&now, &before)) in reached.iter().zip(&earlier).enumerate() {
                for bit in Bits([now & !before]) {
                    moves[64 * word + bit] = count;
                }
            }
            earlier.copy_from_slice(&reached);
            Cpu::detect().run(
                #[inline(always)]
                |_| one_more_move(&shifts, &mut reached, &mut by_mover, budget),
            )?;
        }
        Ok((moves, lease))
    }

    fn shift(&self, jump: &Jump, against: Toward) -> Shift {
        let flips = self.projection(jump.holes());
        let landed = self.projection(jump.to.into());
        let (from, to, needs) = match against {
            Toward::Goal => (jump.to, jump.from, landed),
            Toward::Start => (jump.from, jump.to, flips ^ landed),
        };
        let fitting = (0..64).filter(|bit| bit & flips == needs % 64);
        Shift { from, to, flips, needs, fitting: fitting.map(|bit| 1 << bit).sum() }
    }
}

/// A jump, or an undone one, as it acts on a set of projections.
struct Shift {
    from: Hole,
    to: Hole,
    flips: usize,
    /// Which of the flipped holes must have a peg.
    needs: usize,
    /// The bits of a word whose own numbers fit `needs`. The higher holes choose the words.
    fitting: u64,
}

impl Shift {
    /// Adds to `after` what the jump makes of the projections in either set. True if any are new.
    #[inline(always)]
    fn apply(&self, [idle, moving]: [&[u64]; 2], after: &mut [u64]) -> bool {
        // The same holes flip in the same way in every projection that fits, so all move equally far.
        let distance = ((self.needs ^ self.flips) % 64 + 64 - self.needs % 64) as u32;
        let (flips, needs) = (self.flips / 64, self.needs / 64);
        // Words come in runs that agree in the flipped holes, and a run is a plain loop.
        let run = 1 << (flips | after.len()).trailing_zeros();
        let (mut rest, mut gained) = (0, 0);
        while rest < after.len() {
            let first = rest | needs;
            let before = idle[first..][..run].iter().zip(&moving[first..][..run]);
            for (after, (idle, moving)) in after[first ^ flips..][..run].iter_mut().zip(before) {
                let moved = ((idle | moving) & self.fitting).rotate_left(distance);
                gained |= moved & !*after;
                *after |= moved;
            }
            // The next run whose number has none of the flipped bits.
            rest = ((rest | flips) + run) & !flips;
        }
        gained != 0
    }
}

#[inline(always)]
fn one_more_move(
    shifts: &[Shift],
    reached: &mut [u64],
    by_mover: &mut [Vec<u64>],
    budget: &Budget,
) -> Result<(), Stop> {
    let mut is_due = vec![true; shifts.len()];
    while is_due.contains(&true) {
        for (index, shift) in shifts.iter().enumerate() {
            if std::mem::take(&mut is_due[index]) {
                budget.spend(0)?;
                let ends = by_mover.get_disjoint_mut([shift.from.index(), shift.to.index()]);
                let [moving, after] = ends.expect("a jump has two ends");
                if shift.apply([reached, moving], after) {
                    for (is_due, next) in is_due.iter_mut().zip(shifts) {
                        *is_due |= next.from == shift.to;
                    }
                }
            }
        }
    }
    for projections in by_mover {
        reached.iter_mut().zip(projections).for_each(|(all, some)| *all |= *some);
    }
    Ok(())
}
