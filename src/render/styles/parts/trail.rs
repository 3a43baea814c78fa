//! The line that a long sweep leaves behind it.

use crate::render::color::Color;
use crate::render::paint::{Point, Sprite, between, from_segment, length, minus};
use crate::render::scene::Placed;
use crate::rules::{Game, Hole, Jump};

/// Half the line's width, and how far from a hole it begins to turn, in pitches.
const HALF_WIDTH: f32 = 0.075;
const BEND: f32 = 0.5;
/// The straight pieces of a turn, and of the run that follows it.
const PIECES: usize = 8;

pub struct Trail {
    /// The jumps before the sweep.
    first: usize,
    /// The pieces of each of its jumps, in the order in which they appear.
    jumps: Vec<Vec<Placed>>,
    sweep: Vec<Jump>,
}

impl Trail {
    /// It is empty unless the game is played for its sweep.
    pub fn new(game: &Game, holes: &[Point], pitch: f32, color: Color) -> Self {
        let sweep = game.problem().aim().sweep_of(game.jumps());
        let ends = |jump: &Jump| [jump.from, jump.to].map(|hole| holes[hole.index()]);
        let pieces = |(place, jump): (usize, &Jump)| {
            let ([from, to], before) =
                (ends(jump), place.checked_sub(1).map(|last| ends(&sweep[last])[0]));
            let bend = BEND * pitch / length(minus(to, from));
            let (leave, end) = (
                between(from, to, bend),
                if place + 1 < sweep.len() { between(to, from, bend) } else { to },
            );
            // Round corners tell a turn from a crossing, where a sweep meets itself.
            let enter = before.map_or(from, |before| {
                between(from, before, BEND * pitch / length(minus(before, from)))
            });
            let shares = (0..=PIECES).map(|piece| piece as f32 / PIECES as f32);
            let turn = shares
                .clone()
                .map(|t| between(between(enter, from, t), between(from, leave, t), t));
            let points: Vec<_> =
                turn.chain(shares.skip(1).map(|t| between(leave, end, t))).collect();
            let mut pieces: Vec<_> = points
                .windows(2)
                .map(|pair| stroke(pair[0], pair[1], HALF_WIDTH * pitch, color))
                .collect();
            pieces.extend(chevron(from, to, pitch, color));
            pieces
        };
        Self {
            first: game.jumps().len() - sweep.len(),
            jumps: sweep.iter().enumerate().map(pieces).collect(),
            sweep: sweep.to_vec(),
        }
    }

    /// Whether it crosses a hole, after so many jumps.
    pub fn touches(&self, hole: Hole, played: usize) -> bool {
        self.sweep
            .iter()
            .take(played.saturating_sub(self.first))
            .any(|jump| jump.holes().contains(hole))
    }

    /// The line after so many jumps, and a share of the next one.
    pub fn after(&self, played: usize, share: f32) -> Vec<Placed> {
        let Some(whole) = played.checked_sub(self.first) else { return Vec::new() };
        let mut pieces = self.jumps[..whole.min(self.jumps.len())].concat();
        if let Some(next) = self.jumps.get(whole).filter(|_| share > 0.0) {
            // The turn takes the first quarter of the way.
            let run = (2.0 * share - 0.5).clamp(0.0, 1.0);
            pieces.extend_from_slice(&next[..PIECES + (run * PIECES as f32) as usize]);
        }
        pieces
    }
}

/// An arrowhead on a jump, clear of the hole that it passes over.
fn chevron(from: Point, to: Point, pitch: f32, color: Color) -> [Placed; 2] {
    let (tip, [right, down]) = (
        between(from, to, 0.74),
        minus(to, from).map(|part| part * 0.2 * pitch / length(minus(to, from))),
    );
    let neck = minus(tip, [right, down]);
    [[down, -right], [-down, right]]
        .map(|aside| stroke(tip, minus(neck, aside), 0.7 * HALF_WIDTH * pitch, color))
}

/// A line with round ends. It is shaded where it lies, since a sprite is placed on whole pixels.
pub fn stroke(from: Point, to: Point, half_width: f32, color: Color) -> Placed {
    let (middle, half_width) = (between(from, to, 0.5).map(f32::round), half_width.max(0.7));
    let [from, to] = [from, to].map(|end| minus(end, middle));
    let reach = from.map(|part| part.abs() + half_width + 1.0);
    let line =
        Sprite::shade_box(reach, |p| color.inside(length(from_segment(p, from, to)) - half_width));
    Placed::new(&line, middle)
}
