//! A board without labels, of which one picture can show many.

use image::RgbaImage;

use crate::render::paint::{Point, Sprite};
use crate::render::scene::Placed;
use crate::rules::{Hole, Jump, Position};

pub struct Miniature {
    board: Sprite,
    /// Each hole's place, from the board's top left corner.
    holes: Vec<Point>,
    shadow: Option<Sprite>,
    /// The peg that starts in each hole.
    pegs: Vec<Sprite>,
}

impl Miniature {
    pub fn new(
        board: RgbaImage,
        holes: Vec<Point>,
        shadow: Option<Sprite>,
        pegs: Vec<Sprite>,
    ) -> Self {
        Self { board: Sprite::new(board), holes, shadow, pegs }
    }

    /// A position, and the jumps that led to it if they are known, which say which peg is which.
    pub fn place(&self, position: Position, jumps: &[Jump], middle: Point) -> Vec<Placed> {
        let half = (self.board.image().width() / 2) as f32;
        let [left, top] = middle.map(|part| part.round() - half);
        let put = |sprite: &Sprite, hole: Hole| {
            let [x, y] = self.holes[hole.index()];
            Placed::new(sprite, [left + x, top + y])
        };
        let mut placed = vec![Placed::new(&self.board, middle)];
        if let Some(shadow) = &self.shadow {
            placed.extend(position.holes().map(|hole| put(shadow, hole)));
        }
        placed.extend(
            position.holes().map(|hole| put(&self.pegs[origin(hole, jumps).index()], hole)),
        );
        placed
    }
}

/// The hole in which the peg started that is in this one after some jumps.
pub fn origin(hole: Hole, jumps: &[Jump]) -> Hole {
    jumps.iter().rev().fold(hole, |hole, jump| if jump.to == hole { jump.from } else { hole })
}
