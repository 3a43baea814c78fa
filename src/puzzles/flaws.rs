//! What makes one puzzle less worth playing than another of its level, in penalty points.

use super::Level;
use super::figures::Figures;
use crate::rules::{Jump, Position};

/// An expert's puzzle has winning first jumps that are no mirror images of each other. This
/// outweighs all the rest.
pub(super) const SEVERAL_KEYS: usize = 1000;
/// An earlier puzzle is much the same.
pub(super) const ALIKE: usize = 3;

/// The points of a start that takes so many `jumps`. Each first jump comes with whether it wins.
pub(super) fn flaws(
    start: Position,
    jumps: usize,
    first_jumps: &[(Jump, bool)],
    level: Level,
    figures: &Figures,
) -> usize {
    let after = |is_winning| -> Vec<Position> {
        let jumps = first_jumps.iter().filter(|&&(_, wins)| wins == is_winning);
        jumps.map(|(jump, _)| start ^ jump.holes()).collect()
    };
    let (winning, losing) = (after(true), after(false));
    let has_several_keys = winning.iter().any(|&key| !figures.are_twins(start, winning[0], key));
    // The obvious jump is the one that best gathers the pegs around the goal.
    let least_spread =
        |all: &[Position]| all.iter().map(|&pegs| figures.spread(pegs)).fold(f32::MAX, f32::min);
    let obvious_jump_wins = least_spread(&winning) <= least_spread(&losing);

    let [pieces, islands] = figures.pieces(start);
    let missing = level.jumps().saturating_sub(jumps);
    let points = [
        (SEVERAL_KEYS, level == Level::Expert && has_several_keys),
        (3, losing.is_empty()),
        (2, level > Level::Easy && obvious_jump_wins),
        (2, level > Level::Easy && winning.len() > losing.len()),
    ];
    let points = points.into_iter().filter_map(|(points, applies)| applies.then_some(points));
    points.sum::<usize>() + (pieces - 1) + 2 * (islands - 1) + missing * (missing + 1) / 2
}
