//! A board without labels, of which one picture can show many.

use image::RgbaImage;

use super::trail::stroke;
use crate::render::color::Color;
use crate::render::paint::{Point, Sprite, minus};
use crate::render::scene::Placed;
use crate::rules::{Aim, Hole, Jump, Position};

pub struct Miniature {
    board: Sprite,
    /// Each hole's place, from the board's top left corner.
    holes: Vec<Point>,
    shadow: Option<Sprite>,
    /// The peg that starts in each hole.
    pegs: Vec<Sprite>,
    aim: Aim,
    /// What stands in for those if they are marked, by their numbers.
    marked: Vec<Sprite>,
    /// The color and half the width of a sweep's line.
    trail: (Color, f32),
}

impl Miniature {
    pub fn new(
        board: RgbaImage,
        holes: Vec<Point>,
        shadow: Option<Sprite>,
        pegs: Vec<Sprite>,
    ) -> Self {
        let (aim, marked, trail) = (Aim::Goal, Vec::new(), (Color::CLEAR, 0.0));
        Self { board: Sprite::new(board), holes, shadow, pegs, aim, marked, trail }
    }

    /// The same, showing an aim's marked pegs or its sweep.
    pub fn with_aim(self, aim: Aim, marked: Vec<Sprite>, trail: Color, pitch: f32) -> Self {
        Self { aim, marked, trail: (trail, 0.1 * pitch), ..self }
    }

    /// A position, and the jumps that led to it if they are known, which say which peg is which.
    pub fn place(&self, position: Position, jumps: &[Jump], middle: Point) -> Vec<Placed> {
        let half = (self.board.image().width() / 2) as f32;
        let [left, top] = middle.map(|part| part.round() - half);
        let at = |hole: Hole| minus(self.holes[hole.index()], [-left, -top]);
        let put = |sprite: &Sprite, hole: Hole| Placed::new(sprite, at(hole));
        let mut placed = vec![Placed::new(&self.board, middle)];
        let ((color, half_width), marked) = (self.trail, self.aim.marked().after(jumps));
        let sweep = self.aim.sweep_of(jumps).iter();
        placed.extend(sweep.map(|jump| stroke(at(jump.from), at(jump.to), half_width, color)));
        if let Some(shadow) = &self.shadow {
            placed.extend(position.holes().map(|hole| put(shadow, hole)));
        }
        let peg = |hole| match marked.number_in(hole) {
            Some(number) => &self.marked[number],
            None => &self.pegs[origin(hole, jumps).index()],
        };
        placed.extend(position.holes().map(|hole| put(peg(hole), hole)));
        placed
    }
}

/// The hole in which the peg started that is in this one after some jumps.
pub fn origin(hole: Hole, jumps: &[Jump]) -> Hole {
    jumps.iter().rev().fold(hole, |hole, jump| if jump.to == hole { jump.from } else { hole })
}
