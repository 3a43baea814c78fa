//! Crosses two winning walks that share a position: the start of one, and the end of the other.

use std::ops::BitXor;

use rustc_hash::FxHashMap;

use crate::rules::bits::Bits;
use crate::rules::symmetry::Symmetry;
use crate::rules::{Jump, Problem};

/// The archive starts afresh at this many positions, which keeps it to about 20 MB.
const MOST_POSITIONS: usize = 200_000;

/// The part of an archived walk before or after a position.
#[derive(Clone, Copy)]
struct Half {
    moves: u8,
    /// The symmetry that turns the walk so that it passes through the position's least image.
    symmetry: u8,
    walk: u32,
}

pub(super) struct Splicer<const H: usize> {
    jumps: Vec<Jump>,
    start: Bits<H>,
    /// For each symmetry of the problem, the image of each jump and the holes that it flips.
    images: Vec<Vec<(u16, Bits<H>)>>,
    /// The shortest way to, and from, each position where a move of some walk ended.
    halves: FxHashMap<Bits<H>, [Half; 2]>,
    walks: Vec<Box<[u16]>>,
}

impl<const H: usize> Splicer<H> {
    pub fn new(problem: &Problem) -> Self {
        let jumps = problem.board().jumps().to_vec();
        let image = |symmetry: &Symmetry, jump: &Jump| {
            let ends = (symmetry.hole(jump.from), symmetry.hole(jump.to));
            let index = jumps.iter().position(|other| (other.from, other.to) == ends);
            (
                index.expect("a symmetry maps jumps to jumps") as u16,
                symmetry.position(jump.holes()).into(),
            )
        };
        let turned = |symmetry| jumps.iter().map(|jump| image(symmetry, jump)).collect();
        let symmetries = Symmetry::of_problem(problem);
        let (images, start) = (symmetries.iter().map(turned).collect(), problem.start().into());
        Self { jumps, start, images, halves: FxHashMap::default(), walks: Vec::new() }
    }

    /// Archives a walk of so many moves, and returns a cross with fewer than `record`, if it makes one.
    /// All walks must have the same length.
    pub fn offer(&mut self, walk: &[u16], moves: u8, record: u8) -> Option<Vec<u16>> {
        if self.halves.len().max(self.walks.len()) >= MOST_POSITIONS {
            self.halves.clear();
            self.walks.clear();
        }
        let mut images = [self.start; 12];
        let images = &mut images[..self.images.len()];
        let (mut played, mut is_needed, mut cross) = (0, false, None);
        for (place, pair) in walk.windows(2).enumerate() {
            let [jump, next] = [pair[0], pair[1]].map(usize::from);
            for (image, flips) in images.iter_mut().zip(&self.images) {
                *image = image.bitxor(flips[jump].1);
            }
            if self.jumps[jump].to == self.jumps[next].from {
                continue;
            }
            played += 1;
            let (&least, symmetry) = images.iter().zip(0..).min()?;
            let own = [played, moves - played].map(|moves| Half {
                moves,
                symmetry,
                walk: self.walks.len() as u32,
            });
            let known = self.halves.entry(least).or_insert([Half { moves: u8::MAX, ..own[0] }; 2]);
            for (known, own) in
                known.iter_mut().zip(own).filter(|(known, own)| own.moves < known.moves)
            {
                (*known, is_needed) = (own, true);
            }
            if known[0].moves + known[1].moves < record {
                cross = Some((*known, place + 1));
            }
        }
        if is_needed {
            self.walks.push(walk.into());
        }
        let (halves, cut) = cross?;
        let jump = |place: usize| {
            let Half { symmetry, walk, .. } = halves[usize::from(place >= cut)];
            self.images[usize::from(symmetry)][usize::from(self.walks[walk as usize][place])].0
        };
        Some((0..walk.len()).map(jump).collect())
    }
}
