//! A peg in the air, for the styles that animate each jump.

use crate::render::design::Design;
use crate::render::paint::{Point, Sprite, between, ease};
use crate::render::scene::Placed;
use crate::rules::Game;

/// A moment of a flight.
#[derive(Clone, Copy)]
pub struct Pose {
    /// The share of the way that the peg has gone.
    pub progress: f32,
    /// From 0 on the board to 1 at the top of the arc.
    pub height: f32,
}

impl Pose {
    /// At a share of the flight's time.
    pub fn at(time: f32) -> Self {
        let time = time.clamp(0.0, 1.0);
        Self {
            progress: 0.3 * time + 0.7 * ease(0.0, 1.0, time),
            height: 4.0 * time * (1.0 - time),
        }
    }

    /// How much larger a peg looks for being nearer.
    pub fn scale(self) -> f32 {
        1.0 + 0.2 * self.height
    }

    /// A peg's shadow, and then its layers above that.
    pub fn place(
        self,
        shadow: &Sprite,
        peg: &[&Sprite],
        [from, to]: [Point; 2],
        pitch: f32,
    ) -> Vec<Placed> {
        let ([x, y], lift) = (between(from, to, self.progress), self.height * pitch);
        let layers = peg.iter().map(|layer| Placed::new(layer, [x, y - 0.36 * lift]));
        [Placed::new(shadow, [x + 0.12 * lift, y + 0.1 * lift])].into_iter().chain(layers).collect()
    }
}

/// The times, between 0 and 1, at which to show a motion of this usual length, and the delay of each.
pub fn moments(usual: f32, design: &Design) -> (Vec<f32>, u16) {
    let steps = (design.delay(usual) / 4).clamp(3, (usual / 2.0) as u16);
    let times =
        (1..steps).filter(|_| !design.is_still).map(|step| f32::from(step) / f32::from(steps));
    (times.collect(), design.delay(usual / f32::from(steps)))
}

/// Whether the sweep that a game is played for comes next, and deserves a pause.
pub fn begins_sweep(game: &Game, played: usize) -> bool {
    played + game.problem().aim().sweep_of(game.jumps()).len() == game.jumps().len()
}

/// How long the position after so many jumps rests. A peg that jumps on hardly waits.
pub fn rest(game: &Game, played: usize, design: &Design) -> u16 {
    match (game.jumps()[..played].last(), game.jumps().get(played)) {
        (_, None) => design.last_delay(),
        (None, _) => design.delay(110.0),
        _ if begins_sweep(game, played) => design.delay(110.0),
        (Some(last), Some(next)) => design.delay(if last.to == next.from { 10.0 } else { 32.0 }),
    }
}
